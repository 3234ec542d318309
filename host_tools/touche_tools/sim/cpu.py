"""What the firmware's work costs an ESP32. docs/bench.md says where the prices come from."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from touche_tools.sim.guest import wire

CYCLES_PER_INSTRUCTION = 2.4


class Work(NamedTuple):
    """A number for each kind of work that `guest.cpu` counts."""

    jump: float = 0
    allocated_byte: float = 0
    collection: float = 0
    module_byte: float = 0
    flash_read: float = 0
    sha_block: float = 0
    aes_key: float = 0
    aes_block: float = 0
    crc_byte: float = 0
    blitted_pixel: float = 0
    filled_pixel: float = 0
    stored_byte: float = 0


# Of the x86-64 interpreter. `touche bench --instructions` checks them.
INSTRUCTIONS = Work(
    jump=404,
    allocated_byte=36,
    collection=692_000,
    module_byte=159,
    flash_read=4120,
    sha_block=4400,
    aes_key=4900,
    aes_block=980,
    crc_byte=14.5,
    blitted_pixel=54.4,
    filled_pixel=0.4,
    stored_byte=2330,
)


@dataclass(frozen=True)
class Cpu:
    """What a guest does about its processor."""

    task: int
    cycles: tuple[int, ...] = ()  # for each kind of work
    mhz: int = 0  # instead of whatever the firmware sets
    top_mhz: int = 200  # code waits for the flash cache, so 240 MHz is 1.25 times as fast as 160


CHARGED = Cpu(wire.CHARGE, tuple(round(each * CYCLES_PER_INSTRUCTION) for each in INSTRUCTIONS))
CHARGED_AT_80_MHZ = replace(CHARGED, mhz=80)
