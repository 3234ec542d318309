"""A scene's end: with no more faults everyone stays together, and then the checker looks."""

import re
from collections.abc import Iterator
from contextlib import suppress

from touche.store.formats import CRASH_LOG
from touche.store.records import FOR_MASTER
from touche_tools.device.image import explained
from touche_tools.sim.badge import Badge
from touche_tools.sim.soak import effects, items, outcomes, timers
from touche_tools.sim.soak.agenda import Steps, Task, until
from touche_tools.sim.soak.cable import NoAnswer, request
from touche_tools.sim.soak.ground import Ground
from touche_tools.sim.soak.outcomes import Case
from touche_tools.sim.soak.person import Person
from touche_tools.sim.soak.verdicts import Breach, Kind

_ROUND_MS = 1000
_STATUS = 3  # in a card's open fight
# Ctrl-C is no crash, even if a power cut ends its traceback early.
_TRACEBACK = re.compile(
    r"Traceback .*\n(?:  .*\n)*(?!KeyboardInterrupt|MPY)[\w.]+:.*|^ui: .*", re.M
)


def settle(ground: Ground, breaches: list[Breach]) -> Task:
    """Until every order is delivered, and no badge has business left."""
    deadline_ms = ground.world.now_ms + ground.script.patience_ms
    complaints: list[str] = []
    for person in ground.people:
        person.resumes = True
    while ground.world.now_ms < deadline_ms:
        yield from ground.await_lull()
        if ground.undelivered():
            with suppress(NoAnswer):
                yield from ground.masters.go_round()
            yield from until(lambda: not ground.undelivered(), 10 * _ROUND_MS)
            continue
        ground.masters.leave()
        complaints = []
        for person in ground.people:
            complaints += yield from _business_of(person)
        if not complaints:
            break
        yield _ROUND_MS
    if not any(case.standing == outcomes.OPEN for case in cases_in(ground)):
        breaches += [Breach(Kind.STUCK, text) for text in complaints]
    for person in ground.people:
        if not (yield from _answers_buttons(person)):
            text = f"badge {person.role.number} does not open its menu: {person.screen.text}"
            breaches.append(Breach(Kind.STUCK, text))


def _business_of(person: Person) -> Steps[list[str]]:
    """Closing a fight costs no commit, so only the badge's card can tell."""
    try:
        card = yield from request(person.badge, "card")
    except NoAnswer:
        return [f"badge {person.role.number} gives no card: {person.screen.text}"]
    return [
        f"badge {person.role.number} keeps fight {fight[0].hex()} open: {fight[1:]}"
        for fight in card["open"]
        if fight[_STATUS] != FOR_MASTER
    ]


def _answers_buttons(person: Person) -> Steps[bool]:
    for _ in range(5):
        yield from until(lambda: person.at_ease, 10_000)
        person.distractions += 1
        yield from person.press("next")
        opened = yield from until(person.is_in_menu, 400, step_ms=50)
        if opened:
            return True
        person.distractions -= 1
    return False


def cases_in(ground: Ground) -> list[Case]:
    diaries = [person.diary for person in ground.people]
    return [outcomes.case_of(fight, diaries) for fight in ground.fights()]


def judge(ground: Ground) -> Iterator[Breach]:
    diaries, cases = [person.diary for person in ground.people], cases_in(ground)
    item_names = list(ground.game.own.items)
    for case in cases:
        yield from outcomes.judge_fight(case)
    for diary in diaries:
        yield from diary.breaches
        yield from effects.judge_conditions(diary, ground.game)
        yield from items.judge_debts(diary, item_names)
        yield from timers.judge_timers(diary)
        yield from effects.judge_orders(diary, ground.masters.given)
    # Around a ruling, a swap may be left half done for the masters to sort out.
    refused = any("refused" in entry.record for diary in diaries for entry in diary.entries)
    if not (refused or any(case.standing == outcomes.WITH_MASTER for case in cases)):
        yield from effects.judge_cards(diaries)
        yield from items.judge_items(diaries, cases, item_names)


def crashes_of(badge: Badge) -> Iterator[Breach]:
    found = [explained(each) for each in _TRACEBACK.findall(badge.console)]
    found += ["the watchdog bit"] * badge.counters.watchdog_resets
    if not found and (badge.crashed or badge.files(CRASH_LOG)):
        found = [explained(badge.console[-1000:])]
    for text in found:
        yield Breach(Kind.CRASH, f"{badge.name}: {text}")
