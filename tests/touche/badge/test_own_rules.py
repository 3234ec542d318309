"""A game's own rules in the hand: every flow through the buttons, on the linked firmware."""

import tomllib

import pytest

from tests.camera import scan
from tests.games import CAPTAIN, COUNT, DOCTOR
from tests.stage import FAR_AWAY, records_of
from touche.orders.order import Order
from touche.rules.rulebook import character_under, health_of
from touche_tools.game.game_file import example_text, game_from
from touche_tools.sim.tour.own_game import with_own_rules, words

THE = words("ru")


@pytest.fixture
def own(stage):
    def set_scene(change=lambda document: None):
        scene = stage(board="c3-oled")
        document = with_own_rules(tomllib.loads(example_text("ru")), "ru")
        change(document)
        scene.game = game_from(document)
        return scene

    return set_scene


def character(scene, player):
    stored = player.stored()
    health = health_of(scene.game.rulebook)
    return character_under(health, player.role.sheet, stored["condition"], stored["clock"])


def rows_of(player):
    """Of the menu that is open."""
    rows = []
    while player.screen.selected not in rows:
        rows.append(player.screen.selected)
        press(player, "next")
    return rows


def press(player, button):
    player.press(button)
    player.pause()


def fell(count, captain):
    count.from_menu(THE.stab)
    count.pick(captain)
    captain.wait_for("button.answer")
    assert captain.sees(THE.stab) and not captain.sees("button.flee")
    captain.answer("option.stand")
    captain.wait_for("button.ok")


def test_the_quick_contest_tells_each_side_its_own_power_and_nothing_of_the_others(own):
    scene = own()
    count, captain = scene.enter(COUNT, CAPTAIN)
    assert count.sees(THE.fit) and count.sees("own.hits", "3/3")
    count.attack(captain)
    captain.wait_for(THE.alert)
    captain.answer("option.stand")
    count.reply("ask.choose", THE.bruise)
    for player, other in ((count, "b"), (captain, "a")):
        player.read_on("button.why")
        assert player.sees(THE.reel)
        press(player, "next")
        (result,) = player.results()
        mine = result["a" if other == "b" else "b"]["power"]
        assert player.sees("power.total", mine["total"])
        assert player.sees(f"{player.phrase('term.strength')} +{player.role.sheet['strength']}")
        assert player.sees(THE.weapon) == (player is count)
    captain.go_home()
    assert captain.sees("own.hits", "1/2")
    captain.from_menu("menu.history")
    press(captain, "ok")
    assert captain.sees(THE.brawl) and captain.sees("effect.wound", 1)


def test_a_kill_needs_a_second_press_on_the_other_button(own):
    scene = own()
    count, captain = scene.enter(COUNT, CAPTAIN)
    count.attack(captain)
    captain.answer("option.stand")
    count.reply("ask.choose", THE.kill)
    assert count.sees("confirm.fatal")
    press(count, "ok")
    assert count.sees("ask.choose") and not captain.results()
    count.choose(THE.kill)
    count.press("next")
    captain.read_on("act.respawn")
    captain.go_home()
    assert captain.sees("state.dead") and captain.sees("time.minutes", 20)


def test_moves_and_rounds_and_a_result_with_several_changes(own):
    scene = own()
    count, captain = scene.enter(COUNT, CAPTAIN)
    count.from_menu(THE.throw)
    count.pick(captain)
    captain.wait_for("button.accept")
    captain.press("ok")
    for qi in (3, 2):
        count.read_on("ask.move")
        assert count.sees("move.cost", 1, qi, THE.qi)
        count.choose(THE.rock)
        captain.reply("ask.move", THE.scissors)
        if qi == 3:
            assert captain.sees("round.lost", 0, 1) and captain.sees("round.theirs", THE.rock)
    captain.wait_for("change.title")
    assert captain.sees("change.condition", THE.poison) and captain.sees(THE.qi + " -1")
    captain.read_on("button.ok")
    assert captain.sees(THE.rock) and captain.sees(THE.scissors)  # the deciding round's moves
    captain.from_menu("menu.card")
    assert captain.sees(THE.poison + " " + captain.phrase("time.minutes", 30))
    press(captain, "ok")
    assert scan(captain.badge.screen()).split("\n")[1:] == [THE.fit + " 1/2", THE.poison]


