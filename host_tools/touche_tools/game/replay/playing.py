"""Plays a stored fight again, under the settings that it was fought with."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from touche.codec.cbor import Malformed
from touche.link import messages
from touche.link.crypto import sign
from touche.rules import systems
from touche.rules.fields import Invalid
from touche.rules.requests import FIGHTERS, A, B, Foul
from touche.rules.system import System
from touche_tools.game.house_rules import Values
from touche_tools.game.keys import RootKey
from touche_tools.game.replay.accounts import Account, account_of, agreed, moves_in
from touche_tools.game.replay.chronicler import Chronicler
from touche_tools.game.replay.onlooker import Onlooker, Steps
from touche_tools.game.replay.story import Halt, Party, Reason, Story
from touche_tools.language import N_


def replay_fight(records: Mapping[int, Sequence[Values]], root: RootKey | None = None) -> Story:
    """`records` are one fight's, oldest first, by the number of the badge that stored them.

    With the game's `root` key, a witness's word is verified. Whatever the records hold, this
    returns as much of the fight as they bear out.
    """
    story = Story()
    accounts = [account_of(number, own) for number, own in records.items()]
    fight_id = next((each.get("fight") for own in records.values() for each in own), b"")
    try:
        story.halt = _play(story, fight_id, accounts, root)
    except Foul as foul:
        story.halt = Halt(Reason.FOUL, foul.party, str(foul).partition(": ")[2])
    except Exception as error:  # a forged record may trip a script in any way
        story.halt = Halt(Reason.GARBLED, None, str(error))
    return story


def _play(
    story: Story, fight_id: Any, accounts: list[Account], root: RootKey | None
) -> Halt | None:
    void = next((Halt(Reason.VOID, None, str(each.void)) for each in accounts if each.void), None)
    whole = [each for each in accounts if each.start]
    if not whole:
        garbled = any(each.garbled for each in accounts)
        return void or Halt(Reason.GARBLED if garbled else Reason.INCOMPLETE)
    terms = messages.Terms.parse((moves_in(whole[0].logs[A])[0] or [[0, None]])[0][1])
    story.system, story.preset, story.edition = terms.system, terms.preset, terms.edition
    story.official, story.numbers = terms.official, {A: terms.party.number, B: terms.target}
    sides = {
        side: each for each in accounts for side in FIGHTERS if story.numbers[side] == each.number
    }
    story.stored = {side: each.result for side, each in sides.items() if each.result is not None}
    settings = [each.start["rules"] for each in whole if each.start]
    story.rules = settings[0]
    if (
        terms.system not in systems.FOLDERS + systems.NAMES
        or systems.load(terms.system).revision != terms.revision
    ):
        return Halt(Reason.VERSION, None, f"{terms.system} {terms.revision}")

    moves, flaws = {}, {}
    for side in FIGHTERS:
        log, alike = agreed([each.logs[side] for each in whole])
        moves[side], readable = moves_in(log)
        if not (alike and readable) or any(each.garbled for each in accounts):
            flaws[side] = Halt(Reason.GARBLED if alike else Reason.DIFFER, side)
    # Where a log is in doubt, nothing may be filled in after its end.
    onlooker = Onlooker(fight_id, moves, {} if flaws else sides)
    if terms.official:
        onlooker.role = terms.official[0]
        if root:
            onlooker.is_genuine = _verifier(root, terms.official, story.numbers, fight_id)
    if settings[0] != settings[-1]:
        return Halt(Reason.SETTINGS)
    next(_bout(story, systems.load(terms.system), onlooker), None)
    if story.result:
        return None
    awaited = onlooker.awaited[0]
    return (
        flaws.get(awaited) or next(iter(flaws.values()), void) or Halt(Reason.UNFINISHED, awaited)
    )


def _bout(story: Story, system: System, onlooker: Onlooker) -> Steps:
    settings, fighters = system.settings_for(story.rules), {}
    for side in FIGHTERS:
        move = yield from onlooker.take(0, side)
        try:
            party = messages.Terms.parse(move).party if side == A else messages.Party.parse(move)
            number, alias, sheet = party.number, party.alias, party.sheet
            story.parties[side] = Party(number, alias, sheet)
            fighters[side] = system.fighter_for(sheet, settings, side) | {"marker": party.marker}
            if "strength" in system.fighter:
                strength = {"strength": fighters[side]["strength"]}
                story.parties[side] = Party(number, alias, strength | sheet)
        except (Malformed, Invalid) as error:
            raise Foul(side, str(error)) from error
        if system.unfit(side, fighters[side], settings):
            raise Foul(side, N_("may not take part"))
    script = system.bout(fighters[A], fighters[B], settings)
    outcome = yield from Chronicler(onlooker, story.blows).run(script)
    story.result = dict(outcome.result(fighters, settings))


def _verifier(
    root: RootKey, official: list[Any], numbers: dict[str, int], fight_id: bytes
) -> Callable[[list[Any]], bool]:
    def is_genuine(testimony: list[Any]) -> bool:
        keys = root.for_official(official[0], official[1], numbers.values())
        subject = (fight_id, *testimony[:2])
        return testimony[2:] == [sign(keys[numbers[side]], subject) for side in FIGHTERS]

    return is_genuine
