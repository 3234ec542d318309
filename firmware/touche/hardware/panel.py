"""Opens the board's panel, loading only the driver that it needs."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware import ssd1306, st7789
    from touche.hardware.board import PanelWiring


def open_panel(config: PanelWiring) -> st7789.St7789 | ssd1306.Ssd1306:
    """The panel is dark until `set_brightness`."""
    driver = config["driver"]
    if driver == "st7789":
        from touche.hardware.st7789 import St7789

        return St7789(config)
    if driver == "ssd1306":
        from touche.hardware.ssd1306 import Ssd1306

        return Ssd1306(config)
    raise ValueError("no such panel driver: " + driver)