def test_the_menu_offers_only_what_the_character_may_do(own):
    scene = own()
    count, captain = scene.enter(COUNT, CAPTAIN)
    captain.from_menu()
    rows = rows_of(captain)
    assert THE.throw in rows and THE.stab not in rows
    fell(count, captain)
    captain.go_home()
    assert captain.sees(THE.down) and captain.sees(THE.lie) and not captain.sees("button.attack")
    captain.from_menu()
    assert not {THE.throw, captain.phrase("start.search")} & set(rows_of(captain))
    captain.from_menu("menu.items", THE.potion)
    assert not captain.sees("item.use")


def test_the_helpless_are_searched_examined_and_dosed_unasked(own):
    scene = own()
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    count.from_menu("start.search")
    count.pick(captain)
    count.wait_for("refused.standing")
    fell(count, captain)
    count.from_menu("start.search")
    count.pick(captain)
    count.reply("ask.take", THE.potion)
    captain.wait_for("end.searched.b")
    assert captain.sees("change.lose", THE.potion)
    assert character(scene, count).items()[THE.potion] == 3
    assert character(scene, captain).items() == {}

    doctor.from_menu("start.treat")
    doctor.pick(captain)
    doctor.wait_for("timer.dying")
    assert doctor.sees(THE.down)
    press(doctor, "ok")
    doctor.choose("option.leave")
    assert doctor.sees("end.examined") and doctor.sees(THE.down)
    count.from_menu("menu.items", THE.potion, "start.dose")
    count.pick(captain)
    count.wait_for("end.dosed")
    captain.go_home()
    assert captain.sees(THE.fit) and captain.sees("own.hits", "1/2")


def test_a_gift_that_is_cut_off_is_held_back_and_arrives_once(own):
    scene = own()
    count, captain = scene.enter(COUNT, CAPTAIN)
    count.from_menu("menu.items", THE.sword, "start.give")
    count.pick(captain)
    captain.wait_for("offer.give")
    assert captain.sees(THE.sword)
    home, count.badge.position = count.badge.position, FAR_AWAY
    captain.press("ok")
    count.restart()
    count.from_menu("menu.items", THE.sword)
    assert count.sees("item.staked") and not count.sees("start.give")
    count.go_home()
    count.badge.position = home
    count.wait_for("end.given.a", within_ms=90_000)
    assert THE.sword not in character(scene, count).items()
    assert character(scene, captain).items()[THE.sword] == 1


def test_own_deeds_are_confirmed_and_journalled(own):
    scene = own()
    (count,) = scene.enter(COUNT)
    count.from_menu("menu.mishap", THE.poison)
    press(count, "ok")  # a double press
    assert character(scene, count).conditions() == []
    for mishap in (THE.poison, count.phrase("effect.wound", 2)):
        count.from_menu("menu.mishap", mishap)
        press(count, "next")
        assert count.sees("mishap.done")
    count.from_menu("menu.mishap")
    assert rows_of(count) == [count.phrase("effect.wound", 1), count.phrase("menu.back")]
    count.from_menu("menu.items", THE.potion, "item.use")
    press(count, "next")
    count.restart()
    after = character(scene, count)
    assert (after.conditions(), after.value("hits"), after.items()[THE.potion]) == ([], 2, 1)
    deeds = [(each["event"], each["value"]) for each in records_of(count) if each.get("effect")]
    assert deeds == [("self_inflicted", THE.poison), ("self_inflicted", 2), ("used", THE.potion)]
    count.from_menu("menu.history")
    assert count.sees("deed.used")


def test_a_game_may_forbid_mishaps_and_gifts_and_attributes_show_only_while_held(own):
    def strict(document):
        del (
            document["health"]["self_inflicted"],
            document["conditions"][THE.poison]["self_inflicted"],
        )
        document["field"] |= {"handing_over": False, "searching": False}

    (count,) = own(strict).enter(COUNT)
    count.from_menu()
    assert not set(map(count.phrase, ("menu.mishap", "start.search"))) & set(rows_of(count))
    count.from_menu("menu.items", THE.potion)
    assert count.sees("item.use") and not count.sees("start.give")
    count.from_menu("menu.sheet")
    assert count.sees(THE.agility) and not count.sees("6")
    count.badge.hold("ok")
    count.wait_for("6")  # the sword's
    count.badge.release("ok")
    press(count, "next")
    assert count.sees(THE.thief) and not count.sees("×")


