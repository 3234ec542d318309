"""The encounters in a game's folder: one JSON file each, replaced whole or not at all."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from pydantic import ValidationError

from touche.rules.systems.skirmish.rules import SYSTEM
from touche_tools.errors import UserError
from touche_tools.game.skirmish.record import FORMAT, Record
from touche_tools.language import _

FOLDER = "encounters"
_changing = Lock()


class Shelf:
    def __init__(self, game_folder: Path) -> None:
        self._folder = game_folder / FOLDER

    def numbers(self) -> list[int]:
        """Newest first."""
        stems = (path.stem for path in self._folder.glob("*.json"))
        return sorted((int(s) for s in stems if re.fullmatch(r"[1-9][0-9]*", s)), reverse=True)

    def add(self, record: Record) -> int:
        with _changing:
            number = max(self.numbers(), default=0) + 1
            self.write(number, record)
        return number

    @contextmanager
    def changing(self, number: int) -> Iterator[Record]:
        """No other change comes between this reading and a `write` within the block."""
        with _changing:
            yield self.read(number)

    def read(self, number: int) -> Record:
        path = self._path(number)
        try:
            stored = json.loads(path.read_bytes())
            if isinstance(stored, dict) and stored.get("format", FORMAT) != FORMAT:
                raise UserError(
                    _("{path} has format {format}; this Touché reads {known}.").format(
                        path=path, format=stored["format"], known=FORMAT
                    )
                )
            record = Record.model_validate(stored)
        except OSError as error:
            raise UserError(
                _("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)
            ) from None
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise UserError(
                _("{path} is damaged: {where}: {cause}.").format(
                    path=path, where=where, cause=first["msg"]
                )
            ) from None
        except (ValueError, RecursionError) as error:
            raise UserError(
                _("{path} is damaged: it is not JSON ({error}).").format(path=path, error=error)
            ) from None
        if record.revision != SYSTEM.revision:
            raise UserError(
                _("{path} was played under another revision of the skirmish rules.").format(
                    path=path
                )
            )
        return record

    def write(self, number: int, record: Record) -> None:
        path = self._path(number)
        aside = path.with_suffix(".new")
        try:
            self._folder.mkdir(exist_ok=True)
            with aside.open("w", encoding="utf-8") as file:
                file.write(record.model_dump_json())
                file.flush()
                os.fsync(file.fileno())
            aside.replace(path)
        except OSError as error:
            raise UserError(
                _("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)
            ) from None

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.json"
