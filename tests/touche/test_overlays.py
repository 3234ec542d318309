"""The loader, linked and on real MicroPython, in a heap that holds only a few overlays."""

import pytest

from tests.linking import run, run_linked, sources_of
from touche import overlays
from touche_tools.device.image import linked_files
from touche_tools.device.linker.sections import Section
from touche_tools.errors import UserError

HEAP = "128K"
LOG = "loads = []\ndef noted(name):\n    loads.append(name)\n    return name"


def part(name, imports="", kilobytes=30):
    """A class, so that no load may drop it while its activity lasts."""
    return f"""
from touche.log import noted
{imports}
class Kind: pass
NAME, BULK = noted({name!r}), [bytearray(1000) for _ in range({kilobytes})]
"""


def sources(steps, **parts):
    main = f"""
import gc
from touche import log, overlays
def use(*names):
    for name in names:
        module = overlays.load("touche.parts." + name)
        module.NAME, module.BULK, module.Kind
def activity(*names):
    overlays.trim()
    use(*names)
def run():
    {steps}
    print(*log.loads)
"""
    usual = {name: part(name) for name in "abc"}
    return sources_of(main, log=LOG, **{f"parts__{k}": v for k, v in (usual | parts).items()})


def loads(folder, steps, **parts):
    return run_linked(folder, sources(steps, **parts), HEAP).strip()


def test_overlays_are_kept_while_there_is_room(tmp_path):
    assert loads(tmp_path, "for name in 'abab': activity(name)") == "a b"


def test_the_least_recently_used_goes_first(tmp_path):
    steps = "for name in 'abacacb': activity(name); overlays.tidy()"
    assert loads(tmp_path, steps) == "a b c b"


def test_what_an_activity_has_used_stays_until_it_ends(tmp_path):
    assert loads(tmp_path, "activity(*'abcabc')") == "a b c"


def test_an_overlay_stays_for_as_long_as_one_that_imports_it(tmp_path):
    user = part("user", "from touche.parts import a\nBASE = a.BULK", 1)
    user = user.replace("NAME, BULK =", "NAME, OWN =") + "BULK = BASE"
    steps = "for name in 'user b user c a'.split(): activity(name)"
    assert loads(tmp_path, steps, user=user) == "a user b c"


def test_a_load_that_runs_out_of_memory_drops_all_and_tries_again(tmp_path):
    large = part("large", kilobytes=70)
    assert loads(tmp_path, "activity('a', 'b', 'large', 'large')", large=large) == "a b large large"


def test_a_load_that_fails_twice_leaves_nothing_behind(tmp_path):
    steps = "try: use('huge')\n    except MemoryError: use('a', 'b', 'c')"
    assert loads(tmp_path, steps, huge=part("huge", kilobytes=200)) == "huge huge a b c"


def test_tidying_restores_the_reserve_from_what_is_no_longer_in_use(tmp_path):
    steps = (
        "activity(*'abc'); overlays.tidy(); use('a'); activity('b'); overlays.tidy(); use(*'bc')"
    )
    assert loads(tmp_path, steps) == "a b c c"


@pytest.mark.parametrize(("is_split", "loaded"), [(False, "a b"), (True, "a b a")])
def test_only_a_split_heap_is_repacked(tmp_path, is_split, loaded):
    steps = f"""activity('a'); activity('b')
    walls = [None] * 100
    try:
        for at in range(100 * {is_split}): walls[at] = bytearray(2000)
    except MemoryError:
        for at in range(100): walls[at] = walls[at] if at % 2 else None
    overlays.repack(); walls = None; use(*'ab')"""
    assert loads(tmp_path, steps) == loaded


def test_a_pinned_overlay_and_its_imports_outlast_every_drop(tmp_path):
    user = part("user", "from touche.parts import a\nBASE = a.BULK", 1)
    user = user.replace("NAME, BULK =", "NAME, OWN =") + "BULK = BASE"
    steps = """overlays.pin('touche.parts.user')
    for name in 'bcb': activity(name); overlays.drop_all()
    overlays.trim(); overlays.drop_unused(); use('a', 'user')"""
    assert loads(tmp_path, steps, user=user) == "a user b c b"


def test_making_room_drops_what_was_just_used_unless_its_objects_may_live(tmp_path):
    plain = part("plain").replace("class Kind: pass", "Kind = None")
    steps = "activity('a', 'plain'); overlays.make_room(50_000); use('a', 'plain')"
    assert loads(tmp_path, steps, plain=plain) == "a plain plain"


@pytest.mark.parametrize(("failures", "loaded"), [(1, "a"), (2, "a a")])
def test_a_retry_drops_code_only_if_the_spare_gap_was_not_enough(tmp_path, failures, loaded):
    steps = f"""activity('a'); overlays.tidy(); sizes = [1] + [1 << 20] * {failures}
    overlays.retried(lambda: bytearray(sizes.pop())); use('a')"""
    assert loads(tmp_path, steps) == loaded


