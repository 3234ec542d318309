"""Everything that is not the plain attack."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.attack import Target
from touche.badge.activities.menu import Menu
from touche.badge.activities.settings import Settings, off_game_rows, stun_rows
from touche.fight.admission import Plan
from touche.rules import systems
from touche.rules.character import helpless
from touche.rules.fields import Invalid
from touche.rules.opening import CHALLENGED
from touche.rules.phases import TIMERS_STAND, TRUCE
from touche.rules.requests import A, Choose
from touche.rules.rulebook import rules_in
from touche.store.records import PLAYING, USUAL
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    from touche.badge.activities.menu import Row
    from touche.badge.badge import Badge
    from touche.rules.requests import Ask
    from touche.store.records import FightRecord

    Meaning: TypeAlias = Plan | FightRecord | str | Callable[[], None]

_MOST_UNGROUPED = 2
_OFF_GAME_PLACE = 5  # at the lowest: eight presses from a dark screen
_MEDICS, _FATAL = "treat", "finish"  # the systems that stand first, and never first


class _Fights(Menu):
    """Rows that start a fight. A row's meaning is its `Plan`."""

    def presets(self, system: str) -> list[str]:
        """None, if the system is off or the phase or a non-combatant's sheet forbids it."""
        phase, presets = self.store.phase(), self.store.rulebook["systems"].get(system)
        if not presets or phase in TIMERS_STAND:
            return []
        keeps_peace = phase == TRUCE or self.store.character().is_noncombatant()
        return [] if keeps_peace and system not in systems.PEACEFUL else sorted(presets)

    def system_rows(self, foremost: bool) -> list[Row]:
        has = [self.store.state["marker"]]
        for ability in self.store.identity["sheet"]["abilities"].values():
            has += list(ability)
        return [
            (icon, preset or say("start." + name), None, Plan(name, preset))
            for name, icon, needs in systems.ON_THE_MENU
            if (name in systems.FOREMOST) == foremost and (not needs or needs in has)
            for preset in self.presets(name)
        ]


class MoreFights(_Fights):
    """Those that would make the main menu too long."""

    title = "menu.fights"

    def rows(self) -> list[Row]:
        return self.system_rows(False)

    def choose(self, meaning: Plan) -> None:
        self.go(Prepare(self.badge, meaning, False))