def test_a_bystander_joins_a_group_contest_from_the_home_screen(own):
    scene = own()
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    doctor.go_home()
    doctor.press("ok")
    count.attack(captain)
    captain.wait_for(THE.alert)
    for _ in range(8):
        if not doctor.sees("go.join.a"):
            doctor.press("next")
            doctor.pause(100)
    doctor.press("ok")
    count.reply("ask.choose", THE.bruise)
    count.read_on("button.why")
    assert ["allies"] in [term[:1] for term in count.results()[0]["a"]["power"]["terms"]]
    doctor.wait_for("button.ok", within_ms=20_000)


def test_a_master_reads_and_changes_items_conditions_counters_and_hits(own):
    scene = own()
    (captain,) = scene.enter(CAPTAIN)
    master = scene.master()
    master.read(captain)
    assert master.sees(THE.fit) and master.sees("2/2")
    master.order("do.gain", THE.sword)
    captain.wait_for(captain.phrase("change.gain", THE.sword))
    master.order("do.lose", THE.potion)
    master.order("do.counter", THE.qi, "-2")
    master.order("do.hits", "-1")
    master.order("do.condition", THE.bound)
    after = character(scene, captain)
    assert (after.items(), after.counters()) == ({THE.sword: 1}, {THE.qi: (1, 3)})
    captain.go_home()
    assert captain.sees(THE.bound) and captain.sees(THE.hands) and captain.sees("1/2")
    master.order("do.lift", THE.bound)
    master.order("do.strength", "8")  # beyond the touch fight's ceiling, which is off
    master.order("do.heal", master.phrase("order.heal", 1))
    after = character(scene, captain)
    assert (after.conditions(), after.value("hits"), after.value("strength")) == ([], 2, 8)


def test_an_order_to_everyone_near_reaches_each_once_and_names_whom_it_missed(stage):
    scene = stage(board="c3-oled")
    players = _, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    master = scene.master(position=(0.6, 0.3))
    master.pause(6000)
    master.from_menu("menu.group", "do.wound", master.phrase("order.wound", 2), "tell.blast")
    master.wait_for("3/3")
    master.choose(doctor.role.alias)
    master.choose("group.send")
    assert master.sees("group.sure", 2)
    captain.badge.power_off()
    master.press("next")
    master.wait_for("group.missed", within_ms=20_000)
    assert master.sees(captain.role.alias) and master.sees("group.done", 1, 2)
    captain.badge.power_on()
    master.pause(2000)
    master.press("ok")
    master.wait_for(master.phrase("group.done", 2, 2))
    assert captain.sees("tell.blast") and captain.sees(master.role.name)
    obeyed = [[Order(*e["order"]) for e in records_of(each) if "order" in e] for each in players]
    assert [[order.argument for order in each] for each in obeyed] == [[2], [2], []]
    assert obeyed[0][0].clock == obeyed[1][0].clock


@pytest.mark.slow
def test_everyone_near_is_more_than_the_scanner_keeps_and_spares_the_off_game(stage):
    crowd = [{"name": f"Гость {letter}", "strength": 3} for letter in "АБВГДЕЖЗИКЛМ"]
    changes = {"characters": crowd, "monsters": {}, "officials": {}, "field.off_game_seconds": 5}
    scene = stage(changes, board="c3-oled")
    guests = [scene.add(at, position=(at % 4, at // 4)) for at in range(len(crowd))]
    guests[0].pause(1000)
    guests[0].from_menu("menu.settings", "setting.off_game")
    master = scene.master(position=(1.5, 1))
    master.pause(6000)
    master.from_menu("menu.group", "do.text", "tell.fire")
    master.pause(10_000)
    master.choose("group.all")
    master.choose("group.send")
    master.press("next")
    master.wait_for(master.phrase("group.done", 11, 11), within_ms=40_000)
    assert [any("order" in each for each in records_of(guest)) for guest in guests] == [False] + [
        True
    ] * 11
