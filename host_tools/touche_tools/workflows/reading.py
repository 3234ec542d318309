"""What a badge says of its character, for a master to read."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

from touche.rules.character import DEFAULT_STRENGTH, DYING, UNLIMITED, Character
from touche.rules.rulebook import character_under
from touche.store.formats import CRASH_LOG, FOLDER, IDENTITY, RULES
from touche.store.records import SETTLED
from touche_tools.device.badge import UsbBadge
from touche_tools.device.boards import board_names, load_board
from touche_tools.device.image import explained, firmware_files
from touche_tools.device.lines import Refused
from touche_tools.game import badge_copy
from touche_tools.game.holdings import Holdings
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger
from touche_tools.language import N_, _, retell
from touche_tools.workflows.backing_up import identity_of_game, take_note

_HEALTH = (
    N_("healthy"),
    N_("lightly wounded"),
    N_("moderately wounded"),
    N_("heavily wounded"),
    N_("dying"),
)
_RECENT_SEGMENTS = 2  # a whole journal takes minutes at 115,200 baud
_RECENT_FIGHTS = 10
_STATUSES = {
    "blank": N_("It is blank; `touche provision` gives it a character."),
    "damaged": N_(
        "Its data is damaged; `touche backup` keeps it, and `touche restore` replaces it."
    ),
    "too_new": N_("Its data is newer than its firmware; update it with `touche flash`."),
    "crashing": N_("It keeps crashing; switch it off and on, or update it with `touche flash`."),
}


def read_badge(badge: UsbBadge, ledger: Ledger | None = None) -> Values:
    """Plain values, with no keys among them. A badge of the `ledger`'s game is merged into it."""
    hello, files = badge.hello, badge.files(_worth_the_wait)
    if ledger and identity_of_game(files, ledger):
        take_note(hello.id, files, ledger)
        ledger.intake.add_copy(files)
        with suppress(Refused):  # in a fight, or halted
            ledger.intake.add_status(badge.request("card"), ledger.clock())
    identity, journal = badge_copy.identity_in(files), badge_copy.replay(files)
    crashes = files.get(CRASH_LOG, b"").decode(errors="replace").strip()
    found = hello.model_dump() | {
        "character": None,
        "fights": [_fight(each) for each in journal.records if "result" in each][-_RECENT_FIGHTS:],
        "unsettled": [
            {"system": head["system"], "peer": head["peer"], "status": head["status"]}
            for key, head in journal.state.items()
            if key.startswith("fight ") and head["status"] != SETTLED
        ],
        "journal_damaged": journal.damaged or "doubtful" in journal.state,
        "crashes": explained(crashes) if crashes and _is_ours(hello.firmware) else crashes,
    }
    if identity and journal.state:
        now = max(hello.clock or 0, journal.state["clock"])
        found["character"] = _character(
            identity, journal.state, now, badge_copy.health_in(files)
        ) | {"rules_version": badge_copy.rules_version_in(files)}
    return found


def described(found: Values) -> Iterator[str]:
    yield (
        _("Badge {id}: {board}, firmware {firmware}, MicroPython {micropython}").format(
            id=found["id"],
            board=found["board"],
            firmware=found["firmware"],
            micropython=found["micropython"],
        )
    )
    battery = (
        _("{millivolts} mV").format(millivolts=found["battery_mv"])
        if found["battery_mv"]
        else _("not measured")
    )
    yield _("Battery: {battery}. Free flash: {kilobytes} KB.").format(
        battery=battery, kilobytes=found["free_bytes"] // 1024
    )
    if found["status"] in _STATUSES:
        yield _(_STATUSES[found["status"]])
    if who := found["character"]:
        yield _("{name} ({number}): {health}, strength {strength}").format(
            name=who["name"],
            number=who["number"],
            health=_(who["health"]),
            strength=who["strength"],
        )
        yield _("Rules version {version}.").format(version=who["rules_version"])
        for name, uses in who["uses_left"].items():
            left = _("unlimited") if uses == UNLIMITED else _("{count} left").format(count=uses)
            yield f"  {name}: {left}"
        yield from _own_lines(Holdings(**who.get("own", {})))
        for name, seconds in who["timers"].items():
            left = f"{seconds // 60}:{seconds % 60:02}"
            yield "  " + _("timer {name}: {time} left").format(name=name, time=left)
        yield from [_("It is off-game.")] * who["off_game"]
        yield from [_("It was restored, and may have forgotten fights.")] * who["restored"]
    yield from [_("It is in a fight now.")] * found["fighting"]
    yield from [_("A part of its journal is damaged.")] * found["journal_damaged"]
    for fight in found["unsettled"]:
        waits_for = _("a master") if fight["status"] == "for_master" else _("the opponent")
        yield _("Unsettled: {system} with badge {peer}; waits for {waits_for}.").format(
            system=fight["system"], peer=fight["peer"], waits_for=waits_for
        )
    for fight in found["fights"]:
        yield _("Fight: {system} with badge {peer}, {verdict}.").format(
            system=fight["system"], peer=fight["peer"], verdict=retell(fight["verdict"])
        )
    if found["crashes"]:
        yield _("Crash log:")
        yield from found["crashes"].splitlines()


def health_in_words(character: Character) -> str:
    """In English, unless the game has named its own states."""
    state, own = character.value("state"), character.own
    if character.value("dead"):
        return N_("dead")
    return str((own and own.state(state)["name"]) or _HEALTH[-max(state, DYING)])


def _worth_the_wait(paths: list[str]) -> list[str]:
    recent = badge_copy.segments_among(paths)[-_RECENT_SEGMENTS:]
    return [
        path for path in (FOLDER + IDENTITY, FOLDER + RULES, CRASH_LOG) if path in paths
    ] + recent


def _character(identity: Values, state: Values, now: int, health: Values) -> Values:
    character = character_under(
        health, identity["sheet"], state["condition"], state.get("paused", now)
    )
    timers = {name: character.seconds_left(name) for name in character.condition["timers"]}
    return {
        "name": identity["name"],
        "number": identity["number"],
        "state": character.value("state"),
        "health": health_in_words(character),
        "strength": character.value("strength", DEFAULT_STRENGTH),
        "timers": {name: seconds for name, seconds in timers.items() if seconds},
        "uses_left": {name: character.uses_left(name) for name in character.sheet["abilities"]},
        "off_game": state.get("off_game", now + 1) <= now,
        "restored": bool(state.get("restored")),
    } | ({"own": asdict(Holdings.of(character))} if character.own else {})


def _own_lines(own: Holdings) -> Iterator[str]:
    amounts = {_("hits"): (own.hits, own.most_hits)} if own.most_hits else {}
    for name, (left, most) in (amounts | own.counters).items():
        yield f"  {name}: " + _("{count} of {most}").format(count=left, most=most)
    yield from (f"  {name}: {number}" for name, number in (own.attributes | own.items).items())
    yield from ("  " + _("condition: {name}").format(name=name) for name in own.conditions)


def _fight(record: Values) -> Values:
    about, result = record["about"], record["result"]
    decided = N_("won") if result["winner"] == about["side"] else N_("lost")
    undecided = N_("no winner ({ending})").format(ending=result["ending"])
    return {
        "system": about["system"],
        "peer": about["peer"],
        "clock": about["clock"],
        "verdict": decided if result["winner"] else undecided,
        "changes": result[about["side"]]["changes"],
    }


def _is_ours(firmware: str) -> bool:
    """Only then do a traceback's line numbers match the source here. All boards share a build."""
    return firmware_files(load_board(board_names()[0]))["/touche/version"] == firmware.encode()
