from tests.browser import DirectClient
from touche_tools.bench.made_up_play import fight
from touche_tools.console.app import console_app


def test_a_fight_is_replayed_voided_and_settled_again(camp, client):
    count, captain, _ = camp.held
    path = f"/fights/{fight(count, captain).hex()}"
    camp.sync(count, captain)
    assert path in client.get("/fights").text
    assert "Captain Rejada stands and fights" in client.get(path).text

    wounds = {"winner": "b", "wound_a": 3, "wound_b": 0}
    for ruling, states in (("void", (0, 0)), ("wounds", (-3, 0)), ("recorded", (-1, -2))):
        assert client.post(f"{path}/ruling", data={"ruling": ruling} | wounds).is_success
        assert client.get(path).text.count(">pending<") == 2
        camp.sync(count, captain)
        assert client.get(path).text.count(">delivered<") == 2
        assert (count.state, captain.state) == states
    for unknown in ("zz", "00"):
        assert client.get(f"/fights/{unknown}").status_code == 404


def test_a_paper_fight_wounds_whoever_has_a_badge(camp, client):
    form = {"a": "doctor", "b": "4", "wound_a": 2, "wound_b": 1, "winner": "b"}
    assert "two different" in client.post("/fights/paper", data=form | {"b": "3"}).text
    page = client.post("/fights/paper", data=form).text
    assert "Sternaue wins" in page and "waits for a badge" in page
    assert "waits for a badge" in client.get("/characters/4").text
    camp.sync(camp.held[2])
    assert camp.held[2].state == -2
    assert "Doctor Yolkina →" in client.get("/characters/3").text


def test_a_ruling_that_was_not_sent_does_not_borrow_an_earlier_ones_delivery(camp, client):
    count, captain, _ = camp.held
    path = f"/fights/{fight(count, captain).hex()}"
    camp.sync(count, captain)
    client.post(f"{path}/ruling", data={"ruling": "void"})
    camp.sync(count, captain)
    camp.ledger.characters.new_character(2, 5, by="Vera", alive=True)
    client.post(f"{path}/ruling", data={"ruling": "recorded"})
    page = client.get(path).text
    assert ">pending<" in page and "not sent to the badge" in page and ">delivered<" not in page


def test_one_press_acts_once_even_after_a_restart(camp, client, site):
    form = {"a": "1", "b": "2", "wound_a": 0, "wound_b": 1}
    assert client.post("/fights/paper?once=x", data=form | {"b": "1"}).status_code == 400
    first = client.post("/fights/paper?once=x", data=form)
    restarted = DirectClient(console_app(site), client.base_url, cookies=client.cookies)
    assert restarted.post("/fights/paper?once=x", data=form).url == first.url
    assert camp.ledger.fights.count() == 1
    client.post("/fights/paper?once=y", data=form)
    assert camp.ledger.fights.count() == 2
