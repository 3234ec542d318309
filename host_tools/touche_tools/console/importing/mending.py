"""A draft's page: the table, its faults and their cures, and the button that stores it.

The page is one form, so whichever button is pressed, all that was typed comes with it.
"""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import Annotated

from starlette.responses import Response

from touche_tools.console.forms import Form, among
from touche_tools.console.importing import labels
from touche_tools.console.importing.uploads import Upload, upload_in_path
from touche_tools.console.page import Page, Refusal
from touche_tools.console.paging import Part
from touche_tools.console.papers.spreadsheets import XLSX_TYPE, Table, as_xlsx
from touche_tools.errors import UserError
from touche_tools.game.names import cleaned
from touche_tools.game.roster import lists
from touche_tools.game.roster.draft import Draft
from touche_tools.game.roster.faults import Column, rows_in_words
from touche_tools.game.roster.preview import Group, Preview
from touche_tools.game.roster.spreadsheet import titles_in
from touche_tools.game.roster.store import is_note
from touche_tools.workflows.importing import import_draft

_ROWS = 100
_STRIKE = "strike"
_WIDTH_IN_EXCEL = 20


class _Pressed(Form):
    """A button's name is one of these fields. A group of faults goes by its key."""

    page: int = 1  # of the table
    keep: int | None = None  # a column's index
    ignore: int | None = None
    leave_out: int | None = None  # a row's number
    take_back: int | None = None
    leave_out_all: str | None = None
    cure: str | None = None
    cure_all: bool = False
    settle: dict[str, Annotated[str, among((*lists.HELD, _STRIKE))]]
    word: dict[str, str]  # the names in the boxes, which come with any button
    unword: str | None = None
    missing: Annotated[str, among(("keep", "drop"))] | None = None


@dataclass(frozen=True)
class Cell:
    name: str  # of its field in the form
    text: str
    was: str | None  # if it has been mended
    causes: list[str]
    is_used: bool
    can_be_mended: bool


def show(page: Page) -> Response:
    with upload_in_path(page) as upload:
        if upload.accepted:
            label = partial(labels.label, page, page.ledger.game)
            return page.render("importing/accepted.html", upload=upload, label=label)
        draft, preview = upload.draft, Preview(upload.draft)
        causes: dict[int, dict[Column | None, list[str]]] = {}
        for fault in preview.faults:
            in_cell = causes.setdefault(fault.row, {}).setdefault(fault.column, [])
            in_cell.append(fault.cause.rule or fault.cause.text)
        rows = _body_rows(draft)
        if is_sorted := len(rows) > _ROWS and bool(causes):
            rows.sort(key=lambda row: row not in causes)
        part = Part(page, len(rows), _ROWS)
        return page.render(
            "importing/draft.html",
            upload=upload,
            draft=draft,
            preview=preview,
            part=part,
            is_sorted=is_sorted,
            faulty=causes,
            rows={
                row: _cells(draft, row, causes.get(row, {})) for row in rows[part.start : part.end]
            },
            choices=labels.choices(page, preview.game, draft.meanings.values()),
            chosen={column: _choice(draft, column) for column in draft.columns},
            label=partial(labels.label, page, preview.game),
            rows_in_words=rows_in_words,
        )


def change(page: Page) -> Response:
    with upload_in_path(page) as upload:
        pressed, draft = page.form(_Pressed), upload.draft
        if (sheet := page.fields.get("sheet", draft.sheet)) in draft.sheets.keys() - {draft.sheet}:
            draft.turn_to(sheet)
        else:
            _take_typed(page, draft)
            _take_pressed(pressed, draft)
            upload.names |= pressed.word
            if pressed.cure_all or pressed.cure or pressed.settle or pressed.leave_out_all:
                _cure(pressed, upload)
        return page.redirect(f"{upload.path}?page={pressed.page}")


def accept(page: Page) -> Response:
    """What was typed since the preview may have spoiled it, and then its faults are shown."""
    with upload_in_path(page) as upload:
        if not upload.accepted:
            _take_typed(page, upload.draft)
            if Preview(upload.draft).changes:
                done = import_draft(upload.draft, by=page.master or None, clock=page.site.clock)
                upload.accepted, upload.warnings = done.changes, done.remarks
        return page.redirect(upload.path)


