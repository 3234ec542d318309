"""Two badges fight a touch fight and a duel, driven by nothing but their buttons."""

from collections.abc import Callable
from random import Random
from typing import Any

from PIL import Image

from touche_tools.device.boards import Board
from touche_tools.game.badge_journal import stored_results
from touche_tools.game.game_file import Game
from touche_tools.language import _
from touche_tools.sim.casting import add_player
from touche_tools.sim.duellist import fight_duel
from touche_tools.sim.player import Player
from touche_tools.sim.world import World

_STILL_MS = 30


class Demo:
    def __init__(
        self,
        world: World,
        game: Game,
        board: Board,
        narrate: Callable[[str, bool], None],
        look: Callable[[int, list[Image.Image]], None],
    ) -> None:
        """`narrate` also hears whether the screens are worth a look; `look` sees every change."""
        self._world = world
        self._narrate = narrate
        self._show = look
        self._rounds = 0
        self._versions: list[int] = []
        self.players = [add_player(world, game, role, board) for role in game.cast[:2]]
        for player in self.players:
            player.on_look = self._look

    def play(self) -> None:
        first = self.players[0]
        first.wait_for("button.menu")
        self._say(
            _("Two simulated badges start on {interpreter}.").format(
                interpreter=first.badge.interpreter
            ),
            behold=True,
        )
        self._touch_fight()
        self._duel()

    def report(self) -> dict[str, Any]:
        """Each fight as the two badges themselves have stored it."""
        stored = [stored_results(player.badge.files()) for player in self.players]
        return {
            "interpreter": self.players[0].badge.interpreter,
            "fights": [
                {"system": pair[0]["about"]["system"], "records": [each["result"] for each in pair]}
                for pair in zip(*stored, strict=True)
            ],
        }

    def _touch_fight(self) -> None:
        attacker, victim = self.players
        attacker.press("ok")
        attacker.wait_for(victim.role.alias)
        self._say(
            _("{name} touches a shoulder, and presses Attack twice.").format(
                name=attacker.role.name
            )
        )
        attacker.press("ok")
        victim.wait_for("button.answer")
        self._say(_("{name} has five seconds to react.").format(name=victim.role.name), behold=True)
        victim.pause(1000)
        victim.press("ok")
        victim.pause()
        victim.choose(next(iter(victim.role.sheet["abilities"]), "option.stand"))
        self._conclude()

    def _duel(self) -> None:
        opponent, challenger = self.players
        opponent.go_home()
        challenger.from_menu("start.tactic")
        challenger.pick(opponent)
        opponent.wait_for("button.accept")
        self._say(_("{name} demands satisfaction.").format(name=challenger.role.name), behold=True)
        opponent.press("ok")
        fight_duel(self.players, Random(self._world.seed), self._comment)
        self._conclude()

    def _comment(self, player: Player, option: str | None) -> None:
        if option:
            self._say(f"  {player.role.name}: {player.phrase(option)}")
        elif player is self.players[0]:
            self._rounds += 1
            effect = max((" ".join(lines) for lines in player.screen.paragraphs), key=len)
            line = _("Round {round}, on the first badge: {effect}").format(
                round=self._rounds, effect=effect
            )
            self._say(line, behold=self._rounds == 1)

    def _conclude(self) -> None:
        for player in self.players:
            player.wait_for("button.ok")
        for player in self.players:
            texts = [" ".join(lines) for lines in player.screen.paragraphs]
            shown = " / ".join(text for text in texts if text != player.phrase("button.ok"))
            self._say(
                _("{name} reads: {shown}").format(name=player.role.name, shown=shown),
                behold=player is self.players[-1],
            )
        self.players[0].pause(2000)

    def _say(self, line: str, behold: bool = False) -> None:
        self._narrate(line, behold)

    def _look(self) -> None:
        """Never in the middle of a redraw, when a panel shows parts of two pictures."""
        changed = False
        while (versions := [each.badge.frame_version for each in self.players]) != self._versions:
            self._versions, changed = versions, True
            self._world.run(_STILL_MS)
        if changed:
            self._show(self._world.now_ms, [each.badge.screen() for each in self.players])
