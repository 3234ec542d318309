"""Judges that no item was copied or destroyed. It counts for itself, with none of the firmware."""

from collections import Counter
from collections.abc import Iterator, Sequence

from touche_tools.game.house_rules import Values
from touche_tools.sim.soak.diary import Diary
from touche_tools.sim.soak.outcomes import SETTLED, Case
from touche_tools.sim.soak.verdicts import Breach, Kind


def held_by(diary: Diary, names: Sequence[str]) -> Counter[str]:
    return _held(diary.sheet, diary.state["condition"], names)


def judge_debts(diary: Diary, names: Sequence[str]) -> Iterator[Breach]:
    """A badge that has parted with more than it had has copied the rest."""
    for serial, changes, _ in diary.entries:
        if "condition" in changes and (owed := -_held(diary.sheet, changes["condition"], names)):
            yield Breach(
                Kind.DOUBLED, f"badge {diary.number}, entry {serial}: owes {_listed(owed)}"
            )
            return


def judge_items(
    diaries: Sequence[Diary], cases: Sequence[Case], names: Sequence[str]
) -> Iterator[Breach]:
    """Once everything is settled, what is held and what was used up make what was dealt."""
    dealt = Counter(item for diary in diaries for item in diary.sheet.get("items", ()))
    found = Counter(_used_up(diaries, cases))
    for diary in diaries:
        found.update(held_by(diary, names))
    if lost := dealt - found:
        yield Breach(Kind.LOST, f"items were destroyed: {_listed(lost)}")
    if copied := found - dealt:
        yield Breach(Kind.DOUBLED, f"items were copied: {_listed(copied)}")


def _used_up(diaries: Sequence[Diary], cases: Sequence[Case]) -> Iterator[str]:
    for diary in diaries:
        yield from (
            each.record["value"] for each in diary.entries if each.record.get("event") == "used"
        )
    for case in cases:
        result = case.accounts[0].result
        if case.standing == SETTLED and result and result["ending"] == "dosed":
            yield dict(result)["item"]


def _held(sheet: Values, condition: Values, names: Sequence[str]) -> Counter[str]:
    """A condition stores the difference from the sheet."""
    changed = condition["values"].get("changed", {})
    return Counter(
        {name: sheet.get("items", []).count(name) + changed.get(name, 0) for name in names}
    )


def _listed(items: Counter[str]) -> str:
    return ", ".join(sorted(items.elements()))
