"""An encounter whose every answer and die a test gives, one after another."""

from touche.rules.requests import Roll
from touche_tools.game.skirmish import playing
from touche_tools.game.skirmish.explaining import Explainer
from touche_tools.game.skirmish.record import Member, Record, Terms

SWORD = {"name": "sword", "skill": "melee", "damage": "1d8"}
KNIFE = {"name": "knife", "skill": "melee", "damage": "1d4", "traits": ["grappling"]}
PISTOL = {"name": "pistol", "skill": "pistols", "damage": "1d6+1", "range": 15, "magazine": 8}
CARBINE = PISTOL | {"name": "carbine", "skill": "guns", "penetration": 4, "burst": [2, 6]}
RIFLE = CARBINE | {"name": "rifle", "range": 50, "traits": ["long", "scope"]}
GRENADE = {"name": "grenade", "skill": "throwing", "damage": "2d6", "grams": 400, "ammunition": 2}
GRENADE |= {"traits": ["explosive"]}
PLATE = {"name": "plate", "layers": 5, "layer_strength": 5}
CHEST, BELLY, SHIN = 2, 7, 12
NO_SHOCK = {"shock_damage": 999}


class Board:
    """The first sheet is team a, the rest team b. With equal initiatives they act in order."""

    def __init__(self, *sheets, metres=1, settings=NO_SHOCK, bodies=None, **terms):
        members = [
            Member(name="ABCDE"[n], team="b" if n else "a", sheet=s, body=(bodies or {}).get(n))
            for n, s in enumerate(sheets)
        ]
        terms = Terms(metres=metres, own_dice=True, **terms)
        record = Record(title="test", seed="", terms=terms, settings=settings, members=members)
        self.situation, self._read = playing.replayed(record), 0
        self.play(*range(100, 100 - len(sheets), -1))

    def play(self, *answers):
        """A bare number answers a roll of one die; a letter names a combatant."""
        self._read = len(self.situation.lines)
        for answer in answers:
            if isinstance(self.waiting, Roll) and not isinstance(answer, list):
                answer = [answer]
            many = isinstance(answer, list)
            answer = [self._party(each) for each in answer] if many else self._party(answer)
            self.situation = playing.answered(self.situation, answer)
        for language in ("ru", "en"):
            self.words(language)  # so every line that any test reaches has its text
        return self

    def enter(self, kind, whom, *answers):
        return self.play("entry", kind, whom, *answers)

    def __getitem__(self, letter):
        return self.situation.battle.combatants["ABCDE".index(letter)]

    @property
    def waiting(self):
        return self.situation.waiting

    @property
    def asked(self):
        return self._names().get(self.waiting.party), getattr(self.waiting, "name", "dice")

    @property
    def options(self):
        return list(self.waiting.options)

    @property
    def round(self):
        return self.situation.battle.master.round

    def told(self, what):
        """The details of each such line since the last `play` began."""
        return [line[3:] for line in self.situation.lines[self._read :] if line[0] == what]

    def needed(self):
        return [details[0] for details in self.told("needed")]

    def sectors(self):
        return [details[0] for details in self.told("damage")]

    def words(self, language="en"):
        sectors = {
            each.party: each.body["sector_names"] for each in self.situation.battle.combatants
        }
        explainer = Explainer(language, self._names(), sectors)
        return [explainer.explain(line) for line in self.situation.lines[self._read :]]

    def _names(self):
        return {
            playing.party_of(n): each.name for n, each in enumerate(self.situation.record.members)
        }

    def _party(self, answer):
        return playing.party_of("ABCDE".index(answer)) if answer in list("ABCDE") else answer


def armed(*weapons, **fields):
    return {"weapons": list(weapons)} | fields
