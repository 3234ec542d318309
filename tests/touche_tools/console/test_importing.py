"""A spreadsheet's way in through the preview, and a character by hand."""

import csv
import html
import io
import re
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from playwright.sync_api import expect

from tests.browser import DirectClient, fits_its_width
from tests.russian import english_in
from touche_tools.console.app import console_app
from touche_tools.console.site import Site
from touche_tools.game.badge_data import badge_data
from touche_tools.game.game_file import load_game, start_game

SAMPLES = Path(__file__).parents[1] / "game" / "roster"
MASTERS_OWN = SAMPLES / "masters-own.csv"
PLAYER, FACTION, NOTES = 1, 4, 12  # its columns


class Draft:
    """A master at an uploaded file's page."""

    def __init__(self, client, content):
        self.client = client
        data = content.read_bytes() if isinstance(content, Path) else content
        answer = client.post("/import?file=cast.csv", content=data)
        assert answer.status_code == 200, answer.text
        self.path, self.text = answer.url.path, answer.text

    def sends(self, fields=None, to="", **pressed):
        answer = self.client.post(self.path + to, data=(fields or {}) | pressed)
        assert answer.status_code == 200, answer.text
        self.text = answer.text
        return self

    def accepts(self):
        assert 'id="accepted"' in self.sends(to="/accept").text

    @property
    def is_ready(self):
        return 'id="accept"' in self.text


def cast_of(site):
    return {role.number: role for role in load_game(site.folder).cast}


def names(site):
    return {number: role.name for number, role in cast_of(site).items()}


def files(site):
    return {path: path.read_bytes() for path in site.folder.rglob("*") if path.is_file()}


def with_notes(client):
    draft = Draft(client, MASTERS_OWN).sends(cure_all="yes")
    draft.sends(keep=PLAYER).sends(keep=FACTION).sends(keep=NOTES).accepts()


@pytest.mark.parametrize("template", [None, "hits", "strength-and-die"])
def test_a_masters_own_sheet_goes_in_with_two_presses(tmp_path, template):
    start_game(tmp_path, "ru", template)
    site = Site(tmp_path)
    client, before = DirectClient(console_app(site), "http://127.0.0.1"), files(site)
    draft = Draft(client, MASTERS_OWN)
    assert not draft.is_ready and draft.text.count('name="word.лук"') == 1
    assert draft.sends(cure_all="yes").is_ready
    assert files(site) == before
    draft.accepts()

    cast = cast_of(site)
    assert list(cast) == list(range(101, 113))
    assert (cast[101].sheet["items"], list(cast[101].sheet["abilities"])) == (
        ["лук"],
        ["оборотень"],
    )
    assert cast[112].sheet["items"] == ["лук", "кольчуга"]
    assert cast[112].name == "Его Светлость герцог Мирослав…"
    assert list(cast[103].sheet["abilities"]) == ["лечение"]
    assert list(cast[106].sheet["abilities"]) == ["иммунитет"]
    assert [cast[number].sheet["strength"] for number in (105, 109)] == [3, 0]
    for private in ("Игрок", "vymysel", "Разбойники", "наследник"):
        assert not any(private.encode() in data for data in files(site).values())
    assert "без изменений 12" in Draft(client, MASTERS_OWN).sends(cure_all="yes").text


def test_the_mended_table_needs_no_mending_again(client):
    draft = Draft(client, MASTERS_OWN).sends(cure_all="yes")
    draft.accepts()
    again = Draft(client, client.get(draft.path + "/mended.xlsx").content)
    assert again.is_ready and "12 as before" in again.text


def test_each_word_is_settled_by_itself(client, site):
    draft = Draft(client, b'Name,Weapons\nAda,"bow x2, wit, knive"\nBob,"Bow, cunning"')
    draft.sends({"settle.bow": "items", "word.bow": "longbow"}).sends({"settle.wit": "strike"})
    draft.sends({"settle.cunning": "abilities", "word.cunning": "🙂"})
    assert "the badge has no letter" in draft.text and 'value="🙂"' in draft.text
    draft.sends({"settle.cunning": "abilities"}).sends(cure_all="yes").accepts()
    ada, bob = (role.sheet for role in cast_of(site).values())
    assert (ada["items"], ada["weapons"][0][0], ada["abilities"]) == (["longbow"] * 2, "knife", {})
    assert (bob["items"], list(bob["abilities"])) == (["longbow"], ["cunning"])


