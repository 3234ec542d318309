"""A game's own attributes, counters, items, conditions and words, from a spreadsheet."""

import pytest
from typer.testing import CliRunner

from tests.touche_tools.game import tavern
from touche_tools.cli import app
from touche_tools.game.game_file import load_game, start_game


@pytest.fixture
def imported(tmp_path):
    """Returns the last character's sheet, or the refusal."""
    *_, written = tavern.steps("ru")
    (tmp_path / "game.toml").write_text(written, "utf-8")

    def imported(titles, cells):
        (cast := tmp_path / "cast.csv").write_text(f"Персонаж;{titles}\nТень;{cells}\n", "utf-8")
        done = CliRunner().invoke(app, ["roster", "import", str(cast), "--game", str(tmp_path)])
        return str(done.exception) if done.exception else load_game(tmp_path).cast[-1].sheet

    return imported


def test_columns_of_the_same_titles_fill_a_sheet(imported):
    sheet = imported("ОРУЖИЕ;Мана (0-9);Хиты;Защита;Эффекты;Убийца", "2;5,0;3;1;Яд;+")
    assert list(sheet.pop("abilities")) == ["убийца"]
    assert sheet == {"оружие": 2, "мана": 5, "hits": 3, "protection": 1, "conditions": ["яд"]}


@pytest.mark.parametrize(
    "potions",
    ["зелье, зелье", "Зелье x2", "зелье х 2", "зелье×2", "2 зелье", "зелье (2)", "зелье 2 шт."],
)
def test_a_count_of_items_is_read_as_people_write_it(imported, potions):
    assert imported("Инвентарь", f"меч, {potions}")["items"] == ["меч", "зелье", "зелье"]


def test_a_column_for_one_item_adds_to_the_list_and_corrects_an_earlier_one(imported):
    assert imported("Предметы;Меч;Зелье", "нож, меч;;2")["items"] == ["нож", "меч", *["зелье"] * 2]
    assert imported("Зелье;Кираса", "нет;да")["items"] == ["нож", "меч", "кираса"]


def test_every_wrong_cell_is_named(imported):
    said = imported("Хиты;Мана;Предметы;Яд", "0;много;мечь;наверное")
    assert all(each in said for each in ("'0'", "'много'", "'мечь' is not in", "'наверное'"))


def test_an_import_leaves_out_a_templates_cast(tmp_path):
    start_game(tmp_path, "ru", "hits")
    (cast := tmp_path / "cast.csv").write_text("Персонаж;Хиты\nТень;2\n", "utf-8")
    CliRunner().invoke(app, ["roster", "import", str(cast), "--game", str(tmp_path)])
    assert [role.name for role in load_game(tmp_path).cast] == ["Тень"]
