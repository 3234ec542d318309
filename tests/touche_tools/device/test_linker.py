"""Every scene on MicroPython runs the linked firmware; these are the corners of the language."""

import ast
import subprocess
from pathlib import Path

import pytest

from tests.linking import MAIN, run, run_linked, sources_of
from touche.overlays import ATTACKER, VICTIM
from touche_tools.device.image import ENTRY, linked_files
from touche_tools.device.linker import link as linking
from touche_tools.device.linker.link import PASSES, link
from touche_tools.device.linker.tracebacks import explain
from touche_tools.device.linker.words import BUILT_IN, IN_ROM, NATIVE
from touche_tools.errors import UserError
from touche_tools.sim import guest
from touche_tools.sim.interpreter import find_micropython

SCOPES = {
    "limits": """
LOW, HIGH = range(2)
DEEPEST = -4
WORDS = ("alpha", "beta", "gamma", "delta")
TABLE = {"alpha": 1}
_count = 0

def bump(by=HIGH):
    global _count
    _count += by
    return _count

def count():
    return _count

def looked_up(key):
    return TABLE[key]
""",
    "base": """
from touche import limits
from touche.limits import TABLE

_shared = ["beta", "gamma"]

class Base:
    '''A docstring.'''
    first = ("alpha",)
    second = ("beta",)
    third = _shared
    fourth = [list(first), TABLE, limits.TABLE]

    def __init__(self, name: str, *, loud: bool = False) -> None:
        self._name: str = name
        self.volume = loud

    @property
    def name(self):
        return self._name

    def append(self, table=TABLE):
        return table
""",
    "helper": """
def squared(number):
    return number ** 2

def for_the_host():
    return "never called"
""",
    "late": """
from touche.base import Base
from touche.helper import squared
from touche.limits import DEEPEST, bump, count, looked_up

class Child(Base):
    def __init__(self, name):
        super().__init__(name, **{"loud": True})
        self._age = squared(DEEPEST)

    def describe(self):
        return self.name, self._age, self.volume, self.third, self.fourth, self.append(), bump()

    def borrowed(self):
        return bump(), count(), looked_up("alpha")

def fail():
    raise KeyError("a whole sentence: %d" % 1, "word")
""",
    "main": """
from touche import base, limits, overlays
from touche.limits import WORDS, bump

def _closures(words):
    seen = []
    def note(word, WORDS=WORDS):
        nonlocal seen
        seen = seen + [word + WORDS[0]]
    for words in [words for words in words if (last := words)]:
        note(words)
    try:
        {}[last]
    except KeyError as bump:
        seen.append(bump.args[0])
    return seen, (lambda limits: limits.upper())("x")

def run():
    from touche.late import Child
    print(_closures(WORDS), bump(2), limits.LOW, base.Base("b").second)
    print(Child("c").describe(), Child("d").borrowed())
""",
}

