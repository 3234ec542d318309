"""A phase that players pass on: what a badge takes, and what the audit makes of it."""

from types import SimpleNamespace

import pytest

from touche.badge.relay import Listener
from touche.codec.cbor import Malformed, encode
from touche.link.crypto import official_key
from touche.orders.announcement import Announcement
from touche.orders.bulletin import LIFE_SECONDS, Bulletin
from touche_tools.game.audit.findings import Kind
from touche_tools.game.audit.of_ledger import audit_ledger


def announced(camp, master, phase):
    camp.wait(5)
    master.office.broadcast("phase", [phase, camp.now])
    return master.office.bulletin(Announcement.held_in(master.store.state))


def hear(badge, bulletin):
    """Returns the badge's phase afterwards, and whether it passes that on."""
    badge.relay = None
    listener = Listener(badge, SimpleNamespace(bulletin=None))
    badge.run(bulletin.hand_over(), SimpleNamespace(request=listener.answer))
    return badge.store.phase(), badge.relay is not None


def test_an_honest_one_is_obeyed_keeps_the_schedule_and_passes_the_audit(camp):
    (badge,), master = camp.players(1), camp.master()
    camp.ledger.broadcasts.set_phase("truce", "Vera", camp.now + 600)
    camp.sync(badge)
    assert hear(badge, announced(camp, master, "paused")) == ("paused", True)
    assert badge.store.next_phase_in() == 595
    camp.wait(5)
    camp.sync(master, badge)
    assert audit_ledger(camp.ledger).findings == []


@pytest.mark.parametrize(
    "change",
    [
        {"argument": [1005, ["over", 1005]]},
        {"argument": [2000, ["paused", 1005]]},
        {"clock": 2000},
        {"official": 5},
        {"name": "Vera"},
    ],
)
def test_one_that_was_altered_is_refused(camp, change):
    (badge,), master = camp.players(1), camp.master()
    genuine = announced(camp, master, "paused")
    vars(genuine.order).update(change)
    altered = Bulletin(encode(genuine.order.pack()))
    altered.pages = genuine.pages
    with pytest.raises(Malformed, match="forged"):
        hear(badge, altered)
    assert badge.store.phase() == "running"


def test_a_players_keys_fool_only_their_own_badge_and_the_audit_sees_that(camp):
    (cheat, other), master = camp.players(1, 2), camp.master()
    order = master.office.order(0, 0, "phase", [camp.now, ["truce", camp.now]])
    key = official_key(cheat.store.identity["keys"]["badge"], "master", order.official)
    forged = Bulletin.signed(order, [key] * 100)
    with pytest.raises(Malformed, match="forged"):
        hear(other, forged)
    assert hear(cheat, forged) == ("truce", True)
    camp.wait(5)
    camp.sync(master, cheat, other)
    assert [(each.kind, each.numbers) for each in audit_ledger(camp.ledger).findings] == [
        (Kind.ORDER, [1])
    ]


def test_one_that_is_overtaken_hoarded_or_a_revoked_masters_is_passed_over(camp):
    (informed, wary, late), master = camp.players(1, 2, 3), camp.master()
    pause = announced(camp, master, "paused")
    camp.wait(5)
    camp.ledger.broadcasts.set_phase("truce", "Vera")
    camp.sync(informed)
    assert hear(informed, pause) == ("truce", False)
    wary.request("revoked", [camp.database.root.revocation(pause.order.official)])
    assert hear(wary, pause) == ("running", False)
    camp.wait(LIFE_SECONDS)
    assert hear(late, pause) == ("running", False)
