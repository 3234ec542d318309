"""The blows that a template cannot word, by system, kind and name."""

from collections.abc import Callable
from dataclasses import replace

from touche.rules.requests import FIGHTERS, other
from touche_tools.game.replay.story import Blow, Kind
from touche_tools.game.replay.words import Words, lowered
from touche_tools.game.skirmish.explaining import Explainer


def _fate_dice(blow: Blow, words: Words) -> str:
    faces = " ".join("−0+"[die + 1] for die in blow.value)
    return words.say("dice", who=words.who(blow.party), dice=faces, sum=f"{sum(blow.value):+d}")


def _tactic_board(blow: Blow, words: Words) -> str:
    board = blow.value
    said = words.say("board", round=board["round"], who=words.who(board["attacker"]))
    if board["carry"]:
        said += words.say("carry", carry=board["carry"])
    if balance := board["balance"]:
        said += words.say("balance", who=words.who("a" if balance > 0 else "b"), by=abs(balance))
    return said


def _tactic_round(blow: Blow, words: Words) -> str:
    facts = blow.value
    attacker, defender = facts["attacker"], other(facts["attacker"])
    effect = words.say(
        f"effect.{facts['effect']}",
        attacker=words.who(attacker),
        defender=words.who(defender),
        amount=facts["amount"],
    )
    totals = facts["totals"]
    return words.say("round", attack=totals[attacker], defence=totals[defender], effect=effect)


def _allies(blow: Blow, words: Words) -> str:
    if not blow.value:
        return words.say("no_allies")
    counts = {side: blow.value.count(side) for side in blow.value}
    return words.say("allies", counts=words.each(counts))


def _party(blow: Blow, words: Words) -> str:
    return _allies(replace(blow, value=[side for _number, side, _numbers in blow.value]), words)


def _share(blow: Blow, words: Words) -> str:
    """Under a game's own rules it is a list of changes, which the outcome tells."""
    is_wound = isinstance(blow.value, int)
    return words.say("did.share", answer=blow.value) if is_wound else ""


def _powers(blow: Blow, words: Words) -> str:
    return words.say("powers", **blow.value | {"powers": words.each(blow.value["powers"])})


def _memo_turn(blow: Blow, words: Words) -> str:
    facts = blow.value
    if len(facts["cells"]) < 2:
        return ""
    moves = [words.text(f"{facts['deck']}.{move}") or str(move) for move in facts["moves"]]
    first, second = (f"{facts['cells'][at].upper()} — {lowered(moves[at])}" for at in (0, 1))
    who = words.who(facts["side"])
    said = words.say("turned", who=who, attempt=facts["try"], first=first, second=second)
    is_pair = facts["moves"][0] == facts["moves"][1]
    return said + (words.say("matched", pairs=facts["pairs"]) if is_pair else "")


def _skirmish_report(blow: Blow, words: Words) -> str:
    names = {side: words.who(side) for side in FIGHTERS}
    sectors = dict.fromkeys(FIGHTERS, blow.value["sector_names"])
    explainer = Explainer(words.language, names, sectors)
    return "\n".join(map(explainer.explain, blow.value["lines"]))


NARRATORS: dict[tuple[str, Kind, str], Callable[[Blow, Words], str]] = {
    ("tactic", Kind.DICE, "-1..1"): _fate_dice,
    ("tactic", Kind.SHOWN, "board"): _tactic_board,
    ("tactic", Kind.SHOWN, "round"): _tactic_round,
    ("memo", Kind.SHOWN, "turn"): _memo_turn,
    ("skirmish", Kind.SHOWN, "report"): _skirmish_report,
    ("touch", Kind.FACT, "allies"): _allies,
    ("touch", Kind.FACT, "party"): _party,
    ("contest", Kind.FACT, "party"): _party,
    ("contest", Kind.SHOWN, "powers"): _powers,
    ("join", Kind.FACT, "share"): _share,
    ("finish", Kind.FACT, "allies"): _allies,
}
