import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from touche.rules.fields import Invalid
from touche_tools.bench.scenes import game_with
from touche_tools.errors import UserError
from touche_tools.game.roster.spreadsheet import read_spreadsheet

JOINRPG = Path(__file__).with_name("joinrpg.csv")
PLAIN = "Имя,Сила,Дуэлянт\nЁлкина,4,да\nРехада,2,нет\n"
EXPECTED = [
    ("Ёлкина", {"strength": 4, "duelist": True}),
    ("Рехада", {"strength": 2, "duelist": False}),
]


@pytest.fixture
def saved(tmp_path):
    def save(content, encoding="utf-8"):
        path = tmp_path / "cast"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save


def characters(path, game=None, sheet=None):
    read = read_spreadsheet(path, game, sheet)
    read.faults.refuse_if_any()
    return [(entry.name, entry.values) for entry in read.entries]


def refusal(path, game=None):
    with pytest.raises(UserError) as caught:
        characters(path, game)
    return str(caught.value)


def test_a_joinrpg_export_gives_ids_and_sheets_and_says_what_it_ignored():
    read = read_spreadsheet(JOINRPG)
    assert [entry.link for entry in read.entries] == ["900/101", "900/102", "900/105"]
    assert characters(JOINRPG)[1] == (
        "Доктор Ёлкина",
        {"strength": 2, "fight": 0, "duelist": False, "abilities": ["лечение", "дым"]},
    )
    _used, ignored, remark = read.report()
    assert "L 'Игрок', M 'Игрок.Телефон'" in ignored
    assert remark == "Column I 'Дуэли' is empty in row 3: taken as 0."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN.replace(",", ";").replace("\n", "\r\n"), "cp1251"),
        (PLAIN.replace("\n", "\r"), "mac-cyrillic"),
        (PLAIN, "cp866"),
        (PLAIN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";").replace("4", "4,00E+00"), "utf-8-sig"),
        ("Персонаж\nОсень, 1648\n\n" + PLAIN.replace("\n", "\n,,\n") + "Итого,6,\n", "utf-8"),
        (" NAME ,Strength (1-5),duelist\nЕ\u0308лкина\xa0,4.0,☑️\nРехада, 2,☐", "utf-8"),
        ("Имя,Персонаж,Сила,Дуэлянт\nАня,Ёлкина,4,TRUE\nБоря,Рехада,2,0", "utf-8"),
        (PLAIN.replace("Рехада", "Имя,Сила,Дуэлянт\nРехада"), "utf-8"),
    ],
)
def test_csv_reads_the_same_however_it_was_saved(saved, text, encoding):
    assert characters(saved(text, encoding)) == EXPECTED


def test_western_accents_do_not_turn_cyrillic(saved):
    assert characters(saved("Name\nRené", "cp1252")) == [("René", {})]
    assert characters(saved("Name\nРене", "cp1251")) == [("Рене", {})]


def sample(name):
    return JOINRPG.with_name(f"{name}.csv")


@pytest.mark.parametrize(
    ("name", "strengths", "remark"),
    [
        ("joinrpg-default-fields", {"Мельник Осип": 4, "Травница Дарья": 2}, "D 'Имя персонажа'"),
        ("joinrpg-template-row", {"Мельник Осип": 4}, "Row 2 was skipped: it is the template"),
        ("polish-cp1250", {"Wędrowiec": 3, "Koń Bury": 2, "Kočka": 4}, "read as Windows-1250"),
        (
            "european-names",
            {"Änne Berg": 3, "Åke": 3, "Søren": 2, "Michał": 4, "Ayşe": 2, "Anaïs": 1}
            | {"Niccolò": 3, "Ла\u0301да": 2},
            "lacks a letter of 'Michał', and shows 'Michal'",
        ),
    ],
)
def test_files_as_people_bring_them(name, strengths, remark):
    assert {who: sheet["strength"] for who, sheet in characters(sample(name))} == strengths
    assert remark in "\n".join(read_spreadsheet(sample(name)).report())


def test_an_apostrophe_that_guards_against_formulas_is_dropped():
    sheet = {"strength": 4, "fight": -1, "duelist": True, "abilities": []}
    assert characters(sample("escaped-dashes")) == [("Miller Joss", sheet)]


def test_a_sheet_with_a_character_in_each_column_is_refused(saved):
    assert "a character in each column" in refusal(sample("one-column-each-ru"))
    assert "Transpose" in refusal(saved("Осень\n,Сила,4,2\n,Имя,Осип,Дарья"))


