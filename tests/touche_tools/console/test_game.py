from datetime import datetime


def test_a_phase_begins_at_the_next_such_time(camp, client, site):
    def plan(seconds_from_now):
        at = datetime.fromtimestamp(site.epoch + camp.now + seconds_from_now)
        client.post("/game/phase", data={"phase": "truce", "at": f"{at:%H:%M}"})
        planned = camp.ledger.broadcasts.timeline().planned_at(camp.now)
        return planned and planned[0] - camp.now

    assert 540 < plan(600) <= 600
    assert 22 * 3600 < plan(-600) < 25 * 3600  # tomorrow, even if the clocks change
    assert plan(0) is None
    assert "has reached 0 of 3" in client.get("/game").text
    camp.sync(camp.held[0])
    assert "has reached 1 of 3" in client.get("/game").text
    assert "23:30" in client.post("/game/phase", data={"phase": "over", "at": "25:00"}).text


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
