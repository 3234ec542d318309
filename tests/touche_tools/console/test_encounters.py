import json
import re
import time
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser import DirectClient, fits_its_width
from tests.touche.rules.skirmish.board import CARBINE, GRENADE, KNIFE, PISTOL, RIFLE, Board, armed
from touche.rules.requests import Number, Pick, Roll
from touche_tools.console import texts
from touche_tools.console.app import console_app
from touche_tools.console.encounter import chronicle, figures, prompts
from touche_tools.console.site import Site
from touche_tools.game.skirmish import playing
from touche_tools.game.skirmish.shelf import Shelf

CAPTAIN = 2
FORM = {"metres": "5", "character.2": "a", "monster.b.Forest troll": "1"}


def give_badge(site, number):
    with site.ledger() as ledger, ledger.transaction():
        ledger.journals.see(number, 1000 + number)


def post(client, what, number=1, **fields):
    step = re.search(r'name="step" value="(\w+)"', client.get(f"/encounters/{number}").text)[1]
    return client.post(f"/encounters/{number}/{what}", data={"step": step} | fields)


def play(client, *answers):
    for answer in answers:
        assert post(client, "answer", answer=answer).status_code < 400


def wound_the_captain_and_end(client):
    client.post("/encounters", data=FORM)
    play(client, "entry", "hit", "#01", "2", "6", "0", "impact")
    play(client, "entry", "hit", "#01", "12", "3", "0", "impact", "entry", "end")


@pytest.mark.slow
def test_a_master_runs_an_encounter_in_a_browser(visit, site):
    give_badge(site, CAPTAIN)
    page = visit("/encounters")

    def press(*names):
        for name in names:
            step = page.locator("[name=step]").first
            before = step.input_value()
            page.get_by_role("button", name=name, exact=True).click()
            expect(step).not_to_have_value(before)

    def roll(*dice):
        for die in dice:
            page.locator("[name='die.0']").fill(str(die))
            press("Go on")

    page.get_by_label("Captain Rejada: Blue").check()
    page.get_by_label("Forest troll: Red").fill("1")
    page.get_by_label("Range, m").fill("2")
    page.get_by_label("I roll real dice").check()
    page.get_by_role("button", name="Begin").click()
    roll(30, 70)
    expect(page.locator("#order h3")).to_have_text(["Forest troll", "Captain Rejada"])
    press("Strike")
    roll(12, 2)
    page.locator("[name='die.1']").fill("2")
    roll(4)
    chest = page.get_by_role("img", name="Captain Rejada").locator("[data-sector='2'] .points")
    expect(chest).to_have_text("19")
    expect(page.locator("#chronicle")).to_contain_text("d20 (12) + 3 = 15 against 10: a success")
    press("↶ Undo")
    expect(chest).to_have_text("25")
    page.locator("[name='die.1']").fill("3")
    roll(4)

    press("Point blank")
    roll(9)
    press("1 head")
    roll(6)
    expect(page.locator("#prompt h2")).to_have_text("Forest troll, save: roll 1d20")
    roll(15)
    press("Master's entry…", "End the fight")
    expect(page.locator("#prompt")).to_contain_text("Captain Rejada: carbine −1, armour −7")
    page.context.add_cookies([{"name": "touche_master", "value": "Anna", "url": page.url}])
    page.get_by_role("button", name="Send the result to the badges").click()
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("#prompt")).to_contain_text("the order awaits delivery")
    with site.ledger() as ledger:
        (order,) = ledger.orders.listed()
    assert (order.number, order.name) == (CAPTAIN, "Anna")
    assert order.argument == [["use", "carbine", 1], ["use", "vest 2", 7]]

    for path in ("/encounters", "/encounters/1"):
        phone = visit(path, width=360, language="ru")
        assert fits_its_width(phone)
    expect(phone.locator("#chronicle")).to_contain_text("d20 (12) + 3 = 15 против 10 — успех")


def test_a_double_click_answers_once_and_the_page_follows_another_master(visit, client, site):
    client.post("/encounters", data=FORM)
    play(client, "entry", "hit", "#01")
    page = visit("/encounters/1")
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    undo = page.get_by_role("button", name="Undo")
    undo.click()
    expect(page.locator("#prompt")).not_to_contain_text("1 head")
    # The second half comes down on whatever button the new page has, however fast that came.
    undo.dispatch_event("click")
    page.clock.resume()
    expect(page.locator("body.sending")).to_have_count(0)
    assert len(Shelf(site.folder).read(1).steps) == 3
    play(client, "#01")
    expect(page.locator("#prompt")).to_contain_text("1 head")


def test_an_encounter_survives_a_restart_and_a_change_to_the_game(client, site):
    client.post("/encounters", data=FORM)
    play(client, "entry", "hit", "#01", "2", "6", "0", "impact")
    before = client.get("/encounters/1").text
    path = site.folder / "game.toml"
    path.write_text(path.read_text("utf-8").replace("layers = 5", "layers = 1"), "utf-8")
    again = DirectClient(
        console_app(Site(site.folder)), "http://127.0.0.1", cookies={"touche_master": "Anna"}
    )
    assert "25 → 19" in before and again.get("/encounters/1").text == before


def test_undoing_gives_no_second_roll_and_a_stale_button_does_nothing(client, site):
    client.post("/encounters", data={"metres": "1", "character.3": "a", "character.4": "b"})
    assert post(client, "undo").status_code == 400
    first = Shelf(site.folder).read(1)
    play(client, "strike")
    struck = Shelf(site.folder).read(1)
    stale = client.post("/encounters/1/answer", data={"step": first.mark(), "answer": "wait"})
    assert (stale.status_code, Shelf(site.folder).read(1)) == (409, struck)
    post(client, "undo")
    assert Shelf(site.folder).read(1) == first
    play(client, "strike")
    assert Shelf(site.folder).read(1) == struck


