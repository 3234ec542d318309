import re

import pytest

from tests.touche_tools.sim.page.paused import click, step
from touche_tools.device.texts import load_texts
from touche_tools.game.game_file import example_game, load_game, start_game
from touche_tools.language import gaps_of
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.page.guide import Guide, Hint
from touche_tools.sim.page.scenes import KINDS, Scene
from touche_tools.sim.page.table import TEXTS

READY, HOME, DARK = Scene("ready", "Attack"), Scene("home"), Scene("dark")


def follow(table, until):
    """Presses whatever glows. Returns the hints' steps."""
    steps = []
    while (hint := table.hint()).step != until:
        steps.append(hint.step)
        assert f"hint.{hint.step}" in TEXTS and len(steps) < 400, steps[-20:]
        if hint.button:
            click(table, hint.badge, hint.button)
        else:
            step(table)
    return steps


def test_the_glowing_button_leads_through_an_attack_and_into_a_duel(lay_table):
    steps = follow(lay_table(example_game("ru"), "c3-oled"), "duel.round")
    lesson = ["ready", "target", "alert", "answer", "news", "duel.open_menu", "duel.choose"]
    lesson += ["opponent", "challenge", "duel.crab", "duel.wolf", "duel.cat"]
    assert [each for each in dict.fromkeys(steps) if each in lesson] == lesson
    assert "other" not in steps


@pytest.mark.slow
def test_the_glowing_button_leads_to_the_duels_end(lay_table):
    table = lay_table(cpu=CHARGED)
    assert "other" not in follow(table, "explore")
    for seat in table.seats:
        assert [result["ending"] for result in seat.player.results()] == ["fought", "fought"]


def test_the_glowing_button_leads_through_a_games_own_contest(lay_table, tmp_path):
    start_game(tmp_path, "en", "secret-style")
    table = lay_table(load_game(tmp_path), "c3-oled")
    steps = follow(table, "explore")
    assert "choice" in steps and "other" not in steps
    assert all(len(seat.player.results()) == 1 for seat in table.seats)


def after_an_attack(has_duel=True):
    guide = Guide(2, has_duel)
    assert guide.hint([Scene("waiting"), Scene("alert", "Answer")])[:3] == ("alert", 1, "ok")
    return guide


def test_no_lesson_is_offered_that_a_badge_cannot_take():
    assert Guide(2, True).hint([HOME, READY])[:2] == ("ready", 1)
    assert after_an_attack(has_duel=False).hint([READY, READY]) == Hint("explore")
    guide = after_an_attack()
    assert guide.hint([HOME, HOME, DARK]) == Hint("explore")
    assert guide.hint([DARK, DARK, DARK]) == Hint("explore")  # the third is the master's


def test_the_search_for_the_duel_ends_with_a_menu_that_has_none():
    guide = after_an_attack()
    assert guide.hint([Scene("main_menu", "Choose", "Dice"), READY]).step == "duel.find"
    last_row = Scene("main_menu", "Choose", "Back", "menu.back")
    assert guide.hint([last_row, READY]) == Hint("menu", 0, None, "Choose", "Back")
    assert guide.hint([READY, READY])[:2] == ("duel.open_menu", 1)


def test_a_hint_stays_with_the_badge_in_hand():
    guide = Guide(2, True)
    guide.in_hand = 1
    assert guide.hint([Scene("news", "OK")] * 2).badge == 1
    assert guide.hint([Scene("menu"), READY])[:2] == ("ready", 1)


def test_every_scene_has_a_hint_and_every_text_both_languages():
    for name in {kind.name for kind in KINDS} | {"other", "dark", "off"}:
        assert "hint." + Guide(1, True).hint([Scene(name)]).step in TEXTS
    for key, text in TEXTS.items():
        assert gaps_of(text["ru"]) == gaps_of(text["en"]), key


@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_page_quotes_the_badges_own_words(language):
    badges = load_texts()
    assert {key for kind in KINDS for key in (kind.ok, *kind.texts) if key} <= set(badges)
    for ours, theirs in (("hint.duel.find", "start.tactic"), ("kind.monster", "menu.monsters")):
        assert badges[theirs][language] in re.findall("[“«](.*?)[”»]", TEXTS[ours][language])
