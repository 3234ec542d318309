import pytest

from touche.orders.monsters import leave_monster, take_monster
from touche_tools.bench.made_up_play import fight
from touche_tools.errors import UserError
from touche_tools.game.backups import Backup
from touche_tools.game.ledger import spares
from touche_tools.workflows.backing_up import restore


def returned(camp):
    return {each.journal.number: each.status for each in camp.ledger.returns.listed()}


def test_a_spare_has_the_last_known_state_and_its_fights_can_still_be_ruled_on(camp):
    count, captain = camp.players(1, 2)
    captain.store.note({"marker": "green"})
    fight_id = fight(count, captain)
    camp.ledger.characters.order(2, "wound", 1, by="Vera")
    camp.sync(count, captain)
    camp.wait(600)
    camp.spare(2)
    spare = camp.spare(2)  # which broke too
    assert (spare.state, spare.store.state.get("marker")) == (-3, "red")
    assert spare.store.character().seconds_left("wake") == 1200
    assert camp.ledger.fights.find(fight_id).status == "settled"

    camp.ledger.rulings.void(fight_id, by="Vera")
    camp.sync(spare)
    assert spare.state == camp.standing(2).state == 0  # the light wound has passed since


def test_what_the_old_badge_missed_or_kept_to_itself_reaches_the_spare_once(camp):
    count, captain = camp.players(1, 2)
    anna = camp.master()
    camp.ledger.characters.order(2, "strength", 2, by="Vera")
    camp.ledger.characters.order(2, "changes", [["use", "cuirass"]], by="Vera")
    camp.sync(anna)
    fight_id = fight(count, captain)
    anna.orders(captain, "heal", 1)
    spare = camp.spare(2)
    assert (spare.state, spare.store.character().value("strength")) == (0, 2)

    anna.meets(captain)  # who still carries those two orders for it
    for _ in range(3):
        camp.sync(anna), anna.meets(spare, captain)
    assert captain.store.state.get("retired") and not spare.store.state.get("retired")
    assert spare.state == captain.state == -1
    assert spare.store.character().uses_left("cuirass") == 4
    camp.sync(captain, spare, count)
    assert spare.state == camp.standing(2).state == -1
    assert camp.ledger.orders.listed(status="pending") == []
    assert camp.ledger.fights.find(fight_id).status == "settled"

    camp.ledger.rulings.void(fight_id, by="Vera")
    camp.sync(spare)
    assert spare.state == 0


@pytest.mark.parametrize("opponent_is_heard", ["before the spare", "after the spare"])
@pytest.mark.parametrize("old_badge_had", ["no record", "an open fight"])
def test_a_spare_takes_a_wound_from_the_opponents_record_once(
    camp, opponent_is_heard, old_badge_had
):
    count, captain = camp.players(1, 2)
    camp.wait(30)
    if old_badge_had == "no record":
        fight_id = fight(count, captain)
    else:
        fight_id = fight(captain, count, finish=False)
        camp.sync(captain)
        assert captain.state == 0
    if opponent_is_heard == "before the spare":
        camp.sync(count)
    camp.wait(30)
    spare = camp.spare(2)
    assert spare.state == (-2 if opponent_is_heard == "before the spare" else 0)
    camp.sync(count, spare)
    assert spare.state == camp.standing(2).state == -2

    another = camp.spare(2)
    camp.sync(captain, another)
    assert another.state == -2
    camp.ledger.rulings.void(fight_id, by="Vera")
    camp.sync(another)
    assert another.state == 0


@pytest.mark.parametrize(
    "fought", ["in practice", "before a fresh start", "before its last status"]
)
def test_a_spare_takes_no_wound_that_is_cleared_or_counted_already(camp, fought):
    count, captain = camp.players(1, 2)
    if fought == "in practice":  # neither has heard that the game is on
        camp.ledger.broadcasts.set_phase("practice", "Vera")
        camp.sync(count, captain)
        camp.wait(60)
        camp.ledger.broadcasts.set_phase("running", "Vera")
    camp.wait(60)
    fight(count, captain)
    camp.wait(60)
    camp.sync(count)
    if fought == "before a fresh start":
        camp.desk().provision(camp.blank(), camp.ledger.roles[2], replace=True)
    if fought == "before its last status":  # whose records are with a master who is still out
        status = captain.request("card") | {"open": []}
        camp.ledger.intake.add_status(status, camp.now)
    assert camp.spare(2).state == (-2 if fought == "before its last status" else 0)
    in_doubt = camp.ledger.carry_over.fights_in_doubt(camp.standing(2).journal)
    assert len(in_doubt) == (fought == "before its last status")


