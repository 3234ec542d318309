"""What each pass of the linker saves: `python -m touche_tools.bench.linking`."""

from touche_tools.bench import heap
from touche_tools.bench.scenes import playing
from touche_tools.device.image import linked_files
from touche_tools.device.linker.link import PASSES

_ROOMY_BYTES = 400 * 1024
_SEED = 1


def peaks(without: list[str]) -> tuple[int, int]:
    """What a badge cannot drop at its home screen, and in the fullest skirmish."""
    options = heap.after_a_long_day(linked=linked_files(without=without))
    options["heap_bytes"] = _ROOMY_BYTES
    with playing(_SEED, None, **options) as players:
        at_home = players[0].badge.heap_peak
    return at_home, heap.skirmish(_SEED, **options)


def main() -> None:
    usual = peaks([])
    print("Simulated KB: at home, and in a skirmish")
    print(f"{'all passes':20}", *(f"{each / 1024:6.1f}" for each in usual))
    for name in PASSES:
        savings = (more - less for more, less in zip(peaks([name]), usual, strict=True))
        print(f"{name + ' saves':20}", *(f"{each / 1024:6.1f}" for each in savings), flush=True)


if __name__ == "__main__":
    main()