PROGRAMS = {
    "scopes": SCOPES,
    "globals that change": {
        "main": """
from touche import state
from touche.state import NAMES, TITLE
NAMES += ("main",)
def run():
    from touche.late import read
    state.set_mode(1)
    print(NAMES, state.NAMES, TITLE, read(), state.set_mode(2), read(), state.wide)
""",
        "state": """
NAMES = ("a",)
NAMES += ("b",)
TITLE = "%5s|" % "яд".upper()
for wide in (1, 2):
    pass
try:
    import no_such_module
except ImportError:
    wide += 1
mode = 0
def set_mode(new):
    global mode
    mode = new
""",
        "late": "from touche import state\ndef read(): return state.mode",
    },
    "every way to import": {
        "main": """
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import cast
else:
    def cast(_kind, value): return value
from struct import pack as same
from touche.other import both
def run():
    from touche.pack.inner import LIMIT, TABLE, passed_on as renamed
    from touche.pack import inner
    import touche.other as other
    print(LIMIT, TABLE, renamed(), inner.passed_on(), cast("int", 1), same("B", 1), other.both())
""",
        "other": "from binascii import hexlify as same\ndef both(): return same(b'a')",
        "pack____init": "",
        "pack__inner": "from .deep import passed_on\nLIMIT = -2 ** 2\nTABLE = [LIMIT ** 2]",
        "pack__deep": "def passed_on(): return f'{__name__}!'",
    },
    "modules by name": {
        "main": """
from touche import overlays
from touche.kinds import resident
def run():
    for name in ("resident", "shared", "user"):
        kind = overlays.load("touche.kinds.%s" % name)
        print(kind.WIDTH, kind.measure(**{"sca" + "le": 2}), hasattr(kind, "extra"))
    print(overlays.load("touche.kinds.resident").LOG is resident.LOG)
""",
        "kinds__resident": "WIDTH = 1\nLOG = []\ndef measure(scale): return scale",
        "kinds__shared": "WIDTH = 2\nextra = 0\ndef measure(scale): return scale * WIDTH",
        "kinds__user": "from touche.kinds.shared import measure\nWIDTH = 3",
    },
    "attributes by name, and those of MicroPython": {
        "main": """
from collections import namedtuple
from touche.own import Own, digest_of
import hashlib
Pair = namedtuple("Pair", "near far")
def run():
    own = Own()
    for name in ("left", "right"):
        print(getattr(own, name))
    print([getattr(own, "do_" + word)() for word in "up down".split()], hasattr(own, "absent"))
    print(Pair(1, 2).near, own.near, digest_of(own), len(digest_of(hashlib.sha256())))
    try:
        own.fail()
    except ValueError as error:
        print(repr(error), type(error).__name__)
""",
        "own": """
class Refused(ValueError): pass
class Own:
    def __init__(self): self.left, self.right, self.near, self.far_off = 1, 2, 3, 4
    def do_up(self): return self.far_off
    def do_down(self): return self.made(5)
    @classmethod
    def made(cls, number): return number
    def digest(self): return "ours"
    def fail(self): raise Refused("a whole sentence")
def digest_of(thing): return thing.digest()
""",
    },
    "functions that are called in one place": {
        "main": """
from touche.steps import Machine, log
def run():
    machine = Machine()
    for number in range(4):
        print(machine.step(number), log, list(machine.told(number)))
    from touche.late import visit
    print(visit(machine), log)
""",
        "steps": """
log = []
def note(value):
    log.append(value)
    return value
def swapped(first, second): return second, first
def twice(value): return value + value
def ignored(value): return 0
def scaled(by): return [each * by for each in (3, 4)]
def lazy(by):
    return sum(each * by for each in (3, 4))
def found(items, wanted):
    for item in items:
        if item == wanted:
            return item
def sign(number, *, zero=0):
    return number and 1 or zero
def halved(number, by=2):
    number //= by
    try:
        if number:
            return 10 // (number - 1)
    except ZeroDivisionError as error:
        return type(error).__name__
    finally:
        note("finally")
class Machine:
    def __init__(self): self._count, self._other = 0, Counter()
    def step(self, number):
        kept = number
        self._advance(number)
        pair = swapped(note("a"), note("b"))
        both = twice(note(number)), ignored(note("c"))
        if not self._is_even(number):
            return self._odd(kept)
        half = halved(by=1, number=number)
        for each in (1, 2):
            note((self._size(), self._other._ticks, scaled(each), lazy(each)))
        note([self._size() + each for each in (1, 2)])
        return pair, both, half, number, found([1, 2], number), sign(number), self._other.count()
    def _size(self): return self._count
    def _advance(self, number):
        if number == 1:
            return
        number += 1
        self._count += number
    def _is_even(self, number):
        kept = number % 2
        return kept == 0
    def _odd(self, number):
        if number > 1:
            return "odd"
    def told(self, number):
        yield self._tally(number)
    def _tally(self, number):
        total = self._count
        return total + number
    def for_overlays(self, more=1): return self._deeper(more) + self._deeper(1)
    def _deeper(self, more): return self._count + note(more)
class Counter:
    def __init__(self): self._ticks = 7
    def count(self): return self._ticks
""",
        "late": "def visit(machine): return machine.for_overlays(), machine.for_overlays(more=5)",
    },
    "objects that outlive their overlay": {
        "main": """
from touche import overlays
def make():
    from touche.shapes import Round, fail
    return Round(), fail
def run():
    old, fail = make()
    overlays.drop_all()
    from touche.shapes import Broken, Round, Shape, Square
    print(isinstance(old, Round), isinstance(old, (int, Shape)), isinstance(old, Square), old.sides)
    try:
        fail()
    except Broken as error:
        print(repr(error))
""",
        "shapes": """
class Broken(ValueError): pass
class Shape:
    def __init__(self, sides): self.sides = sides
class Round(Shape):
    def __init__(self): super().__init__(0)
class Square(Shape): pass
def fail(): raise Broken(1)
""",
    },
}


