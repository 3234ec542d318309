import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from touche_tools.cli import app
from touche_tools.console import server
from touche_tools.errors import UserError
from touche_tools.game.game_file import example_text, start_game
from touche_tools.game.key_file import read_key
from touche_tools.game.keys import RootKey
from touche_tools.sim.page import company as page_company
from touche_tools.sim.page.company import MOST_BADGES, first_position

ROOT = RootKey(bytes(32))


@pytest.mark.parametrize(
    ("stop", "options"), [(signal.SIGINT, []), (signal.SIGTERM, ["--seed", "0", "--no-cpu"])]
)
def test_it_serves_and_then_stops_cleanly(stop, options, tmp_path):
    command = [Path(sys.executable).with_name("touche"), "sim", "--port", "0", "--badges", "5"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    scratch = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([*command, *options, "--no-browser"], env=scratch, **pipes) as process:
        try:
            address = process.stdout.readline().split()[-1]
            setting = httpx.get(address + "api/setting", timeout=30, trust_env=False).json()
            console = httpx.get(setting["console"], timeout=30, trust_env=False).text
            assert list(tmp_path.glob("touche-*/game.key"))
            guests = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        finally:
            process.send_signal(stop)
        printed = process.stdout.read()
        assert process.communicate(timeout=30)[1] == ""
    assert f"--seed {setting['seed']}." in printed
    assert (setting["seed"] == "0", setting["charged"]) == (bool(options), not options)
    assert process.returncode == 0
    assert [each["kind"] for each in setting["badges"]][4:] == ["player", "master", "spare"]
    assert len(guests) == 6  # the spare is off
    assert "Граф Форвейн" in console
    assert not list(tmp_path.glob("touche-*/game.key"))
    assert not any(os.path.exists(f"/proc/{guest}") for guest in guests)


def test_a_busy_port_is_an_error_only_if_it_was_asked_for():
    with server.listen(0) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(UserError, match=f"port {port}"):
            server.listen(port)
        with server.listen(None, usual_port=port) as other:
            assert other.getsockname()[0] == "127.0.0.1"
            assert other.getsockname()[1] != port


@pytest.fixture
def company(tmp_path_factory):
    return lambda *wanted: page_company.company(*wanted, tmp_path_factory.mktemp("scratch"), ROOT)


def test_a_masters_game_is_copied_with_its_roster_but_without_its_key(tmp_path):
    own, scratch = tmp_path / "own", tmp_path / "scratch"
    start_game(own, "en")
    scratch.mkdir()
    (tmp_path / "cast.csv").write_text("Name,Strength\nImported,4\n")
    arguments = ["roster", "import", str(tmp_path / "cast.csv"), "--game", str(own)]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    key = (own / "game.key").read_bytes()
    _game, roles = page_company.company(own, None, None, scratch, ROOT)
    assert [role.name for role in roles] == ["Imported"]
    assert read_key(scratch).root == ROOT != read_key(own).root
    assert (own / "game.key").read_bytes() == key


def test_a_masters_game_gets_no_invented_characters(tmp_path, company):
    (tmp_path / "game.toml").write_text(example_text("ru"), "utf-8")
    assert company(tmp_path, "en", None)[0].language == "en"
    with pytest.raises(UserError, match="has 4"):
        company(tmp_path, None, 5)
    (tmp_path / "game.toml").write_text("format = 1\n[systems.touch]\n")
    with pytest.raises(UserError, match="no characters"):
        company(tmp_path, None, None)


def test_the_example_fills_a_table_and_nobody_shares_a_spot(company):
    assert len(company(None, "ru", MOST_BADGES)[1]) == MOST_BADGES
    spots = {tuple(round(it, 1) for it in first_position(n, 3)) for n in range(MOST_BADGES)}
    assert len(spots) == MOST_BADGES


def test_options_before_a_subcommand_are_not_silently_lost():
    result = CliRunner().invoke(app, ["sim", "--lang", "en", "demo"])
    assert isinstance(result.exception, UserError)
