"""The guards hold for every route, as found by walking the start page's app and a game's.

All requests here go straight to the application, and none to a network.
"""

import pytest
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from tests.browser import DirectClient
from touche_tools.console.admission import new_token
from touche_tools.console.app import console_app
from touche_tools.console.area import PageRoute, post
from touche_tools.console.page import Page
from touche_tools.console.start.launcher import Launcher

LOOPBACK, ON_THE_NETWORK, A_PHONE = "http://127.0.0.1", "http://192.168.1.5:8033", "192.168.1.6"


@pytest.fixture(params=["start page", "game"])
def app_with(request, site, tmp_path):
    """Makes the application, with a token or without."""
    if request.param == "game":
        return lambda token=None: console_app(site, token)
    return lambda token=None: Launcher(tmp_path, token).app


def walk(app):
    """Each route, with a request for it."""
    for route in app.routes:
        if not isinstance(route, Mount):
            path = route.path_format.format_map(dict.fromkeys(route.param_convertors, 1))
            yield route, ("POST" if "POST" in route.methods else "GET", path)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_nothing_is_served_but_pages_and_static_files(app_with):
    """Anything else, such as a WebSocket, would slip past the guards and past these tests."""
    for route in app_with().routes:
        assert isinstance(route, PageRoute) or isinstance(route.app, StaticFiles), route.path


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example"},
        {"host": "192.168.1.5"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_another_sites_page_can_ask_nothing(app_with, headers):
    laptop = DirectClient(app_with(), LOOPBACK, headers=headers)
    for _, request in walk(laptop.app):
        if not (request == ("GET", "/") and "sec-fetch-site" in headers):
            assert laptop.request(*request).status_code == 403, request


def test_a_link_from_elsewhere_opens_the_first_page(app_with):
    laptop = DirectClient(app_with(), LOOPBACK)
    assert laptop.get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200


def test_no_get_changes_a_file_and_no_page_can_be_framed(app_with, tmp_path):
    laptop, before = DirectClient(app_with(), LOOPBACK), files_in(tmp_path)
    for _, (method, path) in walk(laptop.app):
        if method == "GET":
            answer = laptop.get(path)
            assert "frame-ancestors 'none'" in answer.headers["content-security-policy"], path
            assert files_in(tmp_path) == before, path


def test_every_route_limits_what_it_reads(app_with):
    laptop = DirectClient(app_with(), LOOPBACK, headers={"x-touche-script": "1"})
    for route, request in walk(laptop.app):
        assert laptop.request(*request, content=bytes(route.most_bytes + 1)).status_code == 413


def test_on_a_network_every_route_needs_the_token(app_with):
    for asker in (A_PHONE, "127.0.0.1"):
        stranger = DirectClient(app_with(new_token()), ON_THE_NETWORK, at=asker)
        for _, request in walk(stranger.app):
            answer = stranger.request(*request)
            assert answer.status_code == 401 and "Vorwein" not in answer.text, request


def test_a_phone_with_the_token_reaches_neither_folders_nor_boards_nor_the_key(app_with):
    token = new_token()
    phone = DirectClient(app_with(token), ON_THE_NETWORK, A_PHONE, cookies={"touche_token": token})
    for route, (method, path) in walk(phone.app):
        is_flashing = method == "POST" and path.startswith("/boards")
        if route.laptop_only or is_flashing or path.startswith(("/start", "/prepare/backup")):
            assert phone.request(method, path).status_code == 403, path


def test_the_token_is_shown_once_and_then_kept_from_scripts(site):
    token = new_token()
    phone = DirectClient(console_app(site, token), ON_THE_NETWORK)
    for wrong in (new_token(), "", "пропуск"):
        assert "not the token" in phone.get("/", params={"token": wrong}).text

    answer = phone.get("/", params={"token": token.upper().replace("-", " ")})
    assert "Vorwein" in answer.text and not answer.url.query
    cookie = answer.history[0].headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=strict" in cookie
    assert phone.get("/", headers={"host": "elsewhere.example"}).status_code == 403
    assert phone.post("/name", headers={"origin": "http://192.168.1.6"}).status_code == 403


def test_bad_requests_get_a_message(client):
    assert "no such page" in client.get("/nowhere").text
    assert "must fit a badge" in client.post("/name", data={"name": "🙂"}).text
    assert client.post("/language", content=b"\xff=\xfe").status_code == 400
    assert client.post("/name", content=b"x" * 300_000).status_code == 413


@pytest.mark.parametrize(
    ("address", "at", "status"),
    [
        ("http://127.0.0.1", "127.0.0.1", 204),
        ("http://192.168.1.5", "192.168.1.5", 204),
        ("http://192.168.1.5", "192.168.1.6", 403),
        ("http://localhost", "192.168.1.6", 403),
    ],
)
def test_the_laptop_is_known_by_its_address_and_by_no_header(phone, address, at, status):
    phone.app.routes.insert(0, post("/mine", Page.done, laptop_only=True))
    asker = DirectClient(phone.app, address, at=at, cookies=phone.cookies)
    assert asker.post("/mine", headers={"x-forwarded-for": "127.0.0.1"}).status_code == status
