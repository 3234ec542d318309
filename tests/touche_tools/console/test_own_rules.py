"""A game with its own rules, as its masters run it: orders, pages, paper, spares and the audit."""

import csv
import io
import re
import time
from html import unescape
from random import Random
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from tests.touche.fight.table import joined
from tests.touche.fight.test_own_rules import fight_with_allies
from tests.touche_tools.game import tavern
from tests.touche_tools.game.ledger.camp import Camp
from touche.orders.effect import Effect
from touche.orders.executor import Executor
from touche.orders.history import Step
from touche_tools.cli import app
from touche_tools.game import templates
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.database import open_database
from touche_tools.game.holdings import Holdings
from touche_tools.workflows.reading import described, read_badge

LONG_LADDER = "".join(f'[[health.states]]\nname = "Scar {n}"\n' for n in range(1, 7))


@pytest.fixture
def start(site, tmp_path):
    """The manual's game, with these replacements. The guard and the thief have badges."""
    for path in site.folder.glob("game.*"):
        path.unlink()
    camp = Camp(site.folder, tmp_path / "flash")
    site.clock = lambda: camp.now

    def start(*replacements):
        *_, written = tavern.steps("en")
        for old, new in replacements:
            assert old in written
            written = written.replace(old, new, 1)
        (site.folder / "game.toml").write_text(written, "utf-8")
        camp.open(database)
        camp.held = camp.players(1, 2)
        camp.sync(*camp.held)
        return camp

    with open_database(site.folder, site.clock) as database:
        database.execute("PRAGMA synchronous = OFF")
        yield start


def has(badge):
    return Holdings.of(badge.store.character())


def words(page):
    assert page.is_success, page.text
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page.text)).split())


def order(camp, *arguments):
    done = CliRunner().invoke(
        app, ["order", *arguments, "--by", "Anna", "--game", str(camp.folder)]
    )
    camp.sync(*camp.held)
    return done.output + str(done.exception or "")


def play(a, b, system, preset, seed=0):
    wire, random = joined(a, b), Random(seed)
    assert wire.start(system, None, preset) is None
    while asked := [seat for seat in wire.settle().seats if seat.ask]:
        options = asked[0].ask.options
        agreeing = [each for each in options if each in ("stand", "accept")]
        asked[0].answer(random.choice(agreeing or options))
    wire.settle().cut()
    a.arena.leave(), b.arena.leave()


def deed(badge, event, value, changes):
    effect = Effect(badge.store, {"event": event, "value": value})
    effect.take(Step(changes))
    effect.commit()


def findings(camp):
    camp.sync(*camp.held)
    found = audit_ledger(camp.ledger).findings
    return [(each.kind, each.facts.get("differences")) for each in found]


def test_the_console_gives_takes_and_shows(start, client):
    camp = start()
    guard, _ = camp.held
    presses = [{"give": "potion"}, {"take": "potion"}, {"take": "sword"}, {"give": "poison"}]
    for fields in (*presses, {"change.mana": "-2"}, {"hits": "2"}):
        assert client.post("/characters/1/effects", data=fields).is_success
    assert "does not have it" in client.post("/characters/1/effects", data={"take": "sword"}).text
    camp.sync(guard)
    assert has(guard) == Holdings(
        2, 3, 1, {"weapon": 0}, {"mana": (1, 3)}, {"cuirass": 1}, {"poison": 1800}
    )
    assert "Fit hits 2/3 poison (30 min)" in words(client.get("/"))
    assert "Loses “sword”" in words(client.get("/characters/1"))
    row, _ = csv.DictReader(io.StringIO(client.get("/papers/cast.csv").text))
    assert [row[key] for key in ("State", "Hits", "mana", "Items")] == ["Fit", "2", "1", "cuirass"]
    assert findings(camp) == []


def test_the_command_gives_and_takes(start):
    camp = start()
    guard, thief = camp.held
    order(camp, "give", "Guard", "POTION", "2")
    for amount in ("7", "-2", "+1"):
        order(camp, "counter", "Guard", "mana", amount)
    assert "(2) lacks what it takes" in order(camp, "take", "", "sword", "--search", "--yes")
    assert (has(guard).items, has(guard).counters["mana"]) == ({"cuirass": 1, "potion": 2}, (6, 3))
    assert "did you mean 'sword'" in order(camp, "give", "Guard", "swrod")
    assert "there are Fit, Heavy wound" in order(camp, "revive", "Thief", "dying")
    order(camp, "revive", "Thief", "heavy wound")
    assert thief.state == -1 and findings(camp) == []


def test_a_ladder_of_eight_reaches_every_page(start, client):
    heavy = '[[health.states]]\nname = "Heavy wound"'
    camp = start((heavy, LONG_LADDER + heavy))
    guard, thief = camp.held
    client.post("/characters/1/orders", data={"kind": "revive", "value": "-7"})
    client.post("/characters/2/orders", data={"kind": "revive", "value": "-4"})
    camp.sync(guard, thief)
    assert (guard.state, thief.state) == (-7, -4)
    assert [each.numbers for each in camp.ledger.attention.concerns()] == [(1,)]
    assert "Heavy wound dies in 30 min" in words(client.get("/"))
    assert "Revive: heavy wound" in words(client.get("/characters/1"))
    assert "−6 Scar 6 −7 Heavy wound" in words(client.get("/papers/cards"))
    order(camp, "heal", "Guard", "5")
    assert guard.state == -2 and findings(camp) == []


