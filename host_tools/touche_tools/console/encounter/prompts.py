"""The script's present request as a form, and that form's answer."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from touche.rules.requests import Ask, Choose, Number, Pick, Roll
from touche_tools.console.encounter.chronicle import names_of
from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page, Refusal
from touche_tools.game.skirmish.encounter import FREE
from touche_tools.game.skirmish.explaining import Explainer
from touche_tools.game.skirmish.playing import Situation, allows

_OTHER = ("reload", "charge", "withdraw", "take_cover", "release", "wait", "concede", "entry")


@dataclass(frozen=True)
class Prompt:
    kind: str  # "choose", "pick", "number" or "dice"
    title: str
    request: Any
    # Rows of options: a heading, and each option's value and words.
    rows: list[tuple[str, list[tuple[str, str]]]] = field(default_factory=list)


class _Chosen(Form):
    answer: list[str]


def prompt_of(page: Page, situation: Situation, explainer: Explainer) -> Prompt | None:
    request, names = situation.waiting, names_of(situation)
    if request is None:
        return None
    if isinstance(request, Roll):
        dice = f"{request.count}d{request.high}"
        purpose = explainer.format_field(request.purpose, "purpose")
        title = page.say("encounter.roll", who=names[request.party], purpose=purpose, dice=dice)
        return Prompt("dice", title, request)
    facts, subject = request.facts or {}, situation.battle.subject
    who = names.get(facts.get("who", request.party)) or (subject and names[subject.party])
    purpose = explainer.format_field(facts["purpose"], "purpose") if "purpose" in facts else ""
    title = page.say(f"encounter.ask.{request.name}", who=who, purpose=purpose)
    if isinstance(request, Number):
        return Prompt("number", title, request)
    options = request.pool if isinstance(request, Pick) else request.options  # type: ignore[attr-defined]
    rows: dict[str, list[tuple[str, str]]] = {}
    for option in options:
        words = _words(page, situation, explainer, request, option)
        rows.setdefault(_row_of(request, option), []).append((str(option), words))
    headed = [(row and page.say(f"encounter.row.{row}"), rows[row]) for row in sorted(rows)]
    return Prompt("pick" if isinstance(request, Pick) else "choose", title, request, headed)


def answer_in(page: Page, situation: Situation) -> Any:
    request = situation.waiting
    if isinstance(request, Number | Roll):
        return _figures_in(page, request)
    chosen = page.form(_Chosen).answer
    given: Any = next(iter(chosen), None)
    if isinstance(request, Pick):
        given = [item for item in request.pool if str(item) in chosen]
        if len(given) < request.least:
            raise Refusal(page.say("encounter.too_few", least=request.least))
    if request is None or not allows(request, given):
        raise Refusal(page.say("not_offered"))
    return given


def _figures_in(page: Page, request: Number | Roll) -> int | list[int]:
    class Figure(Form):
        answer: Annotated[int, between(request.low, request.high)]

    class Dice(Form):
        die: dict[int, Annotated[int, between(request.low, request.high)]]

    if isinstance(request, Number):
        return page.form(Figure).answer
    dice = page.form(Dice).die
    if set(dice) != set(range(request.count)):
        raise Refusal(page.say("not_filled"))
    return [dice[place] for place in sorted(dice)]


def _row_of(ask: Ask, option: Any) -> str:
    if not isinstance(ask, Choose) or ask.name != "action":
        return ""
    return "free" if option in FREE else "other" if option in _OTHER else "attack"


def _words(page: Page, situation: Situation, explainer: Explainer, ask: Ask, option: Any) -> str:
    battle, names = situation.battle, names_of(situation)
    by_party = {each.party: each for each in battle.combatants}
    if ask.name in ("target", "whom", "sweep", "caught", "pinned"):
        if ask.party not in by_party:
            return names[option]
        metres = by_party[ask.party].metres_to(by_party[option])
        return page.say("encounter.at", who=names[option], metres=metres)
    if ask.name in ("sector", "covered"):
        assert battle.subject
        return f"{option} {explainer.sector(battle.subject.party, int(option))}"
    if ask.name == "weapon":
        return explainer.weapon(option)
    if ask.name in ("metres", "degrees"):
        return str(option)
    if ask.name in ("spot", "explosion", "ride", "mind"):
        return explainer.format_field(option, ask.name).capitalize()
    return page.say(f"encounter.{ask.name}.{option}")
