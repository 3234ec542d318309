"""From the console to the badge and back."""

import pytest

from touche.store.formats import HEADER, pack_entry
from touche_tools.bench.made_up_play import field_order, fight
from touche_tools.errors import UserError
from touche_tools.game.badge_copy import identity_in
from touche_tools.workflows.appointing import provision_master


def statuses(camp):
    return [(each.kind, each.status) for each in reversed(camp.ledger.orders.listed())]


def concerns(camp):
    return [(each.kind, *each.numbers) for each in camp.ledger.attention.concerns()]


def test_orders_are_pending_until_delivered_and_two_masters_apply_them_once(camp):
    (count,) = camp.players(1)
    anna, boris = camp.master("Anna"), camp.master("Boris")
    regretted = camp.ledger.characters.order(1, "kill", by="Vera")
    camp.ledger.orders.cancel(regretted.id)
    wound = camp.ledger.characters.order(1, "wound", 3, by="Vera")
    heal = camp.ledger.characters.order(1, "heal", 1, by="Vera")
    assert [wound.sequence, heal.sequence] == [camp.now + 1, camp.now + 2]
    camp.sync(anna, boris)
    with pytest.raises(UserError, match="on its way"):
        camp.ledger.orders.cancel(heal.id)
    assert camp.standing(1).pending == 2

    anna.meets(count), boris.meets(count)
    camp.sync(boris)  # whose status shows the numbers used up, and not by which orders
    assert count.state == camp.standing(1).state == -2
    assert statuses(camp)[1:] == [("wound", "unconfirmed"), ("heal", "unconfirmed")]
    camp.sync(anna)
    assert statuses(camp) == [("kill", "cancelled"), ("wound", "delivered"), ("heal", "delivered")]
    assert [(each.what, each.by) for each in camp.ledger.history.of(1, 1)] == [("heal", "Vera")]


def test_a_masters_errands_are_written_only_when_they_change(camp):
    camp.players(1)
    anna = camp.master()
    for _ in range(60):
        camp.ledger.characters.order(1, "refill", by="Vera")
    for further, writes in ((0, 3), (0, 0), (1, 1)):
        anna.requests.clear()
        for _ in range(further):
            camp.ledger.characters.order(1, "heal", 1, by="Vera")
        assert camp.sync(anna).jobs == 60 + further
        assert anna.requests.count("errands") == writes


@pytest.mark.parametrize(
    ("number", "kind", "argument", "by", "cause"),
    [
        (1, "heal", 5, "Vera", "must be 1 to 4, not 5"),
        (1, "heal", "1", "Vera", "must be 1 to 4"),
        (1, "revive", 1, "Vera", "must be -4 to 0"),
        (1, "strength", 99, "Vera", "in this game, not 99"),
        (1, "kill", 1, "Vera", "takes no amount"),
        (1, "wipe", 1, "Vera", "no order 'wipe'"),
        (1, "changes", [["explode"]], "Vera", "do not apply"),
        (1, "changes", [["set", "strength", "mighty"]], "Vera", "do not apply"),
        (1, "changes", [["wound", 1.5]], "Vera", "do not apply"),
        (1, "kill", None, " ", "master's name"),
        (1, "kill", None, "Вера 🙂", "has no letter"),
        (2, "kill", None, "Vera", "Captain Rejada has no badge"),
        (77, "kill", None, "Vera", "no character with number 77"),
    ],
)
def test_a_wrong_order_is_refused_with_its_cause(camp, number, kind, argument, by, cause):
    camp.players(1)
    with pytest.raises(UserError, match=cause):
        camp.ledger.characters.order(number, kind, argument, by=by)
    assert statuses(camp) == []


