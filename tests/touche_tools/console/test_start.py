import pytest

from tests.browser import DirectClient
from touche_tools.console.admission import new_token
from touche_tools.console.start.folders import needs_start_page
from touche_tools.console.start.launcher import Launcher
from touche_tools.game.game_file import load_game, start_game

NEW = {"name": "<b>Ведьмак</b>", "language": "ru", "template": "hits"}


@pytest.fixture
def launcher(tmp_path):
    with Launcher(tmp_path) as launcher:
        yield launcher


@pytest.fixture
def laptop(launcher):
    return DirectClient(launcher, "http://127.0.0.1", cookies={"touche_language": "en"})


def test_the_same_console_goes_on_with_the_game_that_was_begun(laptop, tmp_path):
    assert "Everyone has two hits" in laptop.get("/").text
    assert laptop.get("/fights").status_code == 503

    answer = laptop.post("/start/new", data=NEW)
    assert answer.url.path == "/prepare"
    assert "&lt;b&gt;Ведьмак" in answer.text and "<b>Ведьмак" not in answer.text
    game = load_game(tmp_path)
    assert (game.language, game.cast, list(game.own.contests)) == ("ru", [], ["Схватка"])
    assert laptop.get("/start").url.path == "/prepare"


@pytest.mark.parametrize("template", ["", "hits"])
def test_every_tab_opens_in_a_game_with_no_characters(launcher, laptop, template):
    laptop.post("/start/new", data=NEW | {"template": template})
    for path in (launcher.app.state.tabs | launcher.app.state.steps).values():
        assert laptop.get(path).status_code == 200, path


def test_example_characters_come_when_asked_for(laptop, tmp_path):
    assert (
        "only example characters" in laptop.post("/start/new", data=NEW | {"examples": "yes"}).text
    )
    assert len(load_game(tmp_path).cast) == 3


def test_a_second_press_begins_no_second_game(laptop, tmp_path):
    laptop.post("/start/new", data=NEW)
    assert laptop.post("/start/new", data=NEW).url.path == "/prepare"
    assert "open already" in laptop.post("/start/new", data=NEW | {"name": "Other"}).text
    assert list(tmp_path.rglob("game.toml")) == [tmp_path / "game.toml"]


@pytest.mark.parametrize(
    "slip",
    [{"name": " "}, {"name": "я" * 61}, {"name": "a\0b"}, {"template": "../x"}, {"language": "de"}],
)
def test_a_slip_leaves_the_folder_empty(laptop, tmp_path, slip):
    assert laptop.post("/start/new", data=NEW | slip).status_code == 400
    assert not list(tmp_path.iterdir())


def test_a_game_beside_is_offered_and_never_written_over(laptop, launcher, tmp_path):
    written = start_game(tmp_path / "Last year", "en").read_text("utf-8")
    assert "Last year" in laptop.get("/").text
    assert "is in use" in laptop.post("/start/new", data=NEW | {"name": "Last year"}).text

    laptop.post("/start/open", data={"folder": f'"{tmp_path / "Last year" / "game.toml"}"'})
    assert "Vorwein" in laptop.get("/").text
    assert (launcher.site.folder / "game.toml").read_text("utf-8") == written


def test_a_game_further_away_is_found_by_looking_through_folders(laptop, tmp_path):
    start_game(tmp_path / "stick" / "Last year", "en")
    assert "stick/" in laptop.get("/start/folders").text
    assert "Last year" in laptop.get("/start/folders", params={"folder": "stick"}).text


@pytest.mark.parametrize(
    ("folder", "said"),
    [
        ("none", "no folder"),
        ("a\0", "no folder"),
        (".", "no game in"),
        ("broken", "not valid TOML"),
    ],
)
def test_a_folder_that_cannot_be_opened_leaves_the_start_page(laptop, tmp_path, folder, said):
    start_game(tmp_path / "broken", "en").write_text("[")
    assert said in laptop.post("/start/open", data={"folder": folder}).text
    assert "A new game" in laptop.get("/").text


def test_a_phone_waits_for_the_game_and_keeps_its_token(tmp_path):
    token = new_token()
    with Launcher(tmp_path, token) as launcher:
        phone = DirectClient(launcher, "http://192.168.1.5", "192.168.1.6")
        answer = phone.get("/", params={"token": token})
        assert "Игра ещё не открыта" in answer.text and str(tmp_path) not in answer.text
        launcher.open(start_game(tmp_path, "en").parent)
        assert "Vorwein" in phone.get("/").text
        phone.cookies.clear()
        assert phone.get("/").status_code == 401


def test_a_mistyped_folder_or_a_lost_file_is_no_new_game(site, tmp_path):
    assert needs_start_page(tmp_path)
    assert not needs_start_page(tmp_path / "gaem")
    (site.folder / "game.toml").unlink()
    assert not needs_start_page(site.folder)
