"""The state card and its QR code. Anyone may see them, so they hold no strength or abilities."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activity import Activity
from touche.store.records import SETTLED
from touche.ui import colours
from touche.ui.language import duration, say
from touche.ui.qr_text import MOST_TIMERS, TIMERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.display import Picture

_ROWS_A_PAGE = 3
_CODE_LIT_MS = 45_000  # time to get a phone out, before the usual dimming begins


class Card(Activity):
    _first = _lit_ms = 0
    _showing = False  # the code

    def tick(self, elapsed_ms: int) -> None:
        self._lit_ms = max(0, self._lit_ms - elapsed_ms)
        self.keeps_lit = self._lit_ms > 0

    def picture(self) -> Picture:
        store = self.store
        data = {"name": store.identity["name"], "number": store.number}
        character = store.character()
        health = wording.health(character)
        if self._showing:
            data["state"] = "state." + ("dead" if health["dead"] else str(-health["state"]))
            # Whole minutes: a code that changed every second would be hard to catch.
            minutes = [(row[0], (seconds + 59) // 60) for row, seconds in self._timers()]
            data["timers"] = minutes[:MOST_TIMERS]
            if character.own:
                from touche.badge.own.card import in_the_code

                data["own"] = in_the_code(character)
            return "qr", (None, say("button.done"), False), data  # other labels would cover it
        rows = self._rows()
        if self._first >= len(rows):
            self._first = 0
        data.update(health)
        data["marker"], data["rows"] = store.state["marker"], rows
        data["first"] = max(0, min(self._first, len(rows) - _ROWS_A_PAGE))
        more = say("button.more") if len(rows) > _ROWS_A_PAGE else None
        return "card", (more, say("button.code"), True), data

    def on_next(self) -> None:
        self._first += _ROWS_A_PAGE

    def on_ok(self) -> None:
        self._showing = not self._showing
        self._lit_ms = _CODE_LIT_MS * self._showing

    def _timers(self) -> list[tuple[tuple[str, str, str, str], int]]:
        store = self.store
        left = {row[0]: store.character().seconds_left(row[0]) for row in TIMERS}
        left["off_game"] = store.off_game_in() or 0
        return [(row, left[row[0]]) for row in TIMERS if left[row[0]]]

    def _rows(self) -> list[tuple[str, int, str]]:
        store, rows = self.store, []
        if store.off_game_in() == 0:
            rows.append(("off_game", colours.WHITE, say("card.off_game")))
        for (timer, icon, label, _), seconds in self._timers():
            colour = colours.RED if timer == "dying" else colours.ACCENT
            rows.append((icon, colour, say(label) + " " + duration(seconds)))
        if store.character().own:
            from touche.badge.own.card import card_rows

            rows = card_rows(store.character(), rows)
        if ribbon := store.character().condition["values"].get("ribbon"):
            colour = colours.RED if ribbon == "red" else colours.YELLOW
            rows.append(("flag", colour, say("card.ribbon." + ribbon)))
        if unsettled := sum(record["status"] != SETTLED for record in store.fights.all()):
            rows.append(("warning", colours.YELLOW, say("card.unsettled", unsettled)))
        return rows