def test_a_fight_that_a_spare_was_not_given_is_never_applied_a_second_time(camp, monkeypatch):
    monkeypatch.setattr(spares, "_MOST_EFFECTS", 1)
    count, captain = camp.players(1, 2)
    fight_id = fight(count, captain)
    camp.ledger.characters.order(2, "refill", by="Vera")
    camp.sync(count, captain)
    spare = camp.spare(2)
    assert camp.ledger.rulings.as_recorded(fight_id, by="Vera").unreached == [2]
    camp.sync(spare)
    assert spare.state == -2


def test_a_spare_is_the_monster_that_was_being_worn(camp):
    camp.edit("wearers = []", 'wearers = ["Extra 5"]')
    (wearer,) = camp.players(5)
    camp.ledger.characters.order(5, "wound", 2, by="Vera")
    camp.sync(wearer)
    take_monster(wearer.store, "Wolf")
    camp.sync(wearer)
    assert camp.standing(5).wearing == "Wolf"
    spare = camp.spare(5)
    assert (spare.store.identity["name"], spare.state) == ("Wolf", 0)
    leave_monster(spare.store)
    assert (spare.store.identity["name"], spare.state) == ("Extra 5", -2)
    with pytest.raises(UserError, match="no badge to replace"):
        camp.spare(6)


def test_a_restored_badge_is_a_new_volume_whose_past_is_not_counted_twice(camp):
    count, captain = camp.players(1, 2)
    fight_id = fight(count, captain)
    backup, before = Backup("0001", "test", captain.files()), captain.store.identity["volume"]
    restore(captain, backup, camp.folder, camp.database)
    camp.sync(captain, count)
    assert captain.store.identity["volume"] == camp.standing(2).journal.id != before
    assert len(camp.ledger.fights.detail(fight_id).records[2]) == 2
    camp.ledger.rulings.void(fight_id, by="Vera")
    camp.sync(captain)
    assert captain.state == 0


def test_a_badge_is_wiped_only_once_the_laptop_has_its_records(camp):
    count, captain, doctor = camp.players(1, 2, 3)
    lost, anna = camp.master("Boris"), camp.master("Anna")
    fight_id = fight(count, captain)
    lost.meets(captain)
    with pytest.raises(UserError, match="must be over"):
        camp.ledger.returns.begin(by="Vera")
    camp.wait(60)
    camp.ledger.broadcasts.set_phase("over", "Vera")
    camp.ledger.returns.begin(by="Vera")
    assert camp.sync(count).status == "wiped"

    camp.sync(anna), anna.meets(captain), camp.sync(anna)
    assert returned(camp) == {
        1: "wiped",
        2: "partial",
        3: "missing",
        10000: "missing",
        10001: "collected",
    }
    anna.meets(captain), camp.sync(anna)
    lost.orders(captain, "heal", 1)  # after the wipe was ordered
    anna.meets(captain)
    assert not captain.store.state.get("wiped")
    camp.sync(anna), anna.meets(captain), camp.sync(anna)
    assert captain.store.state.get("wiped") and returned(camp)[2] == "wiped"
    assert camp.ledger.fights.find(fight_id).status == "settled" and camp.standing(2).state == -1
    assert [each.number for each in camp.ledger.assignments.current()] == [3]

    anna.meets(doctor), camp.sync(anna)
    assert camp.ledger.orders.listed(number=3)[0].kind == "wipe"
    camp.ledger.broadcasts.set_phase("running", "Vera")
    camp.sync(anna), anna.meets(doctor)
    assert camp.ledger.returns.since() is None and not doctor.store.state.get("wiped")


