import tomllib

import pytest

from touche.ui.language import LANGUAGES
from touche_tools.errors import UserError
from touche_tools.game import new_game, templates
from touche_tools.game.database import open_database
from touche_tools.game.game_file import example_game, game_from, start_game
from touche_tools.game.roster import store

NAME = 'Башня "Север" \\1 # 2'


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("template", [None, *templates.NAMES])
def test_a_new_game_loses_its_example_characters_and_no_rule(template, language):
    with_examples, bare = (
        game_from(tomllib.loads(new_game.text_of(NAME, language, template, wanted)))
        for wanted in (True, False)
    )
    assert with_examples.cast and not bare.cast and not bare.organisers
    assert (bare.name, bare.language) == (NAME, language)
    for part in ("rulebook", "abilities", "armoury", "monsters"):
        assert getattr(bare, part) == getattr(with_examples, part)


def test_the_name_is_no_part_of_the_rules():
    named = game_from(tomllib.loads(new_game.text_of(NAME, "ru", None, True)))
    assert named.rulebook == example_game("ru").rulebook


def test_an_empty_folder_becomes_the_games_own(tmp_path):
    (tmp_path / ".DS_Store").touch()
    assert new_game.folder_for("Ведьмак", tmp_path) == tmp_path


@pytest.mark.parametrize(
    ("name", "folder"),
    [("Ведьмак: 2?", "Ведьмак 2"), ("../../x", "x"), ("C:\\x", "C x"), ("..", "game")],
)
def test_in_any_other_the_game_gets_a_folder_just_inside(tmp_path, name, folder):
    (tmp_path / "сетка.xlsx").touch()
    assert new_game.folder_for(name, tmp_path) == tmp_path / folder


def test_rules_that_the_imported_cast_does_not_fit_change_nothing(tmp_path):
    before = start_game(tmp_path, "ru").read_bytes()
    with open_database(tmp_path) as database:
        store.write(database, [store.Character(1, "Ждан", "Ждан", {"abilities": ["ярость"]})])
    with pytest.raises(UserError, match="Ждан"):
        new_game.start_over(tmp_path, new_game.text_of("", "ru", "hits", False))
    assert [path.read_bytes() for path in tmp_path.glob("*.toml")] == [before]