def download(page: Page) -> Response:
    """The whole table with its mends, so that the masters' own copy need not be mended again."""
    with upload_in_path(page) as upload:
        draft = upload.draft
        titles: dict[str, int] = {}
        for column in draft.columns:
            is_twin = column.name in titles
            titles[f"{column.name}.{column.index}" if is_twin else column.name] = _WIDTH_IN_EXCEL
        rows = [[draft.text(row, each) for each in draft.columns] for row in _body_rows(draft)]
    table = Table(page.say("cast.title"), titles, rows)
    return page.download(
        f"{PurePath(draft.file_name).stem}-touche.xlsx", as_xlsx([table]), XLSX_TYPE
    )


def _body_rows(draft: Draft) -> list[int]:
    return [row for row, cells in enumerate(draft.rows, 1) if row > draft.header + 1 and any(cells)]


def _choice(draft: Draft, column: Column) -> str:
    key = draft.meanings.get(column, "")
    return labels.NOTE if is_note(key) else key


def _on_one_line(text: str) -> str:
    return text.replace("\n", ", ")


def _cells(draft: Draft, row: int, causes: dict[Column | None, list[str]]) -> list[Cell]:
    cells = []
    for column in draft.columns:
        text, was = draft.text(row, column), draft.as_uploaded(row, column)
        key, own = draft.meanings.get(column), causes.get(column, [])
        is_used = key is not None and row not in draft.left_out
        cells.append(
            Cell(
                f"cell.{row}.{column.index}",
                _on_one_line(text),
                None if was == text else was,
                own,
                is_used,
                can_be_mended=bool(own) or (is_used and not is_note(key or "")),
            )
        )
    return cells


def _take_typed(page: Page, draft: Draft) -> None:
    """Only what differs from the draft is a change. `Form` would not tell of an emptied cell."""
    fields, game = page.fields, draft.game()
    columns = {str(column.index): column for column in draft.columns}
    rows = {str(row): row for row in _body_rows(draft)}
    for name, text in fields.items():
        match name.split("."):
            case ["cell", row, index] if row in rows and index in columns:
                if text != _on_one_line(draft.text(rows[row], columns[index])):
                    draft.mend(rows[row], columns[index], text)
    choices = labels.choices(page, game, draft.meanings.values())
    offered = {key for group in choices.values() for key in group}
    sent = {column: fields.get(f"column.{index}") for index, column in columns.items()}
    changed = {each: key for each, key in sent.items() if key not in (None, _choice(draft, each))}
    for column, key in changed.items():
        if key and key not in offered:
            raise Refusal(page.say("not_offered"))
        draft.assign(column, draft.note_key(column) if key == labels.NOTE else key or None)


def _take_pressed(pressed: _Pressed, draft: Draft) -> None:
    for column in draft.columns:
        if column.index == pressed.ignore:
            draft.assign(column, None)
        elif column.index == pressed.keep:
            key, _rank = titles_in(draft.game()).meaning(column.title) or ("", 0)
            draft.assign(column, key if key == "faction" else draft.note_key(column))
    if pressed.leave_out:
        draft.left_out.add(pressed.leave_out)
    if pressed.take_back:
        draft.left_out.discard(pressed.take_back)
    if pressed.unword:
        draft.new_words.pop(pressed.unword, None)
    if pressed.missing:
        draft.drops_missing = pressed.missing == "drop"


def _cure(pressed: _Pressed, upload: Upload) -> None:
    preview = Preview(upload.draft)
    upload.declined = {}
    for group in preview.words:
        if pressed.cure_all or group.key in pressed.settle:
            try:
                _settle_word(pressed, preview, group)
            except UserError as error:
                upload.declined[group.key] = str(error)
    for group in preview.others:
        if pressed.cure_all or group.key == pressed.cure:
            preview.cure(group)
        elif group.key == pressed.leave_out_all:
            upload.draft.left_out.update(group.rows)


def _settle_word(pressed: _Pressed, preview: Preview, group: Group) -> None:
    suggested, section = preview.suggestion(group), pressed.settle.get(group.key)
    name = cleaned(pressed.word.get(group.key, "")) or suggested.name
    preview.settle_word(group, "" if section == _STRIKE else name, section or suggested.section)