class MainMenu(_Fights):
    """What is needed in a hurry comes first. Only one deed can stand before the state card.

    A row's meaning is a `Plan`, a fight's record, a setting's name, or the method that opens it.
    """

    title = "menu.title"

    def rows(self) -> list[Row]:
        store = self.store
        is_able = not helpless(store.character().health())
        deeds, rarer = self._deeds(is_able)
        rows = self._unfinished(is_able) + deeds[:1]
        rows.append(("heart", say("menu.card"), None, self._open_card))
        rows.append(("dice", say("menu.dice"), store.state.get("die"), self._open_dice))
        if is_able and self.presets(systems.QUICK[0]):
            rows += stun_rows(store)
        rows += deeds[1:]
        rows = rows[:_OFF_GAME_PLACE] + off_game_rows(store) + rows[_OFF_GAME_PLACE:] + rarer
        if store.has_monsters:
            rows.append(("wolf", say("menu.monsters"), None, self._open_monsters))
        if "shelved" in store.state["condition"]:
            rows.append(("back", say("menu.unmask"), None, self._leave_monster))
        return rows + [
            ("sheet", say("menu.sheet"), None, self._open_sheet),
            ("history", say("menu.history"), None, self._open_history),
            ("settings", say("menu.settings"), None, self._open_settings),
        ]

    def hint(self, meaning: Meaning) -> str | None:
        if isinstance(meaning, dict):
            return wording.opponent(self.store, meaning)
        if isinstance(meaning, str):
            return Settings(self.badge).hint(meaning)
        is_attack = isinstance(meaning, Plan) and meaning.system == systems.QUICK[0]
        return say("menu.attack.hint") if is_attack and self._can_use_ability() else None

    def choose(self, meaning: Meaning) -> None:
        if isinstance(meaning, dict):
            self.badge.arena.resume(meaning["id"])
        elif isinstance(meaning, str):
            settings = Settings(self.badge)
            settings.choose(meaning)
            self.is_over = settings.is_over
        elif not isinstance(meaning, Plan):
            meaning()
        elif meaning.system == systems.CHAMPION or meaning.system in systems.OWN:
            self.go(Target(self.badge, meaning))
        else:
            self.go(Prepare(self.badge, meaning, False))

    def _unfinished(self, is_able: bool) -> list[Row]:
        """What another player is waiting for."""
        rows: list[Row] = [
            ("wait", say("menu.resume"), None, record)
            for record in self.store.fights.all()
            if record["status"] == PLAYING and record["begun"]
        ]
        timers = self.store.state["condition"]["timers"]
        challenges = [timer for timer in timers if timer.startswith(CHALLENGED[:-2])]
        if is_able and challenges and self.presets(systems.CHAMPION):
            plan = Plan(systems.CHAMPION, first=int(challenges[-1].split()[-1]))
            rows.append(("shield", say("start.champion"), None, plan))
        return rows

    def _deeds(self, is_able: bool) -> tuple[list[Row], list[Row]]:
        """The usual ones, the likeliest first; and the rarer."""
        store, quick = self.store, systems.QUICK[0]
        first: list[Row] = []
        usual: list[Row] = []
        rarer: list[Row] = []
        if store.character().own:
            from touche.badge.own.deeds import Deeds

            for row in Deeds(store).menu_rows(self._open_belongings, self._open_mishaps):
                (usual if is_able else rarer).append(row)
        if not is_able:
            return usual, rarer
        for row in self.system_rows(True):
            plan = row[-1]
            if plan.system == _MEDICS:
                first.insert(0, row)
            elif plan.system == quick and self._can_use_ability():
                first.append(row)
            elif plan.system == _FATAL or (plan.system, plan.preset) == (quick, USUAL):
                rarer.append(row)  # the home screen has the plain attack
            else:
                usual.append(row)
        if self.presets(quick) and store.field["aim_minutes"]:
            rarer.append(("aim", say("menu.aim"), None, self._open_ambush))
        others = self.system_rows(False)
        if len(others) > _MOST_UNGROUPED:
            others = [("fist", say("menu.fights"), None, self._open_more_fights)]
        if "office" in store.identity:
            rarer.append(("master", say("menu.witness"), None, self._open_witness))
        return first + usual + others, rarer

    def _can_use_ability(self) -> bool:
        character = self.store.character(self.store.fights.reserved())
        return bool(character.ready_abilities(("bonus", "armour")))

    def _open_ambush(self) -> None:
        self.go(Prepare(self.badge, Plan(systems.QUICK[0]), True))

    def _open_more_fights(self) -> None:
        self.go(MoreFights(self.badge))

    def _open_belongings(self) -> None:
        from touche.badge.own.belongings import Belongings

        self.go(Belongings(self.badge))

    def _open_mishaps(self) -> None:
        from touche.badge.own.belongings import Mishaps

        self.go(Mishaps(self.badge))

    def _open_monsters(self, is_leaving: bool = False) -> None:
        from touche.badge.activities.monsters import Monsters

        self.go(Monsters(self.badge, is_leaving))

    def _leave_monster(self) -> None:
        self._open_monsters(True)

    def _open_witness(self) -> None:
        from touche.badge.activities.witness import WhomToWitness

        self.go(WhomToWitness(self.badge))

    def _open_card(self) -> None:
        from touche.badge.activities.card import Card

        self.go(Card(self.badge))

    def _open_dice(self) -> None:
        from touche.badge.activities.dice import Dice

        self.go(Dice(self.badge))

    def _open_sheet(self) -> None:
        from touche.badge.activities.sheet import Sheet

        self.go(Sheet(self.badge))

    def _open_history(self) -> None:
        from touche.badge.activities.history import History

        self.go(History(self.badge))

    def _open_settings(self) -> None:
        self.go(Settings(self.badge))


class Prepare(Menu):
    """What the starter of a fight chooses before picking a target, such as an ability."""

    def __init__(self, badge: Badge, plan: Plan, is_ambush: bool) -> None:
        super().__init__(badge)
        self._plan = plan
        self._is_ambush = is_ambush
        ask = self._first_ask()
        self._options = list(ask.options) if isinstance(ask, Choose) else []
        if plan.system == systems.QUICK[0] and not is_ambush:  # the plain strike needs no menu
            self._options = self._options[1:] + self._options[:1]
        self.title = "ask." + ask.name if ask else ""

    def tick(self, elapsed_ms: int) -> None:
        if len(self._options) < 2:
            self.choose(self._options[0] if self._options else None)

    def rows(self) -> list[Row]:
        abilities = self.store.identity["sheet"]["abilities"]
        return [
            ("star", option, wording.uses_left(self.store, option), option)
            if option in abilities
            else (wording.OPTION_ICONS.get(option), say("option." + option), None, option)
            for option in self._options
        ]

    def hint(self, meaning: str) -> str | None:
        return wording.ability_hint(self.store, meaning)

    def choose(self, meaning: str | None) -> None:
        plan = Plan(self._plan.system, self._plan.preset, meaning)
        if self._is_ambush:
            from touche.badge.activities.ambush import Aim

            self.go(Aim(self.badge, plan))
        else:
            self.go(Target(self.badge, plan))

    def _first_ask(self) -> Ask | None:
        store, name = self.store, self._plan.system
        system = systems.load(name)
        settings = system.settings_for(rules_in(store.rulebook, name, self._plan.preset))
        sheet = system.sheet_for(store.character(store.fights.reserved()), 0, settings)
        try:
            return system.first_ask(system.fighter_for(sheet, settings, A), settings)
        except Invalid:
            return None  # new rules no longer allow this sheet, and the offer will say so
