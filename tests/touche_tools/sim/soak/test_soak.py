"""A short seeded soak, and firmware with planted faults that the checker must find."""

import json

import pytest
from typer.testing import CliRunner

from touche.rules import systems
from touche_tools.cli import app
from touche_tools.errors import UserError
from touche_tools.paths import PACKAGE
from touche_tools.sim.soak import mishaps
from touche_tools.sim.soak.agenda import until
from touche_tools.sim.soak.faults import FAULTS
from touche_tools.sim.soak.games import GROUP, OWN_SCENES, QUICK, featured_systems
from touche_tools.sim.soak.running import play_all, report
from touche_tools.sim.soak.scene import Tally, play
from touche_tools.sim.soak.script import Script
from touche_tools.sim.soak.verdicts import Breach, Kind

# A file of the firmware, and what is added to its end.
PLANTED = {
    Kind.DISAGREEMENT: (
        "rules/outcome.py",
        "import os; honest = Outcome.result\n"
        "Outcome.result = lambda *given: dict(honest(*given), luck=os.urandom(4))",
    ),
    Kind.LOST: ("rules/character.py", "Draft.apply = lambda *given: None"),
    Kind.DOUBLED: (
        "rules/character.py",
        "once = Draft.apply\nDraft.apply = lambda *given: (once(*given), once(*given))",
    ),
    Kind.STUCK: ("store/open_fights.py", "OpenFights.close = lambda *given: None"),
    Kind.CRASH: ("badge/activities/news.py", "Result.on_ok = lambda self: 1 // 0"),
}


def soak(*options):
    return CliRunner().invoke(app, ["sim", "soak", *map(str, options)], catch_exceptions=False)


def test_a_seeded_slice_keeps_the_promises():
    run = ("--seed", 1, "--fights", 12, "--json")
    result = soak(*run, "--processes", 2)
    found = json.loads(result.stdout)
    assert (found["failures"], result.exit_code) == ([], 0)
    assert [found[kind] for kind in Kind] == [0] * 5
    assert found["interpreter"] == "micropython"
    assert found["fights"] == sum(found["systems"].values()) == 12
    assert found["completed"] >= 4 and len(found["systems"]) >= 2
    assert sum(map(bool, found["faults"].values())) > 5


def test_a_scene_goes_alike_in_any_process():
    script = Script(featured_systems().index("shot"), 0, 1, faults=("power_cut_at_packet",))
    assert list(play_all([script] * 2, processes=2)) == [play(script)] * 2


@pytest.mark.parametrize("kind", Kind)
def test_the_checker_finds_a_planted_fault(kind):
    path, addition = PLANTED[kind]
    source = {f"/touche/{path}": (PACKAGE / path).read_bytes() + addition.encode()}
    seed = featured_systems().index("shot")  # which always has an effect: it spends an arrow
    script = Script(seed, 0, 1, "cpython", ("late_connect_event",), 8000, source)
    found = report(1, [(script, play(script))])
    assert found[kind] > 0
    assert f"--seed {seed} --fights 1 --scene 0" in found["failures"][0]["replay"]


FORGETS_ITS_ORDERS = """
honest = CharacterStore.__init__
def forgetful(self, folder):
    honest(self, folder)
    self.state.pop("obeyed", None)
CharacterStore.__init__ = forgetful
"""
RESETS_ITS_TIMERS = """
honest = CharacterStore.__init__
def lenient(self, folder):
    honest(self, folder)
    for timer in self.state["condition"]["timers"].values():
        timer[0] = self.now + self.health["light_minutes"] * 60
CharacterStore.__init__ = lenient
"""
NEVER_SAVES_ITS_CLOCK = "_TIMED_CHECKPOINT_SECONDS = _IDLE_CHECKPOINT_SECONDS"