def test_a_search_that_finds_nothing_to_drop_does_not_quicken_the_collections(tmp_path):
    small = {f"p{n}": part(f"p{n}", kilobytes=0) for n in range(20)}
    steps = f"""activity(*{list(small)}); ballast = []
    while gc.collect() or gc.mem_free() > 24_000: ballast.append(bytearray(500))
    log.loads.clear(); overlays.tidy(); gc.collect()
    print(gc.threshold() / 2 - (gc.mem_free() - 9 * 1024))"""
    assert abs(float(loads(tmp_path, steps, **small))) < 1000


def test_a_burst_is_not_paced_and_what_follows_is(tmp_path):
    steps = """overlays.tidy(); paced = gc.threshold()
    print(paced > 0, overlays.in_a_burst(gc.threshold), gc.threshold() == paced)"""
    assert loads(tmp_path, steps) == "True -1 True"


def test_unlinked_it_keeps_everything(tmp_path):
    steps = "activity('a'); overlays.drop_all(); overlays.warm_up(overlays.VICTIM); activity('a')"
    assert run(tmp_path, sources(steps)) == "a\n"
    overlays.tidy()
    assert overlays.load("touche.overlays") is overlays


SECTIONED = """
from touche import overlays
class Pump:
    def __init__(self, level=1): self.level = level
    def drain(self, by=1): return self._lowered(by) + self._lowered(by)
    def _lowered(self, by):
        self.level -= by
        return self.level
    @staticmethod
    def made(): return Pump(level=9)
    def listen(self, pin): pin.irq(self._on_edge)
    def _on_edge(self, pin): self._count()
    def _count(self): self.level += 1
class Bath:
    def drain(self): return "another"
def run():
    pump = Pump.made()
    overlays.warm_up(overlays.VICTIM)
    for each in (pump, Bath(), Pump()):
        print(each.drain(), pump.drain(by=2), bool(pump.listen))
        overlays.drop_all()
"""


def test_a_section_leaves_the_core_and_means_the_same(tmp_path):
    script = [
        Section("cold", "Pump.drain Pump.__init__"),
        Section("ready", "Pump.made", (overlays.VICTIM,)),
    ]
    files = sources_of(SECTIONED)
    assert run_linked(tmp_path, files, sections=script) == run(tmp_path / "source", files)
    bundles = (linked_files(files, (), each)["/touche/modules.bin"] for each in (script, ()))
    assert len(next(bundles)) > len(next(bundles)) + 100


WHOLE = """
from touche import overlays
LEVELS = {"full": 9}
def lowered(level): return level - 1
class Pump:
    def drain(self): return lowered(LEVELS["full"]), lowered(0)
class Bath: pass
class Tub(Bath): pass
class Leak(Exception): pass
def run():
    try:
        pump = Pump()
        overlays.drop_all()
        print(pump.drain(), Pump().drain(), overlays.load("touche.geyser").Geyser().drain(), LEVELS)
    except Leak:
        Tub()
"""
GEYSER = "from touche.badge.app import Pump\nclass Geyser(Pump): pass"


def test_a_section_takes_whole_classes_and_tables_and_they_mean_the_same(tmp_path):
    script = [Section("pumps", "", whole="Pump"), Section("tables", "", whole="LEVELS")]
    files = sources_of(WHOLE, geyser=GEYSER)
    expected = "(8, -1) (8, -1) (8, -1) {'full': 9}\n"
    assert run(tmp_path / "source", files) == expected
    assert run_linked(tmp_path, files, sections=script) == expected
    bundles = (linked_files(files, (), each)["/touche/modules.bin"] for each in (script, ()))
    assert len(next(bundles)) > len(next(bundles)) + 100


@pytest.mark.parametrize(
    ("name", "cause"),
    [("Well", "has no definitions"), ("Leak", "tests for it"), ("Bath", "needs it at its top")],
)
def test_a_definition_that_must_stay_fails_the_build(name, cause):
    with pytest.raises(UserError, match=f"take {name}: .*{cause}"):
        linked_files(sources_of(WHOLE, geyser=GEYSER), (), [Section("cold", "", whole=name)])


@pytest.mark.parametrize(
    ("root", "cause"),
    [("Pump.fill", "the core has no functions of that"), ("Pump._count", "an interrupt's handler")],
)
def test_a_script_that_names_what_cannot_move_fails_the_build(root, cause):
    with pytest.raises(UserError, match=f"The section cold cannot take {root}: {cause}"):
        linked_files(sources_of(SECTIONED), (), [Section("cold", root)])
