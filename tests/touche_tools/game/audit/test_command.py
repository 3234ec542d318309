import json

import pytest
from typer.testing import CliRunner

from touche_tools.cli import app
from touche_tools.errors import UserError
from touche_tools.game.game_file import example_text


def audit(folder, *options):
    return CliRunner().invoke(
        app, ["audit", "--game", str(folder), *options], catch_exceptions=False
    )


def test_the_exit_status_says_whether_there_are_findings(field):
    field.attack(0, 1)
    field.sync()
    clean = audit(field.folder)
    assert (clean.exit_code, clean.stdout) == (0, "Journals: 3. Fights: 1. Findings: 0.\n")

    field.seats[2].store.identity["sheet"]["strength"] = 5
    fight = field.attack(2, 0).hex()
    field.sync(field.seats[2])
    told = audit(field.folder, "--language", "ru")
    assert told.exit_code == 1
    assert told.stdout.splitlines() == [
        "Необъяснимый лист",
        "  0:16  Doctor Yolkina #3 вступает в бой не со своим листом: сила: 5, а должно быть 2."
        f" [бой {fight}]",
        "Проверены 3 журнала и 2 боя: 1 замечание.",
        "1 проверка ждёт несобранных записей. Жетоны: Count Vorwein #1.",
    ]
    report = json.loads(audit(field.folder, "--json").stdout)
    (finding,) = report["findings"]
    assert (finding["kind"], finding["numbers"], finding["fight"]) == ("sheet", [3, 1], fight)
    assert finding["facts"]["differences"] == {"strength": [5, 2]}
    assert [each["kind"] for each in report["waiting"]] == ["denied"]


def test_a_game_that_has_not_begun_is_left_without_a_key(tmp_path):
    (tmp_path / "game.toml").write_text(example_text("en"), "utf-8")
    with pytest.raises(UserError, match="no records"):
        audit(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["game.toml"]
