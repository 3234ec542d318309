"""The cast's routes."""

from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.cast import badge, character, overview

AREA = Area(
    [
        get("/", overview.show),
        post("/concerns/dismiss", overview.dismiss),
        get("/characters/{number:int}", character.show),
        post("/characters/{number:int}/orders", character.give_order),
        post("/characters/{number:int}/effects", character.give_effects),
        post("/characters/{number:int}/cancel", character.cancel_order),
        post("/characters/{number:int}/successor", badge.give_successor),
        post("/characters/{number:int}/spare", badge.replace),
        post("/characters/{number:int}/read", character.read_now),
    ],
    Tab("/", 10),
)
