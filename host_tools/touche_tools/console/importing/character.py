"""The form of one character, new or in the cast. It is stored as an import of one row."""

from functools import partial

from starlette.responses import Response

from touche_tools.console.finding import character_in_path
from touche_tools.console.importing.labels import label
from touche_tools.console.page import Page, Refusal
from touche_tools.game.cast import Role, note_titles
from touche_tools.game.game_file import load_game_file
from touche_tools.game.names import cleaned
from touche_tools.game.roster import by_hand
from touche_tools.game.roster.store import note_key, stored_in
from touche_tools.game.roster.titles import NUMBER
from touche_tools.game.roster.whole_cast import still_written
from touche_tools.workflows.importing import import_cast

_LONGEST_TITLE = 60


def show(page: Page) -> Response:
    game, role, stored = page.ledger.game, _edited(page), stored_in(page.site.folder)
    staying = [] if stored.characters else [role, *still_written(game.cast, stored)]
    return page.render(
        "importing/character.html",
        role=role,
        cells=by_hand.cells_of(role, stored) if role else {},
        fields=by_hand.fields_in_play(game),
        lists=by_hand.lists_in_play(game),
        notes=list(map(note_key, note_titles(game.cast))),
        examples=[each.name for each in game.cast if staying and each not in staying],
        label=partial(label, page, game),
    )


def save(page: Page) -> Response:
    """A field that is not sent keeps its value, and one that is empty takes the default."""
    game, role, folder = page.ledger.game, _edited(page), page.site.folder
    keys = ["alias", "faction", *by_hand.fields_in_play(game), *by_hand.lists_in_play(game)]
    keys += [*map(note_key, note_titles(game.cast)), *([] if role else [NUMBER])]
    sent = page.fields
    cells = {"name": sent.get("name", "")}
    cells |= {key: ", ".join(filter(None, sent.getlist(key))) for key in keys if key in sent}
    if text := sent.get("new.text", "").strip():
        if not (title := cleaned(sent.get("new.title", ""))[:_LONGEST_TITLE]):
            raise Refusal(page.say("importing.hand.untitled"))
        cells[note_key(title)] = text
    written, titles = load_game_file(folder), {key: label(page, game, key) for key in cells}
    read = by_hand.read_typed(cells, titles, written, stored_in(folder), role)
    done = import_cast(read, written, folder, by=page.master or None, clock=page.site.clock)
    (saved,) = done.changes.merged.rows
    return page.redirect(f"/characters/{saved.number}")


def _edited(page: Page) -> Role | None:
    return page.ledger.role(character_in_path(page)) if "number" in page.path else None
