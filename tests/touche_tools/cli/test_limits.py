"""Files past the manual's limits are refused with the limit, by a command that has 2 GB."""

import json
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
from touche_tools.cli import main
main()
"""


def refused(*arguments):
    command = [sys.executable, "-c", CAPPED, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert len(done.stderr) < 2000
    return done.stdout + done.stderr


@pytest.mark.parametrize("cell", ["BZ1048576", "XFD1048576", "A20001", "GR19000"])
def test_a_workbook_with_a_far_cell(tmp_path, cell):
    book = Workbook()
    book.active["A1"], book.active[cell] = "Имя", "x"
    book.save(tmp_path / "cast.xlsx")
    assert "20,000 rows" in refused("roster", "check", tmp_path / "cast.xlsx")


def test_an_ods_that_repeats_a_cell_without_end(tmp_path):
    with zipfile.ZipFile(tmp_path / "cast.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        file.writestr(
            "content.xml",
            '<office:document-content><table:table table:name="Роли">'
            '<table:table-row table:number-rows-repeated="1000000">'
            '<table:table-cell table:number-columns-repeated="90" office:value-type="float"'
            ' office:value="1"/></table:table-row></table:table></office:document-content>',
        )
    assert "20,000 rows" in refused("roster", "check", tmp_path / "cast.ods")


@pytest.mark.parametrize(
    ("start", "piece", "count", "limit"),
    [("Name\n", "a", 21 << 20, "20 MB"), ("Name\n", "a\n", 20_000, "20,000 rows")],
)
def test_a_large_csv(tmp_path, start, piece, count, limit):
    (tmp_path / "cast.csv").write_text(start + piece * count)
    assert limit in refused("roster", "check", tmp_path / "cast.csv")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("\nversion = " + "9" * 5000, "line 2: a number has at most 100 digits"),
        ("version = 0x" + "f" * 5000, "a number has at most 100 digits"),
        ("a" + '.a. "b"' * 10_000 + " = 1", "a key has at most 16 parts"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("#" * (3 << 20), "2 MB"),
        ("language = '" + "x" * 100_000 + "'", 'must be "ru" or "en"'),
    ],
    ids=range(6),
)
def test_a_game_file(tmp_path, text, limit):
    (tmp_path / "game.toml").write_text(text)
    assert limit in refused("check", tmp_path)


def test_resolve_skips_a_huge_line_and_plays_the_next(tmp_path):
    case = (
        '{"system": "touch", "a": {"strength": 4.0}, "choices": {"a": ["strike"], "b": ["stand"]}}'
    )
    with (tmp_path / "cases").open("w") as file:
        file.writelines(["[", *["{}," * (1 << 20)] * 40, "\n", "9" * 5000, "\n", case])
    long, number, played = map(json.loads, refused("resolve", tmp_path / "cases").splitlines())
    (tmp_path / "cases").unlink()
    assert long == {"error": "line 1: too long: the limit is 1,000,000 letters"}
    assert number == {"error": "line 2: a number has at most 100 digits"}
    assert played["b"]["state"] == -2
