"""How many presses the common things take, from a dark screen with two buttons."""

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR

STUNNING = {"systems.touch.stun_minutes": 5}  # with it, the menu is at its longest


def presses(player, *path):
    """Lets the screen go dark, and then follows `path` through the menu."""
    player.world.run_until(lambda: not player.badge.lit, 30_000, step_ms=1000)
    assert not player.badge.lit
    pressed, press = [], player.press
    player.press = lambda button: (pressed.append(button), press(button))
    player.wake()
    player.press("next")
    player.pause()
    for step in path:
        step(player) if callable(step) else player.choose(step)
    player.press = press
    return len(pressed)


def at(target):
    return lambda player: player.pick(target)


def agreeing(words):
    return lambda player: (player.wait_for(words), player.press("ok"), player.pause())


def test_the_card_the_last_die_stunning_and_leaving_the_game(stage):
    changes = STUNNING | {"monsters.Волк.wearers": ["Капитан Рехада"]}
    (captain,) = stage(changes).enter(CAPTAIN)
    assert presses(captain, "menu.card") <= 4
    assert captain.sees("button.code")

    captain.from_menu("menu.dice")
    for button in ("next", "next", "next", "ok"):
        captain.press(button)
        captain.pause()
    assert presses(captain, "menu.dice") <= 5
    assert captain.sees("d20")
    assert any(line.isdigit() and 1 <= int(line) <= 20 for line in captain.screen.lines)

    assert presses(captain, "setting.stuns") <= 6
    assert captain.stored()["condition"]["values"]["stuns"]
    assert captain.stored()["die"] == "d20"

    assert presses(captain, "setting.off_game") <= 8
    assert captain.sees("home.leaving")


def test_an_attack_with_an_ability(stage):
    baroness, count = stage(STUNNING).enter(BARONESS, COUNT)
    assert presses(baroness, "start.touch", "ярость", at(count)) <= 5
    count.answer("option.stand")
    baroness.wait_for("button.ok")
    assert baroness.stored()["condition"]["used"] == {"ярость": 1}


def test_a_medic_treats_a_neighbour_and_has_the_card_as_near(stage):
    scene = stage(STUNNING)
    captain = scene.add(CAPTAIN, state=-2)
    (doctor,) = scene.enter(DOCTOR)
    assert presses(doctor, "menu.card") <= 4
    assert presses(doctor, "start.treat", at(captain), agreeing("go.treating"), "лечение") <= 6
    assert doctor.sees("stay.treating.text")


def test_the_helpless_are_offered_the_card_first_and_no_fights(stage):
    (count,) = stage(STUNNING).enter(COUNT, state=-3)
    assert presses(count, "menu.card") == 3
    count.from_menu()
    rows = []
    while count.phrase("menu.back") not in rows:
        rows.append(count.screen.selected)
        count.press("next")
        count.pause(100)
    keys = "menu.card menu.dice setting.off_game menu.sheet menu.history menu.settings menu.back"
    assert rows == [count.phrase(key) for key in keys.split()]
