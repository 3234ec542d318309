"""The ESP32 gives Python 15,360 bytes of stack, and the simulator sets no such limit.

At about 330 bytes a call (micropython/micropython#4840) that is some 46 calls. So the stack in use
is sampled at every flash access, where the firmware is deepest, and counted in plain calls.
"""

from tests.games import CAPTAIN, COUNT
from tests.stage import restart
from touche_tools.sim.duellist import begin_duel, fight_by_touch

MOST_CALLS = 40
PROBE = b"""
import builtins, micropython, sys
host = sys.modules["guest.host"]
real_work, real_import, imports, deepest = host.work, __import__, [0], [0]

def use(calls):
    return use(calls - 1) if calls else micropython.stack_use()

base, call = use(0), use(11) - use(10)
# An import here has a path buffer of 4,096 bytes, not 128, and passes through two wrappers of ours.
surplus = 4096 - 128 + 2 * call

def counted_import(*arguments):
    imports[0] += 1
    try:
        return real_import(*arguments)
    finally:
        imports[0] -= 1

def work(duration):
    calls = (micropython.stack_use() - base - imports[0] * surplus) // call
    if calls > deepest[0]:
        deepest[0], host.work = calls, real_work
        print(calls)
        host.work = work
    real_work(duration)

builtins.__import__, host.work = counted_import, work
from touche.hardware.early import prepare
prepare()
from touche.badge.app import run
run()
"""


def test_the_deepest_moments_leave_room_on_the_chips_stack(stage):
    scene = stage({"systems.touch.die": 2, "characters.1.strength": 4})
    count, captain = players = scene.enter(COUNT, CAPTAIN, other_files={"/main.py": PROBE})
    fight_by_touch(count, captain, "кираса")
    begin_duel(count, captain)
    count.choose("option.concede")
    restart(count)
    count.wait_for("news.invited")
    count.press("ok")
    captain.wait_for("ask.tactic")
    captain.choose("option.cat")
    count.wait_for("end.conceded.lost")
    deepest = max(int(line) for player in players for line in player.badge.console.split())
    print("calls:", deepest)
    assert 15 < deepest <= MOST_CALLS
