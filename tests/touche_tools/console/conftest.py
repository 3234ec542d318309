"""A console over the example game: `client` asks it directly, `visit` through a real browser."""

from contextlib import ExitStack

import pytest

from tests.browser import DirectClient, chromium, watched_page
from tests.touche_tools.game.ledger.camp import Camp
from touche_tools.console.admission import new_token
from touche_tools.console.app import console_app
from touche_tools.console.server import listen, serving
from touche_tools.console.site import Site
from touche_tools.game.database import open_database
from touche_tools.game.game_file import start_game


@pytest.fixture
def site(tmp_path):
    """In English. Its game file may be rewritten: each request reads it anew."""
    start_game(tmp_path / "game", "en")
    return Site(tmp_path / "game")


@pytest.fixture
def client(site):
    """A master who has given a name."""
    return DirectClient(console_app(site), "http://127.0.0.1", cookies={"touche_master": "Anna"})


@pytest.fixture
def phone(site):
    """A master on the local network, who has shown the token."""
    token = new_token()
    cookies = {"touche_master": "Anna", "touche_token": token}
    app = console_app(site, token)
    return DirectClient(app, "http://192.168.1.5:8033", at="192.168.1.6", cookies=cookies)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Opens a path. A script's error, a blocked style or a request elsewhere fails the test."""
    with ExitStack() as stack:
        listener = stack.enter_context(listen(0))
        address = stack.enter_context(serving(console_app(site), listener))

        def visit(path="/", width=1280, language="en"):
            page = stack.enter_context(watched_page(browser, address, width))
            page.context.add_cookies(
                [{"name": "touche_language", "value": language, "url": address}]
            )
            page.goto(path)
            return page

        yield visit


@pytest.fixture
def camp(site, tmp_path):
    """The console's game with six characters, of whom the first three have badges: `camp.held`."""
    (site.folder / "game.key").unlink()
    for path in site.folder.glob("game.db*"):
        path.unlink()
    camp = Camp(site.folder, tmp_path / "flash")
    site.clock = lambda: camp.now
    with open_database(site.folder, site.clock) as database:
        database.execute("PRAGMA synchronous = OFF")
        camp.open(database)
        camp.held = camp.players(1, 2, 3)
        camp.sync(*camp.held)
        yield camp
