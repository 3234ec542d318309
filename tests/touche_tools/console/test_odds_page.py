import re
import time
import tomllib
from itertools import zip_longest

import pytest

from tests.browser import fits_its_width
from tests.touche_tools.game.odds.asking import matchup_of
from tests.touche_tools.game.odds.test_calculation import CONTESTS, DECK
from touche_tools.console.odds import workshop
from touche_tools.console.odds.study import Study
from touche_tools.console.odds.workshop import Question, Workshop
from touche_tools.console.texts import all_texts
from touche_tools.game import templates
from touche_tools.game.game_file import game_from
from touche_tools.game.odds import variations
from touche_tools.game.odds.matchup import from_roster
from touche_tools.game.replay.words import texts


@pytest.mark.slow
def test_a_master_plots_a_house_rule(visit):
    page = visit("/odds?system=touch/&a=1&b=2")
    page.locator("#progress").wait_for(state="detached")
    assert "known beforehand: side A" in page.inner_text("#pair")
    assert page.locator(".grid tr:nth-child(4) b").all_inner_texts() == [
        *["100%"] * 2,
        *["0%"] * 3,
    ]
    assert "One point decides" in page.inner_text("#grid")

    page.fill("textarea", "6, 500")
    refused = page.locator(".by-rule tr", has_text="from 0 to 100, not 500")
    refused.wait_for()
    row = page.locator(".by-rule tr:nth-child(2)")
    assert row.inner_text().split()[:3] == ["6", "58%", "28%"]  # 21 and 10 throws of 36
    bar, solid = (row.locator(part).bounding_box()["width"] for part in ("svg", ".solid"))
    assert solid / bar == pytest.approx(21 / 36, abs=0.01)
    assert "hatching" in row.locator(".hatched").evaluate("it => getComputedStyle(it).fill")
    assert page.evaluate("document.activeElement.value") == "6, 500"

    phone = visit(page.url, width=360, language="ru")
    assert "Победитель известен заранее" in phone.inner_text("#pair") and fits_its_width(phone)
    assert phone.input_value("textarea") == "6, 500"

    phone.select_option("[name=system]", "wound_cards/")
    phone.locator(".by-rule th", has_text="Ранящих карт").wait_for()
    assert (phone.input_value("[name=rule]"), phone.input_value("textarea")) == ("wounded", "")


@pytest.mark.parametrize("template", templates.NAMES)
def test_an_answer_is_remembered_for_the_same_contest_and_for_no_other(template):
    def key(power=None):
        written = tomllib.loads(templates.text_of(template, "en"))
        for contest in written["contests"].values():
            contest["power"] = power or contest.get("power", 0)
        game = game_from(written)
        matchups.append(from_roster(game, *game.cast[:2], None))
        return Question(matchups[-1], 1).key

    matchups = []  # kept, so that no two share an address
    assert key() == key() and key("d4") != key("d6")


@pytest.mark.parametrize("typed", ["<b>", "1,,2", "[" * 5000, "1," * 13])
def test_values_that_cannot_be_read_are_kept_as_text(client, monkeypatch, typed):
    monkeypatch.setattr(Workshop, "ask", lambda self, questions: [None] * len(questions))
    text = client.get("/odds", params={"try_die": typed, "a": "nobody", "field": "?"}).text
    assert "List up to 12 values" in text and typed.replace("<b>", "&lt;b&gt;") in text
    assert re.search(r"Worked out 0 of \d+", text)


def test_a_long_calculation_neither_holds_its_caller_nor_outlives_the_wish(monkeypatch):
    monkeypatch.setattr(workshop, "_PATIENCE_SECONDS", 0)
    shop, quick = Workshop(), Question(matchup_of("touch"), 1000)
    endless = Question(matchup_of("wound_cards", settings={"wounded": 0}), 1000)
    left = Question(matchup_of("tactic"), 10**9)
    with shop._changed:
        assert shop.ask([left]) == [None]
        shop._wanted[left.key] = left, time.monotonic() - 60
        assert shop.ask([quick, endless]) == [None, None]
        assert shop._changed.wait_for(lambda: not shop._is_working, 60)
    odds, refusal = shop.ask([quick, endless])
    assert odds.wins(None) == 1 and "never ends" in str(refusal)
    assert left.key not in shop._answers


@pytest.mark.parametrize("system", CONTESTS)
def test_every_system_has_a_title_and_plots_whose_points_can_be_played(system):
    sheet = DECK if system == "cards" else {}
    matchup = matchup_of(system, a=sheet, b=sheet)
    fields, rules = variations.fields_of(matchup), variations.rules_of(matchup)
    assert f"odds.system.{system}" in all_texts() or f"start.{system}" in texts()
    assert all(f"odds.field.{f}" in all_texts() or f"sheet.{f}" in texts() for f in fields)
    for field, rule in zip_longest(fields, rules):
        rule = rule or rules[0]
        study = Study(matchup, field or fields[0], rule, variations.values_of(matchup, rule))
        assert study.by_rule[study.rule_now] is study.pair
        assert len(study.grid) >= 9 and study.progress[0] == 0
