import csv
import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from touche.orders.monsters import take_monster
from touche_tools.bench.made_up_play import fight
from touche_tools.cli import app
from touche_tools.console.papers.spreadsheets import Table, as_csv
from touche_tools.game.game_file import example_text


def test_a_name_stays_text_in_the_exports_and_cyrillic_survives(camp, client):
    fight(*camp.held[:2])
    camp.sync(*camp.held)
    camp.edit("Count Vorwein", "=cmd()")
    camp.edit("Captain Rejada", "Капитан Ёж")
    book = openpyxl.load_workbook(io.BytesIO(client.get("/papers/game.xlsx").content))
    for cell in (book["Cast"]["B2"], book["Fights"]["D2"]):
        assert (cell.value, cell.data_type) == ("=cmd()", "s")
    assert [cell.value for cell in book["Cast"][3]][:4] == [2, "Капитан Ёж", 3, -2]

    client.cookies["touche_language"] = "ru"
    for name in ("cast", "fights"):
        content = client.get(f"/papers/{name}.csv").content
        assert content.startswith(b"\xef\xbb\xbf")
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";")
        assert {"'=cmd()", "Капитан Ёж"} <= {cell for row in rows for cell in row}


@pytest.mark.parametrize("text", ["=1", "+1", "-1", "@a", " =1", "\t=1", "a;=1", 'a,"=1', "a\n=1"])
def test_no_separator_makes_a_formula_of_a_csv_cell(text):
    content = as_csv(Table("", {"a": 1, "b": 1}, [[1, text]]), "ru").decode()
    for delimiter in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(content), delimiter=delimiter) for cell in row
        ]
        assert not [cell for cell in cells if re.match(r'[\s"]*[=+@-]', cell)]


def test_cards_carry_the_games_own_wound_table(camp, client):
    camp.edit("loser_wounds = [2, 2, 3, 4]", "loser_wounds = [1, 3, 3, 4]")
    page = client.get("/papers/cards", params={"numbers": "1 – 2, 6"}).text
    assert re.findall(r"<h2><span>([^<]+)", page) == ["Count Vorwein", "Captain Rejada", "Extra 6"]
    loser = page.partition("Loser&#39;s wound")[2].partition("</tr>")[0]
    assert re.findall(r"<td>(.*?)</td>", loser) == ["−1", "−1", "−3", "−3", "−4"]
    assert "Strength" not in client.get("/papers/labels").text
    assert "Cannot read “x”" in client.get("/papers/labels?numbers=x").text


def test_a_card_follows_orders_and_offers_only_what_can_be_used(camp, client):
    def card():
        return client.get("/papers/cards?numbers=1").text

    assert "Strength 4" in card() and "rage" in card()
    camp.ledger.characters.order(1, "strength", 2, by="Anna")
    for _delivered in range(2):
        assert "Strength 2" in card() and "<b>rage" not in card()
        camp.sync(camp.held[0])


def test_a_label_tells_no_more_than_the_badge_does(camp, client):
    def labels():
        return re.findall(r"</b><span>([^<]*)", client.get("/papers/labels?numbers=4-5").text)

    camp.edit("Extra 5", "Søren of the northern gate")
    masked = camp.ledger.roles[4]
    assert labels() == [masked.alias, "Søren of the northern gate"] and masked.alias != masked.name
    camp.edit('listing = "alias"', 'listing = "number"')
    assert labels() == ["", ""]


FULL_CARD = """
[[characters]]
name = "Широкожвалый Шмыжжущий Мшаньщи"
strength = 5
abilities = ["ярость", "кираса", "дым", "лечение"]
weapons = ["двустволка", "винтовка", "пистолет"]
armour = ["каска", "бронежилет"]
memo_decks = ["magic", "sword", "fists"]
deck = {deck}
power_deck = {power_deck}
"""
SKILLS = "fight duels notice athletics physique arrows melee pistols guns throwing unarmed reaction"
PAST_THE_MARGIN = """cards => cards.map(card =>
    card.lastElementChild.getBoundingClientRect().bottom - card.getBoundingClientRect().bottom > -20
)"""


def test_the_fullest_russian_card_stays_inside_its_cut_lines(site, visit):
    full = FULL_CARD.format(deck=["defence:5"] * 16, power_deck=[10] * 40)
    full += "".join(f"{skill} = 3\n" for skill in SKILLS.split())
    (site.folder / "game.toml").write_text(example_text("ru") + full, "utf-8")
    page = visit("/papers/cards", 800, language="ru")
    page.emulate_media(media="print")
    assert page.locator("article").evaluate_all(PAST_THE_MARGIN) == [False] * 5
    page.goto("/papers/labels")
    expect(page.locator("article").first).to_have_css("outline-style", "dashed")


def test_badges_lists_the_rules_that_each_last_reported(camp):
    camp.edit("version = 1", "version = 2")
    camp.ledger.publisher.publish()
    camp.sync(camp.held[0])
    listed = CliRunner().invoke(app, ["badges", "--game", str(camp.folder)]).stdout
    assert re.findall(r"rules (\d)", listed) == ["2", "1", "1"]


def test_an_import_whose_orders_are_refused_stores_nothing(camp, client):
    camp.edit("Count Vorwein", "Usurper")
    camp.edit("Extra 6", "Count Vorwein")
    answer = client.post("/papers/roster", content=b"Name,Strength\nAthos,4")
    assert answer.status_code == 400 and "is on badge number 1" in answer.text
    assert "Athos" not in client.get("/").text


def test_a_badge_with_a_respelled_name_still_wears_its_monster(camp):
    camp.edit('[monsters."Wolf"]', '[monsters."Wølf"]')
    camp.edit("wearers = []", 'wearers = ["extra 5"]')
    (badge,) = camp.players(5)
    take_monster(badge.store, "Wolf")
    camp.sync(badge)
    assert (camp.standing(5).wearing, camp.standing(5).strength) == ("Wølf", 2)
