import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from touche_tools.cli import app
from touche_tools.errors import UserError
from touche_tools.game.assignments import Assignment, Assignments
from touche_tools.game.badge_data import description
from touche_tools.game.database import open_database
from touche_tools.game.game_file import load_game, start_game
from touche_tools.language import speaking

JOINRPG = Path(__file__).with_name("joinrpg.csv")
EXPORT = JOINRPG.read_text("utf-8")


def touche(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


class Master:
    def __init__(self, place):
        self.folder, self.file = place / "game", place / "cast.csv"
        self.rules = start_game(self.folder, "ru")

    def imports(self, text, *options):
        self.file.write_text(text, "utf-8")
        return touche("roster", "import", self.file, "--game", self.folder, *options)

    def edits(self, old="", new="", append=""):
        self.rules.write_text(self.rules.read_text("utf-8").replace(old, new) + append, "utf-8")

    def gives_badge(self, number):
        given = Assignment(f"chip{number}", number, self.names()[number], 1)
        with open_database(self.folder) as database:
            Assignments(database).observe(given.badge, given)

    def cast(self):
        return {role.number: role for role in load_game(self.folder).cast}

    def names(self):
        return {number: role.name for number, role in self.cast().items()}

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}


@pytest.fixture
def master(tmp_path):
    return Master(tmp_path)


def test_check_needs_no_game():
    listed = json.loads(touche("roster", "check", JOINRPG, "--json"))
    assert [(each["name"], each["strength"]) for each in listed] == [
        ("Граф Форвейн", 4),
        ("Доктор Ёлкина", 2),
        ('Сержант "Кремень"', 5),
    ]


def test_an_import_replaces_the_example_and_stores_no_personal_data(master):
    assert "Imported 3: 3 new" in master.imports(EXPORT)
    assert master.names() == {1: "Граф Форвейн", 2: "Доктор Ёлкина", 3: 'Сержант "Кремень"'}
    assert master.cast()[1].sheet == {
        "strength": 4,
        "fight": 3,
        "duels": 3,
        "duelist": True,
        "abilities": {"ярость": {"bonus": 2, "uses": 3, "least_strength": 3}},
    }
    assert "Кремень" in touche("badges", "--game", master.folder)
    for private in ("Игрок", "Мастер", "+7 000"):
        assert private.encode() not in master.files()["game.db"]


def test_neither_reading_nor_a_refusal_writes_anything(master):
    for _with_a_database in range(2):
        before = master.files()
        with pytest.raises(UserError, match="row 3"):
            master.imports("Имя,Сила\nАтос,4\nПортос,9")
        touche("check", master.folder)
        assert master.files() == before
        master.imports("Имя\nАрамис")


def test_importing_again_follows_links_and_leaves_badges_alone(master):
    master.imports(EXPORT)
    master.gives_badge(1)
    header, count, doctor, _sergeant = EXPORT.splitlines()
    count = count.replace("Граф Форвейн", "Герцог").replace('"4"', '"5"')
    report = master.imports("\n".join([header, doctor, count]))
    assert master.names() == {1: "Герцог", 2: "Доктор Ёлкина", 3: 'Сержант "Кремень"'}
    assert "on badges:\n    1  Герцог: name 'Граф Форвейн' → 'Герцог', strength 4 → 5" in report
    assert "Missing from the file, and kept:\n    3  Сержант" in report
    with open_database(master.folder) as database:
        assert Assignments(database).history() == [
            Assignment("chip1", 1, "Граф Форвейн", 1, "active")
        ]
    with pytest.raises(UserError, match=r"another Доктор Ёлкина \(2\)"):
        master.imports(EXPORT.replace("/102/", "/777/"))


def test_an_absent_column_keeps_its_values_and_an_empty_cell_does_not(master):
    master.imports("Имя,Сила,Драка,Псевдоним\nСемён,5,2,Маска")
    master.imports("Имя,Драка\nСЕМЕН,")
    (role,) = master.cast().values()
    assert (role.name, role.alias) == ("СЕМЕН", "Маска")
    assert role.sheet == {"strength": 5, "abilities": {}}


