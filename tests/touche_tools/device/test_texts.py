import pytest

from touche.ui import language
from touche_tools.device.texts import load_texts, text_files
from touche_tools.errors import UserError


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(files):
        for path, content in files.items():
            (tmp_path / path.rpartition("/")[2]).write_bytes(content)

    monkeypatch.setattr(language, "_FOLDER", f"{tmp_path}/")
    language.set_language("ru")
    yield install
    language.set_language("ru")


def test_every_shipped_text_is_found_in_both_languages(install):
    install(text_files())
    for lang in language.LANGUAGES:
        language.set_language(lang)
        for key, texts in load_texts().items():
            assert language.say(key, *range(9)) == texts[lang].format(*range(9))


def test_arguments_languages_and_unknown_keys(install, tmp_path, capsys):
    (tmp_path / "a.toml").write_text('["hit.by"]\nru = "{1} от {0}"\nen = "{} deals {}"')
    install(text_files([tmp_path / "a.toml"]))
    assert language.say("hit.by", "A", 2) == "2 от A"
    language.set_language("en")
    assert language.say("hit.by", "A", 2) == "A deals 2"
    assert language.knows("hit.by")
    assert not language.knows("hit")
    assert language.say("hit") == "hit"
    assert capsys.readouterr().out == "ui: no text hit\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('"taken" = { ru = "а", en = "a" }', "also in .*a.toml"),
        ('"k" = { ru = "а" }', "needs exactly ru and en"),
        ('k.j = { ru = "а", en = "a" }', "in quotes"),
        ('"k" = { ru = 1, en = "a" }', "not a string"),
        ('"k" = { ru = "{} {}", en = "{}" }', "different placeholders"),
        ('"k" = { ru = "{", en = "{" }', "broken placeholder"),
        ('"k" = { ru = "а", en = "Ω" }', "Ω"),
        ('"k" = ', "b.toml"),
    ],
)
def test_a_faulty_source_is_refused(tmp_path, source, cause):
    (tmp_path / "a.toml").write_text('"taken" = { ru = "а", en = "a" }')
    (tmp_path / "b.toml").write_text(source)
    with pytest.raises(UserError, match=cause):
        load_texts(sorted(tmp_path.glob("*.toml")))
