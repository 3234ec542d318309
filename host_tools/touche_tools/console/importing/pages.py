"""The routes of importing."""

from touche_tools.console.area import Area, Tab, get, post, post_repeatable
from touche_tools.console.importing import character, mending, uploads
from touche_tools.game.roster.tables import MOST_MB

_FILE_BYTES = MOST_MB << 20

# A draft is only in memory, so until it is accepted not even a press is stored.
AREA = Area(
    [
        get("/import", uploads.show),
        post_repeatable("/import", uploads.upload, _FILE_BYTES),
        post("/import/forget", uploads.forget),
        get("/import/drafts/{draft}", mending.show),
        post_repeatable("/import/drafts/{draft}", mending.change, _FILE_BYTES),
        post("/import/drafts/{draft}/accept", mending.accept, _FILE_BYTES),
        get("/import/drafts/{draft}/mended.xlsx", mending.download),
        get("/import/character", character.show),
        post("/import/character", character.save),
        get("/import/characters/{number:int}", character.show),
        post("/import/characters/{number:int}", character.save),
        post("/papers/roster", uploads.import_at_once, _FILE_BYTES),
    ],
    Tab("/import", 120),
)