def test_rulings_reach_both_sides_and_the_latest_stands(camp):
    count, captain = camp.players(1, 2)
    fight_id = fight(count, captain)
    fought = (count.state, captain.state)
    camp.sync(count, captain)
    for rule, states in (
        (lambda: camp.ledger.rulings.void(fight_id, by="Vera"), (0, 0)),
        (lambda: camp.ledger.rulings.with_wounds(fight_id, 3, 0, "b", by="Vera"), (-3, 0)),
        (lambda: camp.ledger.rulings.as_recorded(fight_id, by="Vera"), fought),
        (lambda: camp.ledger.rulings.paper_fight(2, 1, 1, 0, "b", by="Vera"), (fought[0], -3)),
    ):
        assert len(rule().orders) == 2
        camp.sync(count, captain)
        assert (count.state, captain.state) == states
    assert {status for _, status in statuses(camp)} == {"delivered"}
    assert len(camp.ledger.fights.detail(fight_id).rulings) == 3
    assert sorted(each.ending for each in camp.ledger.fights.listed()) == ["paper", "ruled"]
    assert camp.ledger.rulings.paper_fight(1, 3, 0, 1, None, by="Vera").unreached == [3]
    with pytest.raises(UserError, match="two different"):
        camp.ledger.rulings.paper_fight(1, 1, 0, 1, None, by="Vera")


def test_an_unsettled_fight_needs_attention_until_it_is_ruled_on(camp):
    count, captain = camp.players(1, 2)
    fight_id = fight(count, captain, finish=False)
    camp.sync(count)
    assert concerns(camp) == []  # it may be going on
    camp.wait(180)
    assert concerns(camp) == [("unsettled", 1, 2)]
    with pytest.raises(UserError, match="No result"):
        camp.ledger.rulings.as_recorded(fight_id, by="Vera")
    camp.sync(captain)
    camp.ledger.rulings.as_recorded(fight_id, by="Vera")
    camp.sync(count, captain)
    assert (count.state, captain.state, concerns(camp)) == (-1, -2, [])
    assert count.store.fights.all() == []


def test_a_field_ruling_is_forwarded_once_its_master_vouches_for_it(camp):
    count, captain = camp.players(1, 2)
    anna = camp.master()
    fight(count, captain)
    anna.voids_last_fight_of(captain)
    camp.sync(captain, count)
    assert (count.state, concerns(camp)) == (-1, [("unconfirmed", 1, 2)])
    camp.sync(anna, count, anna, count)
    assert (count.state, concerns(camp)) == (0, [])
    forwarded = [each for each in camp.ledger.orders.listed() if each.cause == "forward"]
    assert [(each.number, each.name) for each in forwarded] == [(1, "Anna")]


def test_a_ruling_in_only_a_players_journal_moves_nobody_until_it_is_confirmed(camp):
    count, captain = camp.players(1, 2)
    fight_id = fight(count, captain)
    ruling = {"fight": fight_id, "rank": [camp.now, 0], "system": "touch", "a": 1, "b": 2}
    field_order(count, "ruling", ruling | {"winner": "a", "changes": {"a": [], "b": [["die"]]}}, 1)
    camp.sync(count, captain)
    assert not camp.standing(2).dead
    camp.ledger.rulings.confirm(fight_id, by="Vera")
    camp.sync(captain)
    assert camp.standing(2).dead


def test_timers_run_on_at_the_console_and_stand_in_a_pause(camp):
    (count,) = camp.players(1)
    camp.ledger.characters.order(1, "wound", 1, by="Vera")
    camp.sync(count)
    camp.wait(100)
    camp.ledger.broadcasts.set_phase("paused", "Vera")
    camp.sync(count)
    camp.wait(5000)
    assert camp.standing(1).timers == {"heal": 500} and camp.standing(1).stale
    (captain,) = camp.players(2)
    assert captain.store.state.get("phase") == "paused" and fight(captain, count) is None

    camp.ledger.broadcasts.set_phase("running", "Vera")
    camp.sync(count)
    camp.wait(499)
    assert camp.standing(1).timers["heal"] == count.store.character().seconds_left("heal") == 1
    camp.wait(1)
    assert (camp.standing(1).state, camp.standing(1).projected, count.state) == (0, True, 0)


