"""Whatever a user can be told has its Russian."""

import ast
import re
import tomllib
from collections import defaultdict
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

import touche_tools
from tests.russian import english_in, is_russian
from touche_tools.game import templates
from touche_tools.game.game_file import example_text
from touche_tools.language import Phrase, catalogue, gaps_of, po_files, read_po, retell, speaking
from touche_tools.paths import PACKAGE, system_files
from touche_tools.translating import messages_in

HOST = Path(touche_tools.__file__).parent
# Only whoever changes the firmware, the manual's pictures or a page's script meets their faults.
FOR_DEVELOPERS = (
    "device/bundle",
    "device/fonts",
    "device/icons",
    "device/linker/",
    "device/texts",
    "sim/page/commands",
    "sim/tour/",
)
LEFT_OUT = {"detail", "section"}  # a library's words and the file's headings: English, and no help
MARKS = {"_", "N_", "ngettext"}
MAY_SPEAK = re.compile(r"raise |Error|Refusal|Invalid|CUSTOM|print\(|say\(")
read_once = cache(read_po)


@cache
def sources(root):
    texts = {path: path.read_text("utf-8") for path in sorted(root.rglob("*.py"))}
    return {path: ast.parse(text) for path, text in texts.items() if MAY_SPEAK.search(text)}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def calls(tree, names):
    return (it for it in ast.walk(tree) if isinstance(it, ast.Call) and name_of(it.func) in names)


def unmarked(node):
    """The texts in an expression that have words in a row."""
    if isinstance(node, ast.Call) and name_of(node.func) in MARKS:
        return
    if isinstance(node, ast.Constant) and re.search(r"[A-Za-z]{2} [A-Za-z]", str(node.value)):
        yield node.value
    for inner in ast.iter_child_nodes(node):
        yield from unmarked(inner)


def test_each_folder_has_the_russian_of_its_messages_and_no_other():
    """`python -m touche_tools.translating FOLDER` lists what to write."""
    for folder in {path.parent for path in HOST.rglob("*.py")}:
        entries = read_once(folder / "ru.po") if (folder / "ru.po").exists() else {}
        translated = {english for english, forms in entries.items() if all(forms)}
        assert translated == messages_in(folder), folder


def test_a_message_has_one_russian_with_the_same_gaps():
    translations = defaultdict(set)
    for path in po_files():
        for english, forms in read_once(path).items():
            translations[english].add(forms)
            assert len(forms) == (1 if len(english) == 1 else 3), english
            for form in forms:
                assert not english_in(form), form
                assert gaps_of(english[-1]) - LEFT_OUT <= gaps_of(form) <= gaps_of(english[-1]), (
                    form
                )
                assert all(spec.count("|") in (0, 2) for spec in specs_of(form)), form
    assert not {english: found for english, found in translations.items() if len(found) > 1}


def specs_of(text):
    return [spec for _part, _name, spec, _how in Formatter().parse(text) if spec]


def test_whatever_is_raised_or_printed_for_a_user_is_marked():
    faults = {"UserError", "Invalid"}
    classes = [it for tree in sources(HOST).values() for it in tree.body if hasattr(it, "bases")]
    while more := {it.name for it in classes if faults & set(map(name_of, it.bases))} - faults:
        faults |= more
    found = []
    for path, tree in sources(HOST).items():
        place = path.relative_to(HOST).as_posix()
        printing = {"print", "say", "complain", "prompt", "confirm"} if "cli/" in place else set()
        if not place.startswith(FOR_DEVELOPERS):
            for call in calls(tree, faults | printing):
                found += [(place, text) for text in unmarked(call) if "touche clock" not in text]
    assert len(faults) > 5 and not found


def test_every_fault_of_the_firmwares_rules_is_retold():
    said = []
    for tree in sources(PACKAGE / "rules").values():
        said += [text for call in calls(tree, {"Invalid", "Foul"}) for text in unmarked(call)]
        for node in ast.walk(tree):
            is_custom = isinstance(node, ast.Tuple) and "CUSTOM" in map(name_of, node.elts[:1])
            if is_custom or getattr(node, "name", None) == "in_words":
                said += unmarked(node)
    assert len(said) > 25
    with speaking("ru"):
        retold = [retell(re.sub("%[srd]", "7", it.replace("'%s'%s", "'%s'"))) for it in said]
    assert not [it for it in retold if not is_russian(it)]


class Seven(int):
    """It fills any gap, also one for a date or a cut text."""

    def __format__(self, spec):
        return "7" if "%" in spec[:-1] or spec.startswith(".") else super().__format__(spec)


def test_no_message_is_mistaken_for_another_when_it_is_retold():
    mistaken = []
    for english, russian in catalogue().items():
        if "" not in (gaps := dict.fromkeys(gaps_of(english[-1]), Seven(7))):
            said, wanted = (Phrase(it[-1]).format(**gaps) for it in (english, russian))
            with speaking("ru"):
                if said == said.strip() and re.search("[a-z]", said) and retell(said) != wanted:
                    mistaken.append((said, retell(said)))
    assert not mistaken


def comments_in(text):
    return re.findall(r"(?m)(?:^| )# (.*)", text)


@pytest.mark.parametrize("name", [None, *templates.NAMES])
def test_a_russian_game_file_has_russian_comments(name):
    comments = comments_in(templates.text_of(name, "ru") if name else example_text("ru"))
    assert comments and not [each for each in comments if english_in(each)]


def test_the_examples_settings_are_the_same_in_both_languages():
    example = HOST / "game" / "example"
    pairs = [(path, path.with_suffix(".ru.toml")) for path in system_files("example.toml")]
    for pair in [*pairs, (example / "rules.en.toml", example / "rules.ru.toml")]:
        english, russian = (path.read_text("utf-8") for path in pair)
        assert tomllib.loads(english) | {"language": ""} == tomllib.loads(russian) | {
            "language": ""
        }
        assert len(comments_in(english)) == len(comments_in(russian))
        assert all(map(is_russian, comments_in(russian)))


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ('a = "x\n', "в этой строке не закрыты кавычки (строка 1, знак 7)"),
        ("a = 'x", "не закрыта кавычка (в конце файла)"),
        ('a = "C:\\my"', "обратная косая черта в тексте пишется дважды"),
        ("a = «x»", "непонятное значение"),
        ("сила = 1", "строка не похожа"),
        ("a = 1\na = 2", "этот ключ уже задан"),
        ("[a]\n[a]", "встречается дважды"),
        ("a = [1 2]", "не закрыт список"),
    ],
)
def test_what_tomllib_says_of_a_usual_slip_is_retold(slip, cause):
    with pytest.raises(tomllib.TOMLDecodeError) as raised:
        tomllib.loads(slip)
    with speaking("ru"):
        assert cause in retell(str(raised.value))
