"""A master's badge among players' badges, by buttons and pixels."""

import base64

import pytest

from tests.games import CAPTAIN, COUNT, DOCTOR
from tests.stage import FAR_AWAY, records_of, restart, state_of
from tests.touche.badge.test_usb import ask
from touche.codec.cbor import decode_at, encode
from touche.link.crypto import official_key
from touche.orders.order import Order
from touche_tools.sim.casting import root_key
from touche_tools.sim.duellist import begin_duel, fight_by_touch


def request(player, name, argument=None):
    said = encode([name, argument])
    for at in range(0, len(said), 96):
        assert ask(player, f"say {at} {base64.b64encode(said[at : at + 96]).decode()}") is None
    size = ask(player, "request")
    assert ask(player, "request") == size  # as after a lost reply
    return decode_at(b"".join(ask(player, f"hear {at}") for at in range(0, size, 384)), 0)[0]


def errand(player, number, kind, argument=None):
    badge = player.role.number
    key = official_key(root_key(player.world).for_badge(badge)["badge"], "console", 64)
    order = [badge, "console", 64, number, 0, "Штаб", kind, argument]
    return [badge, badge, number, Order(*order).seal(key)]


@pytest.mark.parametrize(("board", "language"), [("t-display", "ru"), ("c3-oled", "en")])
def test_a_master_reads_a_badge_corrects_it_and_voids_its_fight(stage, board, language):
    scene = stage(board=board, language=language)
    count, captain = scene.enter(COUNT, CAPTAIN)
    fight_by_touch(count, captain)
    master = scene.master()
    master.read(captain)
    assert master.sees("state.2") and master.sees("sheet.strength")

    master.order("do.heal", master.phrase("order.heal", 2))
    assert master.sees("answer.done") and master.sees("state.0")
    assert captain.sees("order.heal", 2) and captain.sees(master.role.name)
    master.order("do.kill", "master.confirm")
    assert captain.sees("order.kill") and captain.sees("act.dead")
    assert captain.sees(master.role.name)
    master.order("do.revive", "state.2")
    assert state_of(captain) == -2

    master.order("do.fights", count.role.alias, "ruling.void", "master.confirm")
    assert captain.sees("order.void") and captain.sees(count.role.alias)
    assert state_of(count) == -1
    master.go_home()
    count.wait_for("order.void", within_ms=20_000)  # on the round, with no more presses
    assert state_of(count) == 0
    ordered = [each["ordered"][6] for each in records_of(master) if "ordered" in each]
    assert ordered == ["heal", "kill", "revive", "ruling", "ruling"]

    captain.from_menu("menu.history")
    assert captain.screen.has_selected(count.role.alias) and captain.sees("order.void")
    for _ in range(4):  # past the other three orders
        captain.press("next")
        captain.pause()
    assert captain.screen.has_selected(captain.phrase("menu.back"))


def test_a_locked_badge_on_its_round_collects_and_delivers_with_no_presses(stage):
    scene = stage()
    count, captain = scene.enter(COUNT, CAPTAIN)
    fight_by_touch(count, captain)
    restart(captain, off_ms=90_000)
    count.badge.position = FAR_AWAY
    master = scene.master(position=(-500, 0))
    errands = [errand(captain, 1, "heal", 1), errand(captain, 2, "strength", 1)]
    request(master, "errands", [True, [*errands, errand(count, 3, "kill")]])
    book = scene.game.rulebook | {"edition": [2, b"next"]}
    assert request(master, "obey", errand(master, 0, "rules", [2, book])[3]) == "done"

    master.badge.position = (1, 1)
    captain.wait_for("order.strength", within_ms=20_000)
    scene.world.run(3000)
    card = request(captain, "card")
    assert (card["sure"], card["ranks"], state_of(captain)) == (
        True,
        {"rules": 2, "schedule": 0},
        -1,
    )
    assert abs(card["clock"] - scene.world.now_ms // 1000) <= 2
    parcels = master.satchel()
    assert [each[4:] for each in parcels if each[0] == "receipt"] == [[1, "done"], [2, "done"]]
    journal = b"".join(each[4] for each in parcels if each[0] == "journal")
    assert journal == captain.badge.files()["/data/journal/000001"][4:]

    captain.press("ok")
    commits = captain.badge.files()
    request(master, "seek", 0)
    scene.world.run(8000)
    assert captain.badge.files() == commits
    assert len(master.satchel()) == len(parcels) + 1  # only a card

    ((path, content),) = master.badge.files("/data/satchel").items()
    assert request(master, "drop", [path, len(content) - 1]) is False
    assert request(master, "drop", [path, len(content)]) is True
    assert request(master, "card")["satchel"] == 0


def test_the_lock_a_new_day_through_another_master_and_a_revocation(stage):
    scene = stage()
    first = scene.master(0, position=(0, 50))
    second = scene.master(1, position=(1, 50))
    (count,) = scene.enter(COUNT, position=FAR_AWAY)
    first.press("ok")
    for _ in range(3):
        first.type_code("oooooo")
    restart(first)
    first.press("ok")
    first.type_code("nonnoo")
    assert "Подождите" in first.screen.text
    first.pause(30_000)
    first.from_menu("menu.day", first.phrase("order.day", 2))
    scene.world.run(10_000)
    first.badge.power_off()
    request(second, "revoked", [root_key(scene.world).revocation(0)])
    second.badge.position = (FAR_AWAY[0] + 1, FAR_AWAY[1])
    count.wait_for(count.phrase("order.day", 2), within_ms=20_000)
    assert count.stored()["revoked"][0][0] == 0

    second.badge.power_off()
    first.badge.position = second.badge.position
    first.badge.power_on()
    first.wait_for("master.revoked", within_ms=20_000)


def test_an_order_waits_for_a_fight_to_end_and_a_wiped_badge_is_blank(stage):
    scene = stage({"systems.tactic.max_rounds": 1})
    count, captain = scene.enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    master = scene.master()
    request(master, "errands", [True, [errand(count, 1, "retire")]])
    request(master, "errands", [False, [errand(captain, 2, "wipe", 10_000)]])
    scene.world.run(6000)
    assert count.sees("ask.tactic") and "retired" not in count.stored()
    for player in (count, captain):
        player.choose("option.concede")
    captain.wait_for("halt.blank", within_ms=40_000)
    assert captain.badge.files() == {}
    count.wait_for("order.retire", within_ms=20_000)
    count.press("ok")
    count.pause()
    count.press("ok")
    count.wait_for("retired.title")


def test_a_dead_monsters_wearer_takes_the_next(stage):
    scene = stage({"monsters.Волк.wearers": ["Доктор Ёлкина"]})
    (wearer,) = scene.enter(DOCTOR, state=-4)
    wearer.from_menu("menu.monsters", "Волк")
    assert wearer.sees("Волк") and wearer.sees("state.0")
    wearer.press("next")
    wearer.choose("menu.unmask")
    assert wearer.sees(wearer.role.name)
    wearer.press("next")
    wearer.wait_for("state.4")
    assert wearer.sees(wearer.role.name)


def test_pressing_on_and_on_makes_no_monster_and_no_new_day(stage):
    scene = stage({"monsters.Волк.wearers": ["Доктор Ёлкина"]})
    (wearer,), master = scene.enter(DOCTOR), scene.master()
    for player, row in ((wearer, "menu.monsters"), (master, "menu.day")):
        player.from_menu(row)
        for _ in range(3):
            player.press("ok")
            player.pause()
    assert "shelved" not in wearer.stored()["condition"]
    assert "day" not in master.stored().get("decrees", {})
