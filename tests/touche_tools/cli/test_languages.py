import json
import sys

import pytest
from typer import rich_utils

from tests.russian import english_in, is_russian
from touche_tools import cli
from touche_tools.cli.localising import command_language
from touche_tools.game.game_file import example_text


@pytest.fixture
def touche(monkeypatch, capsys, tmp_path):
    """In a folder with the example game. Gives the exit status, the output and the errors."""
    (tmp_path / "game.toml").write_text(example_text("ru"), "utf-8")
    monkeypatch.chdir(tmp_path)
    typers_own = {name: text for name, text in vars(rich_utils).items() if isinstance(text, str)}

    def run(line, language="ru"):
        monkeypatch.setenv("TOUCHE_LANG", language)
        monkeypatch.setattr(sys, "argv", ["touche", *line.split()])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        vars(rich_utils).update(typers_own)
        return stop.value.code or 0, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("variables", "at_terminal", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, True, "ru"),
        ({"LANG": "ru_RU.UTF-8"}, False, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, True, "en"),
        ({"LANG": "ru_RU.UTF-8", "TOUCHE_LANG": "en"}, True, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ru:en"}, True, "ru"),
        ({"LANG": "en_GB.UTF-8", "TOUCHE_LANG": "RU"}, False, "ru"),
        ({"LANG": "Russian_Russia.1251"}, True, "ru"),
        ({"LANG": "rup_MK"}, True, "en"),
        ({"TOUCHE_LANG": "de"}, True, "en"),
    ],
)
def test_the_variable_decides_and_then_the_system(monkeypatch, variables, at_terminal, language):
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: at_terminal)
    assert command_language(["check"]) == language


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "order",
        "order heal --help",
        "ordr",
        "init",
        "init .",
        "init new --lang de",
        "init new --template hit",
        "check",
        "check nowhere",
        "check --strict",
        "odds --fights 3",
        "odds --between 1 2",
        "order heal 1 1",
        "order heal 1 x --by Anna",
        "order heal 1 1 --by Anna",
        "order phase over --at 99 --by Anna",
        "resolve nowhere",
        "restore game.toml",
        "skirmish hit --layers 1 --layer-strength 2 --penetration 0 --damage 3",
    ],
)
def test_a_command_speaks_russian_and_exits_as_in_english(touche, line):
    status, output, errors = touche(line)
    assert is_russian(output + errors), english_in(output + errors)
    assert status == touche(line, "en")[0]


def test_json_is_the_same_in_every_language(touche, tmp_path):
    cases = [{"system": "touch", "a": {"strength": 99}}, {"system": "touch", "colour": 1}]
    (tmp_path / "cases").write_text("\n".join(map(json.dumps, cases)) + "\n{")
    for line in ("resolve cases", "resolve cases --game .", "odds --between 1 2 --json"):
        assert touche(line) == touche(line, "en")
        assert english_in(touche(line)[1].replace('"', ""))
