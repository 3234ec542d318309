import re

from playwright.sync_api import expect


def in_a_while(camp, seconds):
    return f"{camp.ledger.timekeeper.moment(camp.now + seconds):%H:%M}"


def test_a_phase_begins_at_the_next_such_time(camp, client):
    def plan(phase, seconds, **more):
        form = {"phase": phase, "at": in_a_while(camp, seconds), **more}
        question = client.get("/game/phase", params=form).text
        assert form["at"] in question and client.post("/game/phase", data=form).status_code < 400
        return question

    assert "Plan “Truce” for" in plan("truce", 600)
    assert "in 23 h" in plan("running", -600)
    assert "has come already. Announce “Paused” right now?" in plan("paused", -60, daily="on")
    assert camp.ledger.broadcasts.phase() == "paused"
    minutes = [(each.begins - camp.now + 59) // 60 for each in camp.ledger.broadcasts.schedule()]
    assert minutes == [10, 1430, 1439]
    assert "has reached 0 of 3" in client.get("/game").text
    camp.sync(camp.held[0])
    assert "has reached 1 of 3" in client.get("/game").text
    assert "23:30" in client.post("/game/phase", data={"phase": "over", "at": "25:00"}).text
    assert (
        "Give the time" in client.post("/game/phase", data={"phase": "truce", "daily": "on"}).text
    )
    taken = client.post("/game/phase", data={"phase": "over", "at": in_a_while(camp, 600)})
    assert "for that time already" in taken.text


def test_a_master_plans_a_night_and_takes_it_back(camp, visit):
    page, at = visit("/game", width=360), in_a_while(camp, 3600)
    page.context.add_cookies([{"name": "touche_master", "value": "Anna", "url": page.url}])
    page.get_by_label("Truce").check()
    page.get_by_label("At what time").fill(at)
    page.get_by_label("every day").check()
    page.get_by_role("button", name="Announce").click()
    expect(page.locator("#confirming")).to_contain_text(re.compile(f"Truce.*every day at {at}"))
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("#schedule")).to_contain_text(re.compile(f"Truce at .*{at}"))
    expect(page.locator("body.sending")).to_have_count(0)
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Yes").click()
    expect(page.locator("#schedule")).to_contain_text("Nothing is planned")


def test_a_jump_of_the_clock_is_asked_about_and_put_right(camp, client):
    camp.edit("dying_minutes = 0", "dying_minutes = 15")
    camp.edit("version = 1", "version = 2")
    (badge,) = camp.players(4)
    camp.ledger.characters.order(4, "wound", 4, by="Anna")
    camp.sync(badge)
    for seconds, side, answer in ((3600, "ahead of", "accept"), (-3600, "behind", "repair")):
        camp.now += seconds
        camp.sync(badge)
        assert "not being given the time" in client.get("/").text
        assert f"1 h 0 min {side} the game" in client.get("/game").text
        assert camp.standing(4).dead == (answer == "repair")
        client.post("/game/clock", data={"answer": answer})
        camp.sync(badge)
    assert "1 character is revived" in client.get("/game").text and not camp.standing(4).dead
    assert "not being given the time" not in client.get("/").text


def test_two_presses_make_one_new_day(camp, client):
    for _ in range(2):
        assert client.post("/game/day", data={"day": 2}).is_success
    assert camp.ledger.broadcasts.timeline().rank("day") == 2


def test_changed_rules_need_a_new_version_and_then_spread(camp, client):
    assert "nothing new" in client.post("/game/rules").text
    camp.edit("light_minutes = 10", "light_minutes = 3")
    assert client.post("/game/rules").status_code == 400
    camp.edit("version = 1", "version = 2")
    assert client.post("/game/rules").is_success
    camp.sync(*camp.held)
    assert "has reached 3 of 3 · Anna" in client.get("/game").text


def test_a_game_file_that_breaks_in_play_leaves_the_console_working(camp, client):
    client.get("/")
    camp.edit("light_minutes = 10", "light_minutes = ten")
    page = client.get("/")
    assert page.is_success and "Count Vorwein" in page.text and "not valid TOML" in page.text
    assert client.post("/characters/1/orders", data={"kind": "kill"}).is_success
    assert "not valid TOML" in client.post("/game/rules").text
    camp.edit("light_minutes = ten", "light_minutes = 10")
    assert "not valid TOML" not in client.get("/").text


def test_a_master_is_revoked(camp, client):
    camp.master("Boris")
    assert "Boris" in client.get("/game").text
    client.post("/game/revoke", data={"official": 0})
    assert camp.ledger.officials.revoked() == [0]
