"""The rules' forms, as a browser sends them."""

import re
import tomllib
from html import unescape
from html.parser import HTMLParser

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import fits_its_width
from touche_tools.console.odds.workshop import Workshop
from touche_tools.console.rules import parts, trial
from touche_tools.console.rules.parts import Part
from touche_tools.console.texts import all_texts
from touche_tools.game import templates
from touche_tools.game.game_file import FILE_NAME, example_text
from touche_tools.game.roster import store

QI, FIGHT = "sword-and-qi", Part("contests", "Fight")


class Form(HTMLParser):
    """A page's form, with what a browser would send of it."""

    def __init__(self, client, html):
        super().__init__()
        self.client, self.fields, self.action, self._select = client, {}, None, None
        self.feed(html.partition("<main>")[2].partition("</main>")[0])
        main = re.sub(r"<title>.*?</title>", "", html.partition("<main>")[2], flags=re.S)
        self.text = " ".join(unescape(re.sub(r"<[^>]*>", " ", main)).split())
        found = re.findall(r'id="([^"]*):fault"[^>]*>([^<]+)<', html)
        self.faults = {unescape(name): unescape(fault) for name, fault in found}

    def handle_starttag(self, tag, pairs):
        it = dict(pairs)
        if tag == "form":
            self.action = it.get("action")
        elif tag == "select":
            self._select = it["name"]
        elif tag == "option" and (self._select not in self.fields or "selected" in it):
            self.fields[self._select] = [it["value"]]
        elif tag == "input" and (it.get("type") != "checkbox" or "checked" in it):
            self.fields.setdefault(it["name"], []).append(it.get("value", "on"))

    def fill(self, values):
        self.fields |= {
            name: [value] if value is not None else [] for name, value in values.items()
        }
        return self

    def press(self, action="", **button):
        path, mark, query = self.action.partition("?")
        answer = self.client.post(path + action + mark + query, data=self.fields | button)
        assert answer.status_code == 200, answer.text
        return Form(self.client, answer.text)

    def add(self, name):
        return self.press("/rearrange", add=name)


@pytest.fixture
def file(site):
    path = site.folder / FILE_NAME
    path.write_text(templates.text_of(QI, "en"), "utf-8")
    return path


@pytest.fixture
def form(client):
    return lambda part: Form(client, client.get(part.link()).text)


def values(file):
    return tomllib.loads(file.read_text("utf-8"))


