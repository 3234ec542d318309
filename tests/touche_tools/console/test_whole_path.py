"""From an empty folder to a fight, as a master goes: in a browser, with no command and no file."""

import pytest
from playwright.sync_api import expect

from tests.bench import BOARD, open_bench
from tests.browser import watched_page
from tests.stage import state_of
from touche_tools.console.server import listen, serving
from touche_tools.console.site import Site
from touche_tools.console.start.launcher import Launcher
from touche_tools.device.ports import find_ports
from touche_tools.game.badge_copy import identity_in
from touche_tools.sim.player import Player

SHEET = "№;Игрок;Персонаж;Сила;Предметы\n7;Маша;Лучница;1;лук\n8;Петя;Великан;9;\n"
BOARDS_MS = 180_000


@pytest.fixture
def bench(tmp_path, capsys, monkeypatch):
    with open_bench(tmp_path / "bench", capsys, monkeypatch) as opened:
        yield opened


@pytest.fixture
def launcher(bench, tmp_path):
    (tmp_path / "empty").mkdir()
    with Launcher(tmp_path / "empty", site_of=lambda it: Site(it, None, find_ports)) as launcher:
        yield launcher


@pytest.fixture
def page(browser, launcher):
    with (
        listen(0) as listener,
        serving(launcher, listener) as address,
        watched_page(browser, address, 1280) as page,
    ):
        yield page


def press(page, words):
    page.get_by_role("button", name=words, exact=True).click()


def follow(page, words):
    page.get_by_role("link", name=words).first.click()
    page.wait_for_load_state()  # and so for its scripts


def begin_a_game(page):
    page.goto("/")
    page.get_by_label("Название игры").fill("Давид и Голиаф")
    page.get_by_text("Сила и кубик", exact=True).click()
    press(page, "Создать игру")
    expect(page.locator("h1")).to_have_text("Давид и Голиаф")


def let_the_weaker_win(page):
    """Under the template's own rules, strength 1 can at best draw with 9."""
    follow(page, "К правилам")
    follow(page, "Драка")
    page.fill('[name="rule.power"]', "20 - сила")
    page.fill('[name="rule.results.2.choose.1.name"]', "Праща")
    page.fill('[name="rule.results.2.choose.1.loser.wound"]', "3")
    press(page, "Сохранить")
    expect(page.locator("#saved")).to_be_visible()


def import_the_cast(page):
    follow(page, "Сетка ролей")
    sheet = {"name": "сетка.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.set_input_files("[type=file]", sheet)
    page.click("#cure-all")  # the rules have no bow yet
    page.click("#accept")
    expect(page.locator("#accepted")).to_be_visible()


def make_two_badges(page, bench):
    page.click("#accepted a.main")
    expect(page.locator("#checklist a.main")).to_have_text("Записать жетоны")
    follow(page, "Записать жетоны")
    page.check(f"input[value={BOARD}]")
    press(page, "Выбрать")
    page.uncheck("input[name=tests]")
    badges = [bench.add(), bench.add()]
    with bench.world.live(bench.speed):
        press(page, "Начать")
        expect(page.locator("#slots [data-status=made]")).to_have_count(2, timeout=BOARDS_MS)
    return badges


@pytest.mark.slow
def test_a_master_goes_from_an_empty_folder_to_a_fight_under_their_own_rule(page, launcher, bench):
    begin_a_game(page)
    let_the_weaker_win(page)
    import_the_cast(page)
    badges = make_two_badges(page, bench)
    follow(page, "Что осталось")
    expect(page.locator("#step-badges")).to_contain_text("Записаны все: 2")

    for badge in badges:
        badge.unplug()
    badges.sort(key=lambda badge: identity_in(badge.files())["number"])
    cast = launcher.site.game().cast
    archer, giant = (Player(bench.world, *each, "ru") for each in zip(badges, cast, strict=True))
    for player in (archer, giant):
        player.restart()
    archer.attack(giant)
    giant.answer("option.stand")
    archer.reply("ask.choose", "Праща")
    assert bench.world.run_until(lambda: archer.results() and giant.results(), 30_000)
    assert (state_of(archer), state_of(giant)) == (0, -3)

    for badge in badges:
        badge.plug_in()
    with bench.world.live(bench.speed):
        follow(page, "Бои")
        expect(page.get_by_text("побеждает Лучница")).to_be_visible(timeout=BOARDS_MS)