def test_a_masters_working_sheet_is_told_each_thing_to_mend_once():
    told = refusal(sample("masters-own"), game_with())
    assert "rows 8, 10, column J 'Способности': 'вор' is not in the game file's [abilities]" in told
    assert "row 6, column F 'Сила': must be a whole number from 0 to 5, not '3 (5 в" in told
    assert "vymysel" not in told


def test_xlsx_with_a_title_merged_cells_and_other_sheets(tmp_path):
    book, path = Workbook(), tmp_path / "cast.xlsx"
    book.active.append(["Имя", "Телефон"])
    cast = book.create_sheet("Роли")
    for row in [], [None, "Осень"], [None, "Имя", "Сила"], [None, "Ёлкина", 4.0], [None, 47]:
        cast.append(row)
    cast.merge_cells("C4:C5")
    book.save(path)
    assert characters(path) == [("Ёлкина", {"strength": 4}), ("47", {"strength": 4})]

    book.copy_worksheet(cast)["C4"] = 4.5
    book.save(path)
    assert "--sheet" in refusal(path)
    with pytest.raises(UserError, match=r"rows 4, 5, column C 'Сила': .* not '4\.5'"):
        characters(path, sheet="Роли Copy")


def test_a_failed_formula_in_xlsx_is_not_taken_for_an_empty_cell(tmp_path):
    book = Workbook()
    for row in ["Имя", "Сила", "Драка"], ["Ёлкина", "#DIV/0!", 1]:
        book.active.append(row)
    book.save(tmp_path / "cast.xlsx")
    assert "not '#DIV/0!'" in refusal(tmp_path / "cast.xlsx")


def test_ods(tmp_path):
    def cell(text):
        kind = f'"float" office:value="{text}"' if text.isdigit() else '"string"'
        start = f"<table:table-cell office:value-type={kind}>"
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = "".join(
        f"<table:table-row>{''.join(map(cell, line.split(',')))}</table:table-row>"
        for line in PLAIN.splitlines()
    )
    with zipfile.ZipFile(tmp_path / "cast.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Роли">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert characters(tmp_path / "cast.ods") == EXPECTED


def test_every_fault_is_told_at_once_with_its_place(saved):
    text = (
        "Осень\nИмя,Сила,Дуэлянт,Способности\n"
        f"Ёлкина,6,может,полёт\n\nелкина,1.000,,\n,3,,\n{'я' * 31},3,,\n🐉,3,,\nРехада,3,да,дым,дым"
    )
    heading, *lines = refusal(saved(text), game_with()).split("\n  ")
    assert heading.endswith("has 9 faults; nothing was imported.")
    expected = [
        "row 3, column B 'Сила': must be a whole number from 0 to 5, not '6'",
        "row 3, column C 'Дуэлянт': must be да or нет",
        "row 3, column D 'Способности': 'полёт' is not in the game file's [abilities]",
        "row 5, column A 'Имя': row 3 has the same name",
        "row 5, column B 'Сила': must be a whole number",
        "row 6, column A 'Имя': the name is empty",
        "row 7, column A 'Имя': must be 1 to 30 letters",
        "row 8, column A 'Имя': the badge has no letter '🐉'",
        "row 9, column E: is past the last title",
        "In `touche console`, one click adds the unknown words",
    ]
    assert [line[: len(start)] for line, start in zip(lines, expected, strict=True)] == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no row of titles"),
        (b"\x89PNG\r\n\0\0\xff", "no row of titles"),
        (b"PK\x03\x04 cut short", "is damaged"),
        ("Имя,Сила\n", "no characters"),
        ("Имя,Сила,Strength\nЁлкина,4,2", "column B 'Сила' also gives strength"),
        ('Имя,Сила\nЁлкина,4\n"Рехада,2\nГраф,3', "row 3: a quotation mark"),
        ("Имя,Сила\n#REF!,4", "formula's error"),
        ("Имя,Сила\n<b>Граф</b>,4", "markup"),
        ("Имя,Сила\nСтража,\nРехада,4", "row 2, column A 'Имя': 'Стража' stands alone"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(saved, content, cause):
    assert cause in refusal(saved(content))


def test_the_game_file_adds_titles_without_changing_the_rules(saved):
    game = game_with({"roster.name": "Герой", "roster.strength": ["Мощь"]})
    path = saved("Герой,Имя,мощь,Сила,Способности\nГраф,Аня,5,1,ДЫМ | ярость")
    assert characters(path, game) == [("Граф", {"strength": 5, "abilities": ["дым", "ярость"]})]
    assert game.rulebook == game_with({"roster": {}}).rulebook
    with pytest.raises(Invalid, match="already stands for name"):
        game_with({"roster.name": "Герой", "roster.alias": "герой"})