def edit_by_hand(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


@pytest.mark.parametrize("template", [None, *templates.NAMES])
def test_every_form_is_in_russian_and_gives_back_what_the_file_has(site, client, form, template):
    file, text = site.folder / FILE_NAME, example_text("ru")
    text = templates.text_of(template, "ru") if template else text
    file.write_text(text, "utf-8")
    client.cookies["touche_language"] = "ru"
    shown = [client.get("/rules").text]
    for part in parts.all_parts(tomllib.loads(text)):
        if not template or part.is_named or part.section == "health":
            answer = form(part).press()
            assert "Ничего не изменилось" in answer.text, part
            shown.append(answer.text)
    shown[0] = Form(client, shown[0]).text.replace("game.toml", "")
    assert re.findall(r"[A-Za-z_]{2,}", " ".join(shown)) == []
    assert file.read_text("utf-8") == text


def test_every_field_that_a_form_can_have_has_a_label_and_help(file, site):
    class Reader:
        label = staticmethod(lambda key: "слово")
        word = staticmethod(lambda key, otherwise=None: "слово")
        say = staticmethod(lambda key, **gaps: all_texts().say(key, "ru", **gaps))

    def unfolded(field):
        if not field.is_present:
            field.begin()
        yield field
        inner = getattr(field, "fields", []) if field.widget != "amounts" else []
        for each in [*inner, *(it for row in getattr(field, "rows", []) for it in row.fields)]:
            yield from unfolded(each)

    Reader.site, game = site, values(file) | {"conditions": {"bound": {}}}
    for part in [*parts.all_parts(game), *map(Part, parts.NAMED)]:
        fields = list(unfolded(part.form(Reader, game, None)))[1:]
        for caption in [part.caption(Reader), *(each.caption for each in fields)]:
            texts = caption[1:] if caption.label in game["counters"] else caption
            assert all(re.search("[а-я]", it, re.IGNORECASE) for it in texts), (part, caption)


def test_the_odds_page_calls_the_rules_as_the_forms_do(client, monkeypatch):
    monkeypatch.setattr(Workshop, "ask", lambda self, questions: [None] * len(questions))
    text = Form(client, client.get("/odds", params={"rule": "wounds_weaken"}).text).text
    assert "Wounds weaken" in text and not re.search(r"\w_\w|\btrue\b", text)


def test_a_system_with_no_labels_still_has_a_form(form, site, monkeypatch):
    for key in [key for key in all_texts() if key.startswith("settings.touch.")]:
        monkeypatch.delitem(all_texts(), key)
    answer = form(Part("systems", "touch")).fill({"rule.stun_minutes": "7"}).press()
    assert "Stun minutes: 5 → 7" in answer.text


def test_saving_changes_one_value_and_says_so(form, file):
    before = file.read_text("utf-8")
    answer = form(FIGHT).fill({"rule.power": "qi + 2d6"}).press()
    assert file.read_text("utf-8") == before.replace("if(sword, 100, 0) + qi + d6", "qi + 2d6")
    assert "Power: if(sword, 100, 0) + qi + d6 → qi + 2d6" in answer.text
    assert "No badge has been handed out yet" in answer.text


def test_a_game_in_play_is_told_what_its_badges_get(form, camp, site):
    answer = form(Part("abilities", "rage")).fill({"rule.amount": "3"}).press()
    assert "The sheet changes for" in answer.text and "The new sheets reach" in answer.text
    assert values(site.folder / FILE_NAME)["version"] == 1
    answer = form(Part("opening")).fill({"rule.window_seconds": "8"}).press()
    assert "as version 2" in answer.text
    assert values(site.folder / FILE_NAME)["version"] == 2


def test_saving_raises_a_version_that_an_edit_by_hand_forgot(form, camp, site):
    edit_by_hand(site.folder / FILE_NAME, "window_seconds = 5", "window_seconds = 6")
    assert "Saved. The rules' version: 2" in form(Part("opening")).press().text


@pytest.mark.parametrize(
    ("part", "name", "typed", "fault"),
    [
        (FIGHT, "rule.power", "qj + d6", "did you mean 'qi'?"),
        (FIGHT, "rule.power", "lead", "only in “Results”"),
        (FIGHT, "rule.results.2.choose.1.name", "", "Fill this in."),
        (FIGHT, "rule.results.1.both.change.qi", "1 +", "At letter 4"),
        (Part("opening"), "rule.window_seconds", "1.5", "from 2 to 60"),
        (Part("systems", "tactic"), "rule.max_rounds", "81", "from 1 to 80"),
        (Part("items"), "name", "SWORD", "That name is taken."),
        (Part("counters", "qi"), "rule.refill", "weekly", "Choose again."),
    ],
)
def test_a_fault_stands_by_its_field_and_loses_nothing(form, file, part, name, typed, fault):
    before = file.read_text("utf-8")
    answer = form(part).fill({name: typed}).press()
    assert list(answer.faults) == [name] and fault in answer.faults[name]
    assert answer.fields[name] == [typed] or "refill" in name
    assert file.read_text("utf-8") == before


def test_a_fault_in_a_character_is_told_with_labels(form):
    answer = form(Part("systems", "touch")).fill({"rule.max_strength": "3"}).press()
    assert re.search("Vorwein” › Strength: [^_]*“The greatest strength”", answer.text)


def test_a_weapons_damage_takes_the_dice_of_the_formulas(form):
    assert not form(Part("weapons", "knife")).fill({"rule.damage": "2к6"}).press().faults


def test_an_edit_elsewhere_in_the_file_stays(form, file):
    shown = form(FIGHT).fill({"rule.power": "d20"})
    edit_by_hand(file, "quick = true", "quick = false")
    shown.press()
    assert values(file)["contests"]["Fight"].items() >= {"power": "d20", "quick": False}.items()


def test_an_edit_of_the_same_value_is_shown_before_it_can_be_replaced(form, file):
    shown = form(FIGHT).fill({"rule.power": "d20"})
    edit_by_hand(file, "qi + d6", "qi + d8")
    answer = shown.press()
    assert re.search(r"same thing\. Power: [^:]*d6 → [^:]*d8 The form still", answer.text)
    assert "d8" in file.read_text("utf-8") and answer.fields["rule.power"] == ["d20"]
    answer.press()
    assert values(file)["contests"]["Fight"]["power"] == "d20"


def test_a_contest_is_built_from_nothing(form, file):
    new = form(Part("contests")).fill({"name": "Spar", "rule.power": "edge"})
    new = new.add("rule.moves").add("rule.moves").add("rule.results")
    new = new.fill({"rule.moves.1.name": "High", "rule.moves.2.name": "Low"})
    new = new.add("rule.results.3.next").fill({"rule.moves.2.beats": "1"})
    new = new.press("/rearrange", lift="rule.moves.2").press("/rearrange", remove="rule.results.2")
    new.fill({"rule.moves.1.name": "Up"}).press()
    assert values(file)["contests"]["Spar"] == {
        "power": "edge",
        "moves": [{"name": "Low", "beats": ["Up"]}, {"name": "Up"}],
        "results": [{"when": "lead == 0", "both": {"wound": 1}}, {"next": "again"}],
    }


def test_states_begin_as_the_usual_ones_and_can_be_dropped(form, file, site):
    shown = form(Part("health")).add("rule.states")
    shown = shown.fill({"rule.states.5.minutes": "9", "rule.states.5.becomes": "dead"}).press()
    states = site.game().own.states
    assert [each["helpless"] for each in states] == [False, False, False, True, True]
    assert (states[-1]["name"], states[-1]["becomes"]) == ("Dying", "dead")
    shown.press("/rearrange", remove="rule.states").press()
    assert "health" not in values(file)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ({}, {}),
        ({"rule.effect": "escape", "rule.uses": "2"}, {"escape": True, "uses": 2}),
        ({"rule.effect": "heal"}, {"heal": 1, "uses": "unlimited"}),
    ],
)
def test_an_ability_is_written_as_by_hand(form, file, typed, written):
    form(Part("abilities")).fill({"name": "smoke"} | typed).press()
    assert values(file)["abilities"] == {"smoke": written}


