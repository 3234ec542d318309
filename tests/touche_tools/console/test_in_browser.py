import re

import pytest
from playwright.sync_api import expect

from tests.browser import fits_its_width
from touche_tools.bench.made_up_play import fight


def test_a_browser_remembers_its_language_and_its_masters_name(visit):
    page = visit(width=360)
    page.get_by_role("button", name="Give your name").click()
    page.get_by_label("What is your name?").fill("Аня")
    page.keyboard.press("Enter")
    expect(page.locator("#signature")).to_have_text("Аня")
    page.get_by_role("button", name="Русский").click()
    expect(page.locator("nav [aria-current]")).to_have_text("Персонажи")
    expect(page.locator("#signature")).to_have_text("Аня")
    assert fits_its_width(page)


def test_a_master_finds_someone_and_sees_an_order_arrive(camp, visit):
    page = visit()
    page.keyboard.type("rej")
    expect(page.locator("#cast tbody tr")).to_have_count(1)
    page.locator("#cast tbody tr").click()
    page.get_by_role("button", name="Kill").click()
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Wound by 2").dblclick()
    page.get_by_label("What is your name?").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.locator("#orders")).to_contain_text("pending")
    page.get_by_role("button", name="Heal by 1").dblclick(delay=100)
    expect(page.locator("#orders")).to_contain_text("Heal by 1")
    page.get_by_role("spinbutton").fill("5")
    assert camp.sync(camp.held[1]).delivered == 2
    expect(page.locator("#standing")).to_contain_text("Light wound")
    expect(page.get_by_role("spinbutton")).to_have_value("5")

    page.route("**/characters/2", lambda route: route.abort())
    expect(page.locator("#gone")).to_contain_text("out of date")


def test_an_upload_shows_all_its_faults_and_then_goes_in(visit, site):
    page = visit("/import")
    sheet = "Персонаж;Сила\nЁж;9\nУж;много\n".encode("cp1251")
    file = {"name": "роли.csv", "mimeType": "text/csv", "buffer": sheet}
    page.set_input_files("[type=file]", file)
    expect(page.locator("main")).to_contain_text(re.compile("роли.csv.*in 2 rows", re.S))
    assert len(site.game().cast) == 4
    page.fill("[name='cell.2.1']", "4")
    page.fill("[name='cell.3.1']", "2")
    page.keyboard.press("Enter")
    page.click("#accept")
    expect(page.locator("#accepted")).to_be_visible()
    assert [(it.name, it.sheet["strength"]) for it in site.game().cast] == [("Ёж", 4), ("Уж", 2)]


def test_every_page_fits_a_phone_and_keeps_a_name_as_text(camp, visit):
    name = "<img/src=x>ЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩЩ"
    fight_id = fight(*camp.held[:2], "dispute").hex()
    camp.sync(camp.master(name), *camp.held)
    camp.edit("Count Vorwein", name)
    page = visit(width=340, language="ru")
    for path in (
        *("/", "/characters/1", "/fights", f"/fights/{fight_id}", "/fights/paper?a=1", "/game"),
        *("/papers", "/papers/cards", "/papers/labels", "/audit"),
    ):
        assert page.goto(path).ok
        assert fits_its_width(page), path
        assert page.locator("main img").count() == 0
        assert not re.search(r"\b[a-z]+\.[a-z_]+\.[a-z]", page.inner_text("main")), path


@pytest.mark.slow
def test_pressing_again_after_a_lost_answer_acts_once(camp, visit):
    page = visit("/characters/2", width=360)
    page.context.add_cookies([{"name": "touche_master", "value": "Anna", "url": page.url}])
    page.route("**/orders*", lambda route: (route.fetch(), route.abort()), times=1)
    wound = page.get_by_role("button", name="Wound by 1")
    for said, orders in (("may or may not be done", 1), ("done already", 1)):
        wound.click()
        expect(page.locator(".answer")).to_contain_text(said)
        assert len(camp.ledger.orders.listed()) == orders
    wound.click()
    expect(page.locator("#orders li:has(form)")).to_have_count(2)

    place = wound.bounding_box()["y"]
    camp.edit("Captain Rejada", "WWWWWWWWWWWWWW WWWWWWWWWWWWWW")  # so the heading takes two lines
    expect(page.locator("#standing")).to_contain_text("WWW")
    assert abs(wound.bounding_box()["y"] - place) < 1
