import base64
import io
import re
from contextlib import ExitStack

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import PATIENCE_MS, chromium
from touche_tools.bench.scenes import game_with
from touche_tools.console.server import listen, serving
from touche_tools.device.boards import load_board
from touche_tools.sim.casting import root_key
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.page.app import page_app
from touche_tools.sim.page.company import company
from touche_tools.sim.page.headquarters import headquarters
from touche_tools.sim.page.table import Table
from touche_tools.sim.world import World


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, lay_table):
    faults = []
    with ExitStack() as stack:

        def visit(width=1366, table=None, **options):
            table = table or lay_table(**options)
            listener = stack.enter_context(listen(0))
            address = stack.enter_context(serving(page_app(table), listener))
            page = browser.new_page(viewport={"width": width, "height": 720})
            stack.callback(page.close)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda it: it.url.startswith(address) or faults.append(it.url))
            page.goto(address)
            expect(page.locator(".wanted")).to_be_visible()
            return page, table

        yield visit
    assert not faults


def until(page, condition):
    for _ in range(PATIENCE_MS // 20):
        if condition():
            return
        page.wait_for_timeout(20)
    pytest.fail("waited in vain")


def step_to(page, table, hint):
    """Lets the presses land, and then a second passes."""
    until(page, lambda: not any(seat.hand.is_busy(table.world.now_ms) for seat in table.seats))
    due_ms = table.world.now_ms + 1000
    page.locator("#step").click()
    until(page, lambda: table.world.now_ms >= due_ms)
    expect(page.locator("#hint")).to_have_attribute("data-step", hint)


def shows_panel(page, table, place):
    url = page.locator("canvas").nth(place).evaluate("canvas => canvas.toDataURL()")
    drawn = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGB")
    panel = table.seats[place].badge.screen().resize(drawn.size, Image.Resampling.NEAREST)
    return panel.getbbox() and drawn.tobytes() == panel.tobytes()


def fight(page, table, press):
    for badge, hint in ((0, "target"), (0, "alert"), (1, "answer"), (1, "news")):
        with page.expect_response(lambda it: "release" in (it.request.post_data or "")):
            press(badge)
        step_to(page, table, hint)
    first, second = (seat.player for seat in table.seats[:2])
    assert first.sees("end.fought.won") and second.sees("end.fought.lost")
    until(page, lambda: shows_panel(page, table, 0) and shows_panel(page, table, 1))


@pytest.mark.slow
def test_clicking_whatever_glows_makes_a_fight(visit):
    page, table = visit(badges=4)
    page.evaluate("""() => new MutationObserver(() => {
        window.buzzed ||= !!document.querySelector(".device:nth-child(2) .signal.on");
    }).observe(document.body, {subtree: true, attributes: true})""")
    fight(page, table, lambda badge: page.locator(".device").nth(badge).locator(".wanted").click())
    assert page.evaluate("window.buzzed")
    expect(page.locator("#about")).to_contain_text(re.compile("Simulated.*micropython", re.I))
    expect(page.locator("#air .call")).to_contain_text("Count Vorwein connects to Captain Rejada")
    expect(page.locator("#air .talk")).to_contain_text(re.compile(r"sent \d+ encrypted bytes"))


def test_a_fight_by_keyboard_in_russian_at_a_phones_width(visit):
    page, table = visit(width=360, game=game_with(), board="c3-oled")
    keys = page.locator("[data-button=ok] kbd").all_text_contents()
    fight(page, table, lambda badge: page.keyboard.press(f"Key{keys[badge]}"))
    expect(page.locator("#air")).to_contain_text("Граф Форвейн соединяется")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_controls_reach_the_world_and_a_hostile_name_stays_text(visit):
    name = "<img src=x onerror=alert(1)>"
    page, table = visit(game=game_with({"characters.0.name": name}, "en"))
    first, second = table.seats
    for place in (".name >> nth=0", "#hint", "#air"):
        expect(page.locator(place)).to_contain_text(name)
    assert page.locator("img[src=x]").count() == 0

    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {code: 'KeyA', key: 'ф'}))")
    until(page, lambda: first.hand.held == {"next"})
    page.evaluate("dispatchEvent(new Event('blur'))")
    until(page, lambda: not first.hand.held)

    page.locator("[data-button=next]").nth(1).focus()
    for let_go in (lambda: page.keyboard.up("Space"), lambda: page.keyboard.press("Tab")):
        page.keyboard.down("Space")
        until(page, lambda: second.hand.held == {"next"} and second.player.sees("screen.strength"))
        let_go()
        until(page, lambda: not second.hand.is_busy(table.world.now_ms))
        assert second.player.sees("button.menu")  # no click followed the hold
    page.keyboard.up("Space")
    expect(page.locator("#seed")).to_have_text("Seed 1")

    box = page.locator("#floor").bounding_box()
    spot = {"x": box["width"] * 11 / 12, "y": box["height"] / 2}
    page.locator(".token").nth(1).drag_to(page.locator("#floor"), target_position=spot)
    until(page, lambda: second.badge.position == pytest.approx((5, 0), abs=0.1))

    page.locator("#loss").fill("40")
    until(page, lambda: table.world.loss == 0.4)

    page.get_by_role("switch").nth(1).click()
    expect(page.locator(".veil").nth(1)).to_have_text("Switched off")
    page.get_by_role("switch").nth(1).click()
    until(page, lambda: second.badge.powered)

    page.get_by_role("button", name="×60").click()
    until(page, lambda: table.speed == 60)
    expect(page.locator(".veil").first).to_have_text("Dark: press any button")


@pytest.fixture
def table_with_console(tmp_path):
    with World(cpu=CHARGED) as world:
        game, roles = company(None, "en", 2, tmp_path, root_key(world))
        table = Table(world, game, roles, load_board("t-display"))
        table.speed = 0
        with headquarters(table, tmp_path):
            yield table


@pytest.mark.slow
def test_a_fight_is_seen_in_the_console_and_healed_from_it(table_with_console, visit):
    page, table = visit(table=table_with_console)
    captain = table.seats[1].player
    expect(page.locator(".device").nth(2)).to_contain_text("the code: Next, OK, Next, Next, OK, OK")
    fight(page, table, lambda badge: page.locator(".device").nth(badge).locator(".wanted").click())
    page.get_by_role("button", name="×1", exact=True).click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Masters' console").click()
    console = opened.value

    console.get_by_role("link", name="Captain Rejada", exact=True).click()
    expect(console.locator("#standing")).to_contain_text("battery")
    console.get_by_role("button", name="Read it now").click()
    expect(console.locator("#standing")).to_contain_text("Medium wound")
    expect(console.locator("#history")).to_contain_text("Count Vorwein wins")

    console.get_by_role("button", name="Heal by 2").click()
    console.get_by_label("What is your name?").fill("Anna")
    console.keyboard.press("Enter")
    expect(console.locator("#orders")).to_contain_text("delivered")
    expect(console.locator("#standing")).to_contain_text("Healthy")

    page.get_by_role("button", name="Pause").click()
    for _ in range(3):  # the fight's result may still be on its screen
        until(page, lambda: not table.speed and not table.seats[2].badge.cable.is_open)
        if captain.sees("order.heal", 2):
            break
        page.locator(".device").nth(1).locator("[data-button=ok]").click()
        page.locator("#step").click()
        page.wait_for_timeout(300)
    assert captain.sees("order.heal", 2) and captain.sees("Anna")
    until(page, lambda: shows_panel(page, table, 1))
