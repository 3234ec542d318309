"""The parser, and the badge's evaluator against Python's own arithmetic."""

import json
import subprocess
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing import fuzz
from touche.rules.fields import Invalid
from touche.rules.own.book import ATTRIBUTE, COUNTER
from touche.rules.own.formula import LARGEST, MOST_FACES, evaluate
from touche_tools.game.own.compiling import Compiler
from touche_tools.game.own.formulas import FOES, MOST_LETTERS, Scope
from touche_tools.game.own.spans import Span, reads, span_of
from touche_tools.game.own.vocabulary import Vocabulary
from touche_tools.paths import PACKAGE
from touche_tools.sim.interpreter import find_micropython

MINE = {"strength": 4, "ци": 3, "острый глаз": -7}
THEIRS = {"strength": 2, "ци": 0, "острый глаз": 300}
VOCABULARY = Vocabulary()
VOCABULARY.add(COUNTER, "ци", "")
VOCABULARY.add(ATTRIBUTE, "острый глаз", "")


def parsed(text):
    return Scope(VOCABULARY).formula(text, "power")


def compiled(text):
    """The formula's bytes, and both sides' numbers."""
    compiler, sides = Compiler(), ([0] * 20, [0] * 20)
    for name in MINE:
        slot = compiler.slot(VOCABULARY.find(name))
        sides[0][slot], sides[1][slot] = MINE[name], THEIRS[name]
    return compiler.formula(parsed(text)), *sides


def die(thrown, faces):
    """Depends on how many came before, so that a die out of turn shows."""
    thrown.append(faces)
    return 1 + (len(thrown) * 7919) % faces


def worth(text):
    steps, dice, thrown = evaluate(*compiled(text), "a"), None, []
    try:
        while True:
            roll = steps.send(dice)
            dice = [die(thrown, roll.high) for _ in range(roll.count)]
    except StopIteration as end:
        return end.value, thrown


def made_up(random, depth=4):
    """A formula, how tightly it binds, and the same as a Python expression."""

    def part(least):
        text, binding, python = made_up(random, depth - 1)
        return (text if binding >= least else f"({text})"), python

    def word(*twins):
        return random.choice([str.lower, str.upper])(random.choice(twins))

    kind = random.choice("nnv" if depth == 0 else "nvd++**<<&&!-mai")
    if kind == "n":
        number = str(random.choice([0, 1, 2, 3, 127, 128, 256, 9999]))
        return number, 7, number
    if kind == "v":
        name, is_foes = random.choice(list(MINE)), random.random() < 0.3
        text = word("strength", "сила") if name == "strength" else word(name.replace(" ", "_"))
        return word("foe.", "враг.") * is_foes + text, 7, f"({(THEIRS if is_foes else MINE)[name]})"
    if kind == "d":
        count, (faces, python) = random.randint(1, 3), part(0)
        faces = faces if faces.isdigit() else f"({faces})"
        return f"{count}{word('d', 'к')}{faces}".removeprefix("1"), 7, f"dice({count}, {python})"
    if kind in "+*":
        sign, binding = (random.choice("+-"), 4) if kind == "+" else (random.choice("*/"), 5)
        (a, x), (b, y) = part(binding), part(binding + 1)
        return f"{a} {sign} {b}", binding, f"divide({x}, {y})" if sign == "/" else f"({x}{sign}{y})"
    if kind == "<":
        sign, (a, x), (b, y) = (
            random.choice(["==", "=", "!=", "<", "<=", ">", ">="]),
            part(4),
            part(4),
        )
        return f"{a} {sign} {b}", 3, f"int({x}{'==' if sign == '=' else sign}{y})"
    if kind == "&":
        sign, twin, binding = random.choice([("and", "и", 1), ("or", "или", 0)])
        (a, x), (b, y) = part(binding), part(binding + 1)
        return f"{a} {word(sign, twin)} {b}", binding, f"int(bool({x} {sign} {y}))"
    if kind in "!-":
        a, x = part(2 if kind == "!" else 6)
        return (
            (f"-{a}", 6, f"(-{x})")
            if kind == "-"
            else (f"{word('not', 'не')} {a}", 2, f"int(not {x})")
        )
    name, twin, count = {"a": ("abs", "модуль", 1), "i": ("if", "если", 3)}.get(kind) or (
        *random.choice([("min", "мин"), ("max", "макс")]),
        random.randint(2, 3),
    )
    texts, pythons = zip(*(part(0) for _ in range(count)), strict=True)
    python = (
        f"{name}({','.join(pythons)})" if name != "if" else "({1} if {0} else {2})".format(*pythons)
    )
    return f"{word(name, twin)}({', '.join(texts)})", 7, python