def test_a_spare_obeys_the_start_and_the_new_day_that_the_old_badge_missed(camp):
    count, captain = camp.players(1, 2)
    camp.ledger.broadcasts.set_phase("practice", "Vera")
    camp.sync(count, captain)
    fight(count, captain)
    camp.sync(captain)
    assert camp.standing(2).state == -2
    camp.wait(60)
    camp.ledger.broadcasts.set_phase("running", "Vera")
    assert camp.standing(2).state == 0
    spare = camp.spare(2)
    assert (spare.state, spare.store.state.get("phase")) == (0, "running")

    camp.ledger.characters.order(2, "changes", [["use", "cuirass"]], by="Vera")
    camp.sync(spare)
    camp.ledger.broadcasts.new_day("Vera")
    assert (camp.standing(2).uses_left, camp.spare(2).store.state.get("condition")["used"]) == (
        {"cuirass": 4},
        {},
    )


def test_the_old_badge_is_retired_even_if_that_was_once_cancelled(camp):
    (count,) = camp.players(1)
    camp.spare(1)
    (retire,) = camp.ledger.orders.waiting("retire")
    with pytest.raises(UserError, match="must not play on two"):
        camp.ledger.orders.cancel(retire.id)
    camp.ledger.orders.withdraw(retire, "cancelled")  # as in a game from the first release
    camp.sync(count)
    assert count.request("card")["retired"]


def test_a_wipe_is_cancelled_only_by_ending_the_return(camp):
    (count,) = camp.players(1)
    camp.ledger.broadcasts.set_phase("over", "Vera")
    camp.sync(count)
    camp.ledger.returns.begin(by="Vera")
    (wipe,) = camp.ledger.follow_up()
    with pytest.raises(UserError, match="End it instead"):
        camp.ledger.orders.cancel(wipe.id)


def test_the_dead_come_back_only_when_a_master_insists(camp):
    camp.edit("dying_minutes = 0 ", "dying_minutes = 5 ")
    count, _ = camp.players(1, 2)
    camp.ledger.characters.order(1, "wound", 4, by="Vera")
    camp.sync(count)
    camp.wait(3600)  # nobody hears of the death before the new character is given
    camp.ledger.characters.new_character(1, 5, by="Vera")
    camp.sync(count)
    assert next(each.dead for each in camp.ledger.history.of(1) if each.state is not None)
    with pytest.raises(UserError, match="Count Vorwein is dead"):
        camp.ledger.characters.new_character(2, 1, by="Vera", alive=True)
    with pytest.raises(UserError, match="is dead, and would come back healthy"):
        camp.players(1)
    assert [role.number for role in camp.desk().waiting()] == [3, 4, 6]
    camp.desk().provision(badge := camp.blank())
    assert badge.hello.number == 3
    camp.desk().provision(badge := camp.blank(), camp.ledger.roles[1], replace=True)
    assert (badge.hello.number, badge.state) == (1, 0)


def test_a_living_character_comes_back_with_the_wounds_that_it_left_with(camp):
    (badge,) = camp.players(1)
    camp.ledger.characters.order(1, "wound", 2, by="Vera")
    camp.ledger.characters.new_character(1, 5, by="Vera", alive=True)
    camp.sync(badge)
    regretted = camp.ledger.characters.new_character(5, 1, by="Vera", alive=True)
    camp.ledger.orders.cancel(regretted.id)
    camp.ledger.characters.new_character(5, 1, by="Vera", alive=True)
    camp.sync(badge)
    assert (badge.hello.number, badge.state) == (1, -2)
    assert camp.ledger.orders.waiting() == []


def test_an_erased_badge_does_not_heal(camp):
    (count,) = camp.players(1)
    camp.ledger.characters.order(1, "wound", 2, by="Vera")
    camp.sync(count)
    count.install({})
    with pytest.raises(UserError, match="`touche replace 1` keeps the state"):
        camp.desk().provision(count, camp.ledger.roles[1])
    assert camp.spare(1).state == -2
