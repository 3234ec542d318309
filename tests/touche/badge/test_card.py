import pytest

from tests.camera import scan
from tests.games import CAPTAIN, COUNT
from tests.stage import FAR_AWAY, FIRST_SEGMENT
from touche.rules.character import fresh_condition
from touche.store.formats import HEADER, pack_entry
from touche_tools.sim.duellist import begin_duel

NAME = "Баронесса Аделаида фон Ливенау"


def badly_off(scene):
    """With three timers and a ribbon."""
    condition = fresh_condition()
    condition["values"] |= {"state": -4, "ribbon": "red"}
    condition["timers"] = {"dying": [900, True], "stun": [600, True], "fled": [50, True]}
    stored = {"clock": 0, "sure": True, "condition": condition, "marker": "yellow"}
    files = {FIRST_SEGMENT: HEADER + pack_entry([0, stored, None])}
    return scene.enter(COUNT, other_files=files)[0]


@pytest.mark.parametrize(
    ("board", "language", "text"),
    [
        (
            "t-display",
            "ru",
            NAME + " #1\nПри смерти\nДо смерти 15 мин\nОглушение 10 мин\nВ бегах ещё 1 мин",
        ),
        (
            "t-display",
            "en",
            NAME + " #1\nDying\nDies in 15 min\nStunned 10 min\nOn the run for 1 min",
        ),
        ("c3-oled", "ru", "Бароне.\nУмирает\n☠15м ⚡10м ⏩1м"),
        ("c3-oled", "en", "Баронесса Аде.\nDying\n☠15m ⚡10m ⏩1m"),
    ],
    ids=["colour-ru", "colour-en", "mono-ru", "mono-en"],
)
def test_a_phone_reads_the_longest_name_and_three_timers(stage, board, language, text):
    count = badly_off(stage({"characters.0.name": NAME}, board=board, language=language))
    count.from_menu("menu.card")
    assert count.sees(NAME) and count.sees("#1")
    assert count.sees(count.phrase("timer.dying") + " " + count.phrase("time.minutes", 15))
    assert not count.sees("card.ribbon.red")
    count.press("next")
    assert count.sees("card.ribbon.red")

    count.press("ok")
    count.pause()
    assert scan(count.badge.screen()) == text
    picture, brightness = count.badge.screen(), count.badge.brightness
    count.pause(35_000)  # past the time when other screens go dark
    assert (count.badge.screen(), count.badge.brightness) == (picture, brightness)
    count.pause(25_000)
    assert scan(count.badge.screen()).count("14") == 1
    count.pause(15_000)
    assert not count.badge.lit


def test_the_card_shows_an_unsettled_fight_and_off_game_but_nothing_of_the_sheet(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    count.badge.position = FAR_AWAY
    captain.wait_for("pause.lost")
    captain.from_menu("menu.settings", "setting.off_game")
    captain.from_menu("menu.card")
    assert captain.sees("card.leaving")
    for _ in range(7):
        captain.press("next")
        captain.pause(10_000)
    facts = ("marker.red", "button.code", "state.0", "card.off_game", "screen.hold")
    shown = {*map(captain.phrase, facts), captain.phrase("card.unsettled", 1)}
    assert set(captain.screen.lines) == shown | {captain.role.name, "#2"}

    captain.press("ok")
    captain.pause()
    assert scan(captain.badge.screen()) == captain.role.name + " #2\nЗдоров"
    captain.press("ok")
    captain.wait_for("button.code")
