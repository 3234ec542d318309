import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.stage import FAR_AWAY, records_of, restart, state_of
from touche_tools.sim.duellist import fight_by_touch


def test_two_presses_attack_the_one_whose_name_is_shown(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    captain.world.run(30_000)
    count.wake()
    assert not captain.badge.lit

    count.press("ok")
    count.wait_for("Капитан Рехада")
    count.press("ok")
    captain.wait_for("alert.title", within_ms=1000)
    assert captain.sees("Граф Форвейн")
    assert captain.badge.counters.buzzes

    captain.answer("option.stand")
    count.wait_for("end.fought.won")
    captain.wait_for("end.fought.lost")
    assert count.sees("effect.wound", 1)
    assert count.sees("act.won.1")
    assert captain.sees("state.2")
    assert captain.sees("act.2")
    assert count.results() == captain.results()
    assert (state_of(count), state_of(captain)) == (-1, -2)


def test_silence_is_stand_five_seconds_after_the_alert_shows_and_is_marked(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    world = count.world
    count.press("ok")
    count.wait_for(captain.role.alias)
    count.pause()
    count.badge.hold("ok")
    assert world.run_until(lambda: captain.sees("alert.title"), 2000, step_ms=20)
    count.badge.release("ok")
    counted = []
    for _ in range(5):
        world.run(500)
        counted += [line for line in captain.screen.lines if line.isdigit()]
        world.run(495)
    assert counted == ["5", "4", "3", "2", "1"]
    assert not captain.results()
    world.run(400)
    assert captain.results()[0]["marks"] == ["unanswered"]
    assert state_of(captain) == -2


def test_an_ability_counts_and_is_used_up(stage):
    changes = {"abilities.ярость.uses": 1, "characters.1.strength": 5}
    count, captain = stage(changes).enter(COUNT, CAPTAIN)
    count.from_menu("start.touch", "ярость")
    count.pick(captain)
    captain.answer("кираса")
    count.wait_for("end.fought.won")
    assert (state_of(count), state_of(captain)) == (-1, -1)
    assert captain.stored()["condition"]["used"] == {"кираса": 1}

    count.from_menu("start.touch")
    count.wait_for("target.touch")  # with nothing left to choose, the question is not asked


def test_an_ability_needs_its_least_strength(stage):
    count, captain = stage({"characters.0.strength": 2}).enter(COUNT, CAPTAIN)
    captain.attack(count)
    count.wait_for("button.answer")
    count.press("ok")
    count.wait_for("option.stand")
    assert count.sees("option.dispute")
    assert not count.sees("ярость")


def test_an_escape_ability_ends_it_without_a_wound(stage):
    count, doctor = stage().enter(COUNT, DOCTOR)
    fight_by_touch(count, doctor, "дым")
    assert doctor.sees("end.escaped.b")
    assert (state_of(count), state_of(doctor)) == (0, 0)


def test_a_helpless_victim_is_not_asked_and_cannot_attack(stage):
    scene = stage()
    captain = scene.add(CAPTAIN, state=-3)
    (count,) = scene.enter(COUNT)
    assert not captain.sees("button.attack")
    count.attack(captain)
    captain.wait_for("state.4", within_ms=1500)
    assert state_of(count) == 0


@pytest.mark.parametrize("die", [0, 6])
def test_a_touch_fight_costs_each_badge_at_most_three_commits(stage, die):
    players = stage({"systems.touch.die": die}).enter(COUNT, CAPTAIN)
    before = [player.badge.counters.flash_commits for player in players]
    fight_by_touch(*players)
    players[0].pause(40_000)
    spent = [p.badge.counters.flash_commits - b for p, b in zip(players, before, strict=True)]
    assert spent == ([3, 3] if die else [2, 2])


def test_an_idle_badge_neither_scans_nor_redraws_and_the_fighters_part(stage):
    players = stage().enter(COUNT, CAPTAIN)
    world = players[0].world
    fight_by_touch(*players)
    for player in players:
        player.go_home()
    world.run(3000)
    assert [e.kind for e in world.air_log if e.kind != "advert"][-1] == "disconnect"
    for lit, ms in ((True, 8000), (False, 120_000)):
        before = [player.badge.counters for player in players]
        world.run(ms)
        for player, counters in zip(players, before, strict=True):
            assert player.badge.lit == lit
            assert player.badge.counters.scan_ms == counters.scan_ms
            assert player.badge.counters.panel_bytes == counters.panel_bytes
        world.run(30_000 * lit)


def test_the_nearest_is_first_and_the_distant_are_not_listed(stage):
    scene = stage()
    scene.add(DOCTOR, position=(2.0, 0))
    scene.add(BARONESS, position=(15, 0))
    scene.add(CAPTAIN, position=(0.5, 0))
    (count,) = scene.enter(COUNT, position=(0, 0))
    count.press("ok")
    count.pause(2000)
    assert count.screen.has_selected("Капитан Рехада")
    listed = set()
    for _ in range(4):
        count.press("next")
        count.pause(100)
        listed.add(count.screen.selected)
    assert listed == {"Капитан Рехада", "Доктор Ёлкина"}


def test_wounds_timers_and_records_survive_a_restart(stage):
    count, captain = stage({"health.light_minutes": 3}).enter(COUNT, CAPTAIN)
    fight_by_touch(count, captain)
    captain.badge.power_off()
    count.pause(65_000)
    restart(count, off_ms=3_600_000)
    assert count.sees("state.1")
    assert count.sees("time.minutes", 2)
    count.from_menu("menu.history", "Капитан Рехада")
    assert count.sees("end.fought.won")
    count.pause(100_000)
    assert state_of(count) == -1  # an hour switched off has healed nothing
    count.pause(20_000)
    assert count.sees("state.0")


def test_switching_off_at_the_alert_is_to_stand_and_the_attacker_learns_it_later(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.attack(captain)
    captain.wait_for("alert.title")
    captain.badge.power_off()
    count.wait_for("news.unsettled.text", within_ms=30_000)
    assert not count.results()
    count.go_home()
    assert count.sees("home.unsettled")

    home, captain.badge.position = captain.badge.position, FAR_AWAY
    captain.badge.power_on()
    captain.wait_for("end.fought.lost")
    captain.badge.position = home
    count.wait_for("end.fought.won", within_ms=60_000)
    assert count.results() == captain.results()
    assert (state_of(count), state_of(captain)) == (-1, -2)


@pytest.mark.parametrize("packet", range(1, 11))
def test_whichever_packet_is_the_last_both_end_up_agreeing(stage, packet):
    count, captain = stage({"systems.touch.die": 6}).enter(COUNT, CAPTAIN)
    count.world.cut_link_at_packet(packet)
    count.attack(captain)
    count.pause(25_000)
    assert sum(entry.kind == "connect" for entry in count.world.air_log) >= 2
    assert count.results() == captain.results()
    if count.results():
        (result,) = count.results()
        assert (state_of(count), state_of(captain)) == (result["a"]["state"], result["b"]["state"])
    else:
        assert [r["void"] for p in (count, captain) for r in records_of(p) if "void" in r] == [
            "lost",
            "lost",
        ]
        assert count.sees("refused.lost")


@pytest.mark.parametrize(
    ("quirk", "value"),
    [("late_connect_event", True), ("mtu_never_completes", True), ("scan_dies_after_ms", 200)],
)
def test_it_survives_the_stacks_known_faults_with_a_third_of_the_packets_lost(stage, quirk, value):
    count, captain = stage().enter(COUNT, CAPTAIN)
    setattr(count.world.quirks, quirk, value)
    count.world.loss = 0.3
    fight_by_touch(count, captain)
    assert count.results() == captain.results() != []


@pytest.mark.parametrize("double_links", [False, True])
@pytest.mark.parametrize("seed", [1, 2])
def test_two_who_attack_each_other_at_once_fight_once(stage, seed, double_links):
    players = stage(seed=seed).enter(COUNT, CAPTAIN)
    players[0].world.quirks.double_links = double_links
    for player in players:
        player.press("ok")
    players[0].pause(1500)
    for player in players:
        player.badge.hold("ok")
    players[0].pause(100)
    for player in players:
        player.badge.release("ok")
    players[0].pause(20_000)
    assert len(players[0].results()) == 1
    assert players[0].results() == players[1].results()


def test_the_same_firmware_fights_inside_cpython(stage):
    count, captain = stage(interpreter="cpython", board="c3-oled").enter(COUNT, CAPTAIN)
    fight_by_touch(count, captain)
    assert count.badge.interpreter.startswith("cpython")
    assert (state_of(count), state_of(captain)) == (-1, -2)


def test_settling_an_old_fight_waits_until_the_player_leaves_the_menu(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.attack(captain)
    captain.wait_for("alert.title")
    count.badge.power_off()
    captain.answer("option.stand")
    captain.from_menu("menu.dice")
    count.badge.power_on()
    captain.pause(8000)
    assert captain.sees("button.roll")
    captain.back()
    count.wait_for("end.fought.won", within_ms=30_000)
