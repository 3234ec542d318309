"""What is innocent once, and worth a word with the player when it is long or frequent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from touche.store.life import RUNNING
from touche_tools.game.audit.findings import Finding, Kind
from touche_tools.game.audit.verdicts import Verdict
from touche_tools.game.audit.walk import Walk
from touche_tools.game.timeline import Timeline

_LONG_SECONDS = 30 * 60
_LEAST_TIMES = 3
_LEAST_SHARE = 0.25
_LEAST_OPPONENTS = 2  # against a single one, the fault may as well be the opponent's


def switch_offs(number: int, walks: Iterable[Walk], decrees: Timeline) -> Iterator[Finding]:
    jumps = (jump for walk in walks for jump in walk.absences.jumps)
    spans = [(end, _in_play(decrees, end - span, end)) for _, end, span, ok in jumps if not ok]
    if long := [(end, seconds) for end, seconds in spans if seconds >= _LONG_SECONDS]:
        facts = {"times": len(long), "minutes": sum(seconds for _, seconds in long) // 60}
        yield Finding(Kind.SWITCHED_OFF, [number], long[-1][0], None, facts)


def _in_play(decrees: Timeline, since: int, until: int) -> int:
    ends = [begins for begins, _ in decrees.phases[1:]] + [until]
    return sum(
        max(0, min(end, until) - max(begins, since))
        for (begins, phase), end in zip(decrees.phases, ends, strict=True)
        if phase == RUNNING
    )


def habits(verdicts: Iterable[Verdict]) -> Iterator[Finding]:
    chances: Counter[tuple[Kind, int]] = Counter()
    cases: dict[tuple[Kind, int], list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        for number in verdict.numbers:
            chances[Kind.WITHHELD, number] += 1
        for number in verdict.withholders:
            cases[Kind.WITHHELD, number].append(verdict)
        for number in verdict.could_dispute:
            chances[Kind.DISPUTES, number] += 1
        for number in verdict.disputers:
            cases[Kind.DISPUTES, number].append(verdict)
    for (kind, number), own in cases.items():
        opponents = {each for verdict in own for each in verdict.numbers} - {number}
        is_frequent = len(own) >= max(_LEAST_TIMES, _LEAST_SHARE * chances[kind, number])
        if is_frequent and len(opponents) >= _LEAST_OPPONENTS:
            facts = {"times": len(own), "fights": chances[kind, number]}
            yield Finding(kind, [number], max(verdict.clock for verdict in own), None, facts)
