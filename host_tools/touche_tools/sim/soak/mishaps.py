"""The faults that stop a badge's firmware for a while."""

from littlefs.errors import LittleFSError

from touche.rules.character import LIGHT
from touche.rules.rulebook import OWN
from touche_tools.sim.badge import Badge
from touche_tools.sim.guest.wire import BLOCK_BYTES, BLOCK_COUNT, HEAP_AREA_BYTES
from touche_tools.sim.soak.agenda import Steps, Task, until
from touche_tools.sim.soak.cable import NoAnswer, request
from touche_tools.sim.soak.diary import Restart
from touche_tools.sim.soak.ground import Ground
from touche_tools.sim.soak.person import Person
from touche_tools.sim.soak.timing import before_a_commit, link_cut, mid_fight
from touche_tools.sim.world import HEAP_BYTES

_WRITES_IN_A_COMMIT = (6, 12, 36)  # programs and erases: an append copies its file's last block
_WRITES_IN_RECOVERY = 20
_WRITES_IN_AN_ORDER = 12
_RECOVERY_MS = 2500
_START_MS = 1000
_HEALING_MS = 80_000  # well over what a restart may lose
_AGAIN = 0.4
_PAST_THE_WATCHDOG_MS = 21_000
_SMALL_HEAPS_KB = (170, 165, 160)
_SMALL_FOR_LARGE_RULES_KB = (190, 185)  # those alone can take over 170
_SPLIT_HEAP_KB, _SMALL_AREAS_KB = 190, (4, 6, 8)
_CTRL_C, _CTRL_D = b"\x03", b"\x04"


def power_cut_at_write(ground: Ground) -> Steps[bool]:
    person = ground.random.choice(ground.fighting)
    yield from before_a_commit(ground, person)
    most = ground.random.choice(_WRITES_IN_A_COMMIT)
    person.badge.cut_power_at_write(ground.random.randint(1, most))
    struck = yield from ground.await_lull(lambda: not person.badge.powered)
    person.badge.cut_power_at_write(None)
    if struck:
        yield from _recover(ground, person)
    return struck


def power_cut_at_packet(ground: Ground) -> Steps[bool]:
    if not (yield from link_cut(ground)):
        return False
    person = ground.random.choice(ground.fighting)
    person.badge.power_off()
    yield from _recover(ground, person)
    return True


def power_cut_on_both(ground: Ground) -> Steps[bool]:
    if not (yield from link_cut(ground)):
        return False
    both = ground.random.sample(ground.fighting[:2], 2)
    for person in both:
        person.badge.power_off()
        yield ground.random.randrange(100)
    for person in both:
        yield from _recover(ground, person)
    return True


def order_repeated(ground: Ground) -> Steps[bool]:
    """The power fails as an order is stored, and then just after. Each time it is given again."""
    person, masters = ground.random.choice(ground.fighting), ground.masters
    yield from ground.await_lull()
    if not ground.is_lull():
        return False
    order = masters.at_the_desk(person, *ground.random.choice((("wound", 1), ("heal", 1))))
    for write in (ground.random.randint(1, _WRITES_IN_AN_ORDER), None):
        person.badge.cut_power_at_write(write)
        yield from masters.hand_over(person, *order)
        person.badge.cut_power_at_write(None)
        yield from _restart(person)
    return (yield from masters.hand_over(person, *order))


def restart_under_timer(ground: Ground) -> Steps[bool]:
    """A wound heals for a while, and its timer is read just before and after a power cut."""
    person = ground.random.choice(ground.fighting)
    yield from ground.await_lull()
    if not ground.is_lull():
        return False
    yield from ground.masters.order_by_cable(person, "revive", LIGHT)
    yield _HEALING_MS
    try:
        before = yield from request(person.badge, "card")
        yield from _restart(person)
        after = yield from request(person.badge, "card")
    except NoAnswer:
        return False
    person.diary.restarts.append(Restart(before, after))
    return bool(before["condition"]["timers"])


