"""The odds as `touche odds` prints them: as data, or as lines of text."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from touche.rules.requests import FIGHTERS, A, B
from touche_tools.game.house_rules import Values
from touche_tools.game.odds.figures import Odds, percent
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.surprises import surprises
from touche_tools.language import ENGLISH, N_, _, current_language

_FORMAT = 1
_WOUNDS = (
    N_("No wound"),
    N_("Wound 1, light"),
    N_("Wound 2, medium"),
    N_("Wound 3, heavy"),
    N_("Wound 4, dying"),
)


def as_data(matchup: Matchup, odds: Odds) -> Values:
    data = {
        "format": _FORMAT,
        "system": matchup.name,
        "ways": {side: str(way) for side, way in matchup.ways.items()},
        "exact": odds.sample is None,
        "error": odds.error,
        "fights": odds.sample and odds.sample.fights,
        "seed": odds.sample and odds.sample.seed,
        **_chances(odds, float),
        "fractions": None if odds.sample else _chances(odds, str),
        "warnings": [
            {"kind": each.kind, "text": each.text(ENGLISH), "figures": each.figures}
            for each in surprises(matchup, odds)
        ],
    }
    data["length"] |= {
        "mean_error": odds.mean_rounds_error,
        "median": odds.rounds_within(0.5),
        "p90": odds.rounds_within(0.9),
        "rounds": {str(rounds): float(p) for rounds, p in odds.lengths.items()},
    }
    return data


def _chances(odds: Odds, written: Callable[[Fraction], object]) -> Values:
    chances: Values = {
        "winner": {side or "none": written(odds.wins(side)) for side in (A, B, None)}
    }
    for side in FIGHTERS:
        chances[side] = {
            "wound": {str(wound): written(p) for wound, p in odds.wounds(side).items()},
            "state": {str(state): written(p) for state, p in odds.states(side).items()},
            "dead": written(odds.dies(side)),
        }
    endings = odds.spread(lambda result: result.ending)
    chances["ending"] = {ending: written(p) for ending, p in endings.items()}
    chances["length"] = {"mean": written(odds.mean_rounds)}
    return chances


def as_lines(matchup: Matchup, odds: Odds, names: Iterable[str] = ("", "")) -> Iterator[str]:
    yield f"{matchup.name}: {_method(odds)}"
    for side, name in zip(FIGHTERS, names, strict=True):
        yield _("{side}: {name}playing {way}").format(
            side=side, name=name + ", " if name else "", way=matchup.ways[side]
        )
    yield ""
    yield f"{'':16}{A:>9}{B:>9}{_('nobody'):>9}"
    yield _row(_("Wins"), map(odds.wins, (A, B, None)))
    titles = _WOUNDS[:1] if matchup.has_own_ladder() else _WOUNDS
    wounds = [odds.wounds(side) for side in FIGHTERS]
    for wound in sorted({*wounds[0], *wounds[1]}):
        title = _(titles[wound]) if wound < len(titles) else _("Wound {wound}").format(wound=wound)
        yield _row(title, (each.get(wound, Fraction()) for each in wounds))
    yield _row(_("Left helpless"), map(odds.ends_helpless, FIGHTERS))
    yield _row(_("Dies"), map(odds.dies, FIGHTERS))
    yield ""
    yield _("Rounds: {length}").format(length=_length(odds))
    for surprise in surprises(matchup, odds):
        yield _("Warning: {text}").format(text=surprise.text(current_language()))


def _method(odds: Odds) -> str:
    if not odds.sample:
        return _("exact")
    return _(
        "{fights:,} sampled fights, seed {seed}; each chance ±{points:.1f} points at 95% confidence"
    ).format(fights=odds.sample.fights, seed=odds.sample.seed, points=100 * odds.error)


def _row(title: str, chances: Iterable[Fraction]) -> str:
    return f"{title:16}" + "".join(f"{percent(chance, 1):>9}" for chance in chances)


def _length(odds: Odds) -> str:
    if len(odds.lengths) == 1:
        return str(odds.mean_rounds)
    error = f" ±{odds.mean_rounds_error:.1f}" if odds.sample else ""
    return _(
        "{mean:.1f}{margin} on average; half of the fights end within {half}, nine in ten within"
        " {most}"
    ).format(
        mean=float(odds.mean_rounds),
        margin=error,
        half=odds.rounds_within(0.5),
        most=odds.rounds_within(0.9),
    )