def test_columns_are_named_and_cells_mended_on_the_page(client, site):
    draft = Draft(client, b"Autumn\nHero;Might\nAda;6\nGuards;\nAda;much\n")
    assert "Say which column" in draft.text
    draft.sends({"column.0": "name", "column.1": "strength"})
    assert re.findall(r'name="(cell[.\d]+)"[^>]*aria-invalid', draft.text) == [
        "cell.3.1",
        "cell.4.0",
        "cell.5.0",
        "cell.5.1",
    ]
    draft.sends({"cell.3.1": "5", "cell.5.0": "<Bob>", "cell.5.1": "2"}, leave_out=4)
    assert draft.is_ready and "<Bob>" not in draft.text
    assert 'id="accepted"' not in draft.sends({"cell.3.1": "9"}, to="/accept").text
    draft.sends({"cell.3.1": "5"}).accepts()
    assert [(r.name, r.sheet["strength"]) for r in cast_of(site).values()] == [
        ("Ada", 5),
        ("<Bob>", 2),
    ]


def test_a_sheet_of_a_workbook_is_chosen_on_the_page(client, site):
    book, file = Workbook(), io.BytesIO()
    for title, name in (("Spring", "Ada"), ("Autumn ", "Bob")):
        sheet = book.create_sheet(title)
        sheet.append(["Name", "Strength"])
        sheet.append([name, 2])
    book.save(file)
    Draft(client, file.getvalue()).sends(sheet="Autumn ").accepts()
    assert names(site) == {1: "Bob"}


def test_numbers_follow_the_sheet_only_until_a_badge_is_given_out(client, site):
    Draft(client, b"Name\nAda\nBob\nCy").accepts()
    assert "Cy has number 3" in Draft(client, "№,Name\n3,Ada\n1,Bob".encode()).text
    assert not Draft(client, "№,Name\n1.23E+03,Bob".encode()).is_ready
    draft = Draft(client, "№,Name\n2,Ada\n1.07E+02,Bob\n,Dee\n9,".encode())
    assert "No number in row 4" in draft.text
    draft.accepts()
    assert names(site) == {2: "Ada", 3: "Cy", 4: "Dee", 107: "Bob"}


def test_a_trial_cast_gives_up_its_numbers_when_it_is_dropped(client, site):
    Draft(client, b"Name\nAda\nBob").accepts()
    draft = Draft(client, "№,Name\n1,Cy".encode())
    assert not draft.is_ready and 'name="missing" value="drop"' in draft.text
    draft.sends(missing="drop").accepts()
    assert names(site) == {1: "Cy"}


@pytest.mark.parametrize("weapon", ["", "bow"], ids=["usual rules", "own rules"])
def test_the_other_pages_take_a_noncombatant(client, weapon):
    table = f"Name,Strength,Abilities,Weapons\nAda,0,healing,{weapon}\nBob,2,,"
    Draft(client, table.encode()).sends(cure_all="yes").accepts()
    assert "healing" in client.get("/papers/cards").text
    for path in ("/characters/1", "/odds?a=1&b=2", "/papers/cast.csv", "/prepare"):
        answer = client.get(path)
        assert answer.status_code == 200 and "must be" not in answer.text, path


def test_a_number_on_a_badge_stays(camp, client, site):
    draft = Draft(client, "№,Name\n50,Count Vorwein\n2,Ada\n60,Bob".encode())
    assert "numbers cannot change" in draft.text and "has number 2" in draft.text
    draft.sends({"cell.3.0": "51"}, cure_all="yes").accepts()
    assert [names(site)[number] for number in (1, 51, 60)] == ["Count Vorwein", "Ada", "Bob"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no table"),
        (b"\x89PNG\r\n\0\0\xff", "holds no table"),
        (b"PK\x03\x04 cut short", "is damaged"),
        ((SAMPLES / "one-column-each-ru.csv").read_bytes(), "Transpose"),
    ],
)
def test_what_is_no_table_is_refused(client, content, cause):
    answer = client.post("/import", content=content)
    assert answer.status_code == 400 and cause in answer.text


def test_every_fault_on_a_russian_page_is_in_russian(client):
    client.cookies["touche_language"] = "ru"
    table = (
        "№,Имя,Сила,Дуэлянт,Способности\n1,Ада,9,может,вор\n1,ада,3,,\n2,🐉,,,\n3,,3,,\n"
        ',Стража\n4,Боб,3,,"дым, дым"\n5,Вера,3,,,лишнее\n6,"Гена'
    )
    causes = re.findall(r'<p class="bad">(.*?)</p>', Draft(client, table.encode()).text)
    assert len(causes) == 10 and not english_in(html.unescape(" ".join(causes)))


def test_odd_presses_get_a_page_or_a_message(client):
    draft = Draft(client, MASTERS_OWN)
    draft.sends(
        {"cell.1.0": "x", "cell.99.0": "x", "cell.2.99": "x", "settle.nil": "items"}, keep=99
    )
    assert client.post(draft.path, data={"column.0": "nonsense"}).status_code == 400
    assert "draft is gone" in client.get("/import/drafts/0").text