def test_a_planned_phase_and_a_masters_own_decrees(camp):
    (count,) = camp.players(1)
    anna = camp.master()
    anna.office.broadcast("day", None)
    camp.ledger.broadcasts.set_phase("practice", "Vera")
    camp.ledger.broadcasts.set_phase("running", "Vera", at=camp.now + 600)
    camp.sync(anna)
    assert camp.ledger.broadcasts.new_day("Vera").rank == 3
    camp.sync(count)
    for badge in (count, anna, *camp.players(2)):
        assert (badge.store.state.get("phase"), badge.store.state.get("planned")) == (
            "practice",
            [1600, "running"],
        )
    assert [(e.broadcast.kind, e.holding, e.of) for e in camp.ledger.broadcasts.reach()] == [
        ("phase", 3, 3),
        ("day", 2, 3),
    ]
    with pytest.raises(UserError, match="from now"):
        camp.ledger.broadcasts.set_phase("over", "Vera", at=5)


def test_changed_rules_and_sheets_go_out_and_wounds_stay(camp):
    count, captain = camp.players(1, 2)
    anna = camp.master()
    fight(count, captain)
    camp.edit("strength = 3\n", "strength = 2\n")
    camp.edit("light_minutes = 10", "light_minutes = 5")
    with pytest.raises(UserError, match="Set `version = 2`"):
        camp.ledger.publisher.publish()
    camp.edit("version = 1", "version = 2")
    first, again = camp.ledger.publisher.publish(), camp.ledger.publisher.publish()
    assert (first.rules.rank, [each.number for each in first.sheets]) == (2, [2])
    assert (again.rules, again.sheets) == (None, [])
    camp.sync(anna)
    anna.meets(captain)
    assert (captain.store.character().value("strength"), captain.state) == (2, -2)
    assert captain.store.health["light_minutes"] == 5

    camp.edit(
        '[[characters]]\nname = "C', '[[characters]]\nname = "New"\n[[characters]]\nname = "C'
    )
    with pytest.raises(UserError, match="Count Vorwein is on badge number 1, but is number 2"):
        camp.ledger.publisher.publish()


def test_a_dead_characters_badge_gets_a_new_one_by_radio(camp):
    count, captain = camp.players(1, 2)
    anna = camp.master()
    with pytest.raises(UserError, match="not known to be dead"):
        camp.ledger.characters.new_character(2, 5, by="Vera")
    anna.orders(captain, "kill"), anna.meets(captain), camp.sync(anna)
    for new, cause in ((1, "has a badge already"), (4, "is an organiser")):
        with pytest.raises(UserError, match=cause):
            camp.ledger.characters.new_character(2, new, by="Vera")
    camp.ledger.characters.new_character(2, 5, by="Vera")
    with pytest.raises(UserError, match="on the way"):
        camp.players(5)

    def on_badges():
        return sorted(each.number for each in camp.ledger.assignments.current())

    camp.sync(anna), anna.meets(captain)
    assert on_badges() == [1, 2]
    fight_id = fight(count, captain)
    anna.meets(captain), camp.sync(anna)
    assert on_badges() == [1, 5] and camp.ledger.fights.find(fight_id).b == 5
    assert camp.standing(2).dead and not camp.standing(2).on_badge
    camp.ledger.characters.order(5, "revive", 0, by="Vera")
    camp.sync(anna), anna.meets(captain)
    assert captain.state == 0


def test_a_dismissed_concern_returns_when_things_change(camp):
    count, captain = camp.players(1, 2)
    fight(count, captain, "dispute"), fight(count, captain, "dispute")
    camp.ledger.characters.order(1, "wound", 4, by="Vera")
    camp.sync(count)
    assert concerns(camp) == [("dying", 1), ("call_master", 1, 2), ("disputed", 1, 2)]
    for each in camp.ledger.attention.concerns():
        camp.ledger.attention.dismiss(each.key, "Vera")
    camp.sync(captain, count)
    assert concerns(camp) == [] and not any(camp.ledger.attention.counts().values())
    camp.ledger.characters.order(1, "revive", -4, by="Vera")
    camp.sync(count)
    assert concerns(camp) == [("dying", 1)]