def sources(program):
    files = sources_of(**program)
    return {path.replace("//init", "/__init__"): source for path, source in files.items()}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_linked_program_does_what_its_source_does(tmp_path, name):
    expected = run(tmp_path / "source", sources(PROGRAMS[name]))
    assert expected and "Traceback" not in expected
    assert run_linked(tmp_path, sources(PROGRAMS[name])) == expected


@pytest.mark.parametrize("left_out", PASSES)
def test_no_pass_needs_another(tmp_path, left_out):
    program = sources(PROGRAMS["functions that are called in one place"])
    expected = run(tmp_path / "source", program)
    assert run(tmp_path / "linked", linked_files(program, [left_out], ())) == expected


def test_what_is_imported_at_the_top_is_joined_and_the_rest_stays_apart():
    units = link(sources(SCOPES), ENTRY, ["run"])
    assert list(units) == [ENTRY, "touche.late", ATTACKER, VICTIM]
    text = "".join(unit.text for unit in units.values())
    for gone in ("docstring", "DEEPEST", "_name ", "describe", "never called"):
        assert gone not in text


def test_an_overlays_own_text_is_not_kept_as_a_name_and_a_resident_one_is(tmp_path):
    main = """
LONG, SENTENCE = "a.long.resident.key", "this is a sentence"
def run():
    from touche.late import texts
    import micropython
    print(texts(), LONG, SENTENCE)
    micropython.qstr_info(1)
"""
    late = "def texts():\n    return ['passing', ('paired', 'яд'), f'{1}passing']"
    printed = run_linked(tmp_path, sources_of(main, late=late))
    assert printed.startswith("['passing', ('paired', 'яд'), '1passing'] a.long")
    assert "Q(a.long.resident.key)" in printed and "Q(this is a sentence)" not in printed
    assert "Q(passing)" not in printed and "Q(paired)" not in printed


