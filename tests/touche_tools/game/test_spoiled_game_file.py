import tomllib
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing import WORDS, fuzz, spoil_bytes, spoil_value
from touche.rules.fields import Invalid
from touche_tools.errors import UserError
from touche_tools.game.badge_data import badge_data
from touche_tools.game.game_file import example_text, game_from, load_game
from touche_tools.game.keys import RootKey

EXAMPLE = example_text("ru")
DOCUMENT = tomllib.loads(EXAMPLE)
TOML_VALUES = st.recursive(
    st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.integers(-2, 9)
    | st.floats()
    | st.dates()
    | st.text(max_size=40),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=2)
    ),
    max_leaves=4,
)


@fuzz(500)
@given(st.data(), st.sampled_from(sorted(DOCUMENT)))
def test_a_wrong_value_anywhere_is_refused_or_makes_a_badge(data, section):
    try:
        game = game_from(DOCUMENT | {section: spoil_value(data, DOCUMENT[section], TOML_VALUES)})
    except Invalid as refusal:
        assert ":" in str(refusal)  # it names the key
    else:
        assert all(badge_data(game, role, RootKey(b"key")) for role in game.cast[:2])


@fuzz(100)
@given(st.data())
def test_spoiled_bytes_are_refused_with_a_message(data):
    with TemporaryDirectory() as folder, suppress(UserError):
        Path(folder, "game.toml").write_bytes(spoil_bytes(data, EXAMPLE.encode()))
        assert load_game(Path(folder)).rulebook["systems"]
