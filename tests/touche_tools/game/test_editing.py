import tomllib
from difflib import ndiff

import pytest

from touche_tools.errors import UserError
from touche_tools.game import editions
from touche_tools.game.editing import EditedMeanwhile, GameEditor
from touche_tools.game.game_file import FILE_NAME, load_game, start_game
from touche_tools.game.ledger import open_ledger
from touche_tools.game.toml_layout import rewritten

FILE = """\
# A game.
version = 1

[health]
light_minutes = 10   # not long

# The only system.
[systems.touch]

# What can be carried.
[items]
"rope" = {}   # for climbing

[contests."Duel"]
power = "d6"

# A tie.
[[contests."Duel".results]]
when = "lead == 0"

# A win.
[[contests."Duel".results]]
loser = { wound = 1 }   # light

# The cast.
[[characters]]
name = "Ann"
items = ["rope"]
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / FILE_NAME
    path.write_text(FILE, "utf-8")
    return path


def saved(file, place, value):
    editor = GameEditor(file.parent)
    editor.put(place, value)
    return editor.save()


def changed_lines(file):
    lines = ndiff(FILE.splitlines(), file.read_text("utf-8").splitlines())
    return [line for line in lines if line[0] in "+-"]


def hand_out(folder):
    with open_ledger(folder) as ledger:
        editions.record_rules(ledger.database, ledger.game.rulebook)


def test_a_changed_value_keeps_its_comment(file):
    saved(file, ("health", "light_minutes"), 15)
    assert file.read_text("utf-8") == FILE.replace("= 10", "= 15")


def test_a_new_key_goes_above_the_next_tables_comment(file):
    saved(file, ("items", "лук"), {"adds": {"strength": 1}})
    saved(file, ("health", "wake_minutes"), 5)
    assert file.read_text("utf-8") == FILE.replace(
        "climbing\n", 'climbing\n"лук" = { adds = { strength = 1 } }\n'
    ).replace("not long\n", "not long\nwake_minutes = 5\n")


def test_a_removed_row_takes_only_its_own_comment(file):
    saved(file, ("contests", "Duel", "results", 0), None)
    assert sorted(changed_lines(file)) == sorted(
        ["- # A tie.", '- [[contests."Duel".results]]', '- when = "lead == 0"', "- "]
    )


def test_a_moved_row_takes_its_comments_along(file):
    rows = tomllib.loads(FILE)["contests"]["Duel"]["results"]
    saved(file, ("contests", "Duel", "results"), rows[::-1])
    text = file.read_text("utf-8")
    assert sorted(text.splitlines()) == sorted(FILE.splitlines())
    assert text.index("# A win.") < text.index("# light") < text.index("# A tie.")


def test_a_list_on_several_lines_keeps_the_comments_inside_it():
    text = "moves = [   # secret\n  { a = 1 },   # first\n  { a = 2 },\n]\n"
    new = {"moves": [{"a": 5}, {"a": 2}, {"a": 3}]}
    expected = text.replace("a = 1", "a = 5").replace("\n]", "\n  { a = 3 },\n]")
    assert rewritten(text, tomllib.loads(text), new) == expected


def test_a_new_contest_is_laid_out_as_by_hand(file):
    saved(file, ("contests", "Спор"), {"results": [{"loser": {"wound": 2}}], "power": "d4"})
    new = '[contests."Спор"]\npower = "d4"\n\n[[contests."Спор".results]]\nloser = { wound = 2 }\n'
    assert file.read_text("utf-8") == FILE.replace("# The cast", new + "\n# The cast")


def test_the_last_contest_and_the_last_preset_can_be_removed(file):
    saved(file, ("systems", "shot", "presets", "Bow"), {})
    saved(file, ("systems", "shot", "presets", "Bow"), None)
    game = saved(file, ("contests", "Duel"), None)
    assert game.own.contests == {} and list(game.rulebook["systems"]["shot"]) == [""]


def test_a_renamed_entry_keeps_its_place_and_its_comments(file):
    saved(file, ("contests", "Last"), {"results": [{}]})
    before, editor = file.read_text("utf-8"), GameEditor(file.parent)
    editor.rename(("contests", "Duel"), "Спор")
    editor.save()
    assert file.read_text("utf-8") == before.replace("Duel", "Спор")


def test_a_table_that_the_file_has_in_two_places_is_changed_in_both(tmp_path):
    file = start_game(tmp_path, "en")
    editor = GameEditor(tmp_path)
    editor.put(("systems", "cards", "wound"), 2)
    editor.put(("systems", "tactic", "presets"), {"Long": {"max_rounds": 50}})
    editor.put(("systems", "touch", "presets", "Dice"), {"die": 6})
    editor.save()
    assert tomllib.loads(file.read_text("utf-8")) == editor.values


@pytest.mark.parametrize(
    "text", ["a.b = 1\n", "a = { b = 1 }", "[a]\nb = 1", "[a.c]\n[d]\n[a]\nb = 1\n", ""]
)
def test_any_layout_takes_a_change(text):
    new = {"a": {"b": 2, "e": [{"f": 'a "word" # [x]'}]}}
    assert tomllib.loads(rewritten(text, tomllib.loads(text), new)) == new


def test_notepads_line_ends_are_kept(file):
    file.write_bytes(FILE.replace("\n", "\r\n").encode("utf-16"))
    saved(file, ("health", "light_minutes"), 15)
    assert file.read_bytes() == FILE.replace("= 10", "= 15").replace("\n", "\r\n").encode()


def test_a_change_that_breaks_another_part_is_not_written(file):
    with pytest.raises(UserError, match="rope"):
        saved(file, ("items", "rope"), None)
    assert file.read_text("utf-8") == FILE


def test_an_edit_made_meanwhile_is_not_written_over(file):
    editor = GameEditor(file.parent)
    editor.put(("items", "bow"), {})
    file.write_text(FILE + "# mine\n", "utf-8")
    with pytest.raises(EditedMeanwhile):
        editor.save()
    assert file.read_text("utf-8") == FILE + "# mine\n"


def test_the_version_rises_once_and_only_past_rules_that_badges_hold(file):
    def version_after(place, value):
        return saved(file, place, value).rulebook["edition"][0]

    assert version_after(("health", "light_minutes"), 11) == 1
    hand_out(file.parent)
    assert version_after(("characters", 0, "strength"), 2) == 1
    assert version_after(("health", "light_minutes"), 12) == 2
    assert version_after(("health", "light_minutes"), 13) == 2
    assert editions.version_fault(file.parent, load_game(file.parent).rulebook) is None


def test_the_last_of_its_own_rules_can_be_dropped_from_a_game_in_play(file):
    hand_out(file.parent)
    editor = GameEditor(file.parent)
    for place in (("items",), ("contests",), ("characters", 0, "items")):
        editor.put(place, None)
    assert editions.version_fault(file.parent, editor.save().rulebook) is None
