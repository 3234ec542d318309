import time

from touche_tools.bench.made_up_play import fight


def audited(client):
    client.post("/audit")
    while "<progress" in (page := client.get("/audit").text):
        time.sleep(0.02)
    return page.partition('id="findings"')[2]


def test_an_honest_game_is_clean_and_a_wound_that_vanishes_is_found(camp, client):
    count, captain, _ = camp.held
    healthy = captain.store.state.get("condition")
    fight(count, captain)
    camp.sync(count, captain)
    assert "<li>" not in audited(client)
    captain.store.commit({"condition": healthy}, None)
    camp.sync(captain)
    assert 'href="/characters/2"' in audited(client)
