"""Makes fields from the game file's own declarations, with their captions."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from touche.rules.fields import FLAG, LIST, WHOLE
from touche_tools.console.captions import Caption, caption
from touche_tools.console.page import Page
from touche_tools.console.rules.fields import (
    Choice,
    Field,
    Flag,
    Number,
    Numbers,
    Option,
    Words,
)
from touche_tools.console.rules.groups import Rows, as_table
from touche_tools.game import text_fields
from touche_tools.game.house_rules import Values

AnyField = TypeVar("AnyField", bound=Field)


class Toolkit:
    """For the fields whose texts are under `rules.TOPIC`. `values` are the whole file's."""

    def __init__(self, page: Page, values: Values, topic: str) -> None:
        self.page = page
        self.values = values
        self._topic = topic

    def on(self, topic: str) -> "Toolkit":
        return Toolkit(self.page, self.values, topic)

    def names(self, section: str) -> list[str]:
        return list(as_table(self.values.get(section)))

    def caption(self, key: str) -> Caption:
        return caption(self.page, f"rules.{self._topic}.{key}")

    def text(self, key: str) -> str:
        return self.page.say(f"rules.{self._topic}.{key}")

    def make(self, kind: type[AnyField], key: str, default: Any = None, **more: Any) -> AnyField:
        return kind(key, self.caption(key), default, **more)

    def options(self, key: str, words: Sequence[str]) -> list[Option]:
        return [Option(word, word, self.text(f"{key}.options.{word}")) for word in words]

    def choice(self, key: str, words: Sequence[str], **more: Any) -> Choice:
        """The first word is the default."""
        return self.make(Choice, key, words[0], options=self.options(key, words), **more)

    def rows(self, key: str, most: int, fields_of: Any, **more: Any) -> Rows:
        row = self.text(f"{key}.row")
        return self.make(Rows, key, fields_of=fields_of, row=row, most=most, **more)

    def declared(self, fields: Mapping[str, text_fields.Field], **more: Any) -> list[Field]:
        return [
            self.choice(key, words, **more)
            if (words := text_fields.words_of(field))
            else declared_field(self.page, key, self.caption(key), field, **more)
            for key, field in fields.items()
        ]


def declared_field(
    page: Page, key: str, caption: Caption, declared: text_fields.Field, **more: Any
) -> Field:
    kind, default, details = declared
    if kind == FLAG:
        return Flag(key, caption, default, **more)
    if kind == WHOLE:
        return Number(key, caption, default, details[0], details[2], **more)
    if kind != LIST:
        return Field(key, caption, default, **more)
    (of_item, _default, limits), least, most = details
    if of_item == WHOLE and least == most:
        return Numbers(key, caption, default, limits[0], limits[2], most, **more)
    known = [Option(word, word, page.word(f"option.{word}", str(word))) for word in default]
    return Words(key, caption, default, known * (of_item != WHOLE), of_item == WHOLE, most, **more)
