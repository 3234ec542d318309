"""What is innocent once, and worth a word with the player when it is frequent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from touche_tools.game.audit.findings import Finding, Kind
from touche_tools.game.audit.verdicts import Verdict

_LEAST_TIMES = 3
_LEAST_SHARE = 0.25
_LEAST_OPPONENTS = 2  # against a single one, the fault may as well be the opponent's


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
