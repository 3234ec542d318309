"""Labels for the badges, and cards for playing without them."""

import re
from dataclasses import dataclass

from starlette.responses import Response

from touche.rules import systems
from touche.rules.character import DEFAULT_STRENGTH
from touche.rules.rulebook import health_of
from touche.store.records import USUAL
from touche_tools.console.page import Page, Refusal
from touche_tools.console.papers.own_rules import OwnRulesInWords
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.game.holdings import Holdings, is_counted, systems_fields
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.standing import Standing

_RANGE = re.compile(r"([0-9]{1,5})(?:-([0-9]{1,5}))?")
# Of a game's own rules. More would need type that is too small to read in the dark.
_LETTERS_BESIDE_A_CARD, _LETTERS_ON_A_CARD = 1800, 1000


@dataclass(frozen=True)
class Card:
    """A character as its badge has it, once the orders that wait have arrived."""

    role: Role
    wearing: str | None
    strength: int
    fields: Values
    holdings: Holdings
    abilities: Values  # those that it is strong enough for, each with its `uses` and `left`


def labels(page: Page) -> Response:
    game = page.site.game()
    shown = {role.number: public_name(game, role) for role in _chosen(page, game)}
    return page.render("papers/labels.html", labels=shown.items())


def cards(page: Page) -> Response:
    ledger = page.ledger
    numbers = [role.number for role in _chosen(page, ledger.game)]
    standings = {each.role.number: each for each in ledger.characters.cast()}
    words = OwnRulesInWords(page)
    lengths = sum(map(len, words.contests)), sum(map(len, words.others))
    fits = lengths[0] <= _LETTERS_BESIDE_A_CARD and lengths[1] <= _LETTERS_ON_A_CARD
    return page.render(
        "papers/cards.html",
        words=words,
        is_apart=not fits,
        is_folded=fits and bool(words.contests),
        cards=[_card(ledger, standings[number]) for number in numbers],
        touch=_touch_settings(ledger.game.rulebook),
        health=health_of(ledger.game.rulebook),
        version=ledger.game.rulebook["edition"][0],
    )


def public_name(game: Game, role: Role) -> str:
    """Anyone can read a label, so it tells no more than the badge tells other badges."""
    if game.rulebook["field"]["listing"] != "alias":
        return ""
    start, mark, _ = role.alias.rpartition("…")
    return role.name if mark and start and role.name.startswith(start) else role.alias


def _card(ledger: Ledger, now: Standing) -> Card:
    character = ledger.characters.as_ordered(now)
    sheet = character.sheet
    strength = character.value("strength", DEFAULT_STRENGTH)
    fields = {key: character.value(key) for key in systems_fields(sheet, ledger.game.own)}
    if "arrows" in fields:
        fields["arrows"] = max(0, fields["arrows"] - character.used("arrows"))
    abilities = {
        name: ability | {"left": character.uses_left(name), "is_counted": is_counted(ability)}
        for name, ability in sheet["abilities"].items()
        if max(1, strength) >= ability["least_strength"]
    }
    return Card(now.role, now.wearing, strength, fields, Holdings.of(character), abilities)


def _touch_settings(rulebook: Values) -> Values | None:
    """None in a game without the touch fight, which alone has a wound table."""
    if "touch" not in rulebook["systems"]:
        return None
    given = rulebook["common"] | rulebook["systems"]["touch"][USUAL]
    return dict(systems.load("touch").settings_for(given))


def _chosen(page: Page, game: Game) -> list[Role]:
    """`numbers` reads like a print dialog's pages: 1-20, 37."""
    text = re.sub(r"\s*[-–—]\s*", "-", page.fields.get("numbers", ""))
    spans = []
    for part in re.findall(r"[^\s,;]+", text):
        if not (match := _RANGE.fullmatch(part)):
            raise Refusal(page.say("papers.numbers.unread", text=part[:20]))
        spans.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    roles = [each for each in game.cast if not spans or any(each.number in it for it in spans)]
    if not roles:
        raise Refusal(page.say("papers.numbers.nobody"))
    return sorted(roles, key=lambda role: role.number)
