"""A game's own rules in words, so that players can go on with paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from touche.rules.system import OPENING_SETTINGS
from touche_tools.console.page import Page
from touche_tools.console.papers.formulas import FormulaWords
from touche_tools.game.house_rules import PLAYABLE, Values
from touche_tools.game.own.tables import ADDABLE, DEAD

_WHOM = ("both", "winner", "loser", "attacker", "victim")


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[str]
    rows: list[str]  # numbered

    def __len__(self) -> int:
        return len(self.title) + sum(map(len, self.lines + self.rows))


class OwnRulesInWords:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._game = page.ledger.game
        self._own = self._game.own
        self._formula = FormulaWords(page.say)

    def ladder(self) -> list[str]:
        """What goes with the row of states."""
        own, lines = self._own, []
        if own.hits:
            lines.append(self._say("hits"))
        for state in own.states:
            facts = self._of_state_or_condition(state)
            if state.get("minutes"):
                becomes = state["becomes"]
                what = self._page.say("toll.die") if becomes == DEAD else self._quoted(becomes)
                facts.append(self._say("after", minutes=state["minutes"], what=what))
            lines += [_sentence(f"{state['name']}: {'; '.join(facts)}")] * bool(facts)
        if own and not own.states:
            lines.append(self._say("usual_helpless"))
        if own.respawn_minutes:
            lines.append(self._say("respawn", minutes=own.respawn_minutes))
        return lines

    @cached_property
    def contests(self) -> list[Section]:
        return [self._contest(name, contest) for name, contest in self._own.contests.items()]

    def has_use_for_strength(self) -> bool:
        if not self.contests or self._game.rulebook["systems"].keys() & set(PLAYABLE):
            return True
        return "strength" in self._formula.names_read

    @cached_property
    def others(self) -> list[Section]:
        """The items, the conditions, and how any contest goes."""
        own, found = self._own, []
        general = [self._say("rounds_go")] if own.contests else []
        if any(
            move["costs"] or move["needs"] for it in own.contests.values() for move in it["moves"]
        ):
            general.append(self._say("no_move"))
        protected = [it["adds"] for it in (own.items | own.conditions).values()]
        protected += [it.sheet for it in self._game.cast] + [it.sheet for it in self._game.monsters]
        if any(each.get("protection") for each in protected):
            general.append(self._say("protection"))
        for key, lines in (
            ("own.items", [self._item(*each) for each in own.items.items()]),
            ("own.conditions", [self._condition(*each) for each in own.conditions.items()]),
            ("papers.own.general", general),
        ):
            if any(lines):
                found.append(Section(self._page.say(key), [" ".join(filter(None, lines))], []))
        return found

    def _contest(self, name: str, contest: Values) -> Section:
        opening = [self._opening(contest)]
        if contest.get("needs"):
            opening.append(self._say("needs", formula=self._formula.test(contest["needs"])))
        opening += [self._say(key) for key in ("helpless", "group") if contest.get(key)]
        lines = [" ".join(opening)]
        if moves := contest.get("moves"):
            told = (f"{place})\u00a0{self._move(move)}" for place, move in enumerate(moves, 1))
            lines.append(self._say("moves", moves="; ".join(told)))
        for key in ("power", "roll"):
            if contest.get(key):
                lines.append(self._say(key, formula=self._formula.value(contest[key])))
        rows = contest["results"]
        if any(
            each.get("next") == "again" for row in rows for each in [row, *row.get("choose", ())]
        ):
            lines[-1] += " " + self._say("rounds", rounds=contest["rounds"])
        return Section(name, lines, [self._row(row, place) for place, row in enumerate(rows)])

    def _opening(self, contest: Values) -> str:
        if not contest["menu"]:
            return self._say("continues")
        if not contest["forced"]:
            return self._say("challenge")
        if not contest["window"]:
            return self._say("no_window")
        _, usual, _ = OPENING_SETTINGS["window_seconds"]
        return self._say(
            "window", seconds=self._game.rulebook["common"].get("window_seconds", usual)
        )

    def _move(self, move: Values) -> str:
        facts = [self._say("beats", names=", ".join(move["beats"]))] if move.get("beats") else []
        if move.get("costs"):
            costs = (f"{name} −{each}" for name, each in move["costs"].items())
            facts.append(", ".join(costs))
        if move.get("needs"):
            facts.append(self._say("only_if", formula=self._formula.test(move["needs"])))
        return str(move["name"]) + (f" ({'; '.join(facts)})" if facts else "")

    def _row(self, row: Values, place: int) -> str:
        parts = list(self._outcome(row))
        if options := row.get("choose"):
            parts.append(self._say("choose", options=" / ".join(map(self._option, options))))
        told = "; ".join(parts) or self._say("nothing")
        if row.get("when"):
            return _sentence(self._say("when", formula=self._formula.test(row["when"]), then=told))
        return _sentence(self._say("otherwise", then=told) if place else told[0].upper() + told[1:])

    def _option(self, option: Values) -> str:
        needs = option.get("needs")
        facts = [self._say("only_if", formula=self._formula.test(needs))] if needs else []
        facts += self._outcome(option)
        return self._quoted(option["name"]) + (f" ({'; '.join(facts)})" if facts else "")

    def _outcome(self, row: Values) -> Iterator[str]:
        for whom in _WHOM:
            if row.get(whom):
                yield self._say(whom, effect=self._effect(row[whom]))
        if taken := row.get("take"):
            yield self._say("take_any") if taken == "any" else self._say("take", name=taken)
        if row.get("text"):
            yield self._quoted(row["text"])
        if row.get("draw"):
            yield self._say("draw")
        if following := row.get("next"):
            yield self._say("again") if following == "again" else self._say("next", name=following)

    def _effect(self, effect: Values) -> str:
        say, wound, told = self._page.say, effect.get("wound"), []
        if wound:
            amount = self._formula.amount(wound)
            told.append(say("toll.heal" if amount[0] == "−" else "toll.wound", steps=amount[1:]))
        told += [self._say("pierces")] if effect.get("pierces") else []
        told += [say("toll.die")] if effect.get("kill") else []
        for kind in ("condition", "lift", "gain", "lose"):
            told += [say(f"toll.{kind}", name=effect[kind])] if effect.get(kind) else []
        for name, amount in effect.get("change", {}).items():
            told.append(f"{name} {self._formula.amount(amount)}")
        return ", ".join(told)

    def _item(self, name: str, item: Values) -> str:
        facts = self._adds(item)
        if item.get("use"):
            facts.append(self._say("use", effect=self._effect(item["use"])))
        return _sentence(f"{self._quoted(name)}: {', '.join(facts)}") if facts else ""

    def _condition(self, name: str, condition: Values) -> str:
        facts = self._adds(condition) + self._of_state_or_condition(condition)
        minutes, ends = condition.get("minutes"), condition.get("ends")
        if minutes and ends:
            facts.append(self._say("after", minutes=minutes, what=self._effect(ends)))
        elif minutes:
            facts.append(self._say("lasts", minutes=minutes))
        return _sentence(f"{self._quoted(name)}: {'; '.join(facts)}") if facts else ""

    def _of_state_or_condition(self, table: Values) -> list[str]:
        facts = [self._say("is_helpless")] if table.get("helpless") else []
        return facts + ([self._quoted(table["prompt"])] if table.get("prompt") else [])

    def _adds(self, table: Values) -> list[str]:
        words = {name: self._page.say(f"papers.formula.{name}") for name in ADDABLE}
        return [
            f"{words.get(name, name)} {'−' if amount < 0 else '+'}{abs(amount)}"
            for name, amount in table["adds"].items()
        ]

    def _quoted(self, text: str) -> str:
        return self._say("quoted", text=text)

    def _say(self, key: str, /, **gaps: object) -> str:
        return self._page.say(f"papers.own.{key}", **gaps)


def _sentence(text: str) -> str:
    return text.removesuffix(".") + "."