def test_a_lost_masters_badge_is_revoked_by_its_replacement(camp):
    (count,) = camp.players(1)
    lost, spare = camp.master("Anna"), camp.blank()
    with pytest.raises(UserError, match="--replace"):
        provision_master(camp.desk(), spare, "anna", "nnnooo")
    assert "official 0, is revoked" in provision_master(camp.desk(), spare, "Anna", "nnnooo", True)
    camp.sync(count)
    for badge in (count, *camp.players(2)):
        lost.orders(badge, "kill"), spare.orders(badge, "wound", 2)
        assert (badge.state, badge.store.character().value("dead")) == (-2, False)
    assert camp.sync(lost).status == "revoked"
    assert camp.ledger.officials.find("Anna").official == 1


def test_a_master_gets_keys_for_characters_who_join_later(camp):
    anna = camp.master()
    camp.edit('name = "Extra 6"', 'name = "Extra 6"\nnumber = 400')
    (late,) = camp.players(400)
    camp.sync(anna), anna.orders(late, "wound", 1)
    assert late.state == -1 and anna.request("card")["keys"] == 500


def test_a_players_badge_that_calls_itself_a_masters_is_a_stranger(camp):
    (count,) = camp.players(1)
    identity = identity_in(count.files()) | {"number": 10000}
    count.path("/data/identity").write_bytes(HEADER + pack_entry(identity))
    assert camp.sync(count).status == "stranger"


def test_a_dismissed_concern_outlasts_phases_and_tells_when_it_began(camp):
    (count,) = camp.players(1)
    camp.ledger.characters.order(1, "wound", 4, by="Vera")
    camp.sync(count)
    began = camp.now
    camp.wait(200), camp.sync(count)
    (dying,) = camp.ledger.attention.concerns()
    assert dying.clock == began
    camp.ledger.attention.dismiss(dying.key, "Vera")
    for phase in ("paused", "running"):
        camp.wait(30)
        camp.ledger.broadcasts.set_phase(phase, "Vera")
        camp.sync(count)
        assert (count.state, concerns(camp)) == (-4, [])


def test_the_dead_are_not_healed_and_healing_that_comes_too_late_says_so(camp):
    (count,) = camp.players(1)
    camp.master().orders(count, "kill")
    camp.ledger.characters.order(1, "heal", 2, by="Vera")
    camp.sync(count)
    assert [(e.status, e.refusal) for e in camp.ledger.orders.listed()] == [("refused", "dead")]
    assert concerns(camp) == [("refused", 1)]
    with pytest.raises(UserError, match="is dead, so `heal` would do nothing"):
        camp.ledger.characters.order(1, "heal", 2, by="Vera")
    camp.ledger.characters.order(1, "revive", -3, by="Vera")
    camp.ledger.characters.order(1, "heal", 2, by="Vera")
    camp.sync(count)
    assert count.state == -1


def test_a_paper_fights_wounds_wait_for_a_badge_unless_they_were_practice(camp):
    (count,) = camp.players(1)
    camp.ledger.broadcasts.set_phase("practice", "Vera")
    camp.ledger.rulings.paper_fight(2, 3, 1, 1, None, by="Vera")
    camp.wait(60)
    camp.ledger.broadcasts.set_phase("running", "Vera")
    camp.ledger.rulings.paper_fight(2, 5, 2, 3, "a", by="Vera")
    camp.sync(count), camp.wait(60)
    captain, doctor = camp.players(2, 3)
    camp.ledger.characters.new_character(1, 5, by="Vera", alive=True)
    assert captain.state == -2
    for _ in range(2):
        camp.sync(count, captain, doctor)
        assert (captain.state, doctor.state, count.state) == (-2, 0, -3)


def test_history_keeps_time_order_across_a_replacement(camp):
    (old,) = camp.players(1)
    camp.wait(60)
    spare = camp.spare(1)
    camp.wait(60)
    camp.ledger.characters.order(1, "refill", by="Vera")
    camp.sync(spare), camp.wait(60), camp.sync(old)
    story = camp.ledger.history.of(1)
    assert [(each.what, each.on_old_badge) for each in story if each.what != "start"] == [
        ("retire", True),
        ("refill", False),
        ("restored", False),
        ("issued", False),
    ]
