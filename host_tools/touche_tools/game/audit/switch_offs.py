"""Which of a badge's absences kept its wearer out of the running game for long."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from touche.rules.phases import RUNNING
from touche_tools.game.audit.absences import CHECKPOINT_SECONDS, Absence
from touche_tools.game.audit.evidence import Evidence, Volume
from touche_tools.game.audit.findings import Finding, Kind
from touche_tools.game.audit.walk import Walk
from touche_tools.game.timeline import Skip

_LONG_SECONDS = 30 * 60
_SHORTEST_NIGHT, _LONGEST_NIGHT = 3 * 3600, 16 * 3600
_SMALL_HOURS = range(2, 6)


class Missed(NamedTuple):
    seconds: int  # of the running game
    until: int


def switch_offs(evidence: Evidence, walks: Mapping[int, Walk]) -> Iterator[Finding]:
    long: dict[int, list[Missed]] = defaultdict(list)
    for volume in evidence.volumes:
        skips = [skip for skip in evidence.decrees.skips if volume.began < skip.until]
        for each in walks[volume.volume].absences.unexcused():
            crossed = [skip for skip in skips if _has_crossed(each, skip)]
            skips = [skip for skip in skips if skip not in crossed]
            seconds = max(0, each.seconds - sum(skip.seconds for skip in crossed))
            # Among several starts, the player has the benefit of the doubt.
            missed = min(_missed(volume, at, at + seconds, evidence) for at in each.starts)
            if missed.seconds >= _LONG_SECONDS:
                long[volume.number].append(missed)
    for number, own in long.items():
        facts = {"times": len(own), "minutes": sum(each.seconds for each in own) // 60}
        yield Finding(Kind.SWITCHED_OFF, [number], own[-1].until, None, facts)


def _has_crossed(absence: Absence, skip: Skip) -> bool:
    """Whether its clock may have caught up over time that never passed."""
    is_as_long = absence.seconds + CHECKPOINT_SECONDS >= skip.seconds
    began = min(absence.starts)
    return began + absence.seconds > skip.since and (began < skip.until or is_as_long)


def _missed(volume: Volume, since: int, until: int, evidence: Evidence) -> Missed:
    running = evidence.decrees.seconds_in([RUNNING], since, until)
    # A jump that no record shows is known only to within a checkpoint.
    was_replaced = volume.replaced is not None and volume.replaced <= until + CHECKPOINT_SECONDS
    is_night = _SHORTEST_NIGHT <= until - since <= _LONGEST_NIGHT and (
        running <= (until - since) // 2 or _has_small_hours(evidence.epoch + since, until - since)
    )
    return Missed(0 if was_replaced or is_night else running, until)


def _has_small_hours(timestamp: int, seconds: int) -> bool:
    """By the laptop's time zone."""
    begins = datetime.fromtimestamp(timestamp)
    moments = (begins + timedelta(seconds=each) for each in (*range(0, seconds, 3600), seconds))
    return any(moment.hour in _SMALL_HOURS for moment in moments)