def test_the_result_is_ordered_once_and_the_next_encounter_begins_from_it(client, site):
    wound_the_captain_and_end(client)
    assert "has no badge" in client.get("/encounters/1").text
    give_badge(site, CAPTAIN)
    for is_waiting in (True, False):
        assert ('href="/encounters/1"' in client.get("/").text) == is_waiting
        assert ("wounds not sent" in client.get("/encounters").text) == is_waiting
        post(client, "send")
    assert post(client, "undo").status_code == 409
    client.post("/encounters", data=FORM)
    sheet = Shelf(site.folder).read(2).members[0].sheet
    assert (sheet["state"], sheet["worn"]) == (-1, [0, 0, 6])
    with site.ledger() as ledger:
        (order,) = ledger.orders.listed()
        assert order.argument == [["wound", 1], ["use", "vest 2", 6]]
        ledger.orders.cancel(order.id)
    assert post(client, "undo").status_code < 400
    assert post(client, "send").status_code == 400


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"monster.b.Forest troll": "0"}, "at least one combatant"),
        ({"monster.b.Forest troll": "40"}, "at most 40 combatants, not 41"),
        ({"metres": "far"}, "whole number from 1 to 9999"),
        ({"weather": "hail"}, "not one of the choices"),
    ],
)
def test_a_wrong_form_is_refused_with_its_cause(client, site, changes, cause):
    answer = client.post("/encounters", data=FORM | changes)
    assert (answer.status_code, Shelf(site.folder).numbers()) == (400, [])
    assert cause in answer.text


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:50], "is not JSON"),
        (lambda text: text.replace('"format":1', '"format":2'), "has format 2"),
        (lambda text: text.replace('"team":"b"', '"team":7'), "members.1.team"),
        (lambda text: text.replace('"guns":6', '"guns":"6"'), "Captain Rejada.guns"),
        (lambda text: json.dumps(json.loads(text) | {"steps": [[[101]]]}), "no legal answer"),
    ],
)
def test_a_damaged_file_is_named_and_kept(client, site, damage, cause):
    client.post("/encounters", data=FORM | {"title": "<b>"})
    assert "&lt;b&gt;" in client.get("/encounters").text
    path = site.folder / "encounters" / "1.json"
    path.write_text(damaged := damage(path.read_text("utf-8")), "utf-8")
    assert cause in client.get("/encounters/1").text
    assert client.get("/encounters").status_code == 200
    assert (client.get("/encounters/2").status_code, path.read_text("utf-8")) == (404, damaged)


def any_answer(ask, random):
    if isinstance(ask, Roll):
        return [random.randint(ask.low, ask.high) for _ in range(ask.count)]
    if isinstance(ask, Pick):
        return random.sample(ask.pool, random.randint(ask.least, ask.most))
    if isinstance(ask, Number):
        return random.randint(max(ask.low, -3), min(ask.high, 3))
    return random.choice([each for each in ask.options if each not in ("end", "concede")])


@pytest.mark.parametrize("own_dice", [False, True])
@pytest.mark.parametrize("opening", ["open", "approach", "sudden", "ambush", "sniper"])
def test_whatever_a_random_walk_comes_to_has_its_words(opening, own_dice, seed=0):
    random = Random(f"{opening}{seed}")
    gear = [CARBINE | {"traits": ["mounted"]}, GRENADE, KNIFE, RIFLE | {"range": 1}, PISTOL]
    sheets = [armed(*random.sample(gear, 3), guns=20) for _ in range(4)]
    body = {"sector_points": [9, 9], "sector_names": ["top", "bottom"]}
    record = Board(*sheets, metres=2, bodies={3: body}, settings={}).situation.record
    terms = record.terms.model_copy(
        update={"own_dice": own_dice, "opening": opening, "own_checks": random.random() < 0.3}
    )
    now = playing.replayed(record.model_copy(update={"terms": terms, "seed": str(seed)}))
    page = SimpleNamespace(say=lambda key, **gaps: texts.say("ru", key, gaps))
    while now.waiting and len(now.record.steps) < 50:
        explainer = chronicle.explainer_for(now, "ru")
        title = prompts.prompt_of(page, now, explainer).title
        assert "None" not in title
        assert not isinstance(now.waiting, Roll) or re.search(", [а-яА-Я ё]+: бросьте", title)
        now = playing.answered(now, any_answer(now.waiting, random))
    assert "None" not in repr(chronicle.rounds_of(now, explainer))
    assert len(figures.in_order(now, explainer)) == 4


def test_an_encounter_uses_the_games_own_ladder(site, client):
    ladder = "".join(f'[[health.states]]\nname = "Scar {n}"\n' for n in range(8))
    with (site.folder / "game.toml").open("a", encoding="utf-8") as file:
        file.write(ladder)
    give_badge(site, CAPTAIN)
    client.post(f"/characters/{CAPTAIN}/orders", data={"kind": "revive", "value": -5})
    client.post("/encounters", data=FORM)
    assert "Scar 5" in client.get("/encounters/1").text
    play(client, "entry", "hit", "#01", "2", "6", "0", "impact")
    play(client, "entry", "hit", "#01", "12", "3", "0", "impact")
    assert re.search(r"wound \d: Scar [67]", client.get("/encounters/1").text)