def _restart(person: Person) -> Task:
    person.badge.power_off()
    yield from person.switch_on()
    yield _START_MS


def _recover(ground: Ground, person: Person) -> Task:
    """The power may fail again, any number of times."""
    badge, random = person.badge, ground.random
    while True:
        yield random.randrange(20, 400)
        yield from person.switch_on()
        if random.random() > _AGAIN:
            return
        badge.cut_power_at_write(1 + random.randrange(_WRITES_IN_RECOVERY))
        failed = yield from until(lambda: not badge.powered, _RECOVERY_MS)
        badge.cut_power_at_write(None)
        if not failed:
            return
        ground.faults["power_cut_in_recovery"] += 1


def full_flash(ground: Ground) -> Steps[bool]:
    """Another file takes every block, or all but one, at the start or in mid-fight."""
    person, random = ground.random.choice(ground.fighting), ground.random
    if random.random() < 0.5:
        yield from mid_fight(ground)
    person.badge.power_off()
    fillers = _fill(person.badge, spare_blocks=random.choice((0, 0, 1)))
    yield from person.switch_on()
    yield from ground.await_lull(within_ms=random.randrange(2000, 6000))
    person.badge.power_off()
    for path in fillers:
        person.badge.write_file(path, b"")
    yield from person.switch_on()
    return True


def _fill(badge: Badge, spare_blocks: int) -> list[str]:
    """Returns the files that it has made."""
    badge.write_file("/spare", bytes(spare_blocks * BLOCK_BYTES))
    paths: list[str] = []
    blocks = BLOCK_COUNT // 2
    while blocks:
        path = f"/filler{len(paths)}"
        try:
            badge.write_file(path, bytes(blocks * BLOCK_BYTES))
            paths.append(path)
        except LittleFSError:
            blocks //= 2
    badge.write_file("/spare", b"")
    return paths


def small_heap(ground: Ground) -> Steps[bool]:
    book = ground.game.rulebook
    is_large = OWN in book or "skirmish" in book["systems"]
    heap_kb = ground.random.choice(_SMALL_FOR_LARGE_RULES_KB if is_large else _SMALL_HEAPS_KB)
    return (yield from _with_heap(ground, heap_kb, HEAP_AREA_BYTES))


def split_heap(ground: Ground) -> Steps[bool]:
    gap_bytes = ground.random.choice(_SMALL_AREAS_KB) * 1024
    return (yield from _with_heap(ground, _SPLIT_HEAP_KB, gap_bytes))


def _with_heap(ground: Ground, heap_kb: int, small_area_bytes: int) -> Steps[bool]:
    """A fighter restarts with that heap, and has it until its first restart after the encounter."""
    person = ground.random.choice(ground.fighting)
    if ground.world.interpreter != "micropython" or person.badge.heap_bytes != HEAP_BYTES:
        return False
    person.badge.set_heap(heap_kb * 1024, small_area_bytes)
    person.badge.power_off()
    yield from person.switch_on()
    yield from ground.await_lull()
    person.badge.set_heap(HEAP_BYTES)
    return True


def reset_by_port(ground: Ground) -> Steps[bool]:
    struck = yield from mid_fight(ground)
    if struck:
        yield from reset(ground.random.choice(ground.fighting))
    return struck


def reset(person: Person) -> Task:
    person.distractions += 1
    yield from person.let_go()
    person.badge.press_reset()
    yield 400
    person.started_ms = person.now_ms
    person.distractions -= 1


def stay_at_repl(ground: Ground) -> Steps[bool]:
    """Ctrl-C in mid-fight. The watchdog must not bite meanwhile, which would count as a crash."""
    person = ground.random.choice(ground.fighting)
    if not ((yield from mid_fight(ground)) and person.badge.powered):
        return False
    person.distractions += 1
    person.badge.type(_CTRL_C)
    yield _PAST_THE_WATCHDOG_MS if ground.random.random() < 0.3 else 500
    person.badge.type(_CTRL_D)
    person.distractions -= 1
    return True