def by_python(expression):
    thrown = []

    def dice(count, faces):
        return sum(die(thrown, min(faces, MOST_FACES)) for _ in range(count)) if faces > 0 else 0

    value = eval(expression, {"dice": dice, "divide": lambda a, b: a // b if b else 0})
    return max(-LARGEST, min(value, LARGEST)), thrown


def random_formulas(count):
    random = Random(1)
    formulas = (made_up(random) for _ in range(count))
    return [(text, python) for text, _, python in formulas if len(text) <= MOST_LETTERS]


def test_random_formulas_are_worth_what_python_says_and_throw_the_same_dice():
    formulas = random_formulas(3000)
    assert len(formulas) > 2500
    for text, python in formulas:
        value, thrown = worth(text)
        assert (value, thrown) == by_python(python), text
        tree = parsed(text).tree
        known = {n: (THEIRS if n.operation == FOES else MINE)[n.term.name] for n in reads(tree)}
        low, high = span_of(tree, {node: Span(n - 2, n + 1) for node, n in known.items()})
        assert abs(value) == LARGEST or low <= value <= high, text


ON_MICROPYTHON = """
import json, sys
sys.path[:0] = sys.argv[1:]
from touche.rules.own.formula import evaluate
for line in sys.stdin:
    code, mine, foes = json.loads(line)
    steps, dice, thrown = evaluate(bytes(code), mine, foes, "a"), None, 0
    try:
        while True:
            roll = steps.send(dice)
            dice = [1 + (thrown + 1 + at) * 7919 % roll.high for at in range(roll.count)]
            thrown += roll.count
    except StopIteration as end:
        print(end.value)
"""


def test_and_the_same_on_micropython():
    formulas = random_formulas(600)
    jobs = [compiled(text) for text, _ in formulas]
    lines = "".join(json.dumps([list(code), mine, foes]) + "\n" for code, mine, foes in jobs)
    command = [find_micropython(), "-c", ON_MICROPYTHON, PACKAGE.parent, PACKAGE.parent / "lib"]
    printed = subprocess.check_output(command, input=lines, text=True)
    assert list(map(int, printed.split())) == [by_python(python)[0] for _, python in formulas]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-7 / 2", -4),
        ("5 / (ци - 3) + d0 + d(-2)", 0),
        ("ЕСЛИ(Сила ≥ 4; враг.ЦИ + 1; 9)", 1),
        ("2 × 3 – 1", 5),
        ("not ци = 3 or 2 <> 2", 0),
        (12, 12),
    ],
)
def test_formulas_as_people_type_them(text, value):
    assert worth(text) == (value, [])


@pytest.mark.parametrize(
    ("text", "letter", "cause"),
    [
        ("strenght + d6", 1, "'strenght' is unknown; did you mean 'strength'?"),
        ("1 + острый глаз", 5, "did you mean 'острый_глаз'?"),
        ("сила + (d6", 8, "this bracket is never closed"),
        ("сила)", 5, "this bracket closes nothing"),
        ("сила +", 7, "it ends where a number or a name must stand"),
        ("сила ци", 6, "a sign is missing before 'ци'"),
        ("сила * 1.5", 8, "numbers are whole"),
        ("1 < ци < 5", 8, "compare two things at a time"),
        ("ци => 2", 5, "write one of == != < <= > >="),
        ("if(ци, 1)", 3, "if takes 3 in its brackets, not 2"),
        ("foe + 1", 5, "write foe.NAME"),
        ("foe.lead", 1, "the same for both sides"),
        ("21d6", 1, "a throw has 1 to 20 dice"),
        ("10000", 1, "a number is at most 9999"),
        ("(" * 11 + "1" + ")" * 11, 12, "at most 10 brackets deep"),
        ("__import__('os')", 1, "is unknown"),
    ],
)
def test_a_wrong_formula_gets_its_key_its_place_and_its_cause(text, letter, cause):
    with pytest.raises(Invalid) as error:
        parsed(text)
    assert str(error.value).startswith(f'power: at letter {letter} of "{text}": ')
    assert cause in str(error.value)


PIECES = "( ) , . + - * / = < >= ! d к 2d D( 6 0 99999 ² ٣ _ if min abs not and foe сила ци"


@fuzz(2000)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " "]) | st.text(max_size=2), max_size=40).map(
        "".join
    )
)
def test_any_text_is_refused_with_a_cause_or_can_be_worked_out(text):
    try:
        value, _ = worth(text)
    except Invalid as error:
        assert str(error).startswith("power: ")
    else:
        assert type(value) is int
