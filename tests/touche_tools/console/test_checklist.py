import io
import re
from zipfile import ZipFile

from touche_tools.console.site import Site
from touche_tools.game.checklist import Checklist


def states(site):
    with site.ledger() as ledger:
        return {step.name: step.state for step in Checklist(ledger).steps()}


def tick(client, step, wanted="yes"):
    assert client.post("/prepare/tick", data={"step": step, "wanted": wanted}).status_code == 204


def test_nothing_is_done_in_a_new_game(site):
    assert "done" not in states(site).values()
    assert states(site)["cast"] == "examples"


def test_each_step_is_done_by_doing_it(site, client, camp):
    assert "3 of 6 are made" in client.get("/prepare").text
    assert "download MicroPython" in client.get("/prepare").text
    badges = [*camp.held, *camp.players(4, 5, 6), camp.master()]
    for badge in badges:
        badge.battery_mv = 4100
    camp.wait(5)
    camp.sync(*badges)
    client.post("/game/phase", data={"phase": "practice"})
    tick(client, "printing")
    tick(client, "backup")
    assert set(states(site).values()) == {"done"}
    assert "All is ready" in client.get("/prepare").text

    camp.edit("strength = 4", "strength = 5")
    camp.ledger.publisher.publish()
    assert "1 badge waits for a changed sheet" in client.get("/prepare").text
    camp.ledger.hardware.note_test(badges[1].hello.id, {"panel": True, "buzzer": False})
    assert "failed the self-test, such as number 2" in client.get("/prepare").text
    camp.wait(8 * 3600)
    assert states(site)["clocks"] == "stale"
    camp.ledger.officials.revoke(0)
    assert states(site)["masters"] == "none"


def test_a_tick_lapses_when_what_it_was_about_changes(site, client, camp):
    tick(client, "printing")
    tick(client, "backup")
    camp.players(4)
    assert (states(site)["printing"], states(site)["backup"]) == ("done", "changed")
    camp.edit("version = 1", "version = 2")
    assert "changed since you printed" in client.get("/prepare").text
    tick(client, "printing", "no")
    assert states(site)["printing"] == "none"


def test_new_rules_are_done_once_every_badge_has_them(site, client, camp):
    camp.edit("wake_minutes = 30", "wake_minutes = 7")
    assert "badges will not get the change" in client.get("/prepare").text
    camp.edit("version = 1", "version = 2")
    assert states(site)["rules"] != "done"
    camp.ledger.publisher.publish()
    camp.sync(camp.held[0], camp.held[0])
    assert "has reached 1 of 3 badges" in client.get("/prepare").text
    camp.sync(*camp.held, *camp.held)
    assert states(site)["rules"] == "done"


def test_the_emptiest_badges_come_first_and_masters_among_them(client, camp):
    badges = [*camp.held, camp.master("Oleg")]
    for badge, millivolts in zip(badges, (3800, 4150, 3550, 3700), strict=True):
        badge.battery_mv = millivolts
    camp.wait(5)
    camp.sync(*badges)
    card = client.get("/prepare").text.partition('id="charging"')[2]
    shown = re.findall(r"Right now|Before the next day|characters/\d|Oleg|(?<=>)\d+%", card)
    assert " ".join(shown) == (
        "Right now characters/3 10% Before the next day Oleg 35% characters/1 55%"
    )


def test_charging_comes_first_once_the_game_is_under_way(client, camp):
    assert "under-way" not in client.get("/prepare").text
    client.post("/game/phase", data={"phase": "truce"})
    assert "under-way" in client.get("/prepare").text


def test_the_copy_unpacks_into_the_same_game(client, camp, tmp_path):
    ZipFile(io.BytesIO(client.get("/prepare/backup.zip").content)).extractall(tmp_path / "stick")
    (folder,) = (tmp_path / "stick").iterdir()
    with Site(folder).ledger() as ledger:
        assert ledger.database.root.secret == camp.database.root.secret
        assert sorted(ledger.journals.all_latest()) == [1, 2, 3]


def test_another_template_can_be_taken_and_the_old_file_is_kept(site, client):
    before = (site.folder / "game.toml").read_bytes()
    assert client.post("/prepare/template", data={"template": "hits"}).url.path == "/prepare"
    assert site.game().own.contests and not site.game().cast
    assert (site.folder / "game-before.toml").read_bytes() == before


def test_no_other_template_is_taken_once_badges_hold_the_rules(site, client, camp):
    assert "can only be edited" in client.post("/prepare/template", data={"template": "hits"}).text
    assert not site.game().own.contests
