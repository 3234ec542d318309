"""What a request may hold. A handler declares it as a `Form`, and `Page.form` parses it.

    class Wound(Form):
        steps: Annotated[int, between(1, 4)]
        side: Literal["a", "b"] = "a"

    asked = page.form(Wound)

A field that is left empty counts as not sent. A `list` takes every value of its name, and a `dict`
every field whose name is its own, a dot and a key.
"""

from collections.abc import Collection
from typing import Any, Literal, Self, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, WrapValidator
from pydantic_core import PydanticCustomError
from starlette.datastructures import QueryParams

_MOST_QUOTED = 20  # letters of what was typed


class Unfit(Exception):
    """`text` is the key of the words that say why."""

    def __init__(self, text: str, gaps: dict[str, Any]) -> None:
        self.text = text
        self.gaps = gaps


class Form(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def parse(cls, fields: QueryParams) -> Self:
        try:
            return cls.model_validate(cls._gathered(fields))
        except ValidationError as error:
            first, *_ = error.errors()
            if first["type"] == "not_whole":
                raise Unfit("not_whole", first["ctx"]) from None
            raise Unfit("not_filled" if first["type"] == "missing" else "not_offered", {}) from None

    @classmethod
    def _gathered(cls, fields: QueryParams) -> dict[str, Any]:
        filled = [(name, text.strip()) for name, text in fields.multi_items() if text.strip()]
        gathered: dict[str, Any] = dict(filled)
        for name, field in cls.model_fields.items():
            if get_origin(field.annotation) is list:
                gathered[name] = [text for key, text in filled if key == name]
            elif get_origin(field.annotation) is dict:
                own = [(key, text) for key, text in filled if key.startswith(f"{name}.")]
                gathered[name] = {key.removeprefix(f"{name}."): text for key, text in own}
        return gathered


class Switch(Form):
    wanted: Literal["yes", "no"]


def between(low: int, high: int) -> WrapValidator:
    """For an `int`. Its refusal names both limits, and what was typed."""

    def check(typed: object, as_int: Any) -> int:
        try:
            if low <= (number := as_int(typed)) <= high:
                return int(number)
        except ValidationError:
            pass
        gaps = {"text": str(typed)[:_MOST_QUOTED], "low": low, "high": high}
        raise PydanticCustomError("not_whole", "not from {low} to {high}", gaps)

    return WrapValidator(check)


def among(offered: Collection[str]) -> AfterValidator:
    """For a `str` whose choices are listed elsewhere."""

    def check(chosen: str) -> str:
        if chosen not in offered:
            raise ValueError("not offered")
        return chosen

    return AfterValidator(check)
