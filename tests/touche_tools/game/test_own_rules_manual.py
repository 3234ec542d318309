import pytest
from typer.testing import CliRunner

from tests.touche_tools.game import tavern
from touche.ui.language import LANGUAGES
from touche_tools.cli import app
from touche_tools.game import templates
from touche_tools.game.game_file import load_game


def touche(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)))
    assert (done.exit_code, done.stderr) == (0, ""), done.exception
    return done.output


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_step_passes_the_check_and_the_spreadsheet_is_read_whole(tmp_path, language):
    steps = list(tavern.steps(language))
    assert len(steps) == 7 and len(set(steps)) == 6
    for written in steps:
        (tmp_path / "game.toml").write_text(written, "utf-8")
        touche("check", tmp_path)
    (cast := tmp_path / "cast.csv").write_text(tavern.spreadsheet(language), "utf-8")
    keep = ("--keep", {"en": "Faction", "ru": "Фракция"}[language])
    assert "Columns ignored: none" in touche("roster", "import", cast, "--game", tmp_path, *keep)
    *_, captain, witch, shadow = load_game(tmp_path).cast
    assert (captain.sheet["hits"], len(witch.sheet["items"])) == (3, 2)
    assert len(shadow.sheet["abilities"]) == 1 and shadow.faction == witch.faction != ""
    manual = (tavern.DOCS / f"own-rules.{language}.md").read_text("utf-8")
    assert all(f"| `{name}` |" in manual for name in templates.NAMES)