def test_a_system_is_switched_on_and_given_a_preset(form, file, site):
    form(Part("systems", "shot")).press()
    assert "systems" not in values(file)
    form(Part("systems")).fill({"rule.shot": "on"}).press()
    form(Part("presets", "", "shot")).fill({"name": "Crossbow", "rule.wound": "3"}).press()
    assert site.game().rulebook["systems"]["shot"] == {"": {}, "Crossbow": {"wound": 3}}


def test_a_new_name_reaches_the_formulas_and_the_characters(form, file, site):
    form(Part("counters", "qi")).fill({"name": "inner fire"}).press()
    contest = values(file)["contests"]["Fight"]
    assert contest["power"] == "if(sword, 100, 0) + inner_fire + d6"
    assert contest["results"][0]["both"] == {"change": {"inner fire": -1}}
    assert [role.sheet["inner fire"] for role in site.game().cast] == [2, 5, 3]


def test_a_templates_characters_still_give_way_to_a_roster_after_that(form, file, site):
    form(Part("counters", "qi")).fill({"name": "fire"}).press()
    with site.ledger() as ledger:
        store.write(ledger.database, [store.Character(1, "Ann", "Ann", {"fire": 1})])
    assert [role.name for role in site.game().cast] == ["Ann"]
    assert "imported Ann has it" in form(Part("counters", "fire")).fill({"name": "qi"}).press().text


def test_an_item_is_removed_only_once_no_rule_names_it(form, file, site):
    sword = Part("items", "sword")
    assert "The contest “Fight” › Power" in form(sword).press("/remove").text
    form(FIGHT).fill({"rule.power": "qi"}).press()
    assert "The sheet changes for 1 character" in form(sword).press("/remove").text
    assert site.game().own.items == {}


