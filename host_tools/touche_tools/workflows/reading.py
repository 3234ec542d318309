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
from touche_tools.workflows.backing_up import identity_of_game, take_note

_HEALTH = ("healthy", "lightly wounded", "moderately wounded", "heavily wounded", "dying")
_RECENT_SEGMENTS = 2  # a whole journal takes minutes at 115,200 baud
_RECENT_FIGHTS = 10
_STATUSES = {
    "blank": "It is blank; `touche provision` gives it a character.",
    "damaged": "Its data is damaged; `touche backup` keeps it, and `touche restore` replaces it.",
    "too_new": "Its data is newer than its firmware; update it with `touche flash`.",
    "crashing": "It keeps crashing; switch it off and on, or update it with `touche flash`.",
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
        f"Badge {found['id']}: {found['board']}, firmware {found['firmware']},"
        f" MicroPython {found['micropython']}"
    )
    battery = f"{found['battery_mv']} mV" if found["battery_mv"] else "not measured"
    yield f"Battery: {battery}. Free flash: {found['free_bytes'] // 1024} KB."
    if found["status"] in _STATUSES:
        yield _STATUSES[found["status"]]
    if who := found["character"]:
        yield f"{who['name']} ({who['number']}): {who['health']}, strength {who['strength']}"
        yield f"Rules version {who['rules_version']}."
        for name, uses in who["uses_left"].items():
            yield f"  {name}: {'unlimited' if uses == UNLIMITED else f'{uses} left'}"
        yield from _own_lines(Holdings(**who.get("own", {})))
        for name, seconds in who["timers"].items():
            yield f"  timer {name}: {seconds // 60}:{seconds % 60:02} left"
        yield from ["It is off-game."] * who["off_game"]
        yield from ["It was restored, and may have forgotten fights."] * who["restored"]
    yield from ["It is in a fight now."] * found["fighting"]
    yield from ["A part of its journal is damaged."] * found["journal_damaged"]
    for fight in found["unsettled"]:
        waits_for = "a master" if fight["status"] == "for_master" else "the opponent"
        yield f"Unsettled: {fight['system']} with badge {fight['peer']}; waits for {waits_for}."
    for fight in found["fights"]:
        yield f"Fight: {fight['system']} with badge {fight['peer']}, {fight['verdict']}."
    if found["crashes"]:
        yield "Crash log:"
        yield from found["crashes"].splitlines()


def health_in_words(character: Character) -> str:
    state, own = character.value("state"), character.own
    if character.value("dead"):
        return "dead"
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
    amounts = {"hits": (own.hits, own.most_hits)} if own.most_hits else {}
    yield from (f"  {name}: {a} of {b}" for name, (a, b) in (amounts | own.counters).items())
    yield from (f"  {name}: {number}" for name, number in (own.attributes | own.items).items())
    yield from (f"  condition: {name}" for name in own.conditions)


def _fight(record: Values) -> Values:
    about, result = record["about"], record["result"]
    decided = "won" if result["winner"] == about["side"] else "lost"
    return {
        "system": about["system"],
        "peer": about["peer"],
        "clock": about["clock"],
        "verdict": decided if result["winner"] else f"no winner ({result['ending']})",
        "changes": result[about["side"]]["changes"],
    }


def _is_ours(firmware: str) -> bool:
    """Only then do a traceback's line numbers match the source here. All boards share a build."""
    return firmware_files(load_board(board_names()[0]))["/touche/version"] == firmware.encode()
