"""The texts of the systems that the plain view draws: whatever their random fights ask and show."""

import re
from functools import cache
from itertools import product
from random import Random
from unittest.mock import patch

from tests.touche.rules.sparring import DECK, Sparring
from tests.touche.ui.slots import ABILITY, ALIAS, HEALTHY, MARKERS, NUMBER
from touche.badge import wording
from touche.badge.views.plain import View
from touche.rules import systems
from touche.rules.requests import Stay
from touche.rules.systems.memo.rules import DECKS

FIGHTS = (
    ("tactic", 1, {"champion": True}, {"max_rounds": 1}),
    ("brawl", 500, {}, {"weapons": ["bottle", "stool", "knife", ABILITY]}),
    ("dice_duel", 300, {}, {}),
    ("cards", 30, {"deck": DECK}, {"assault": True}),
    ("power_card", 1, {"power_deck": [999]}, {}),
    ("wound_cards", 5, {}, {}),
    ("memo", 1, {"champion": True, "memo_decks": list(DECKS)}, {}),
    ("shot", 2, {"arrows": 99}, {}),
    ("live", 30, {}, {}),
)
SLOTTED_ELSEWHERE = ("touch", "treat", "finish", "skirmish", "join", "champion", "second")
# Any other system is played as it is by default, so a new one needs no line here.
ADDED = sorted(set(systems.NAMES) - {name for name, *_ in FIGHTS} - set(SLOTTED_ELSEWHERE))
FIGHTS += tuple((name, 200, {}, {}) for name in ADDED)
DRAWN_ELSEWHERE = ("challenge", "tactic", "balance", "parried", "lock", "cell")
CELLS = [row + column for row in "abcde" for column in "123456"]
RESULT = HEALTHY | {"verdict": "", "tone": "bad", "icon": "lose", "effect": "", "act": ""}


@cache
def fights():
    random = Random(1)
    return [
        (name, Sparring(name, random, fighter, settings))
        for name, count, fighter, settings in FIGHTS
        for _ in range(count)
    ]


def scenes(slots):
    with patch.multiple(wording, say=slots.plain, knows=slots.knows):
        return [scene for kind in (_pages, _asks, _ways_in, _tables) for scene in kind(slots)]


def _shape(text):
    return re.sub(r"\d", "0", text)


def _pages(slots):
    """Each page that has a line, or a title, of a shape not seen before; and each result's line."""
    seen = set()
    for name, fight in fights():
        view = systems.view_module(name).VIEW if name in systems.WITH_VIEWS else View
        for show, side in product(fight.shows, "ab"):
            key, reason = f"show.{name}.{show.name}", f"reason.{name}.{show.name}"
            if slots.knows(key) and show.audience in (None, side):
                screen, page = view.page(key, show.facts, side)
                count = len(page["lines"])
                shapes = {(key, _shape(line), count) for line in (page["title"], *page["lines"])}
                if shapes - seen:
                    seen |= shapes
                    yield screen, slots.buttons(None, "button.go_on"), page | {"seconds": 300}
            if slots.knows(reason):
                hint = " ".join(wording.lines(reason, show.facts, side))
                if _shape(hint) not in seen:
                    seen.add(_shape(hint))
                    yield "result", slots.buttons(None, "button.ok"), RESULT | {"hint": hint}


def _asks(slots):
    menus = {}
    for name, fight in fights():
        for ask in fight.asks:
            by_its_view = name in systems.WITH_VIEWS and not slots.knows("ask." + ask.name)
            if not (ask.name in DRAWN_ELSEWHERE or isinstance(ask, Stay) or by_its_view):
                labels, hints = menus.setdefault(ask.name, (set(), {}))
                topic = name if ask.name == "window" else ask.name
                for option in getattr(ask, "options", getattr(ask, "pool", [4])):
                    is_fighter = ask.party in "ab"
                    said = wording.word(topic, option, ask.party) if is_fighter else None
                    labels.add(said or slots.say("option." + option))
                if slots.knows("hint." + ask.name):
                    hint = " ".join(wording.lines("hint." + ask.name, ask.facts or {}, ask.party))
                    hints[_shape(hint)] = hint
    menus["hand"][0].update(slots.all("pick.done pick.more"))
    menus["hand"][1]["taken"] = slots.plain("pick.taken", 5, 5)
    for name, (labels, hints) in menus.items():
        rows = [(label, "16/16" if name == "hand" else None) for label in sorted(labels)]
        yield from slots.menu("ask." + name, rows, hints.values(), 300)
        yield from _pictured(slots, name, rows, list(hints.values()) or [None])
    for word in slots.all("option.yes option.no option.defence option.magic"):
        yield "sheet", (None, None, True), {"name": ALIAS, "rows": [(word, "×40")], "first": 0}