def test_a_paper_fight_carries_effects_and_voiding_it_gives_them_back(start, client):
    camp = start()
    guard, thief = camp.held
    before = has(guard), has(thief)
    robbery = {"a.give": "sword", "a.change.mana": "-1", "b.take": "sword", "b.give": "bound"}
    sides = {"a": "Thief", "b": "Guard", "wound_a": 0, "wound_b": 2, "winner": "a"}
    client.post("/fights/paper", data=sides | robbery)
    camp.sync(guard, thief)
    assert (has(guard).hits, has(guard).items, list(has(guard).conditions)) == (
        1,
        {"cuirass": 1},
        ["bound"],
    )
    assert (has(thief).items["sword"], has(thief).counters["mana"]) == (1, (2, 3))
    (fight,) = camp.ledger.fights.listed()
    assert "Thief: gains “sword”, mana −1" in words(client.get(f"/fights/{fight.id.hex()}"))
    client.post(f"/fights/{fight.id.hex()}/ruling", data={"ruling": "void"})
    assert findings(camp) == [] and (has(guard), has(thief)) == before


def test_honest_play_has_no_findings_and_a_spare_has_all_of_it(start, client):
    camp = start(
        ("hits = true", "hits = true\nself_inflicted = true"),
        ("use = { wound = -1 }", 'use = { wound = "-2d3", change = { mana = "d4" } }'),
    )
    guard, thief = camp.held
    play(guard, thief, "give", "cuirass")
    play(thief, guard, "contest", "Backstab")
    deed(guard, "self_inflicted", 1, [["wound", 1]])
    deed(
        thief,
        "used",
        "potion",
        thief.store.character().using("potion", lambda: Random(1).randbytes(32)),
    )
    for _ in range(31):
        camp.wait(60)
    assert guard.state == -1  # by the poison
    play(thief, guard, "search", "")
    camp.ledger.broadcasts.new_day("Anna")
    for seed, contest in enumerate(["Magic duel", "Brawl"] * 3):
        order(camp, "revive", "", "--search", "--yes")
        order(camp, "take", "", "bound", "--search", "--yes")
        play(guard, thief, "contest", contest, seed)
    assert findings(camp) == []
    assert "Magic duel" in words(client.get("/fights")) and "Uses “potion”" in words(
        client.get("/characters/2")
    )
    for fight in camp.ledger.fights.listed():
        words(client.get(f"/fights/{fight.id.hex()}"))
    for number, badge in enumerate(camp.held, 1):
        assert has(camp.spare(number)) == has(badge)


def test_allies_a_dose_an_unlimited_ability_and_a_practice_have_no_findings(start, client):
    cook = '[[characters]]\nname = "Cook"\nhits = 9\nabilities = ["rage"]\nitems = ["knife"]\n'
    touch = "[systems.touch]\nallies = true\nallies_strength = true\n"
    camp = start(
        ("[contests", cook + touch + "[contests"),
        ("assassin = {}", 'assassin = {}\nrage = { bonus = 1, uses = "unlimited" }'),
        ("window = false", "group = true"),
    )
    guard, thief = camp.held
    camp.held += camp.players(3)
    for phase in ("practice", "running"):
        camp.ledger.broadcasts.set_phase(phase, "Anna")
        camp.sync(*camp.held)
        play(thief, guard, "dose", "potion")
        for plan in (("contest", "Backstab"), ("touch", "", "strike")):
            fight_with_allies([thief, guard, camp.held[2]], "a", *plan)
            for badge in camp.held:
                badge.restart()
        camp.wait(60)
    assert findings(camp) == [] and camp.ledger.fights.count(status="settled") == 10
    assert "rage +1 power; unlimited" in words(client.get("/characters/3"))
    assert "rage (+1 power; unlimited)" in words(client.get("/papers/cards"))


@pytest.mark.parametrize(
    ("event", "value", "changes", "found"),
    [
        ("luck", 0, [["gain", "sword"]], {"changed.sword": [1, 0]}),
        ("self_inflicted", 1, [["count", "mana", 5]], {"changed.mana": [5, 0]}),
        (
            "used",
            "potion",
            [["lose", "potion"], ["gain", "sword"]],
            {"changed.potion": [-1, 0], "changed.sword": [1, 0]},
        ),
        ("used", "knife", [["lose", "knife"]], {"changed.knife": [-1, 0]}),
    ],
)
def test_a_forged_item_or_counter_is_found(start, event, value, changes, found):
    camp = start()
    deed(camp.held[1], event, value, changes)
    assert findings(camp) == [("state", found)]


def test_a_wound_of_ones_own_is_found_where_the_game_has_none(start):
    camp = start()
    deed(camp.held[0], "self_inflicted", 1, [["wound", 1]])
    assert findings(camp) == [("state", {"values.hurt": [1, None]})]


