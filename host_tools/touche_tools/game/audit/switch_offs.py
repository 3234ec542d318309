"""Which of a badge's absences kept its wearer out of the running game for long."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from touche.rules.phases import RUNNING
from touche_tools.game.audit.absences import CHECKPOINT_SECONDS
from touche_tools.game.audit.evidence import Evidence, Volume
from touche_tools.game.audit.findings import Finding, Kind
from touche_tools.game.audit.walk import Walk
from touche_tools.game.timeline import Timeline

_LONG_SECONDS = 30 * 60
_SHORTEST_NIGHT, _LONGEST_NIGHT = 3 * 3600, 16 * 3600
_SMALL_HOURS = range(2, 6)


class Missed(NamedTuple):
    seconds: int  # of the running game
    until: int


def switch_offs(evidence: Evidence, walks: Mapping[int, Walk]) -> Iterator[Finding]:
    long: dict[int, list[Missed]] = defaultdict(list)
    for volume in evidence.volumes:
        for each in walks[volume.volume].absences.unexcused():
            # Among several starts, the player has the benefit of the doubt.
            missed = min(_missed(volume, at, at + each.seconds, evidence) for at in each.starts)
            if missed.seconds >= _LONG_SECONDS:
                long[volume.number].append(missed)
    for number, own in long.items():
        facts = {"times": len(own), "minutes": sum(each.seconds for each in own) // 60}
        yield Finding(Kind.SWITCHED_OFF, [number], own[-1].until, None, facts)


def _missed(volume: Volume, since: int, until: int, evidence: Evidence) -> Missed:
    running = _running_seconds(evidence.decrees, since, until)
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


def _running_seconds(timeline: Timeline, since: int, until: int) -> int:
    ends = [begins for begins, _ in timeline.phases[1:]] + [until]
    return sum(
        max(0, min(end, until) - max(begins, since))
        for (begins, phase), end in zip(timeline.phases, ends, strict=True)
        if phase == RUNNING
    )
