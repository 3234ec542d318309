"""The rules' routes: a list of all parts, and a form for each."""

from typing import Any

from starlette.responses import Response

from touche.rules.fields import Invalid
from touche.rules.requests import FIGHTERS
from touche_tools.console.area import Area, Tab, get, post, post_repeatable
from touche_tools.console.captions import caption
from touche_tools.console.page import Page, Refusal
from touche_tools.console.rules import parts, telling
from touche_tools.console.rules.beside import OddsBeside
from touche_tools.console.rules.draft import Draft
from touche_tools.console.rules.parts import Part
from touche_tools.console.rules.trial import trial_of
from touche_tools.console.rules.usual_forms import is_on
from touche_tools.game.cast import MOST_ABILITIES
from touche_tools.game.editing import GameEditor
from touche_tools.game.house_rules import MOST_PRESETS, PLAYABLE
from touche_tools.game.odds.figures import percent
from touche_tools.game.own.warnings import warnings_on


def show_all(page: Page, **more: Any) -> Response:
    editor, warnings, fault = GameEditor(page.site.folder), [], None
    try:
        warnings = [telling.remark(page, editor, each) for each in warnings_on(editor.game())]
    except Invalid as error:
        fault = telling.remark(page, editor, str(error))
    on = [name for name in PLAYABLE if is_on(editor.get((parts.SYSTEMS, name)))]
    values: dict[str, Any] = {
        "caption": caption,
        "settings": [Part(section) for section in parts.SINGLE if section != parts.SYSTEMS],
        "systems": {Part(parts.SYSTEMS, name): parts.presets(editor.values, name) for name in on},
        "sections": {
            Part(section): entries
            for section in parts.NAMED
            if (entries := parts.entries(editor.values, section))
            or section not in parts.GEAR
            or "skirmish" in on
        },
    }
    return page.render("rules/all.html", warnings=warnings, fault=fault, **values, **more)


def show_part(page: Page) -> Response:
    return _render(page, Draft(page, _part(page)))


def rearrange(page: Page) -> Response:
    """Adds, removes or moves a field, on the form alone."""
    return _render(page, _sent(page))


def preview(page: Page) -> Response:
    """The page's script asks as the master types, and takes the parts that follow the form."""
    draft, more = _sent(page).check(), {}
    if draft.game:
        more = {"odds": OddsBeside(page, draft.game, draft.edited_part.fight)}
    return _render(page, draft, **_outlook(page, draft), **more)


def save(page: Page) -> Response:
    draft = _sent(page).check()
    if overtaken := draft.overtaken():
        return _render(page, draft, overtaken=overtaken)
    if not draft.game:
        return _render(page, draft, is_refused=True)
    saved = _outlook(page, draft)
    draft.editor.save()
    return _render(page, Draft(page, draft.edited_part), saved=saved)


def remove(page: Page) -> Response:
    draft = _sent(page)
    if not draft.part.is_named:
        raise Refusal(page.say("not_offered"))
    if overtaken := draft.check_without().overtaken():
        return _render(page, draft, overtaken=overtaken)
    if not draft.game:
        return _render(page, draft, is_in_use=True)
    saved = {
        "changes": [page.say("rules.change.removed", what=draft.part.caption(page).label)],
        "on_badges": list(telling.on_the_badges(page, page.site.game(), draft.game)),
    }
    draft.editor.save()
    return show_all(page, saved=saved)


def try_part(page: Page) -> Response:
    draft = _sent(page).check()
    if not draft.game:
        return _render(page, draft, is_refused=True)
    return _render(page, draft, trial=_trial(page, draft.editor))


def try_all(page: Page) -> Response:
    return show_all(page, trial=_trial(page, GameEditor(page.site.folder)))


def _trial(page: Page, editor: GameEditor) -> str:
    """Rules are written before the cast is, and are then tried on stand-ins."""
    game = editor.checked()
    if len(game.cast) < len(FIGHTERS):
        kit = {"abilities": list(game.abilities)[:MOST_ABILITIES], "items": list(game.own.items)}
        equipped = {key: names for key, names in kit.items() if names}
        first = max((role.number for role in game.cast), default=0) + 1
        for number, sheet in enumerate((equipped, {}), first):
            name = page.say("rules.trial.stand_in", number=number)
            stand_in = {"name": name, "number": number} | sheet
            editor.values.setdefault("characters", []).append(stand_in)
    return trial_of(page.site).start(editor.text())


def _part(page: Page) -> Part:
    query = page.request.query_params
    part = Part(page.path["section"], query.get("name", ""), query.get("system", ""))
    if not part.exists:
        raise Refusal(page.say("not_found"), 404)
    return part


def _sent(page: Page) -> Draft:
    return Draft(page, _part(page)).take()


def _outlook(page: Page, draft: Draft) -> dict[str, list[str]]:
    changes, on_badges = draft.changes(), []
    if changes and draft.game:
        on_badges = list(telling.on_the_badges(page, page.site.game(), draft.game))
    return {"changes": changes, "on_badges": on_badges}


def _render(page: Page, draft: Draft, **more: Any) -> Response:
    part, presets = draft.part, None
    if part.section == parts.SYSTEMS and part.name:
        presets = parts.presets(draft.editor.values, part.name)
        presets += [Part(parts.PRESETS, "", part.name)] * (len(presets) < MOST_PRESETS)
    return page.render("rules/part.html", draft=draft, presets=presets, percent=percent, **more)


AREA = Area(
    [
        get("/rules", show_all),
        post_repeatable("/rules/try", try_all, laptop_only=True),
        get("/rules/{section}", show_part),
        post("/rules/{section}", save),
        post("/rules/{section}/remove", remove),
        post_repeatable("/rules/{section}/rearrange", rearrange),
        post_repeatable("/rules/{section}/preview", preview),
        post_repeatable("/rules/{section}/try", try_part, laptop_only=True),
    ],
    Tab("/rules", 110),
)
