"""Runs inside MicroPython: shows each screen of `job.json` on a panel that only remembers."""

import json

from touche.ui.canvas import Canvas
from touche.ui.display import Display
from touche.ui.language import set_language


class Panel:
    def __init__(self, config):
        self.width, self.height = config["width"], config["height"]
        self.has_colour = config["driver"] == "st7789"
        self.row_bytes = self.width * 2 if self.has_colour else self.width // 8
        self.memory = bytearray(b"\x5a" * (self.row_bytes * self.height))

    def write_rows(self, y, pixels):
        self.memory[y * self.row_bytes : y * self.row_bytes + len(pixels)] = pixels
        print("rows:", len(pixels) // self.row_bytes)


def noisy_text(canvas, text, *args, **options):
    print("text:", text)
    quiet_text(canvas, text, *args, **options)


quiet_text, Canvas.text = Canvas.text, noisy_text
with open("job.json") as file:
    job = json.load(file)
set_language(job["language"])
panel = Panel(job["board"]["panel"])
display = Display(panel, job["board"]["buttons"])
with open("frames", "wb") as frames:
    for screen, buttons, data in job["scenes"]:
        print("scene:")
        display.show(screen, buttons, data)
        frames.write(panel.memory)
