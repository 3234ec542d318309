"""Each template's odds, against figures that are worked out here from its rule in words."""

import re
from fractions import Fraction as F
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from typer.testing import CliRunner

from touche.ui.language import LANGUAGES
from touche_tools.cli import app
from touche_tools.game import templates
from touche_tools.game.game_file import load_game
from touche_tools.game.house_rules import PLAYABLE
from touche_tools.game.odds.calculation import calculate
from touche_tools.game.odds.matchup import from_case

DIE = range(1, 7)
ROUNDS = 20


def dice(a, b):
    """The chances that a + d6 is above b + d6, and below."""
    throws = [a + x - b - y for x, y in product(DIE, DIE)]
    return F(sum(gap > 0 for gap in throws), 36), F(sum(gap < 0 for gap in throws), 36)


def mixed(branches):
    """Of pairs of a chance, and each side's chance to win from there."""
    branches = list(branches)
    return tuple(sum(p * wins[side] for p, wins in branches) for side in (0, 1))


@cache
def race(a_needs, b_needs, p, rounds=ROUNDS):
    """Each wins a round with the chance p."""
    if not (a_needs and b_needs and rounds):
        return int(not a_needs), int(not b_needs)
    steps = [(p, 1, 0), (p, 0, 1), (1 - 2 * p, 0, 0)]
    return mixed((q, race(a_needs - x, b_needs - y, p, rounds - 1)) for q, x, y in steps)


@cache
def stones(a, a_black, b, b_black, rounds=ROUNDS):
    if not rounds:
        return 0, 0
    p, q = F(a, a + a_black), F(b, b + b_black)
    branches = [(p * (1 - q), (1, 0)), (q * (1 - p), (0, 1))]
    branches.append(((1 - p) * (1 - q), stones(a, a_black, b, b_black, rounds - 1)))
    if a and b:
        branches.append((p * q, stones(a - 1, a_black, b - 1, b_black, rounds - 1)))
    return mixed(branches)


@cache
def fists(a, b):
    """Each side is its strikes, blocks and grabs. A block stops a strike, and a grab a block."""
    picks = list(product(*([m for m in range(3) if side[m]] or [None] for side in (a, b))))
    branches = []
    for moves in picks:
        left = [
            [n - (m == move) for m, n in enumerate(side)]
            for side, move in zip((a, b), moves, strict=True)
        ]
        struck = [me for me in (0, 1) if moves[1 - me] == 0 and moves[me] in (2, None)]
        if struck and not left[struck[0]][1]:
            wins = (struck[0], 1 - struck[0])
        elif struck:
            left[struck[0]][1] -= 1
            wins = fists(*map(tuple, left))
        else:
            wins = fists(*map(tuple, left)) if left[0][0] or left[1][0] else (0, 0)
        branches.append((F(1, len(picks)), wins))
    return mixed(branches)


