"""What every rule system's folder must hold. A new folder is tested as soon as it is there."""

import ast
import re
import tomllib
from random import Random

import pytest

from tests.touche.rules.sparring import DECK, Sparring
from touche.rules import systems
from touche.ui.language import LANGUAGES
from touche_tools.device.texts import load_texts
from touche_tools.game.cast import sheet_fields
from touche_tools.game.replay.chronicler import Chronicler
from touche_tools.game.replay.story import Story
from touche_tools.game.replay.telling import tell
from touche_tools.game.replay.words import Words
from touche_tools.paths import PACKAGE, SYSTEMS, system_files

pytestmark = pytest.mark.parametrize("name", systems.NAMES)

TEXTS = load_texts()
BOUTS = 40
FIGHTERS = {"cards": {"deck": DECK}}  # where the default one has nothing to fight with
_BOARDS_AND_DICE = re.compile(r"\b([A-E]\d|d\d+)\b")


def written_fields(name):
    return systems.load(name).fighter.keys() & sheet_fields().keys()


def test_the_badge_has_a_name_for_it_and_for_its_fields(name):
    assert {f"start.{name}", *(f"sheet.{field}" for field in written_fields(name))} <= set(TEXTS)


def test_the_shapes_that_mypy_checks_are_the_declared_ones(name):
    """A system need not have any."""
    trees = [ast.parse(path.read_bytes()) for path in (SYSTEMS / name).glob("*.py")]
    keys = {
        node.name: {each.target.id for each in node.body if isinstance(each, ast.AnnAssign)}
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef) and node.name in ("Sheet", "Rules", "Body")
    }
    system = systems.load(name)
    if "Sheet" in keys:
        assert keys["Sheet"] == set(system.fighter)
    if "Rules" in keys:
        assert keys["Rules"] | keys.get("Body", set()) == set(system.settings)


def test_its_icon_exists(name):
    icons = (PACKAGE / "ui/art/icons.bin").read_bytes()
    assert all(f" {icon} ".encode() in icons for of, icon, _ in systems.ON_THE_MENU if of == name)


def test_each_field_that_masters_write_has_a_column_title_in_each_language(name):
    tables = [tomllib.loads(path.read_text("utf-8")) for path in system_files("columns.toml")]
    titles = {field: each for table in tables for field, each in table["titles"].items()}
    for field in written_fields(name):
        assert all(titles.get(field, {}).get(language) for language in LANGUAGES), field


class Told(Sparring):
    silent = ()

    def runner(self):
        self.blows = []
        return Chronicler(self, self.blows)

    def open(self, lane, sealed):
        self.last_opened = sealed
        return super().open(lane, sealed)


def test_the_russian_replay_has_a_word_for_everything(name):
    words = Words(Story(name), "ru", {})
    said = {words.label(field) for field in systems.load(name).fighter}
    random = Random(1)
    for _ in range(BOUTS):
        bout = Told(name, random, FIGHTERS.get(name), quits=0.05)
        story = Story(name, blows=bout.blows, result=bout.result)
        said |= {line.text for line in tell(story, "ru")}
    assert {
        line for line in said if re.search("[A-Za-z{}<>]", _BOARDS_AND_DICE.sub("", line))
    } == set()
