import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.touche.rules.cases import as_expected, example_cases
from touche_tools.game.database import open_database
from touche_tools.game.editions import record_rules
from touche_tools.game.game_file import load_game, start_game

TOUCHE = Path(sys.executable).with_name("touche")
CASE = '{"system": "touch", "a": {"strength": 4}, "choices": {"a": ["strike"], "b": ["stand"]}}'


def touche(*arguments, given=b""):
    done = subprocess.run([TOUCHE, *arguments], input=given, capture_output=True)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_resolve_plays_a_file_of_cases_and_fails_if_any_does(tmp_path):
    cases = example_cases()
    (tmp_path / "cases").write_text("\n\n".join(map(json.dumps, cases)))
    status, output, _ = touche("resolve", tmp_path / "cases")
    assert status == 1
    for case, line in zip(cases, output.splitlines(), strict=True):
        assert as_expected(json.loads(line), case["expect"]) == case["expect"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_resolve_reads_standard_input(encoding):
    status, output, _ = touche("resolve", given=f"{CASE}\r\n  \r\n{CASE}".encode(encoding))
    assert status == 0
    assert [json.loads(line)["b"]["state"] for line in output.splitlines()] == [-2, -2]


def test_a_bad_line_gets_an_error_and_the_others_still_run():
    bad = [b"{", b"\xff", b"[]", b'{"a": {}, "a": {}}', b"[" * 100_000, b'{"\\ud800": 1}']
    status, output, _ = touche("resolve", given=b"\n".join([*bad, CASE.encode()]))
    *errors, result = map(json.loads, output.splitlines())
    assert (status, result["winner"]) == (1, "a")
    assert [set(error) for error in errors] == [{"error"}] * len(bad)


def test_init_starts_a_game_that_checks_and_never_overwrites_one(tmp_path):
    folder = tmp_path / "моя игра"
    assert "touche init" in touche("check", folder)[2]
    assert touche("init", folder)[0] == 0
    assert "Граф Форвейн" in touche("check", folder)[1]
    (folder / "game.toml").write_text("mine")
    status, _, complaint = touche("init", folder)
    assert (status, (folder / "game.toml").read_text()) == (1, "mine")
    assert "exists already" in complaint


def test_check_tells_of_an_ability_without_uses_and_of_rules_under_an_old_version(tmp_path):
    path = start_game(tmp_path, "en")
    with open_database(tmp_path) as database:
        record_rules(database, load_game(tmp_path).rulebook)
    assert touche("check", tmp_path)[::2] == (0, "")
    text = path.read_text("utf-8").replace(", uses = 5", "").replace("die = 0", "die = 6")
    path.write_text(text, "utf-8")
    status, _, remarks = touche("check", tmp_path)
    assert status == 0
    assert "has no `uses`, so each holder can use it once" in remarks
    assert "differ from version 1, which badges already hold. Set `version = 2`" in remarks


def test_without_littlefs_the_masters_tools_load_and_the_simulator_names_its_extra():
    program = """
import sys
class Missing:
    def find_spec(name, *_):
        if name == "littlefs":
            raise ModuleNotFoundError(name=name)
sys.meta_path.insert(0, Missing)
import touche_tools.console.app, touche_tools.workflows.flashing
import touche_tools.cli
touche_tools.cli.main()
"""
    done = subprocess.run([sys.executable, "-c", program, "sim", "demo"], capture_output=True)
    assert done.stderr.startswith(b"touche: ") and b".[sim]" in done.stderr


def test_the_demo_reports_what_each_badge_stored_and_saves_the_screens(tmp_path):
    options = ["--seed", "3", "--board", "c3-oled", "--lang", "en", "--screens", tmp_path]
    status, output, _ = touche("sim", "demo", "--json", *options)
    report = json.loads(output)
    assert (status, report["interpreter"]) == (0, "micropython 1.29.0")
    assert [fight["system"] for fight in report["fights"]] == ["touch", "tactic"]
    for fight in report["fights"]:
        first, second = fight["records"]
        assert first == second
    assert report["fights"][1]["records"][0]["rounds"] > 0
    pictures = sorted(tmp_path.glob("*.png"))
    assert len(pictures) > 20
    assert Image.open(pictures[0]).size == (128, 64)
