"""The texts around a game's own words, with the longest of those that a game file allows."""

from itertools import product
from unittest.mock import patch

from tests.touche.ui.slots import ALIAS, HEALTHY, NAME, NUMBER
from touche.badge.own import changes, pages
from touche.badge.own.pages import cut

THING = "Большое противоядие!"  # an attribute, a counter, an item or a condition
TITLE = "Смертельное ранение!"  # a state, a contest, a move or an option
PROMPT = "Лежите и не двигайтесь. Можно шептать, но нельзя звать людей"
LOOK = HEALTHY | {"own": (TITLE, 6, 7)}


def scenes(slots):
    with patch.multiple(pages, say=slots.plain, knows=slots.knows):
        kinds = (_standing, _results, _pages, _menus, _notices, _offers, _masters)
        return [scene for kind in kinds for scene in kind(slots)]


def _changes(slots):
    kinds = [[kind, THING] for kind in ("gain", "lose", "condition", "lift")]
    kinds += [["hits", 9999], ["count", THING, -9999], ["counter", THING, 9999]]
    with patch.multiple(changes, say=slots.plain, knows=slots.knows):
        return changes.Changes(None, kinds).lines


def _standing(slots):
    buttons, minutes = slots.buttons("button.menu", "button.attack"), slots.say("time.minutes")
    home = LOOK | {"name": NAME, "number": NUMBER, "marker": "red", "badges": [], "strength": None}
    hits, timer = slots.say("own.hits", "99/99"), ("wait", minutes)
    for timers in ([timer, ("heart", hits)], [timer, timer, ("heart", "99/99")]):
        yield "home", buttons, home | {"timers": timers, "note": f"{cut(THING, 18)} {minutes}"}
    for note, prompt, row in product(
        (None, THING), (PROMPT, PROMPT[:38]), (timer, ("heart", "99/99"))
    ):
        yield (
            "prompt",
            buttons,
            home
            | {"own": (cut(TITLE, 16), 0, 7)}
            | {"timers": [row], "note": note, "prompt": prompt},
        )
    card = LOOK | {"name": NAME, "number": NUMBER, "marker": "red", "first": 0}
    for words in (hits, *pages.wrapped(f"{THING} {minutes} {PROMPT}")):
        yield (
            "card",
            slots.buttons("button.more", "button.code", True),
            card | {"rows": [("drop", 9, words)] * 3},
        )
    rows = [(THING, "9999/9999"), (THING, minutes), (THING, slots.say("ability.always"))]
    for row in rows + [(text, "") for text in slots.all("deed.* group.missed")]:
        data = {"name": slots.plain("group.done", 40, 40), "rows": [row], "first": 0}
        yield "sheet", slots.buttons("button.more", "button.show", True), data


def _results(slots):
    result = LOOK | {
        "verdict": THING,
        "tone": "plain",
        "icon": "bag",
        "effect": TITLE,
        "act": PROMPT,
    }
    others = [{"effect": line} for line in _changes(slots)] + [{"verdict": NAME}]
    others += [{"verdict": slots.say("mishap.done")}]
    others += [{"act": text} for text in slots.all("act.* tell.*")]
    for change in others:
        yield "result", slots.buttons("button.why", "button.ok"), result | change


def _pages(slots):
    names = [key.removeprefix("term.") for key in slots.keys("term.*")] + [THING]
    power = {"terms": [[name, -9999] for name in names], "total": None}
    round_ = {"power": power, "text": PROMPT, "wins": 20, "foe_wins": 20}
    every = pages.pages(slots.say("change.title"), _changes(slots))
    for title in (slots.say("power.title"), slots.say("power.total", -99999)):
        every += pages.pages(title, [slots.say("power.chosen", TITLE)])
    for won, move in product((-1, 0, 1), ("", TITLE)):
        every += pages.round_pages(round_ | {"won": won, "move": move, "foe_move": move})
    for page in every:
        yield "page", slots.buttons(None, "button.go_on"), page | {"seconds": 20}


def _menus(slots):
    labels = [*slots.all("menu.items menu.mishap item.use deed.* option.take.leave"), TITLE]
    rows = [(label, None) for label in labels] + [
        (cut(THING, 20 - len(amount)), amount) for amount in ("×9", "×9999", "9999/9999")
    ]
    hints = slots.all("refill.* item.usable item.staked mishap.hint") + _changes(slots)
    for title in ("menu.items", "menu.mishap"):
        yield from slots.menu(title, rows, [*hints, f"{THING} +9999, {THING[:7]} +9999"])
    hints = [*slots.all("move.costly search.empty"), slots.plain("move.cost", 9999, 9999, THING)]
    for title in ("ask.move", "ask.choose", "ask.take"):
        yield from slots.menu(title, [(TITLE, None)], hints, 45)
    people = {"rows": [(ALIAS, NUMBER, "green", 3, None)] * 2, "selected": 0, "empty": ""}
    for system in ("give", "dose", "search"):
        buttons = slots.buttons("button.another", "go." + system, True)
        yield "nearby", buttons, people | {"title": slots.say("target." + system)}
    for title in (PROMPT[:32], TITLE):
        alert = {"title": title, "name": ALIAS, "marker": "red", "seconds": 99, "total": 99}
        yield "alert", slots.buttons("button.decline", "button.accept"), alert


def _notices(slots):
    titles = [
        *slots.all("confirm.used confirm.self_inflicted confirm.fatal"),
        slots.say("group.sure", 40),
    ]
    notice = {"icon": "warning", "tone": "warn", "text": slots.say("confirm.text")}
    for title, name, seconds in product(titles, (TITLE, *_changes(slots)), (None, 20)):
        data = notice | {"title": title, "name": name, "seconds": seconds}
        yield "notice", slots.buttons("button.yes", "button.no"), data


def _offers(slots):
    for title in slots.all("offer.*"):
        data = {"icon": "bag", "tone": "plain", "title": title, "name": THING, "text": ALIAS}
        yield "notice", slots.buttons("button.decline", "button.accept"), data | {"seconds": 99}


def _masters(slots):
    rows = [(label, None) for label in slots.all("menu.group group.all tell.*")]
    rows += [(slots.say("group.send"), "40/40"), ("-9999", "= 9999")]
    for title in ("menu.group", "group.title"):
        yield from slots.menu(title, rows, slots.all("group.hint"))
    for text in _changes(slots):
        done = {"icon": "master", "tone": "good", "title": slots.plain("group.done", 40, 40)}
        yield "notice", slots.buttons(None, "button.ok"), done | {"text": text}
