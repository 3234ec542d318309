"""A whole honest weekend, as masters run it: at the console, and with one badge on its rounds."""

from datetime import datetime

import pytest

from touche_tools.bench.made_up_play import fight
from touche_tools.game.audit.of_ledger import audit_ledger

FRIDAY_EVENING = datetime(2026, 7, 10, 18)
HOUR = 3600


class Weekend:
    def __init__(self, camp, client, site):
        self.camp, self.client, self.site = camp, client, site
        site.epoch = int(FRIDAY_EVENING.timestamp()) - camp.now
        camp.database.execute("UPDATE game SET epoch = ?", (site.epoch,))
        self.anna = camp.master()
        self.worn = list(camp.held)

    def press(self, path, **fields):
        answer = self.client.post(path, data=fields)
        assert answer.is_success, answer.text

    def plug_in(self, badge):
        return self.site.station._attend(badge, self.camp.ledger)

    def make_a_round(self):
        self.plug_in(self.anna)
        self.anna.meets(*[each for each in self.worn if each.hello.status == "running"])
        self.plug_in(self.anna)

    def announce(self, phase):
        self.press("/game/phase", phase=phase)
        self.make_a_round()

    def go_on(self, seconds):
        """Only the badges that are worn are switched on."""
        for _ in range(seconds // 60):
            self.camp.now += 60
            for badge in (self.anna, *self.worn):
                badge.store.advance(60_000)

    def sleep(self, seconds):
        self.camp.now += seconds
        for badge in (self.anna, *self.worn):
            badge.restart()


@pytest.mark.parametrize("night", ["paused", "running"])
def test_an_honest_weekend_has_no_findings(camp, client, site, night):
    weekend = Weekend(camp, client, site)
    count, captain, doctor = camp.held

    weekend.announce("practice")
    fight(count, captain)
    weekend.go_on(HOUR)
    assert captain.state == -2
    weekend.announce("running")
    assert captain.state == 0
    weekend.go_on(HOUR)
    fight(count, doctor)
    weekend.go_on(60)
    weekend.press("/characters/3/orders", kind="revive", value=0)
    weekend.make_a_round()
    weekend.go_on(3 * HOUR)

    # Every badge is on its charger from 23:00 to 08:00, and meets a master only at 10:00.
    weekend.announce(night)
    weekend.sleep(9 * HOUR)
    weekend.press("/game/phase", phase="running")
    weekend.plug_in(weekend.anna)
    weekend.go_on(2 * HOUR)
    weekend.make_a_round()

    # The captain's badge breaks just after a fight, which only the count's reports.
    weekend.go_on(HOUR)
    fight(count, captain)
    weekend.worn.remove(captain)
    weekend.go_on(HOUR)
    weekend.make_a_round()
    weekend.press("/characters/2/spare", wanted="yes")
    weekend.plug_in(spare := camp.blank())
    weekend.worn.append(spare)
    assert (spare.hello.number, spare.state) == (2, -2)

    # The doctor dies, and her player goes on as another.
    weekend.go_on(HOUR)
    fight(count, doctor)
    weekend.press("/characters/3/orders", kind="kill")
    weekend.make_a_round()
    assert camp.standing(3).dead
    weekend.press("/characters/3/successor", successor="5")
    weekend.make_a_round()
    weekend.go_on(HOUR)
    assert doctor.hello.number == 5 and fight(count, doctor)
    weekend.go_on(6 * HOUR)

    # The game ends in the evening, and the badges come back on Sunday morning.
    weekend.announce("over")
    weekend.sleep(14 * HOUR)
    weekend.press("/game/return", wanted="yes")
    for _ in range(2):
        weekend.go_on(60)
        weekend.make_a_round()
    assert [each.hello.status for each in weekend.worn] == ["blank"] * 3
    assert "replaced by a spare. Plug it in" in client.get("/game").text
    captain.restart()
    assert weekend.plug_in(captain).status == "wiped"
    assert weekend.plug_in(weekend.anna).status == "synced"
    weekend.press("/game/return/masters")
    weekend.plug_in(weekend.anna)
    assert "Every badge is back and wiped" in client.get("/game").text

    report = audit_ledger(camp.ledger)
    assert (report.findings, report.waiting, report.fights) == ([], [], 5)
    assert camp.ledger.fights.count(status="settled") == 5
    assert camp.ledger.orders.waiting() == []
    assert (camp.standing(2).state, camp.standing(3).dead) == (-2, True)