THIRD = F(1, 3)
GUESSED = F(2, 9) * (1 + F(5, 9) + F(5, 9) ** 2)
LONG_FIGHTS = (race(3, 2, F(15, 36)), race(2, 2, THIRD), stones(3, 1, 2, 2))
SWORD = {"items": ["sword"]}
# The template, its contest's place, the two sheets in English, and each side's chance to win.
CASES = [
    ("strength-and-die", 0, {}, {}, (F(21, 36), F(10, 36))),
    ("strength-and-die", 0, SWORD, {}, (F(30, 36), F(3, 36))),
    ("strength-and-die", 0, SWORD, {"items": ["knife"]}, (F(21, 36), F(10, 36))),
    ("strength-and-die", 1, {"strength": 1, "items": ["knife"]}, {"strength": 9}, (1, 0)),
    ("hits", 0, {"hits": 2}, {"hits": 2, "items": ["mail"]}, race(3, 2, F(15, 36))),
    ("close-match", 0, {"strength": 8}, {"strength": 10}, (0, 1)),
    ("close-match", 0, {"strength": 9}, {"strength": 10}, race(2, 2, THIRD)),
    ("three-conflicts", 1, {"wits": 6}, {"might": 9}, (1, 0)),
    ("three-conflicts", 0, {"might": 7, "state": -1}, {}, (0, 0)),
    ("three-conflicts", 2, {"charm": 8, "state": -2}, {}, (0, 1)),
    ("sword-and-qi", 0, SWORD | {"qi": 0}, {"qi": 9}, (1, 0)),
    ("sword-and-qi", 0, SWORD | {"qi": 5}, SWORD, dice(5, 3)),
    ("bid-and-throw", 0, {}, {"mental": 9}, (THIRD, THIRD)),
    ("bid-and-throw", 2, {}, {"social": 6}, (THIRD, 2 * THIRD)),
    ("secret-style", 0, {"style": 2}, {"style": 3}, (GUESSED, GUESSED)),
    ("pouch-of-stones", 0, {"white": 3, "black": 1}, {}, stones(3, 1, 2, 2)),
    ("strikes-and-blocks", 0, {"strikes": 2, "blocks": 1}, {}, fists((2, 1, 1), (3, 2, 1))),
    ("table-of-chances", 0, {}, {}, (F(5, 20), F(5, 20))),
    ("table-of-chances", 0, {"strength": 5}, {}, (F(11, 20), F(3, 20))),
    ("table-of-chances", 0, {}, {"strength": 8}, (F(1, 20), F(17, 20))),
    ("table-of-chances", 0, {"strength": 9}, {}, (1, 0)),
]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    @cache
    def started(name, language):
        folder = str(tmp_path_factory.mktemp("game"))
        for command in (
            ["init", folder, "--template", name, "--lang", language],
            ["check", folder],
        ):
            done = CliRunner().invoke(app, command)
            assert (done.exit_code, done.stderr) == (0, ""), done.exception
        return load_game(Path(folder))

    return started


def translated(sheet, english, game):
    words = {}
    for section in ("attributes", "counters", "items"):
        words |= zip(getattr(english.own, section), getattr(game.own, section), strict=True)
    return {
        words.get(key, key): [words[each] for each in value] if key == "items" else value
        for key, value in sheet.items()
    }


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "contest", "a", "b", "wins"), CASES, ids=[c[0] for c in CASES])
def test_the_odds(started, language, name, contest, a, b, wins):
    english, game = started(name, "en"), started(name, language)
    sides = {"a": translated(a, english, game), "b": translated(b, english, game)}
    matchup = from_case({"system": list(game.own.contests)[contest], **sides}, game)
    odds = calculate(matchup, fights=2000, effort=40_000)
    # A fight that may last many rounds is sampled, from a fixed seed. Any other has no error.
    assert odds.sample is None or wins in LONG_FIGHTS
    assert all(abs(odds.wins(side) - p) <= odds.error for side, p in zip("ab", wins, strict=True))


@pytest.mark.parametrize("name", templates.NAMES)
def test_each_is_tested_has_only_its_own_system_and_one_shape_in_both_languages(started, name):
    assert name in [case[0] for case in CASES]
    shapes = []
    for language in LANGUAGES:
        game = started(name, language)
        assert game.language == language and not game.rulebook["systems"].keys() & set(PLAYABLE)
        lines = [line.partition("#")[0] for line in templates.text_of(name, language).splitlines()]
        shapes.append(re.findall(r"-?[0-9]+|[-+*<>=]+|true|false", " ".join(lines)))
    assert shapes[0] == shapes[1]


def test_they_are_listed_and_a_wrong_name_writes_nothing(tmp_path):
    listed = CliRunner().invoke(app, ["templates"]).output
    assert "hits: Хиты\n  У каждого два хита" in listed
    assert all(f"{name}: " in listed for name in templates.NAMES)
    done = CliRunner().invoke(app, ["init", str(tmp_path / "game"), "--template", "close match"])
    assert done.exit_code == 0
    done = CliRunner().invoke(app, ["init", str(tmp_path / "other"), "--template", "hit"])
    assert "Is it 'hits'?" in str(done.exception) and not (tmp_path / "other").exists()
