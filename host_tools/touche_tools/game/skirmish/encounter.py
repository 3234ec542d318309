"""A battle of many, with a master who answers for all of them. No badge carries these rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from touche.rules.requests import Roll
from touche.rules.systems.skirmish import battle, gear
from touche.rules.systems.skirmish.battle import SHOTS, Battle
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.damage import Damage
from touche.rules.systems.skirmish.manoeuvres import BACK_PENALTY, FREE_METRES
from touche.rules.systems.skirmish.melee import Melee
from touche.rules.systems.skirmish.referee import HIT
from touche_tools.game.skirmish import explosions
from touche_tools.game.skirmish.explosions import Charge
from touche_tools.game.skirmish.master import RIDES, Master, Ride
from touche_tools.game.skirmish.surprise import Surprise
from touche_tools.game.skirmish.written import HARMS

if TYPE_CHECKING:
    from collections.abc import Callable

    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.offers import Offer

FREE = (*battle.FREE, "sidestep", "turn")
STANCES = ("standing", "crouching", "prone")
FARTHEST = 9999
_SPOTS = {"feet": 15, "ground": 12, "wall": 2, "pillar": 4}  # and the defence of each
_TURN_DEGREES = 60  # for each point of initiative
_MOST_ROUNDS_LOST = 20


class Encounter(Battle):
    def __init__(self, combatants: list[Combatant], master: Master) -> None:
        super().__init__(combatants, master)
        self.master = master
        self.surprise = Surprise(self, master)
        self.subject: Combatant | None = None  # whom the master's present question is about
        self._bearings: dict[str, tuple[Combatant, int]] = {}  # where each mount points
        self._round_is_fresh = True  # nobody has spent an action in it
        self._ended = False

    def script(self) -> Steps:
        yield from self.roll_fractions()
        yield from self.surprise.spring()
        while len(self.teams()) > 1:
            self._round_is_fresh = True
            yield from self.surprise.play_round()
        yield from self.master.report()

    def teams(self) -> set[str]:
        return set() if self._ended else super().teams()

    def offers(self, me: Combatant) -> list[Offer]:
        weapon, free = me.weapon, not me.is_grappling()
        explosive, loaded = weapon.traits & gear.EXPLOSIVE, free and weapon.loaded
        barred = ["throw"] * bool(explosive) + ["aim"] * (not self.master.may_snipe(me))
        offers = [(action, each) for action, each in super().offers(me) if action not in barred]
        if loaded and explosive and weapon.standard_range(me.sheet["strength"]):
            seen = [each for each in self.enemies(me) if me.metres_to(each) <= self.master.sight]
            offers += [("ground", each) for each in seen]
        possible = (
            ("sweep", free and len(self._within_reach(me)) > 1),
            ("suppress", loaded and weapon.skill != gear.THROWING),
            ("take_cover", free),
            ("sidestep", free and not me.penalty),
            ("turn", free and not me.penalty),
        )
        offers += [(action, me) for action, allowed in possible if allowed]
        return [*self.surprise.allowed(me, offers), ("entry", me)]

    def act(self, me: Combatant, action: str, target: Combatant) -> Steps:
        self.subject = target if action in ("point_blank", "aim") else me
        if action == "entry":
            yield from self._enter()
            return
        if (yield from self._lay_mount(me, action, target)):
            yield from self._play(me, action, target)
        self._round_is_fresh = self._round_is_fresh and me.ready

    # The actions that need a master's word, or several enemies.

    def _play(self, me: Combatant, action: str, target: Combatant) -> Steps:
        mastered: dict[str, Callable[[], Steps]] = {
            "sweep": lambda: self._sweep(me),
            "ground": lambda: self._fire_at_ground(me, target),
            "suppress": lambda: self._fire_wide(me, action),
            "fire_blind": lambda: self._fire_wide(me, action),
            "take_cover": lambda: self._seek_cover(me),
            "sidestep": lambda: self._sidestep(me),
            "turn": lambda: self._turn_round(me),
        }
        if action not in mastered:
            return super().act(me, action, target)
        me.ready, me.aim = action in FREE, None
        return mastered[action]()

    def _lay_mount(self, me: Combatant, action: str, target: Combatant) -> Steps:
        """False if the action goes into turning. A turn of less than one round's worth is free."""
        weapon = me.weapon
        laid_on, before = self._bearings.get(me.party, (None, 0))
        if (
            not weapon.traits & gear.MOUNTED
            or action not in (*SHOTS, "ground")
            or laid_on is target
        ):
            return True
        half = weapon.arc // 2
        bearing = yield from self.master.number("bearing", -half, half, before)
        self._bearings[me.party] = target, bearing
        degrees = abs(bearing - before)
        if weapon.arc == 360:
            degrees = min(degrees, 360 - degrees)
        rounds = degrees // weapon.traverse
        if rounds:
            me.ready, me.aim, me.skips = False, None, rounds - 1
            self.master.tell("traverse", me, target, degrees, rounds)
        return not rounds

    def _within_reach(self, me: Combatant) -> list[Combatant]:
        reach = me.close_weapon().range
        near = [each for each in self.enemies(me) if me.metres_to(each) <= reach]
        return [each for each in near if not each.is_hidden()]

    def _sweep(self, me: Combatant) -> Steps:
        reached = self._within_reach(me)
        swept = yield from self.master.several_of("sweep", reached, 2, reached)
        yield from Melee(self.master, me, "sweep", swept).play()

    def _fire_at_ground(self, me: Combatant, near: Combatant) -> Steps:
        """An explosive, shot or thrown. The master says whom it catches, which settles a bounce."""
        master, weapon = self.master, me.weapon
        spot = yield from master.choose(me, "spot", tuple(_SPOTS))
        weapon.fire(1)
        defence = _SPOTS[spot]
        master.tell("ground", me, near, weapon.name, spot, defence)
        if spot == "feet":
            defence = max(defence, master.defence(near, False))
        modifier = master.range_modifier(me, near, weapon.standard_range(me.sheet["strength"]))
        needed = master.needed(me, defence, weapon.attack, modifier)
        die = yield from master.d20(me, "attack")
        landed = (yield from master.judge(me, "attack", die, me.skill(weapon.skill), needed)) >= HIT
        if not landed:
            metres = modifier + (yield Roll(me.party, 1, 2, purpose="scatter"))[0] - 1
            (direction,) = yield Roll(me.party, 1, 8, purpose="direction")
            master.tell("scatter", me, None, metres, direction)
        charge = Charge(weapon.dice, weapon.faces, weapon.bonus)
        for each in (yield from master.several_of("caught", self.combatants, 0, [near] * landed)):
            underfoot = landed and spot == "feet" and each is near
            yield from charge.explode(master, each, "underfoot" if underfoot else "nearby")

    def _fire_wide(self, me: Combatant, action: str) -> Steps:
        weapon, shots = me.weapon, me.weapon.loaded
        if shots > 1:
            shots = yield from self.master.number("shots", 1, shots, weapon.burst_shots)
        weapon.fire(shots)
        self.master.tell(action, me, None, weapon.name, shots)
        if action == "suppress":
            victims = yield from self.master.several_of("pinned", self.enemies(me), 0, ())
            if victims:
                yield from self._pin_down(*victims)

    def _seek_cover(self, me: Combatant) -> Steps:
        if (yield from self.surprise.finds_cover(me)):
            yield from self._describe_cover(me)

    def _sidestep(self, me: Combatant) -> Steps:
        metres = int((yield from self.master.choose(me, "metres", FREE_METRES)))
        me.move_to(me.place)  # sideways is no further along the line
        me.penalty = metres * BACK_PENALTY
        self.master.tell("sidestep", me, None, metres, me.penalty)

    def _turn_round(self, me: Combatant) -> Steps:
        degrees = int((yield from self.master.choose(me, "degrees", ("60", "120", "180"))))
        me.penalty = degrees // _TURN_DEGREES
        self.master.tell("turn", me, None, degrees, me.penalty)

    # What a master may enter before anyone's action: whatever the rules leave to judgement.

    def _enter(self) -> Steps:
        entries: dict[str, Callable[[Combatant], Steps]] = {
            "early": self._act_early,
            "place": self._place,
            "stance": self._stance,
            "cover": self._describe_cover,
            "position": self._position,
            "ride": self._ride,
            "evasion": self._evasion,
            "handicap": self._handicap,
            "mind": self._mind,
            "pin": self._pin_down,
            "knock_back": self._knock_back,
            "hit": self._hit,
            "explosion": self._explosion,
            "remove": self._remove,
        }
        fighting = [each for each in self.combatants if not each.out]
        early = [each for each in fighting if self._round_is_fresh and self._free_actions(each)]
        kinds = [kind for kind in entries if kind != "early" or early]
        kind = yield from self.master.decide("entry", [*kinds, "end"])
        if kind == "end":
            self._ended = True
            self.master.tell("ended", None)
            return
        pools = {"hit": self.combatants, "explosion": self.combatants, "early": early}
        self.subject = whom = yield from self.master.one_of("whom", pools.get(kind, fighting))
        yield from entries[kind](whom)

    def _free_actions(self, me: Combatant) -> dict[str, Combatant]:
        return {action: each for action, each in self.offers(me) if action in FREE and me.ready}

    def _act_early(self, me: Combatant) -> Steps:
        """A free action that is declared at the round's start."""
        targets = self._free_actions(me)
        action = yield from self.master.choose(me, "action", list(targets))
        yield from self.act(me, action, targets[action])

    def _place(self, me: Combatant) -> Steps:
        self._put(me, (yield from self.master.number("place", -FARTHEST, FARTHEST, me.place)))

    def _knock_back(self, me: Combatant) -> Steps:
        metres = yield from self.master.number("knocked", 1, 99)
        away = -1 if self.nearest(me).place > me.place else 1
        self._put(me, me.place + away * metres)
        yield from self._stance(me)

    def _put(self, me: Combatant, place: int) -> None:
        if place != me.place:
            me.move_to(place)
            me.aim = None
            me.break_apart()
        self.master.tell("placed", me, None, place)

    def _stance(self, me: Combatant) -> Steps:
        me.stance = STANCES.index((yield from self.master.decide("stance", STANCES)))
        self.master.tell("stance", me, None, me.stance)

    def _describe_cover(self, me: Combatant) -> Steps:
        sectors = yield from self.master.some("covered", range(1, len(me.inside) + 1), 0, ())
        usual = self.master.settings["cover_layers"][0]
        layers = (yield from self.master.number("layers", 1, 99, usual)) if sectors else 0
        self.take_cover(me, sectors, layers)

    def _position(self, me: Combatant) -> Steps:
        master = self.master
        target = yield from master.one_of("target", self.enemies(me))
        modifier = yield from master.number("position", 1, 9, master.position_modifier(me, target))
        master.positions[me.party, target.party] = modifier
        master.tell("position", me, target, modifier)

    def _ride(self, me: Combatant) -> Steps:
        kmh = yield from self.master.number("speed", 0, 999, self.master.ride_of(me).kmh)
        ride = Ride(kmh, (yield from self.master.decide("ride", RIDES))) if kmh else Ride()
        self.master.set_ride(me, ride)

    def _evasion(self, me: Combatant) -> Steps:
        me.evasion = yield from self.master.number("evasion", -20, 20, me.evasion)
        self.master.tell("evasion", me, None, me.evasion)

    def _handicap(self, me: Combatant) -> Steps:
        me.handicap = yield from self.master.number("handicap", -20, 20, me.handicap)
        self.master.tell("handicap", me, None, me.handicap)

    def _mind(self, me: Combatant) -> Steps:
        kind = yield from self.master.decide("mind", ("physical", "mental"))
        me.mental = kind == "mental"
        self.master.tell("mind", me, None, kind)

    def _pin_down(self, *victims: Combatant) -> Steps:
        """An action that a victim still has this round is the first that it loses."""
        rounds = yield from self.master.number("rounds", 1, _MOST_ROUNDS_LOST)
        for each in victims:
            each.lose_action(rounds - each.ready)
            self.master.tell("pinned", each, None, rounds)

    def _hit(self, me: Combatant) -> Steps:
        master = self.master
        sector = yield from self._sector(me)
        damage = yield from master.number("damage", 1, 999)
        penetration = yield from master.number("penetration", 0, 99)
        harm = HARMS.index((yield from master.decide("harm", HARMS)))
        master.tell("struck", me, None, sector, damage)
        yield from Damage(master, me, me).pierce(sector, damage, penetration, harm)

    def _explosion(self, me: Combatant) -> Steps:
        kind = yield from self.master.decide("explosion", explosions.KINDS)
        sector = (yield from self._sector(me)) if kind in ("on_armour", "within") else 0
        dice = yield from self.master.number("dice", 1, 20, 2)
        faces = yield from self.master.number("faces", 1, 100, 6)
        yield from Charge(dice, faces).explode(self.master, me, kind, sector)

    def _remove(self, me: Combatant) -> Steps:
        yield from ()
        me.leave()
        self.master.tell("removed", me)

    def _sector(self, me: Combatant) -> Steps:
        numbers = [str(number + 1) for number in range(len(me.inside))]
        return int((yield from self.master.choose(me, "sector", numbers)))
