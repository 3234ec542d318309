"""Runs inside MicroPython: lays out each screen of `job.json` without painting a letter."""

import json

from touche import overlays
from touche.codec.alphabet import letter_of
from touche.ui import fonts, language
from touche.ui.canvas import Canvas
from touche.ui.strip import Strip


def watched_fit(codes, *room):
    fitted = plain_fit(codes, *room)
    if fitted and pieces(b" ".join(fitted[1])) != pieces(codes):
        print("ui: split", "".join(map(letter_of, codes)))
    return fitted


def pieces(codes):
    """A line may end after a hyphen."""
    return codes.replace(b"-", b"- ").split()


def watched_look_up(key):
    print("key:", key.decode())
    return plain_look_up(key)


plain_fit, fonts.fit = fonts.fit, watched_fit
plain_look_up, language._look_up = language._look_up, watched_look_up

with open("job.json") as file:
    job = json.load(file)
language.set_language(job["language"])
panel, buttons = job["board"]["panel"], job["board"]["buttons"]
strip = Strip(panel["width"], panel["height"], panel["driver"] == "st7789")
labels = overlays.load("touche.ui.labels_" + (buttons["place"] if strip.has_colour else "below"))
for screen, keys, data in job["scenes"]:
    print("scene:", screen)
    canvas = Canvas(strip, panel["height"])
    canvas.header_width, canvas.footer_width = labels.room_left(canvas, keys)
    overlays.load("touche.ui.screens." + screen).draw(canvas, **data)
    labels.draw(canvas, keys, "back" in buttons)
