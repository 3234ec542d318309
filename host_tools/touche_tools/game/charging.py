"""Which badges need a charger, by what each last said of its battery."""

from dataclasses import dataclass
from itertools import pairwise

LOW_PERCENT = 15
FULL_DAY_PERCENT = 80  # the modelled game day takes this much of a T-Display's 1,000 mAh
# A lithium cell's voltage under a light load, and the charge that is roughly left.
_CHARGE = ((3350, 0), (3550, 10), (3700, 35), (3800, 55), (3950, 80), (4150, 100))


@dataclass(frozen=True, order=True)
class Charge:
    percent: int
    number: int  # of the badge
    heard: int | None

    @property
    def is_low(self) -> bool:
        return self.percent <= LOW_PERCENT

    @property
    def lasts_a_day(self) -> bool:
        return self.percent >= FULL_DAY_PERCENT


def percent_at(millivolts: int) -> int:
    for (low, least), (high, most) in pairwise(_CHARGE):
        if millivolts <= high:
            return max(0, least + (most - least) * (millivolts - low) // (high - low))
    return 100