def test_notes_are_for_the_masters_and_never_reach_a_badge(client, site):
    with_notes(client)
    game = load_game(site.folder)
    assert game.cast[0].notes == {"Игрок": "Игрок 1", "Заметки мастера": "тайный наследник"}
    assert game.cast[0].faction == "Дом Ворона"
    with site.ledger() as ledger:
        flash = b"".join(badge_data(game, game.cast[0], ledger.database.root).values())
    assert "Барон Мирис".encode() in flash
    printed = client.get("/papers/labels").text + client.get("/papers/cards").text
    for private in ("Игрок", "Ворона", "наследник"):
        assert private.encode() not in flash and private not in printed

    def found(sought):
        return re.findall(
            r'<td><a href="/characters/(\d+)', client.get("/", params={"q": sought}).text
        )

    assert (found("игрок 7"), found("наследник стража")) == (["107"], ["102", "108"])
    assert "тайный наследник" in client.get("/characters/101").text
    assert Draft(client, MASTERS_OWN).text.count('aria-pressed="true"') == 3
    client.post("/import/forget", data={"title": "Игрок"})
    assert list(cast_of(site)[101].notes) == ["Заметки мастера"]


def test_a_note_sends_no_order_and_names_who_has_a_missing_badge(camp, client):
    Draft(client, b"Name,Player\nCount Vorwein,Ivan Petrov").sends(keep=1).accepts()
    assert camp.ledger.orders.listed(number=1) == []
    client.post("/game/phase", data={"phase": "over"})
    client.post("/game/return", data={"wanted": "yes"})
    assert "Player: Ivan Petrov" in client.get("/game").text


def test_notes_are_exported_as_text(client):
    Draft(client, b"Name,=Player,Strength\nAda,=1+1,2").sends(keep=1).accepts()
    titles, row = csv.reader(io.StringIO(client.get("/papers/cast.csv").text))
    assert (titles[-1], row[-1]) == ("'=Player", "'=1+1")
    sheet = load_workbook(io.BytesIO(client.get("/papers/game.xlsx").content)).worksheets[0]
    assert [(row[-1].value, row[-1].data_type) for row in sheet] == [
        ("=Player", "s"),
        ("=1+1", "s"),
    ]


def test_a_character_is_added_and_edited_by_hand(client, site):
    assert "the sample ones leave it" in client.get("/import/character").text
    typed = {"name": "Ada", "number": "7", "strength": "0", "abilities": ["", "smoke"]}
    answer = client.post(
        "/import/character", data=typed | {"new.title": "Player", "new.text": "Eve"}
    )
    assert answer.url.path == "/characters/7" and "a non-combatant" in answer.text
    refused = client.post("/import/character", data={"name": "ADA"}).text
    assert "with number 7" in refused
    refused = client.post("/import/characters/7", data={"name": "Ada", "strength": "8"}).text
    assert "Strength: must be a whole number from 0 to 5" in refused
    client.post("/import/characters/7", data={"name": "Adele", "strength": "4", "abilities": ""})
    ((number, role),) = cast_of(site).items()
    assert (number, role.name, role.notes) == (7, "Adele", {"Player": "Eve"})
    assert role.sheet == {"strength": 4, "abilities": {}}


def test_an_edit_by_hand_reaches_the_badge(camp, client):
    client.post("/import/characters/2", data={"name": "Major Rehada", "strength": "5"})
    camp.sync(*camp.held)
    assert camp.held[1].store.identity["name"] == "Major Rehada"
    assert camp.held[1].store.character().value("strength") == 5


@pytest.mark.slow
def test_in_a_browser_and_in_russian(visit, site):
    page = visit("/import", language="ru")
    page.set_input_files("[type=file]", MASTERS_OWN)
    page.locator("#words li", has_text="лук").get_by_role("button", name="Предмет").click()
    expect(page.locator("#changes")).to_contain_text("лук")
    assert fits_its_width(page)
    page.select_option("[name='column.1']", "note")
    expect(page.locator("#keep [aria-pressed=true]")).to_have_text("✓ Игрок")
    page.fill("[name='cell.13.3']", "Герцог Мирослав")
    page.click("#cure-all")
    page.click("#accept")
    page.get_by_role("link", name="К персонажам").click()
    page.get_by_role("link", name="Герцог Мирослав").click()
    before = cast_of(site)[112]
    page.get_by_role("link", name="Изменить персонажа").click()
    page.fill("[name=strength]", "1")
    page.get_by_role("button", name="Сохранить").first.click()
    expect(page.locator("#notes")).to_contain_text("Игрок 12")
    assert cast_of(site)[112].sheet == before.sheet | {"strength": 1}
