from pathlib import Path

import pytest

from touche.store.formats import read_document
from touche_tools.device.badge import UsbBadge
from touche_tools.game.backups import load_backup
from touche_tools.game.badge_copy import identity_in
from touche_tools.game.badge_journal import stored_state
from touche_tools.game.database import Database
from touche_tools.game.game_file import start_game
from touche_tools.workflows.provisioning import Desk


def name_on(badge):
    return (identity_in(badge.files()) or {}).get("name")


def edit_game(old, new):
    text = Path("game.toml").read_text("utf-8")
    assert old in text
    Path("game.toml").write_text(text.replace(old, new), "utf-8")


def test_a_character_moves_to_a_second_badge_only_when_asked(bench, monkeypatch):
    monkeypatch.setattr(Database, "clock", lambda _: 5000)
    first, second = bench.add(), bench.add(plugged=False)
    assert "is now Doctor Yolkina (3)" in bench.does("provision", "yolk")
    assert stored_state(first.files())["clock"] >= 5000
    assert "restored" not in stored_state(first.files())
    assert "--overwrite" in bench.refuses("provision", "1")

    bench.only(second)
    assert "--replace" in bench.refuses("provision", "3")
    assert second.files() == {}
    bench.does("provision", "3", "--replace")
    assert name_on(second) == "Doctor Yolkina" and stored_state(second.files())["restored"]

    bench.only(first)
    assert "has moved to another badge" in bench.refuses("provision")
    assert bench.does("badges").count("(rules 1)") == 1


def test_a_batch_serves_each_new_badge_and_resumes(bench, monkeypatch):
    text = Path("game.toml").read_text("utf-8")
    edit_game(text[text.index('[[characters]]\nname = "Doctor') : text.index("# Gear for")], "")
    edit_game(text[text.index("[officials]") :], "")
    first, second = bench.add(), bench.add(plugged=False)
    batch = Desk.batch

    def user(then):
        def watched(desk, plugged_in):
            for outcome in batch(desk, plugged_in):
                yield outcome
                then()

        monkeypatch.setattr(Desk, "batch", watched)

    def press_ctrl_c():
        raise KeyboardInterrupt

    user(press_ctrl_c)
    status, output, errors = bench.run("provision", "--batch")
    assert status == 130 and "Stopped with 1 to go" in output, errors

    user(second.plug_in)
    output = bench.does("provision", "--batch")
    assert "is already Count Vorwein" in output and "Every character has a badge" in output
    assert [name_on(first), name_on(second)] == ["Count Vorwein", "Captain Rejada"]


@pytest.mark.parametrize("badge_heard", [False, True])
def test_a_cable_pulled_at_the_switch_keeps_the_character_reserved(bench, monkeypatch, badge_heard):
    first, second, ask = bench.add(), bench.add(plugged=False), UsbBadge.ask

    def ask_and_pull(badge, command, *arguments):
        if command == "install":
            if badge_heard:
                ask(badge, command)
            first.unplug(cut_power=True)
        return ask(badge, command, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(UsbBadge, "ask", ask_and_pull)
        assert "Check the cable" in bench.refuses("provision")
    assert "unconfirmed" in bench.does("badges")
    bench.only(second)
    assert "may be on badge" in bench.refuses("provision", "1")
    bench.only(first)
    verb = "already" if badge_heard else "now"
    assert f"is {verb} Count Vorwein" in bench.does("provision")
    assert "unconfirmed" not in bench.does("badges")


def test_another_games_badge_is_backed_up_before_it_is_reused(bench, tmp_path):
    badge, other = bench.add(), tmp_path / "прошлая игра"
    start_game(other, "ru")
    bench.does("provision", "--game", other)
    assert "Граф Форвейн, of another game" in bench.refuses("provision")
    bench.does("provision", "--overwrite")
    (saved,) = Path("backups").iterdir()
    assert identity_in(load_backup(saved).files)["name"] == "Граф Форвейн"
    assert name_on(badge) == "Count Vorwein"


def test_changed_rules_need_a_new_version_and_travel_with_the_old(bench):
    _, second = bench.add(), bench.add(plugged=False)
    bench.does("provision")
    bench.only(second)
    edit_game("near_dbm = -70", "near_dbm = -60")
    assert "Set `version = 2`" in bench.refuses("provision")
    edit_game("version = 1", "version = 2")
    bench.does("provision")
    Path("rules").write_bytes(second.files()["/data/rules"])
    assert [book["edition"][0] for book in read_document("rules")] == [2, 1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["99"], "no character '99'"),
        (["a"], "could be"),
        (["1", "--batch"], "name none"),
        (["--replace"], "needs the character"),
        (["--game", "nowhere"], "touche init"),
        ([], "No board is plugged in"),
    ],
)
def test_mistakes_get_one_line(bench, arguments, cause):
    assert cause in bench.refuses("provision", *arguments)
