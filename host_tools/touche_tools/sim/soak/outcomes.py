"""Judges each fight from what its two badges have stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from touche.orders.order import ruling_in
from touche.rules.requests import FIGHTERS
from touche_tools.game.house_rules import Values
from touche_tools.game.replay.accounts import Account, account_of
from touche_tools.game.replay.playing import replay_fight
from touche_tools.sim.soak.diary import Diary
from touche_tools.sim.soak.verdicts import Breach, Kind

SETTLED, VOID, RULED, WITH_MASTER, OPEN = "settled", "void", "ruled", "with_master", "open"
OTHER_ENDS = (VOID, RULED, WITH_MASTER)
_SET_ASIDE = ("denied", "forgotten", "damaged", "differ", "unapplied", "memory")


@dataclass(frozen=True)
class Case:
    """One fight, on every badge that has heard of it."""

    fight: bytes
    records: Mapping[int, Sequence[Values]]
    accounts: Sequence[Account]
    system: str
    sides: Mapping[int, str]
    ruled_on: set[int]
    excused: bool  # a ruling gives one of the two a reason to ask for a master

    @property
    def troubles(self) -> list[str]:
        records = [each for own in self.records.values() for each in own]
        notes = [each["note"] for each in records if each.get("note") in _SET_ASIDE]
        return notes + ["foul" for each in records if "foul" in each]

    @property
    def standing(self) -> str:
        played = [each for each in self.accounts if each.start]
        if len(self.ruled_on) == len(FIGHTERS):
            return RULED
        if len(played) == len(FIGHTERS) and all(each.result for each in played):
            return SETTLED
        if all(each.void for each in played):
            return VOID
        return WITH_MASTER if self.troubles else OPEN


def case_of(fight: bytes, diaries: Sequence[Diary]) -> Case:
    records = {each.number: each.fights[fight] for each in diaries if fight in each.fights}
    accounts = [account_of(number, own) for number, own in records.items()]
    heads = {each.number: each.heads[fight] for each in diaries if fight in each.heads}
    system = next((head["system"] for head in heads.values()), "unknown")
    sides = {number: head["side"] for number, head in heads.items()}
    pair = set(heads) | {head["peer"] for head in heads.values()}
    ruled_on = {
        diary.number
        for diary in diaries
        for entry in diary.entries
        if (ruling := ruling_in(entry.record)) and ruling["fight"] == fight
    }
    excused = any(
        each.number in pair and (each.state.get("handed") or _is_unapplied(each, fight))
        for each in diaries
    )
    return Case(fight, records, accounts, system, sides, ruled_on, excused)


def _is_unapplied(diary: Diary, fight: bytes) -> bool:
    """A ruling on an earlier fight has taken away what this one had at stake."""
    notes = [record.get("note") for record in diary.fights.get(fight, ())]
    return "unapplied" in notes and any("again" in entry.record for entry in diary.entries)


def judge_fight(case: Case) -> Iterator[Breach]:
    for kind, text in _faults_of(case):
        yield Breach(kind, f"{case.system} fight {case.fight.hex()}: {text}")


def _faults_of(case: Case) -> Iterator[tuple[Kind, str]]:
    for number, own in case.records.items():
        for what in ("start", "result"):
            if sum(what in record for record in own) > 1:
                yield Kind.DOUBLED, f"badge {number} has stored its {what} twice"
    played = [each for each in case.accounts if each.start]
    results = [each.result for each in played if each.result]
    fell_out = {"differ", "foul"} & set(case.troubles)
    if fell_out or any(each != results[0] for each in results):
        yield Kind.DISAGREEMENT, f"the badges fell out: {case.troubles or results}"
    elif any(each.void for each in case.accounts) and (results or len(played) > 1):
        if not case.ruled_on:
            yield Kind.DISAGREEMENT, "it is void, though its victim has stored it"
    elif results and replay_fight(case.records).result != results[0]:
        yield Kind.DISAGREEMENT, "its stored moves do not lead to its stored outcome"
    yield from _second_rolls(case, played)
    if case.standing == WITH_MASTER and not (case.excused or fell_out):
        yield Kind.LOST, f"it was set aside for a master with no cause: {case.troubles}"
    elif case.standing == OPEN:
        yield Kind.STUCK, "it has no outcome on both badges, though they are together"


def _second_rolls(case: Case, played: Sequence[Account]) -> Iterator[tuple[Kind, str]]:
    """What a badge has heard must be the beginning of what the other has stored as said."""
    for hearer in played:
        for speaker in played:
            side = case.sides[speaker.number]
            heard, said = hearer.logs[side], speaker.logs[side]
            if heard != said and heard.startswith(said):
                yield Kind.LOST, f"badge {speaker.number} has sent moves that it does not hold"
            elif not said.startswith(heard):
                yield Kind.DISAGREEMENT, f"badge {speaker.number} has changed its moves"
