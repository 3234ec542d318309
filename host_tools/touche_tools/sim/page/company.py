"""Who comes to the table, and where they stand at first."""

import math
from dataclasses import replace
from pathlib import Path

from touche.ui.language import LANGUAGES
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game, load_game
from touche_tools.game.keys import RootKey
from touche_tools.language import _
from touche_tools.sim.ble.air import PATH_LOSS_EXPONENT, RSSI_AT_ONE_METRE
from touche_tools.sim.page.scratch_game import copy_game, write_example

MOST_BADGES = 30
_USUAL_BADGES = 4
_IN_RESERVE = 2  # characters without a badge, for a dead one's player
_PAIR_APART_M = 0.7
_FIRST_RING_M, _RING_GAP_M, _IN_A_RING = 2.0, 0.4, 10
_USUAL_NEAR_M = 3.0


def company(
    folder: Path | None, language: str | None, badges: int | None, scratch: Path, root: RootKey
) -> tuple[Game, list[Role]]:
    """The game in `folder`, or else the example, and those of its characters who get a badge.

    The game is copied to `scratch`, under the key `root`.
    """
    if badges is not None and not 1 <= badges <= MOST_BADGES:
        raise UserError(
            _("--badges must be from 1 to {most}, not {badges}.").format(
                most=MOST_BADGES, badges=badges
            )
        )
    if folder is None:
        characters = (badges or _USUAL_BADGES) + _IN_RESERVE
        write_example(scratch, language or LANGUAGES[0], characters, root)
        game = load_game(scratch)
    else:
        copy_game(scratch, folder, root)
        game = load_game(scratch)
        if not game.cast:
            raise UserError(
                _("The game in {folder} has no characters. Add a [[characters]] table.").format(
                    folder=folder
                )
            )
        if badges and badges > len(game.cast):
            raise UserError(
                _(
                    "--badges {badges} needs as many characters, but the game in {folder} has"
                    " {count}."
                ).format(badges=badges, folder=folder, count=len(game.cast))
            )
        game = replace(game, language=language or game.language)
    return game, game.cast[: badges or _USUAL_BADGES]


def near_metres(game: Game) -> float:
    """How far away a badge's mean signal falls to the game's limit for being listed."""
    margin_db = RSSI_AT_ONE_METRE - game.rulebook["field"]["near_dbm"]
    return math.pow(10, margin_db / (10 * PATH_LOSS_EXPONENT))


def first_position(place: int, near_m: float) -> tuple[float, float]:
    """The first two stand face to face, and the others watch from rings around them."""
    shrink = min(1, near_m / _USUAL_NEAR_M)
    if place < 2:
        return (place - 0.5) * _PAIR_APART_M * shrink, 0
    ring, turn = divmod(place - 2, _IN_A_RING)
    radius = (_FIRST_RING_M + ring * _RING_GAP_M) * shrink
    angle = math.tau * (0.4 - 0.3 * turn + 0.05 * ring)  # steps of three tenths fill a ring evenly
    return radius * math.cos(angle), radius * math.sin(angle)
