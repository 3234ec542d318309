"""All requests here go straight to the application, and none to a network."""

import pytest
from starlette.routing import Route

from tests.browser import DirectClient
from touche_tools.console.admission import new_token
from touche_tools.console.app import console_app
from touche_tools.console.area import post
from touche_tools.console.page import Page


def paths(app, method):
    routes = [each for each in app.routes if isinstance(each, Route) and method in each.methods]
    return [each.path_format.format_map(dict.fromkeys(each.param_convertors, 1)) for each in routes]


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
def test_another_sites_page_can_post_nowhere(client, headers):
    for path in paths(client.app, "POST"):
        assert client.post(path, headers=headers).status_code == 403, path


def test_a_link_from_elsewhere_opens_the_first_page_which_cannot_be_framed(client):
    answer = client.get("/", headers={"sec-fetch-site": "cross-site"})
    assert answer.status_code == 200
    assert "frame-ancestors 'none'" in answer.headers["content-security-policy"]


def test_on_a_network_every_route_needs_the_token(site):
    token = new_token()
    phone = DirectClient(console_app(site, token), "http://192.168.1.5:8033")
    for method in ("GET", "POST"):
        for path in paths(phone.app, method):
            answer = phone.request(method, path)
            assert answer.status_code == 401 and "Vorwein" not in answer.text, path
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
