"""A fight that one side lacks: is that journal not collected yet, or does it deny the fight?"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from touche_tools.game.audit.absences import CHECKPOINT_SECONDS
from touche_tools.game.audit.evidence import FOUND, Volume
from touche_tools.game.audit.findings import Finding, Report
from touche_tools.game.audit.verdicts import Absent, Verdict
from touche_tools.game.audit.walk import Walk

_MARGIN_SECONDS = CHECKPOINT_SECONDS + 300  # a jump that no entry shows, and the clocks' drift
_NEVER = 2**32


class Denials:
    def __init__(self, volumes: Sequence[Volume], walks: Mapping[int, Walk]) -> None:
        self._walks = walks
        self._volumes: dict[int, list[Volume]] = defaultdict(list)
        for volume in volumes:
            self._volumes[volume.number].append(volume)
        self._by_id = {volume.volume: volume for volume in volumes}

    def check(self, fight: str, verdict: Verdict, report: Report) -> None:
        absent = verdict.absent
        if absent is None or absent.volume not in self._by_id:
            return
        # No clock is ever ahead, but the one that timed this fight may have been behind.
        accuser, jumps = self._by_id[absent.volume], self._walks[absent.volume].absences.jumps
        lag = sum(jump.seconds for jump in jumps if jump.serial > absent.serial)
        until = absent.clock + lag + _MARGIN_SECONDS if accuser.sure_at >= absent.serial else _NEVER
        finding = Finding(absent.kind, [absent.number, accuser.number], verdict.clock, fight)
        may_be_unseen = accuser.origin == FOUND and not self._volumes[absent.number]
        report.add(finding, not may_be_unseen and self._is_covered(absent, verdict.clock, until))

    def _is_covered(self, absent: Absent, since: int, until: int) -> bool:
        """Whether the laptop has all that any badge of this number stored between these clocks."""
        volumes = self._volumes[absent.number]
        replaced = [each.began for each in volumes[1:]] + [since] * bool(volumes)
        for volume, replaced_at in zip(volumes, replaced, strict=True):
            walk = self._walks[volume.volume]
            if replaced_at + _MARGIN_SECONDS < since or volume.began > until:
                continue
            is_final = walk.is_closed or volume.is_wiped
            is_final |= absent.has_disowned and volume is volumes[-1]
            if walk.gaps or not (is_final or walk.clock >= until):
                return False
        return True
