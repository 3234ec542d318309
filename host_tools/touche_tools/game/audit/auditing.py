"""The whole audit: each journal by itself, each fight by itself, and then all of it together."""

from collections.abc import Iterator
from itertools import product

from touche.rules import systems
from touche.rules.own.book import CONTEST, ITEM, OwnRules
from touche.rules.rulebook import OWN, rules_in
from touche_tools.game.audit.cache import Memory
from touche_tools.game.audit.denials import Denials
from touche_tools.game.audit.evidence import FOUND, ISSUED, REBORN, Evidence, Progress
from touche_tools.game.audit.findings import Finding, Kind, Report
from touche_tools.game.audit.habits import habits
from touche_tools.game.audit.orders import OrderBook
from touche_tools.game.audit.switch_offs import switch_offs
from touche_tools.game.audit.verdicts import Verdict, judge, terms_key
from touche_tools.game.audit.walk import Walk
from touche_tools.game.audit.walking import walk_all
from touche_tools.game.house_rules import Values


def audit(
    evidence: Evidence, memory: Memory | None = None, progress: Progress = lambda *_: None
) -> Report:
    """Adds to `memory` as it goes, and skips what that already holds."""
    memory = memory or Memory()
    walks = walk_all(evidence, memory, progress)
    verdicts = dict(_verdicts(evidence, memory, progress))
    report = Report(fights=len(verdicts), journals=sum(bool(w.count) for w in walks.values()))
    _report_journals(evidence, walks, report)
    _report_fights(evidence, walks, verdicts, report)
    for listed in (report.findings, report.waiting):
        listed.sort(key=lambda each: (list(Kind).index(Kind(each.kind)), each.numbers, each.clock))
    return report


def _verdicts(
    evidence: Evidence, memory: Memory, progress: Progress
) -> Iterator[tuple[str, Verdict]]:
    fights = evidence.fights()
    for done, (fight, count) in enumerate(fights.items()):
        verdict = memory.verdicts.get(fight.hex())
        if verdict is None or verdict.count != count:
            progress("fights", done, len(fights))
            verdict = judge(fight, list(evidence.fight_entries(fight)), evidence.root)
            memory.verdicts[fight.hex()], memory.has_changed = verdict, True
        yield fight.hex(), verdict


def _report_journals(evidence: Evidence, walks: dict[int, Walk], report: Report) -> None:
    book = OrderBook(evidence)
    issued = {each.number for each in evidence.volumes if each.origin in (ISSUED, REBORN)}
    for volume in evidence.volumes:
        walk = walks[volume.volume]
        report.findings += walk.findings
        for gap in walk.gaps:
            is_lost = gap.facts["last"] <= volume.lost_to or gap.facts["closed_up"]
            report.add(gap, is_lost or book.is_all_unloaded(gap.clock))
        if volume.origin == FOUND and volume.number in issued:
            report.add(Finding(Kind.STRAY, [volume.number], walk.clock))
        if volume.rewritten:
            facts = {"serial": min(volume.rewritten), "times": len(volume.rewritten)}
            report.add(Finding(Kind.REWRITTEN, [volume.number], walk.clock, None, facts))
        book.check(volume, walk.obeyed, report)
    report.findings += switch_offs(evidence, walks)


def _report_fights(
    evidence: Evidence, walks: dict[int, Walk], verdicts: dict[str, Verdict], report: Report
) -> None:
    issued = {
        terms_key(book["edition"], system, preset, rules)
        for book in evidence.rulebooks
        for system, preset in _fights_in(book)
        if (rules := rules_in(book, system, preset)) is not None
    }
    denials = Denials(evidence.volumes, walks)
    for fight, verdict in verdicts.items():
        report.findings += verdict.findings
        if numbers := [number for number, terms in verdict.terms if terms not in issued]:
            others = [number for number in verdict.numbers if number not in numbers]
            report.add(Finding(Kind.SETTINGS, numbers + others, verdict.clock, fight))
        denials.check(fight, verdict, report)
    report.findings += habits(verdicts.values())


def _fights_in(book: Values) -> Iterator[tuple[str, str]]:
    """Each system with each preset that it may have."""
    for system, presets in book["systems"].items():
        yield from ((system, preset) for preset in presets)
    if OWN in book:
        own = OwnRules(book[OWN])
        yield from product(systems.OWN, ["", *own.names(CONTEST), *own.names(ITEM)])
