"""One part of the game file, as a master is editing it.

Its form carries what the file held when it was shown. So only what the master changed is written,
and an edit that was made in the file meanwhile stays.
"""

import json
from copy import deepcopy
from dataclasses import replace
from typing import Any

from touche.rules.fields import Invalid
from touche_tools.console.captions import caption
from touche_tools.console.page import Page, Refusal
from touche_tools.console.rules import telling
from touche_tools.console.rules.fields import Field
from touche_tools.console.rules.groups import as_table
from touche_tools.console.rules.parts import Part
from touche_tools.console.rules.telling import Remark
from touche_tools.game.editing import GameEditor, merged
from touche_tools.game.game_file import Game
from touche_tools.game.names import cleaned, spelled
from touche_tools.game.own.warnings import warnings_on

_HITS = ("health", "hits")
_VERSION = ("version",)


class Draft:
    def __init__(self, page: Page, part: Part) -> None:
        self._page = page
        self.part = part
        self.editor = GameEditor(page.site.folder)
        self._in_file = self._mine = deepcopy(self.editor.get(part.place))
        self._show(self._in_file, self._in_file)
        self.title = Field("name", caption(page, "rules.entry"), is_required=True)
        self.title.show("name", part.name)
        self.game: Game | None = None  # once it is checked, and has no fault
        self.fault: Remark | None = None  # one that is not about a field of this form
        self._clashes = False
        self._version = self.editor.get(_VERSION)

    @property
    def is_new(self) -> bool:
        return self.part.is_named and self._seen is None

    @property
    def seen(self) -> str:
        return json.dumps(self._seen, ensure_ascii=False, default=str)

    @property
    def edited_part(self) -> Part:
        """Under the name that is typed."""
        is_renamed = self.part.is_named and self.title.typed != cleaned(self.part.name)
        return replace(self.part, name=self.title.typed) if is_renamed else self.part

    def take(self) -> "Draft":
        """What the browser sent."""
        sent = self._page.fields
        try:
            seen = json.loads(sent.get("seen", ""))
            self._show(seen, seen)
        except (ValueError, RecursionError):
            raise Refusal(self._page.say("not_offered")) from None
        self.form.take(sent)
        self.title.take(sent)
        return self

    def check(self) -> "Draft":
        """Puts it into the editor. That gives a `game`, or else some fault is set."""
        mine = self.form.value()
        if self.part.is_named:
            mine = mine or {}
            self._check_name()
        elif self._seen is None and mine == self.form.old:
            mine = None  # the form has only shown the defaults
        if self.faults():
            return self
        if not self.is_new:
            mine, self._clashes = merged(self._seen, mine, self._in_file)
        self._mine, part = mine, self.edited_part
        had_hits = self.editor.get(_HITS)
        try:
            self.editor.put((part if self.is_new else self.part).place, deepcopy(mine))
            if part != self.part and not self.is_new:
                self.editor.rename(self.part.place, part.name)
            if had_hits and not self.editor.get(_HITS):
                self.editor.change_sheets("attributes", "hits", None)
            self.game = self.editor.game()
        except Invalid as error:
            self._blame(str(error))
        return self

    def check_without(self) -> "Draft":
        """As `check`, for the game with this part removed."""
        self._clashes = self._in_file not in (None, self._seen)
        try:
            self.editor.remove(self.part.place)
            self.game = self.editor.game()
        except Invalid as error:
            self.fault = telling.remark(self._page, self.editor, str(error))
        return self

    def overtaken(self) -> list[str]:
        """What was changed in the file meanwhile, if saving would undo any of it.

        The form then shows both edits together, and counts the file's as seen.
        """
        if not self._clashes:
            return []
        page, theirs = self._page, self._form_of(self._in_file)
        changes = list(telling.differences(page, self._form_of(self._seen), theirs))
        if self._in_file is None:
            changes = [page.say("rules.change.removed", what=self.part.caption(page).label)]
        self._show(self._in_file, self._mine)
        return changes or [self.part.caption(page).label]

    def changes(self) -> list[str]:
        page, title = self._page, self.edited_part.caption(self._page).label
        if self.is_new:
            return [page.say("rules.change.new", what=title)]
        changes = list(telling.differences(page, self._form_of(self._seen), self.form))
        if self.edited_part != self.part:
            names = {"old": self.part.name, "new": self.title.typed}
            changes.insert(0, page.say("rules.change.renamed", **names))
        version = self.editor.get(_VERSION)
        if not changes and version != self._version:  # after an edit by hand that forgot it
            changes.append(page.say("rules.change.version", version=version))
        return changes

    def faults(self) -> list[Remark]:
        """Each of them, for the top of the page."""
        spots = [*self.title.walk(), *self.form.walk()]
        return ([self.fault] if self.fault else []) + [
            Remark(field.fault, " › ".join(trail) or field.caption.label, f"#{field.name}")
            for field, _where, trail in spots
            if field.fault
        ]

    def warnings(self) -> list[Remark]:
        about = warnings_on(self.game) if self.game else []
        own = [each for each in about if each.startswith(self.edited_part.where)]
        return [telling.remark(self._page, self.editor, each)._replace(link="") for each in own]

    def _show(self, seen: Any, value: Any) -> None:
        self._seen, self.form = seen, self._form_of(value)

    def _form_of(self, value: Any) -> Field:
        return self.part.form(self._page, self.editor.values, value)

    def _check_name(self) -> None:
        self.title.value()
        others = set(as_table(self.editor.get(self.part.place[:-1])))
        if spelled(self.title.typed, others if self.is_new else others - {self.part.name}):
            self.title.fault = self._page.say("rules.name_taken")

    def _blame(self, message: str) -> None:
        spot = telling.nearest(self.form, self.edited_part.where, message)
        if spot is None:
            self.fault = telling.remark(self._page, self.editor, message)
        else:
            spot.field.fault = telling.cause(self._page, message, spot.where)
