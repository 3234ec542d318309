"""Judges that timers only run down. It does its own arithmetic, and uses none of the firmware."""

from collections.abc import Iterator

from touche_tools.game.house_rules import Values
from touche_tools.sim.soak.diary import Diary, Restart
from touche_tools.sim.soak.verdicts import Breach, Kind

_MOST_LOST_S = 61  # to a restart, while a wound's timer runs
_OF_WOUNDS = ("heal", "wake", "dying", "stun")


def judge_timers(diary: Diary) -> Iterator[Breach]:
    for text in (*_moved_in_the_journal(diary), *_set_back_by_restarts(diary)):
        yield Breach(Kind.LOST, f"badge {diary.number}: {text}")


def _moved_in_the_journal(diary: Diary) -> Iterator[str]:
    """A timer that was started by a clock that lagged may move as far as that clock does."""
    timers: Values = {}
    clock = 0
    for serial, changes, record in diary.entries:
        before, then = timers, clock
        timers = changes["condition"]["timers"] if "condition" in changes else timers
        clock = changes.get("clock", clock)
        for name, (deadline, was_synced) in ({} if _is_effect(record) else before).items():
            if name not in timers:
                if deadline > clock:
                    yield f"entry {serial} drops the timer {name} with {deadline - clock} s left"
            elif (
                not 0 <= (moved := timers[name][0] - deadline) <= (clock - then) * (not was_synced)
            ):
                yield f"entry {serial} moves the timer {name} by {moved} s"


def _set_back_by_restarts(diary: Diary) -> Iterator[str]:
    for restart in diary.restarts:
        between = range(restart.before["serial"] + 1, restart.after["serial"] + 1)
        if not any(_is_effect(each.record) for each in diary.entries if each.serial in between):
            yield from _set_back(restart)


def _set_back(restart: Restart) -> Iterator[str]:
    before, after = map(_seconds_left, restart)
    for name in before.keys() & after.keys() & set(_OF_WOUNDS):
        if after[name] > before[name] + _MOST_LOST_S:
            yield f"a restart sets the timer {name} back from {before[name]} s to {after[name]} s"


def _seconds_left(status: Values) -> dict[str, int]:
    return {name: end - status["clock"] for name, (end, _) in status["condition"]["timers"].items()}


def _is_effect(record: Values) -> bool:
    return "result" in record or "effect" in record
