import re

from touche_tools.bench.made_up_play import fight


def listed(client, **query):
    table = client.get("/", params=query).text.partition('id="cast"')[2]
    return [int(number) for number in re.findall(r'href="/characters/(\d+)"', table)]


def order(client, number, kind, value=""):
    return client.post(f"/characters/{number}/orders", data={"kind": kind, "value": value})


def test_search_and_groups(camp, client):
    camp.edit("Doctor Yolkina", "Доктор Ёлкина")
    assert listed(client) == [1, 2, 3, 4, 5, 6]
    assert listed(client, q="елк ДОК") == [3]
    assert listed(client, q="masked") == [4]
    assert listed(client, q="2") == [2]
    assert listed(client, q="%") == []
    assert listed(client, only="no_badge") == [4, 5, 6]
    camp.wait(16 * 60)
    camp.sync(camp.held[0])
    assert listed(client, only="stale") == [2, 3]
    assert client.get("/").text.count('class="stale"') == 2


def test_every_order_is_pending_until_the_badge_has_obeyed(camp, client):
    badge = camp.held[0]
    for kind, value, state, dead in (
        ("wound", 3, -3, False),
        ("heal", 1, -2, False),
        ("strength", 5, -2, False),
        ("refill", "", -2, False),
        ("kill", "", -2, True),
        ("revive", -1, -1, False),
    ):
        assert order(client, 1, kind, value).is_success
        assert ">pending<" in client.get("/characters/1").text
        camp.sync(badge)
        page = client.get("/characters/1").text
        assert ">pending<" not in page and "— Anna" in page
        assert (badge.state, badge.life.character().value("dead")) == (state, dead)
    assert badge.life.character().value("strength") == 5


def test_a_bad_or_cancelled_order_changes_nothing(camp, client):
    assert "from 1 to 5, not “6”" in order(client, 1, "strength", 6).text
    assert "from 1 to 4" in order(client, 1, "heal", "²").text
    assert order(client, 1, "wipe").status_code == 400
    assert "has no badge" in order(client, 4, "kill").text
    assert order(client, 10**30, "kill").status_code == 404
    assert "plug in a master" in client.post("/characters/1/read").text
    order(client, 1, "kill")
    (waiting,) = re.findall(r'name="order" value="(\d+)"', client.get("/characters/1").text)
    assert client.post("/characters/1/cancel", data={"order": waiting}).is_success
    client.cookies.clear()
    assert order(client, 1, "kill").status_code == 428
    assert camp.sync(camp.held[0]).delivered == 0


def test_the_dying_come_first_and_a_concern_can_be_dismissed(camp, client):
    count, captain, doctor = camp.held
    fight(count, captain, "dispute")
    order(client, 3, "wound", 4)
    camp.sync(count, captain, doctor)

    def concerns():
        return re.findall(r'name="concern" value="([^"]+)"', client.get("/").text)

    assert [key.partition(":")[0] for key in concerns()] == ["dying", "disputed"]
    client.post("/concerns/dismiss", data={"concern": concerns()[0]})
    assert [key.partition(":")[0] for key in concerns()] == ["disputed"]


def test_a_sheet_is_in_words_on_its_page_and_its_card(client):
    client.cookies["touche_language"] = "ru"
    for path in ("/characters/1", "/papers/cards?numbers=1"):
        page = re.sub(r"(<[^>]+>|:&nbsp;)+", " ", client.get(path).text)
        assert re.search(r"Оружие pistol, sabre\s", page) and "Колода атака 3, атака 2" in page