def test_a_fault_made_by_hand_is_mended_on_its_form(client, form, file, site):
    edit_by_hand(file, "qi + d6", "qi +")
    assert "The contest “Fight” › Power" in Form(client, client.get("/rules").text).text
    form(FIGHT).fill({"rule.power": "qi"}).press()
    assert site.game().own.contests and not site.file_fault


@pytest.mark.parametrize("seen", ["", "[", "7", '"x"', '{"results": 3, "moves": [null, 1.5]}'])
@pytest.mark.parametrize("action", ["", "/remove", "/rearrange"])
def test_a_garbled_form_changes_nothing(client, file, seen, action):
    before = file.read_text("utf-8")
    data = {"seen": seen, "name": "Fight", "rule.results": ["x", "1"], "add": "rule.moves"}
    assert client.post(FIGHT.link(action), data=data).status_code in (200, 400)
    assert file.read_text("utf-8") == before


def test_a_monster_is_made_for_a_character_of_the_cast(form, file, site):
    new = form(Part("monsters")).add("rule.qi").fill({"name": "Ghost", "rule.qi": "9"})
    new = new.fill({"rule.items": "sword", "rule.wearers": "Monk, Nobody"}).press()
    assert list(new.faults) == ["rule.wearers"]
    new.fill({"rule.wearers": "monk"}).press()
    (ghost,) = site.game().monsters
    assert (ghost.sheet["qi"], ghost.sheet["items"], ghost.wearers) == (9, ["sword"], ["Monk"])


def test_rules_with_no_cast_yet_are_tried_on_stand_ins(form, file, monkeypatch):
    file.write_text(file.read_text("utf-8").partition("[[characters]]")[0], "utf-8")
    tried = []
    monkeypatch.setattr(trial.Trial, "start", lambda self, text: tried.append(tomllib.loads(text)))
    form(FIGHT).fill({"rule.power": "d4"}).press("/try")
    assert [each.get("items") for each in tried[0]["characters"]] == [["sword"], None]
    assert tried[0]["contests"]["Fight"]["power"] == "d4" and "characters" not in values(file)


def test_only_the_laptop_may_try_the_rules(phone):
    assert "Try it" not in phone.get("/rules").text
    assert phone.post("/rules/try").status_code == 403


def test_a_simulator_that_cannot_start_says_why(client, site, monkeypatch):
    monkeypatch.setattr(trial, "_COMMAND", (*trial._COMMAND[:2], "exit('touche: No room.')"))
    assert "could not start. No room." in client.post("/rules/try").text
    assert not list(site.folder.glob(".trial*"))


def test_the_odds_and_the_faults_follow_what_is_typed(visit, file, site):
    page = visit(FIGHT.link(), width=360)
    page.get_by_label("Power").fill("d6 +")
    expect(page.locator(".line .fault:visible")).to_contain_text("At letter 5")
    page.get_by_label("Power").fill("d6")
    expect(page.locator(".headline b")).to_have_text(["42%", "17%", "42%"])  # 15, 6 and 15 of 36
    expect(page.locator("#odds-saved")).to_contain_text("A wins 100%")
    assert "qi + d6" in file.read_text("utf-8") and fits_its_width(page)

    page.get_by_label("Power").press("Enter")
    expect(page.locator("#saved")).to_contain_text("→ d6")
    assert values(file)["contests"]["Fight"]["power"] == "d6"


@pytest.mark.slow
def test_unsaved_rules_open_on_a_simulator_that_stops_with_the_console(visit, file, site):
    page = visit(FIGHT.link())
    page.get_by_label("Name").first.fill("Scuffle")
    with site.closing:
        with page.expect_popup() as opened:
            page.get_by_role("button", name="Try it").click()
        opened.value.wait_for_url("http://127.0.0.1:*/", timeout=60_000)
        expect(opened.value.locator("body")).to_contain_text("Monk")
        address = opened.value.url
    with pytest.raises(httpx.ConnectError):
        httpx.get(address, trust_env=False)
    assert "Scuffle" not in file.read_text("utf-8")