def test_a_traceback_is_led_back_to_the_source(tmp_path):
    main = "def run():\n    from touche.late import fail\n    fail()"
    files = sources(SCOPES | {"main": main})
    explained = explain(run_linked(tmp_path, files), link(files, ENTRY, ["run"]).values())
    assert 'File "touche/late.py", line 18, in fail' in explained
    assert f'File "{MAIN}", line 3, in run' in explained
    assert "a whole sentence: 1" in explained


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        ("from touche import limits\nx = [limits]", 2, "a linked module is no object"),
        ("from touche.late import go", 1, "modules import each other"),
        ("from touche.nowhere import thing", 1, "there is no module touche.nowhere"),
        ("from touche.limits import MISSING", 1, "touche.limits has no MISSING"),
        ("from touche.limits import _count", 1, "_count changes, and this copy would not"),
        ("from touche.limits import *", 1, "write `from … import` and the names"),
        ("import touche.limits", 1, "write `from … import` and the names"),
        ("if 1:\n    from touche import limits", 2, "import our modules at the top"),
        ("print()\nfrom touche import limits", 2, "would run before the code above it"),
        ("from touche import limits\nlimits.LOW = 1", 2, "only touche.limits may assign"),
        ("x = (", 1, "never closed"),
        ("def x(a):\n    match a:\n        case 1: pass", 2, "in MicroPython, SyntaxError"),
        ("if TYPE_CHECKING:\n    from a import B\ndef x(): B()", 3, "B is not defined on a badge"),
        ("x = TimeoutError", 1, "TimeoutError is not defined on a badge"),
        ("len = [len]\nx = len", 1, "len is read before this module defines it"),
        ("def x(a, b): return getattr(a, b)", 1, "which attribute is this?"),
        ("def x(a, b): return a(**b)", 1, "which function takes this ** dict?"),
        ("def x(): return globals()", 1, "globals() cannot see"),
        ("def x(a): return a.__dict__", 1, "__dict__ would see the names"),
        ("def x(a): return type(a).__name__", 1, "__name__ would see the names"),
        ("def x(a): return __import__(a)", 1, "with overlays.load"),
        ("from touche.overlays import load\ndef x(a): load('touche.no.' + a)", 2, "touche.no.…"),
        ("NONE = ()\ndef x(a): return a is NONE", 2, "compare it with =="),
        ("NONE = object()\ndef x(a): return a is NONE", 2, "NONE is made anew"),
        ("class A: pass\ndef x(a): return type(a) == A", 2, "A is made anew"),
        ("class A: pass\nK = (A,)\ndef x(a): isinstance(a, K)", 3, "name the classes here"),
        ("n = 0\ndef x():\n    global n\n    n += 1", 4, "n is lost with its overlay"),
        ("seen = {}\ndef x(a): seen[a] = 1", 2, "seen is lost with its overlay"),
        ("seen = []\ndef x(a): seen.append(a)", 2, "seen is lost with its overlay"),
        ("class A:\n    def go(self): self.n = 1\nx = A()\ny = x.go", 3, "what go() changes"),
        ("from touche.limits import TABLE\nTABLE['x'] = 1", 2, "its top may only define things"),
        ("from touche.limits import bump\nbump()", 2, "its top may only define things"),
    ],
)
def test_what_would_change_its_meaning_is_refused_with_its_place(code, line, cause):
    main = "from touche import limits\ndef run():\n    from touche.late import x, y"
    late = code + "".join(
        f"\n{n} = []" for n in "xy" if f"{n} =" not in code and f"def {n}" not in code
    )
    with pytest.raises(UserError) as refused:
        linked_files(sources_of(main, limits=SCOPES["limits"], late=late), (), ())
    assert str(refused.value).startswith(f"touche/late.py, line {line}: ")
    assert cause in str(refused.value)


def test_a_global_that_the_linker_itself_lost_fails_the_build(monkeypatch):
    monkeypatch.setattr(linking._Writer, "_preface", lambda *_: [])
    with pytest.raises(UserError, match="The linker has lost the globals"):
        linked_files(sources(SCOPES), (), ())


def test_the_lists_of_micropythons_names_are_true():
    program = """
import re, builtins
kinds = [(x for x in ()), re.compile("a"), re.match("a", "a"), open("/dev/null"), OSError(1)]
for name in "array binascii builtins collections cryptolib framebuf gc hashlib io json".split():
    module = __import__(name)
    kinds += [module] + [getattr(module, each) for each in dir(module) if each[0] != "_"]
print(*dir(builtins))
print(*{name for kind in kinds for name in dir(kind) if name[0] != "_"})
"""
    printed = subprocess.check_output([find_micropython(), "-c", program], text=True)
    built_in, native = (set(line.split()) for line in printed.splitlines())
    for name in ("machine", "bluetooth", "os", "time", "select"):
        tree = ast.parse(Path(guest.__file__).with_name(f"{name}.py").read_text(encoding="utf-8"))
        native |= {each.name for each in ast.walk(tree) if isinstance(each, ast.FunctionDef)}
    assert BUILT_IN - built_in == {"const", "__debug__"}
    assert {name for name in native if name[0] != "_"} <= NATIVE
    rom = Path(find_micropython()).read_bytes()
    assert all(word.encode() + b"\0" in rom for word in IN_ROM)
