"""What a program written against the release calls is still there."""

import pytest

from tests.released import interface, kept
from touche_tools.device.boards import load_board
from touche_tools.device.texts import load_texts
from touche_tools.sim.world import World

RELEASED = kept.recorded("interface")
BADGES_FIELDS = """powered asleep crashed heap_peak resets_when_opened micropython_version
    starts_in_bootloader name board"""
QUIRKS = """late_connect_event mtu_never_completes scan_dies_after_ms double_links
    advert_flood_per_s bunched_packets_ms ghost_connection connect_sticks_ms transmit_buffers
    radio_asleep oversleep_ms handler_lacks_heap handler_lacks_stack"""


def takes_the_same_calls(released, today):
    """Parameters may be added after the released ones, if they can be left out."""

    def by_position(parameters):
        return [each[0] for each in parameters if each[1] != "KEYWORD_ONLY"]

    def keeps_default(name, was, now):
        # The simulated heap follows what is known of the chip's.
        return was in (None, now) or (name == "heap_bytes" and now is not None)

    old, new = ({name: rest for name, *rest in each} for each in (released, today))
    kept_all = all(
        name in new and new[name][0] == kind and keeps_default(name, default, new[name][1])
        for name, (kind, default) in old.items()
    )
    optional = all(
        default is not None or kind.startswith("VAR_")
        for name, (kind, default) in new.items()
        if name not in old
    )
    positions = by_position(released)
    return kept_all and optional and by_position(today)[: len(positions)] == positions


@pytest.mark.parametrize(
    ("today", "same"),
    [
        (lambda a, b=1, c=2: None, True),
        (lambda a=0, b=1: None, True),
        (lambda a, b=2: None, False),
        (lambda a, c=2, b=1: None, False),
        (lambda a, b=1, *, c: None, False),
        (lambda a: None, False),
    ],
)
def test_the_comparison_of_signatures(today, same):
    released = interface.parameters(lambda a, b=1: None)
    assert takes_the_same_calls(released, interface.parameters(today)) == same


def test_every_name_imports_with_its_signature():
    with interface.on_a_badge():
        for name, released in RELEASED["names"].items():
            thing = interface.look_up(name)
            if released is not None:
                assert takes_the_same_calls(released, interface.parameters(thing)), name


def test_the_simulators_objects_have_their_fields():
    with World(1) as world:
        badge = world.add_badge("blank", load_board("t-display"), {})
        assert [name for name in BADGES_FIELDS.split() if not hasattr(badge, name)] == []
        assert [name for name in QUIRKS.split() if not hasattr(world.quirks, name)] == []


def test_every_command_takes_its_flags_and_arguments():
    today = interface.commands()
    for command, released in RELEASED["commands"].items():
        assert set(released["flags"]) <= set(today[command]["flags"]), command
        assert released["arguments"] <= today[command]["arguments"], command
        assert released["required"] >= today[command]["required"], command


def test_every_route_is_served():
    assert set(RELEASED["routes"]) - set(interface.routes()) == set()


def test_every_text_has_its_key():
    assert set(RELEASED["texts"]) - set(load_texts()) == set()