def test_a_number_is_never_given_twice(master):
    master.imports("Имя\nАтос\nПортос\nАрамис")
    master.gives_badge(2)
    master.imports("Имя\nМиледи\nАтос", "--drop-missing")
    assert master.names() == {1: "Атос", 2: "Портос", 4: "Миледи"}
    master.imports("Имя\nПланше\nАрамис")
    assert (master.names()[3], master.names()[5]) == ("Арамис", "Планше")


def test_the_masters_own_characters_and_those_on_badges_stay(master):
    master.edits(
        append='[[characters]]\nname = "Атос"\n[[characters]]\nname = "Портос"\nfight = 4\n'
    )
    master.gives_badge(2)
    master.imports("Имя,Сила\nАрамис,1\nПортос,5\nМиледи,2")
    assert master.names() == {1: "Арамис", 2: "Капитан Рехада", 3: "Миледи", 5: "Атос", 6: "Портос"}
    assert master.cast()[6].sheet == {"strength": 5, "fight": 4, "abilities": {}}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('name = "Атос"\nnumber = 99', "in the imported roster too"),
        ('name = "Гримо"', "has number 5, .* `number = 9999`"),
        ('name = "Гримо"\nnumber = 99\nalias = "атос"', "alias of the imported Атос"),
    ],
)
def test_a_later_clash_with_the_game_file_is_refused(master, table, cause):
    master.imports("Имя\nАтос\nПортос\nАрамис\nМиледи\nПланше")
    master.edits(append=f"[[characters]]\n{table}\n")
    with pytest.raises(UserError, match=cause):
        master.cast()


def test_imported_sheets_follow_the_game_file_and_an_import_can_mend_them(master):
    master.edits("max_strength = 5", "max_strength = 9")
    master.imports("Имя,Сила,Способности\nДракон,9,дым")
    master.edits("escape = true, uses = 1", "escape = true, uses = 7")
    assert master.cast()[1].sheet["abilities"]["дым"]["uses"] == 7
    master.edits("max_strength = 9", "max_strength = 5")
    with pytest.raises(UserError, match="Дракон does not fit"):
        master.cast()
    master.imports("Имя,Сила\nДракон,5")
    assert master.cast()[1].sheet["strength"] == 5


def test_aliases_are_unique_and_stay_with_their_holders(master):
    master.imports("Имя\nСтражник северных ворот\nСтражник северной башни")
    master.imports(
        "Имя\nСтражник северного моста\nСтражник северной башни\nСтражник северных ворот"
    )
    aliases = [role.alias for role in master.cast().values()]
    assert aliases == ["Стражник северн…", "Стражник север…2", "Стражник север…3"]
    with pytest.raises(UserError, match=r"row 3, column B 'Alias': 'атос' is already Атос's"):
        master.imports("Name,Alias\nАтос,\nПортос,атос")


def test_a_database_from_before_rosters_is_read_as_it_is_and_upgraded_by_an_import(master):
    master.gives_badge(1)
    with closing(sqlite3.connect(master.folder / "game.db")) as connection:
        tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        for later in {name for (name,) in tables} - {"game", "rulebooks", "assignments"}:
            connection.execute(f"DROP TABLE {later}")
        columns = connection.execute("SELECT name FROM pragma_table_info('game')")
        for later in {name for (name,) in columns} - {"key_fingerprint", "epoch"}:
            connection.execute(f"ALTER TABLE game DROP COLUMN {later}")
        connection.execute("PRAGMA user_version = 1")
    before = master.files()
    assert (len(master.cast()), master.files()) == (4, before)
    master.imports("Имя\nАтос")
    assert master.names() == {1: "Граф Форвейн", 2: "Атос"}


