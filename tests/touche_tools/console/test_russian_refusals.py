"""A Russian page refuses in Russian, wherever the fault was found."""

import re
import tomllib
from html import unescape

import pytest
from starlette.routing import Mount

from tests.russian import english_in, is_russian
from touche.rules.fields import Invalid
from touche_tools.game import templates
from touche_tools.game.game_file import example_text, game_from
from touche_tools.language import retell, speaking


@pytest.fixture
def russian(client):
    client.cookies["touche_language"] = "ru"
    return client


def notices_on(page):
    found = re.findall(r'(?s)<p[^>]* class="[^"]*\bbad\b[^"]*"[^>]*>(.*?)</p>', page.text)
    return [text for each in found if (text := unescape(re.sub("<.*?>", "", each)).strip())]


def test_every_route_refuses_slips_in_russian(camp, russian):
    """Each form on each page is sent with nothing in it, and with a slip in each field in turn."""
    routes = [route for route in russian.app.routes if not isinstance(route, Mount)]
    asks, refusals = {}, set()
    for route in routes:
        for number in (1, 999):
            path = route.path_format.format_map(dict.fromkeys(route.param_convertors, number))
            if "POST" in route.methods:
                asks[path, None] = {}
                continue
            page = russian.get(path)
            refusals.update(notices_on(page))
            for action, form in re.findall(
                r'(?s)<form[^>]*action="([^"]*)"(.*?)</form>', page.text
            ):
                fields = dict(re.findall(r'name="([^"]*)"(?:[^>]*value="([^"]*)")?', form))
                for name in list(fields)[:4]:
                    asks[re.sub(r"\d+", "1", action), name] = fields | {name: "-1я"}
    for (path, _name), fields in asks.items():
        if re.match(r"/boards|/language|/name|.*/try$", path):
            continue  # these reach for ports, a download or a simulator, or change who is asking
        answer = russian.post(path, data=fields, headers={"x-touche-script": "1"})
        if answer.status_code >= 400 and answer.status_code != 405:
            is_page = "html" in answer.headers["content-type"]
            refusals.update(notices_on(answer) if is_page else [answer.text])
    assert len(refusals) > 20
    assert not [each for each in refusals if not is_russian(each)]


def test_a_fault_found_for_one_page_is_told_in_the_language_of_the_next(site, russian):
    russian.get("/game")
    path = site.folder / "game.toml"
    path.write_text(path.read_text("utf-8").replace("die = 0", "die = -1"), "utf-8")
    for language, cause in [
        ("ru", "die: нужно целое число от 0 до"),
        ("en", "die: must be a whole number from 0 to"),
    ] * 2:
        russian.cookies["touche_language"] = language
        assert cause in russian.get("/game").text


def test_a_stations_trouble_is_told_in_russian(site, russian):
    site.station.notice = "Cannot keep a snapshot in /g: No space left on device."
    assert "Не удалось сохранить снимок в /g: на диске нет места." in russian.get("/game").text


def spoiled(value):
    """Each way to have one wrong value or key in it."""
    yield from ("я(", [-1000] if isinstance(value, list) else -1000)
    if isinstance(value, dict):
        yield value | {"я": 1}
        yield from (value | {key: wrong} for key in value for wrong in spoiled(value[key]))
    elif isinstance(value, list) and value:
        yield from ([wrong, *value[1:]] for wrong in spoiled(value[0]))


@pytest.mark.parametrize(
    "name",
    [
        "hits",
        pytest.param(None, marks=pytest.mark.slow),
        *(pytest.param(it, marks=pytest.mark.slow) for it in templates.NAMES if it != "hits"),
    ],
)
@pytest.mark.parametrize("found_in", ["ru", "en"])
def test_every_slip_in_a_game_file_is_told_in_russian(name, found_in):
    document = tomllib.loads(templates.text_of(name, "ru") if name else example_text("ru"))
    faults = set()
    for wrong in filter(lambda it: isinstance(it, dict), spoiled(document)):
        try:
            with speaking(found_in):
                game_from(wrong)
        except Invalid as fault:
            with speaking("ru"):
                faults.add(retell(str(fault)))
    assert len(faults) > 20
    assert not [each for each in faults if not is_russian(each)], english_in(" ".join(faults))
