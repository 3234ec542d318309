"""`touche skirmish`."""

import json
from typing import Annotated

import typer

from touche_tools.language import _

app = typer.Typer(help="The skirmish rules' bookkeeping.", no_args_is_help=True)


@app.callback()
def _group() -> None:
    """Keeps `hit` a subcommand while it is the only one."""


@app.command()
def hit(
    layers: Annotated[int, typer.Option(min=0, help="Layers of armour on the sector.")],
    layer_strength: Annotated[int, typer.Option(min=1, help="Damage that destroys one layer.")],
    penetration: Annotated[int, typer.Option(min=0, help="Layers that the weapon ignores.")],
    damage: Annotated[int, typer.Option(min=0, help="As rolled, with its bonus.")],
    resistance: Annotated[
        int, typer.Option(min=0, help="To this damage, if it is beam, heat or chemical.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Work out one hit on a sector's armour: what is left of it, and what gets inside."""
    from touche.rules.systems.skirmish.damage import absorb, layers_of

    whole = layers * layer_strength
    points, inside = absorb(whole, layer_strength, penetration, damage, resistance)
    left = layers_of(points, layer_strength)
    if as_json:
        print(json.dumps({"armour": points, "layers": left, "inside": inside}))
    else:
        print(
            _("Armour: {points} of {whole} points, in {left} of {layers} layers.").format(
                points=points, whole=whole, left=left, layers=layers
            )
        )
        print(_("Damage inside: {inside}.").format(inside=inside))