def test_an_import_that_would_spoil_the_game_is_refused_and_stores_nothing(master):
    organiser = "Баронесса Аделаида фон Штернау"
    for _with_a_database in range(2):
        before = master.files()
        with pytest.raises(UserError, match=r"(?s)nothing was imported.*needs `duels` of 2"):
            master.imports(f"Имя,Дуэли\n{organiser},1")
        assert master.files() == before
        master.imports(f"Имя,Дуэли\n{organiser},3")
    master.imports("Имя,Сила\nАтос,4")
    master.edits("wearers = []", 'wearers = ["атос"]')
    with pytest.raises(UserError, match="wearers: there is no character 'атос'"):
        master.imports("Имя,Сила\nПортос,4", "--drop-missing")
    assert list(master.names().values()) == [organiser, "Атос"]


def test_gear_that_comes_and_goes_is_a_change(master):
    master.imports("Имя,Сила\nАтос,4")
    assert "Атос: weapons [] → ['сабля']" in master.imports("Имя,Сила,Оружие\nАтос,4,Сабля")
    assert "Атос: weapons ['сабля'] → []" in master.imports("Имя,Сила,Оружие\nАтос,4,")
    assert "1 as before" in master.imports("Имя,Сила,Оружие\nАтос,4,-")


def test_a_badge_gets_the_letters_that_it_has_and_the_laptop_keeps_the_rest(master):
    master.imports("Имя\nSøren Müller\nÆgir Æthelræd the Old\nÆgir Æthelræd the Young")
    game = load_game(master.folder)
    assert game.cast[0].name == game.cast[0].alias == "Søren Müller"
    on_badges = [description(game, role) for role in game.cast]
    assert [(each["name"], each["alias"]) for each in on_badges] == [
        ("Soren Müller", "Soren Müller"),
        ("Aegir Aethelraed the Old", "Aegir Aethelrae…"),
        ("Aegir Aethelraed the Young", "Aegir Aethelr…3"),
    ]
    with pytest.raises(UserError, match="row 2 has the same name"):
        master.imports("Имя\nÅke\nAke")


def test_the_masters_columns_are_kept_once_they_are_asked_for(master):
    table = "Имя,Фракция,Телефон\nАтос,{},{}"
    master.imports(table.format("Двор", "12-34"))
    assert (master.cast()[1].faction, master.cast()[1].notes) == ("", {})
    master.imports(table.format("Двор", "12-34"), "--keep", "фракция", "--keep", "Телефон")
    master.imports(table.format("Стража", "56-78"))
    assert (master.cast()[1].faction, master.cast()[1].notes) == ("Стража", {"Телефон": "56-78"})
    with pytest.raises(UserError, match="has no column 'Игрок'"):
        master.imports(table, "--keep", "Игрок")


def test_a_column_gives_numbers_only_if_the_game_file_says_so(master):
    master.imports("№,Имя\n7,Атос")
    assert master.names() == {1: "Атос"}
    master.edits("[roster]\n", '[roster]\nnumber = "№"\n')
    assert "Атос: number 1 → 7" in master.imports("№,Имя\n7,Атос")
    assert master.names() == {7: "Атос"}


def test_a_refusal_names_each_unknown_word_once(master):
    with pytest.raises(UserError) as refusal:
        master.imports('Имя,Способности\nАтос,"вор, маг"\nПортос,маг\nАрамис,"вор, дым"')
    assert str(refusal.value).split("\n  ")[1:3] == [
        "rows 2, 4, column B 'Способности': 'вор' is not in the game file's [abilities]",
        "rows 2, 3, column B 'Способности': 'маг' is not in the game file's [abilities]",
    ]


def test_a_report_in_russian_has_no_keys_and_no_python(master):
    master.imports("Имя,Сила\nАтос,4")
    with speaking("ru"):
        report = master.imports("Имя,Сила,Дуэлянт,Способности\nАтос,5,нет,дым")
    assert "Атос: сила 4 → 5, дуэлянт да → нет, способности «—» → «дым»" in report
