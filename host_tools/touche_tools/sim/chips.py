"""What differs between the chips of the ESP32 family besides their pins."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chip:
    top_hz: int
    pulse_counters: int
    default_misos: tuple[int, ...]  # of SPI(1), SPI(2)
    # How the stock MicroPython image names itself.
    build: str
    machine: str
    native_code: int  # its architecture's number in .mpy files


CHIPS = {
    "esp32": Chip(240_000_000, 8, (12, 19), "ESP32_GENERIC", "Generic ESP32 module with ESP32", 10),
    "esp32c3": Chip(160_000_000, 0, (2,), "ESP32_GENERIC_C3", "ESP32C3 module with ESP32-C3", 11),
    "esp32s3": Chip(
        240_000_000, 4, (13, 37), "ESP32_GENERIC_S3", "Generic ESP32S3 module with ESP32-S3", 10
    ),
}