def test_an_item_that_is_forged_into_the_sheet_is_found_at_its_first_fight(start):
    camp = start()
    guard, thief = camp.held
    thief.store.identity["sheet"]["items"].append("sword")
    play(thief, guard, "contest", "Brawl")
    _, differences = next(each for each in findings(camp) if each[0] == "sheet")
    assert differences["declared.weapon"] == [3, 1]


def test_a_card_has_the_character_and_the_rules_in_words(start, client):
    start()
    card = words(client.get("/papers/cards?numbers=1"))
    for line in (
        "Protection: 1 · weapon: 2",
        "Items: sword, cuirass",
        "Heavy wound: helpless; “Lie still. You may whisper”; after 30 min, death.",
        "The victim has 5 s to flee. Power: strength + weapon + d6.",
        "“Bind” (if lead ≥ 3; loser: condition “bound”)",
        "3) Fire (beats Trick; mana −1)",
        "“poison”: strength −1; after 30 min, wound 3, through protection.",
    ):
        assert line in card


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("strength - (weapon - 1) * 2", "strength − (weapon − 1) × 2"),
        ("strength - (weapon + 1)", "strength − (weapon + 1)"),
        ("2 * (foe.mana > 1)", "2 × (1 if foe's mana > 1, else 0)"),
        (
            "if(not (sword or knife), -1, 2d6)",
            "(−1 if not (one has “sword” or one has “knife”), else 2d6)",
        ),
    ],
)
def test_a_formula_keeps_its_meaning_in_words(start, client, formula, said):
    start(("strength + weapon + d6", formula))
    assert f"Power: {said}." in words(client.get("/papers/cards?numbers=1"))


@pytest.mark.parametrize("name", templates.NAMES)
def test_every_page_opens_with_a_template(site, client, name):
    (site.folder / "game.toml").write_text(templates.text_of(name, "ru"), "utf-8")
    client.cookies["touche_language"] = "ru"
    pages = "characters/1 groups/new fights/paper game encounters papers/cards papers/game.xlsx"
    for path in ("", *pages.split()):
        assert client.get(f"/{path}").status_code == 200, path


def test_the_odds_page_has_a_row_for_each_wound_of_the_ladder(site, client):
    (site.folder / "game.toml").write_text(templates.text_of("three-conflicts", "en"), "utf-8")
    deadline = time.monotonic() + 60
    while "No wound" not in (page := words(client.get("/odds"))) and time.monotonic() < deadline:
        time.sleep(0.05)  # they are worked out in the background
    assert "Wound 3" in page and "Wound 4" not in page


def test_a_character_who_gets_a_badge_again_has_what_it_had(start):
    camp = start(("[contests", '[[characters]]\nname = "Cook"\n[contests'))
    guard, thief = camp.held
    for arguments in (("take", "1", "sword"), ("give", "1", "poison"), ("hits", "1", "2")):
        order(camp, *arguments)
    before = has(guard)
    camp.desk(overwrite=True).provision(guard, camp.ledger.roles[3])
    order(camp, "character", "Thief", "Guard", "--alive")
    assert has(thief) == before


def test_a_badge_by_cable_tells_its_own_state_and_things(start):
    camp = start()
    order(camp, "revive", "Thief", "Heavy wound")
    thief = camp.held[1]
    told = dict.fromkeys(
        ("board", "micropython", "battery_mv", "clock", "free_bytes", "fighting"), 0
    )
    told |= vars(thief.hello)
    hello = SimpleNamespace(**told, model_dump=lambda: told)
    lines = list(described(read_badge(SimpleNamespace(hello=hello, files=thief.files))))
    assert {"Thief (2): Heavy wound, strength 2", "  mana: 3 of 3", "  knife: 1"} <= set(lines)


def test_a_badge_that_cannot_take_the_rules_is_said_to_need_firmware(start, monkeypatch):
    camp = start()
    camp.edit('language = "en"', 'language = "en"\nversion = 2')
    camp.ledger.publisher.publish()
    monkeypatch.setattr(Executor, "obey", lambda *_: "invalid")  # as the first release answers
    assert "touche flash" in camp.sync(camp.held[0]).trouble


def test_rules_that_are_too_long_for_a_card_get_a_sheet(start, client):
    rows = '[[contests."Brawl".results]]\nwhen = "lead == {0}"\ntext = "{1}"\n'
    heading = '[[contests."Brawl".results]]\n'
    start((heading, "".join(rows.format(n + 1, "Ow! " * 19 + "Ow") for n in range(12)) + heading))
    assert words(client.get("/papers/cards")).count("Power: strength + weapon + d6.") == 1


def test_timers_that_follow_each_other_are_projected_while_a_badge_is_not_heard(start):
    camp = start()
    order(camp, "give", "Thief", "poison")
    camp.now += 45 * 60
    assert (camp.standing(2).state, camp.standing(2).timers) == (-1, {"dying": 15 * 60})
    camp.now += 15 * 60
    assert camp.standing(2).dead and camp.standing(2).projected