def _pictured(slots, ask, rows, hints):
    """The menus that a view draws beside a body, or as cards."""
    buttons = slots.buttons("button.next", "button.choose")
    data = {"title": slots.say("ask." + ask), "selected": 0, "seconds": 300}
    listed = [(None, *row) for row in rows]
    for hint in hints:
        if ask in ("zone", "guard", "boost"):
            yield (
                "body",
                buttons,
                data | {"rows": listed, "hint": hint, "injuries": {}, "zone": None},
            )
        if ask in ("hand", "card", "give", "take"):
            for row, card in product(rows, ("attack:1", "trick:1", "defence:1")):
                cards = {"rows": [("star", *row)], "options": [card]}
                yield "card_row", buttons, data | cards | {"hint": hint}


def _ways_in(slots):
    yield from slots.menu("menu.fights", [(s, None) for s in slots.all("start.* menu.fights")])
    people = {"rows": [(ALIAS, NUMBER, "green", 3, None)] * 2, "selected": 0, "empty": ""}
    for action in ("any", *(name for name in systems.NAMES if slots.knows("go." + name))):
        buttons = slots.buttons("button.another", "go." + action, True)
        yield "nearby", buttons, people | {"title": slots.say("target." + action)}
    buttons = slots.buttons("button.decline", "button.accept", True)
    for title, marker in product([*slots.all("challenge.tactic challenge.memo"), ALIAS], MARKERS):
        alert = {"title": title, "name": ALIAS, "marker": marker, "seconds": 99, "total": 99}
        yield "alert", buttons, alert | {"hint": slots.say("hint.champion")}
    notice = {"icon": "wait", "tone": "plain", "name": ALIAS, "marker": "yellow"}
    for title, text in (
        *product(slots.all("wait.title"), slots.all("wait.answer wait.turn wait.official.*")),
        *product(slots.all("start.*"), slots.all("call.text")),
    ):
        yield "notice", (None, None, True), notice | {"title": title, "text": text}
    for witness in (True, False):
        (hint,) = wording.lines("reason.tactic.unlawful", {"witness": witness}, "a")
        yield "result", slots.buttons(None, "button.ok"), RESULT | {"hint": hint}
    for law, harm in product(slots.keys("lawful.*"), slots.all("effect.none effect.wound")):
        data = RESULT | {"effect": slots.say(law, harm)}
        yield "result", slots.buttons(None, "button.ok"), data
    home = HEALTHY | {"name": ALIAS, "number": NUMBER, "marker": "red", "timers": [], "badges": []}
    for ribbon in slots.all("ribbon.*"):
        yield "home", (None, None, False), home | {"note": ribbon, "strength": None}


def _tables(slots):
    table = {"title": slots.say("lock.title"), "dice": [1, 2, 3, 5, 6], "kept": [0]}
    table |= {"note": slots.plain("lock.note", 20, 20, "1 2 3 4 5"), "seconds": 300}
    for ok in ("lock.keep", "lock.release"):
        actions = slots.all("lock.throw lock.stop")
        yield "dice_table", slots.buttons("button.next", ok), table | {"actions": actions}
    yield "dice_table", (None, None, False), table | {"actions": slots.all("wait.turn")}
    board = {"title": slots.plain("memo.title", 60, 60), "left": CELLS, "turned": [("a1", 15)]}
    yield "memo_board", (None, None, False), board | {"turned": [], "notes": [""] * 4}
    ends = product(("memo.turn", "memo.sure"), slots.all("memo.stop wait.title"))
    for move, (ok, last) in zip(slots.all("memo.*.*"), list(ends) * 12, strict=False):
        notes = [slots.plain("memo.pairs", 15, 15), move, move, last]
        yield (
            "memo_board",
            slots.buttons("button.next", ok),
            board | {"notes": notes, "seconds": 300},
        )