@pytest.mark.parametrize(
    ("planted", "fault", "said"),
    [
        (FORGETS_ITS_ORDERS, "order_repeated", "2 times"),
        (RESETS_ITS_TIMERS, "restart_under_timer", "a restart sets the timer heal back"),
        (NEVER_SAVES_ITS_CLOCK, "restart_under_timer", "a restart sets the timer heal back"),
    ],
    ids=["an order obeyed twice", "a timer started again", "a clock that is not saved"],
)
def test_the_checker_finds_what_only_a_restart_shows(planted, fault, said):
    path = "store/character.py"
    source = {f"/touche/{path}": (PACKAGE / path).read_bytes() + planted.encode()}
    tally = play(
        Script(featured_systems().index("shot"), 0, 1, "cpython", (fault,), 20_000, source)
    )
    assert [breach for breach in tally.breaches if said in breach.text], tally.breaches


@pytest.mark.parametrize(
    ("kept_from", "said"), [("lose", "items were copied"), ("gain", "items were destroyed")]
)
def test_the_checker_finds_a_copied_or_destroyed_item(kept_from, said):
    path = "rules/systems/give/rules.py"
    honest = (PACKAGE / path).read_text(encoding="utf-8").splitlines()
    faulty = [line for line in honest if f'"{kept_from}"' not in line]
    assert len(faulty) == len(honest) - 1
    source = {f"/touche/{path}": "\n".join(faulty).encode()}
    seed = featured_systems().index("give")
    tally = play(Script(seed, 0, 1, "cpython", ("late_connect_event",), 8000, source))
    assert [breach for breach in tally.breaches if said in breach.text], tally.breaches


@pytest.mark.slow
@pytest.mark.parametrize("featured", OWN_SCENES)
def test_a_games_own_rules_keep_the_promises(featured):
    tally = play(Script(featured_systems().index(featured), 0, 4))
    assert tally.breaches == []
    assert tally.systems[systems.CONTEST if featured == GROUP else featured]


def test_the_shipped_firmware_gets_through_those_restarts():
    tally = play(Script(1, 0, 2, faults=("order_repeated", "restart_under_timer")))
    assert tally.breaches == []
    assert tally.faults["order_repeated"] and tally.faults["restart_under_timer"]


@pytest.mark.slow
def test_the_checker_finds_a_badge_that_has_fallen_silent():
    path, addition = "hardware/radio.py", b"Radio.advertise = lambda *given: True"
    source = {f"/touche/{path}": (PACKAGE / path).read_bytes() + addition}
    tally = play(Script(1, 0, 1, "cpython", ("late_connect_event",), 8000, source))
    assert any("cannot find" in breach.text for breach in tally.breaches)


@pytest.mark.slow
def test_a_player_keeps_off_the_boot_button_while_the_badge_is_reset(monkeypatch):
    def reset_at_a_menu(ground):
        victim = ground.fighting[1]
        assert (yield from until(lambda: victim.sees("button.next"), 30_000, step_ms=5))
        yield 1015  # half-way down the menu
        yield from mishaps.reset(victim)

    monkeypatch.setitem(FAULTS, "reset_by_port", reset_at_a_menu)
    monkeypatch.setattr("touche_tools.sim.soak.ground._COLOUR_SHARE", 1)  # `next` is on that pin
    monkeypatch.setattr("touche_tools.sim.soak.person._STEPS", (20,))
    seed = featured_systems().index("live")
    assert play(Script(seed, 0, 1, "cpython", ("reset_by_port",))).breaches == []


def test_a_failure_is_told_with_its_replay_and_fails_the_command(monkeypatch):
    failed = Tally(breaches=[Breach(Kind.LOST, "a card")])
    monkeypatch.setattr("touche_tools.sim.soak.running.play", lambda script: failed)
    result = soak("--seed", 7, "--fights", 25, "--scene", 2)
    assert result.exit_code == 1 and "lost: a card" in result.stdout
    assert "touche sim soak --seed 7 --fights 25 --scene 2" in result.stdout


def test_every_system_has_its_turn():
    assert {QUICK, *featured_systems()} == {*systems.NAMES, *systems.OWN, GROUP}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--fights", 0), "--fights is 1 to"),
        (("--processes", 0), "at least 1"),
        (("--fights", 20, "--scene", 2), "scenes 0 to 1"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(UserError, match=cause):
        soak(*options)
