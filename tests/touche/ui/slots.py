"""Each real text where the activities put it, beside the longest things that a game file allows."""

from fnmatch import fnmatchcase
from importlib import import_module
from itertools import cycle, product
from pathlib import Path

NAME = "Баронесса Аделаида фон Штернау"
ALIAS = PRESET = "Человек в плаще!"
ABILITY = "Кровопускание!"
NUMBER = 9999
MARKERS = ("red", "yellow", "green")
SYSTEMS = ("touch", "tactic", "treat", "finish")
HEALTHY = {"state": 0, "dead": False, "stunned": False}
HEALTHS = [HEALTHY | {"state": state} for state in range(-4, 1)]
HEALTHS += [HEALTHY | {"dead": True}, HEALTHY | {"stunned": True}]
ARGUMENTS = {
    "label": NUMBER,
    "time.*": 99,
    "effect.stun": 240,
    "setting.off_game.hint": 999,
    "ability.*": 99,
}


class Slots:
    def __init__(self, texts, language):
        self.used = set()
        self._texts = {key: entry[language] for key, entry in texts.items()}

    def say(self, key, argument=None):
        """An argument with no entry in ARGUMENTS has one digit."""
        self.used.add(key)
        worst = next((value for name, value in ARGUMENTS.items() if fnmatchcase(key, name)), 4)
        return self._texts[key].format(argument or worst, worst)

    def plain(self, key, *arguments):
        """As the firmware's `say`."""
        self.used.add(key)
        return self._texts[key].format(*arguments)

    def knows(self, key):
        return key in self._texts

    def keys(self, patterns):
        found = [[key for key in self._texts if fnmatchcase(key, one)] for one in patterns.split()]
        assert all(found), f"no text for one of: {patterns}"
        return [key for keys in found for key in keys]

    def all(self, patterns):
        return [self.say(key) for key in self.keys(patterns)]

    def buttons(self, next_key, ok_key, back=False):
        return next_key and self.say(next_key), ok_key and self.say(ok_key), back

    def scenes(self):
        kinds = (self._home, self._menus, self._nearby, self._alerts, self._notices)
        kinds += (self._results, self._duel, self._sheets, self._rest)
        scenes = [scene for kind in kinds for scene in kind()]
        for path in sorted(Path(__file__).parent.glob("slots_*.py")):  # one for each further area
            scenes += import_module(f"tests.touche.ui.{path.stem}").scenes(self)
        return scenes

    def _home(self):
        buttons = self.buttons("button.menu", "button.attack")
        home = {"name": NAME, "number": NUMBER, "marker": "yellow", "charge": 2, "note": None}
        home |= {"badges": ["silent", "stun"], "strength": None, "timers": []}
        for health, note in product(HEALTHS, self.all("home.* news.battery")):
            timers = [("heal", self.say("time.minutes"))] * 3
            yield "home", buttons, home | health | {"note": note, "timers": timers}
        yield "home", buttons, home | HEALTHY | {"strength": 99}

    def menu(self, title, rows, hints=(), seconds=None):
        """A row is drawn both with a scroll bar beside it and selected."""
        buttons = self.buttons("button.next", "button.choose", seconds is None)
        menu = {"title": self.say(title), "selected": 0, "seconds": seconds}
        for label, detail in rows:
            yield "menu", buttons, menu | {"rows": [("star", label, detail)] * 5}
        for hint in hints:
            yield "menu", buttons, menu | {"rows": [("star", *rows[0])], "hint": hint}

    def _menus(self):
        pages = "menu.back menu.resume menu.aim menu.dice menu.sheet menu.history menu.settings"
        labels = [*self.all(pages), *(self.say("start." + name) for name in SYSTEMS), PRESET]
        hints = [ALIAS, self.say("menu.attack.hint")]
        yield from self.menu("menu.title", [(label, None) for label in labels], hints)
        switches = self.all("setting.sound setting.stealth setting.stuns setting.off_game")
        rows = [*product(switches, self.all("yes no")), (self.say("setting.brightness"), "3/3")]
        rows += product(self.all("setting.marker"), self.all("marker.*"))
        rows.append((self.say("menu.selftest"), None))
        yield from self.menu("menu.settings", rows, self.all("setting.*.hint setting.marker.*"))
        rows = [(name, None) for name in (ALIAS, *self.all("someone label"))]
        yield from self.menu("menu.history", rows, self.all("end.* news.master news.unsettled"))
        for ask, options, seconds in (
            ("ask.attack", "option.strike", None),
            ("ask.window", "option.stand option.flee option.dispute", 60),
            ("ask.remedy", "option.leave", 300),
        ):
            rows = [(ABILITY, "×99")] + [(label, None) for label in self.all(options)]
            yield from self.menu(ask, rows, self.all("ability.*"), seconds)

    def _nearby(self):
        rows = [(ALIAS, NUMBER, marker, 3, "sword") for marker in MARKERS * 2]
        nearby = {"selected": 1, "empty": self.say("target.nobody")}
        for action in (*SYSTEMS, "aim", "join.a", "join.b"):
            data = nearby | {"title": self.say("target." + action), "rows": rows}
            yield "nearby", self.buttons("button.another", "go." + action, True), data
            yield "nearby", (None, None, True), data | {"rows": []}

    def _alerts(self):
        for titles, buttons in (
            (self.all("alert.*"), self.buttons("button.flee", "button.answer")),
            ([*self.all("challenge.*"), PRESET], self.buttons("button.decline", "button.accept")),
        ):
            for title, marker in product(titles, MARKERS):
                data = {"title": title, "name": ALIAS, "marker": marker}
                yield "alert", buttons, data | {"seconds": 99, "total": 99}

    def _notices(self):
        named, back, ok = {"name": ALIAS}, (None, None, True), self.buttons(None, "button.ok")
        marked, timed = named | {"marker": "yellow"}, named | {"seconds": 1800, "total": 1800}
        calls = " ".join("target." + name for name in (*SYSTEMS, "join"))
        slots = [
            ("off_game.title", "off_game.text", self.buttons(None, "button.return"), {}),
            ("halt.[!t]* halt.too_new", "halt.text", (None, None, False), {"name": "0" * 12}),
            ("menu.history", "history.empty", back, {}),
            ("menu.aim", "aim.*", self.buttons(None, "button.attack", True), marked),
            (calls, "call.text", back, marked),
            ("wait.title", "wait.*.?", back, marked),
            ("refused", "refused.* cannot.*", ok, {}),
            ("test.signals", "test.signals.ask", self.buttons("no", "yes"), {}),
            ("test.buttons test.radio", "test.buttons.ask test.radio.ask", back, {}),
        ]
        for pattern, buttons, more in (
            ("flat.text", (None, None, False), {}),
            ("news.battery.text", ok, {}),
            ("news.unsettled.text news.master.text", ok, named),
            ("news.invited.text", self.buttons("button.later", "button.resume"), named),
            ("pause.*.text", back, named),
            ("stay.*.text", back, timed),
        ):
            slots += [(key.removesuffix(".text"), key, buttons, more) for key in self.keys(pattern)]
        for titles, texts, buttons, more in slots:
            for title, text in product(self.all(titles), self.all(texts)):
                data = {"icon": "wait", "tone": "warn", "title": title, "text": text}
                yield "notice", buttons, data | more

    def _results(self):
        result = HEALTHY | {"verdict": "", "tone": "bad", "icon": "lose", "effect": "", "act": ""}
        changes = [*HEALTHS]
        for slot, pattern in (("verdict", "end.*"), ("effect", "effect.*"), ("act", "act.*")):
            changes += [{slot: text} for text in self.all(pattern)]
        changes += [{"name": self.plain(key, ALIAS)} for key in ("result.foe", "result.with")]
        changes += [{"hint": self.say(key, ABILITY)} for key in ("result.mine", "result.theirs")]
        crowded = {"name": ALIAS, "hint": self.say("result.late"), "effect": ALIAS}
        for change, rest in product(changes, ({}, crowded)):
            yield "result", self.buttons(None, "button.ok"), result | rest | change

    def _duel(self):
        boxes = [(worth, False) for worth in (1, 2, 3, 4, 5, 1)]
        board = {"round": 79, "max_rounds": 80, "attacker": "a", "balance": -4, "carry": -2}
        board |= {"boxes": dict.fromkeys("ab", boxes), "dice": dict.fromkeys("ab", (1, 0, -1, 1))}
        board |= {"totals": {"a": 22, "b": -8}, "amount": 3, "winner": None, "effect": "even"}
        board |= {"tactics": {"a": "cat", "b": "crab"}}
        data = {"board": board, "name": ALIAS, "seconds": 300}
        buttons = self.buttons("button.next", "button.choose")
        for ask, options in (
            ("ask.tactic", ["crab", "wolf", "cat", "concede"]),
            ("ask.balance", ["keep", "spend"]),
            ("ask.parried", ["yield", "press"]),
        ):
            for side, selected in product("ab", range(len(options))):
                choice = {"title": self.say(ask), "options": options, "selected": selected}
                yield "duel_choice", buttons, data | choice | {"side": side}
        waiting = {"title": self.say("duel.waiting"), "options": [], "selected": 0, "side": "a"}
        yield "duel_choice", (None, None, False), data | waiting | {"board": board | {"round": 80}}
        rounds = [{"effect": key.split(".")[1]} for key in self.keys("duel.[!d]*.attack")]
        rounds += [{"winner": "a"}, {"round": 80}, {"tactics": {"a": "wolf", "b": "wolf"}}]
        bonuses = cycle(([12, -2, 4], [12, 2, 0], [-4, 0, 4]))
        for change, side in product(rounds, "ab"):
            played = board | change | {"terms": {"a": next(bonuses), "b": [-4, 0, 0]}}
            go_on = self.buttons(None, "button.go_on")
            yield "duel_round", go_on, data | {"board": played, "side": side}

    def _sheets(self):
        character = [*product(self.all("sheet.*"), ["99", *self.all("yes no")]), (ABILITY, "×99")]
        character += [(" " + hint, "") for hint in self.all("ability.*")]
        spans = self.all("time.seconds time.minutes time.hours")
        patient = [*product(self.all("timer.*"), spans), *product(self.all("injury.*"), ["-4"])]
        patient += product(self.all("state.*"), [""])
        past = self.all("end.* effect.* start.* news.master news.unsettled")
        past += [self.say("time.ago", span) for span in spans]
        parts = "test.panel test.buttons test.signals test.battery test.flash test.heap test.radio"
        report = product(self.all(parts), self.all("test.passed test.failed test.skipped"))
        for name, buttons, rows in (
            (NAME, self.buttons("button.more", "button.strength", True), character),
            (ALIAS, self.buttons("button.more", "go.treating"), patient),
            (ALIAS, self.buttons(None, "button.ok", True), product(past, [""])),
            (self.say("menu.selftest"), self.buttons("button.more", "button.done", True), report),
        ):
            for row in rows:
                timed = {"seconds": 300} if rows is patient else {}
                yield "sheet", buttons, {"name": name, "rows": [row], "first": 0} | timed

    def _rest(self):
        yield "pattern", self.buttons("no", "yes"), {"question": self.say("test.panel.ask")}
        buttons = self.buttons("button.another_die", "button.roll", True)
        yield "dice", buttons, {"kind": "d100", "values": [100], "total": 100}
