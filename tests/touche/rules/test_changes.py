import pytest

from touche.rules.character import Character, Draft, fresh_condition

SETTINGS = {"wounds_add_up": True, "light_minutes": 10, "wake_minutes": 0, "dying_minutes": 0}
MORTAL = [["timer", "dying", 900], ["wound", 4]]


class Patient:
    def __init__(self, **settings):
        self.character = Character({}, fresh_condition(), 0)
        self.settings = SETTINGS | settings

    def take(self, *changes):
        draft = Draft(self.character)
        draft.apply(changes, self.settings, "touch", 7)
        self.character.condition = draft.condition
        return self

    def wait(self, seconds):
        self.character.now += seconds
        draft = Draft(self.character)
        draft.expire(self.settings)
        self.character.condition = draft.condition
        return self

    @property
    def state(self):
        return "dead" if self.character.value("dead") else self.character.value("state")


def test_a_light_wound_passes_after_ten_minutes():
    patient = Patient().take(["wound", 1])
    assert patient.wait(599).state == -1
    assert patient.wait(1).state == 0
    assert patient.character.condition["injuries"] == []


def test_a_new_wound_cancels_that_timer_and_treatment_starts_it_afresh():
    patient = Patient().take(["wound", 1]).wait(500).take(["wound", 1])
    assert patient.wait(5000).state == -2
    assert patient.take(["heal", 1]).wait(599).state == -1
    assert patient.wait(1).state == 0


def test_wounds_stop_at_dying_and_healing_at_healthy():
    assert Patient().take(["wound", 3], ["wound", 3]).state == -4
    assert Patient().take(["wound", 2], ["heal", 3]).state == 0


def test_by_default_nobody_dies_or_wakes_without_help():
    assert Patient().take(["wound", 4]).wait(10**6).state == -4
    assert Patient().take(["wound", 3]).wait(10**6).state == -3


def test_a_further_blow_buys_the_dying_no_time_and_treatment_stops_the_countdown():
    assert (
        Patient(dying_minutes=2).take(["wound", 4]).wait(100).take(["wound", 1]).wait(20).state
        == "dead"
    )
    assert Patient(dying_minutes=2).take(["wound", 4], ["heal", 1]).wait(200).state == -3


def test_a_mortal_wound_takes_its_own_time_whatever_dying_minutes_says():
    for minutes in (0, 1, 60):
        patient = Patient(dying_minutes=minutes).take(*MORTAL)
        assert patient.wait(899).state == -4
        assert patient.wait(1).state == "dead"


def test_a_late_outcome_does_nothing_to_the_dead_but_count_a_use():
    patient = Patient().take(["wound", 3], ["die"], ["heal", 2], ["use", "дым"])
    assert (patient.state, patient.character.value("state")) == ("dead", -3)
    assert patient.character.condition["used"] == {"дым": 1}


def test_a_draft_leaves_the_character_as_it_was():
    character = Character({"deck": ["trick:1"]}, fresh_condition(), 0)
    changes = [["wound", 1], ["use", "x"], ["swap", "deck", "trick:1", "attack:2"]]
    Draft(character).apply(changes, SETTINGS, "cards", 2)
    assert (character.sheet, character.condition) == ({"deck": ["trick:1"]}, fresh_condition())


def test_a_later_brawl_never_lowers_the_ribbon_and_healing_leaves_it_on():
    patient = Patient().take(["wound", 1], ["ribbon", "yellow"], ["injury", "leg.light"])
    assert patient.character.condition["injuries"] == [["touch", 1], ["leg.light", 0]]
    patient.take(["ribbon", "red"], ["ribbon", "yellow"], ["heal", 1])
    assert (patient.state, patient.character.value("ribbon")) == (0, "red")


@pytest.mark.parametrize("change", [["swap", "deck", "trick:1", "attack:2"], ["bless"]])
def test_a_change_that_cannot_be_applied_says_so(change):
    with pytest.raises(ValueError, match=r"not in list|unknown change"):
        Patient().take(change)
