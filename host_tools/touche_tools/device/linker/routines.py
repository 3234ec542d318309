"""The functions and methods whose every call is known, and lending them to their overlays."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field

from touche_tools.device.linker.symbols import is_call, name_of, symbol_at, walk
from touche_tools.device.linker.units import Layout, Statement, Unit
from touche_tools.device.linker.words import BUILT_IN, is_native

_MOST_COPIES = 5  # more would cost flash, and heap whenever several are loaded


@dataclass(eq=False)
class Routine:
    node: ast.FunctionDef
    statement: Statement  # itself, or its class
    unit: Unit
    calls: list[ast.Call] = field(default_factory=list)

    def remove(self, layout: Layout) -> None:
        owner = self.statement.node
        if isinstance(owner, ast.ClassDef):
            owner.body.remove(self.node)
            owner.body = owner.body or [ast.copy_location(ast.Pass(), owner)]
        else:
            self.unit.statements.remove(self.statement)
            layout.statements.remove(self.statement)


def key_of_call(node: ast.AST) -> str | None:
    """A function's symbol, or a method's name with a dot before it."""
    if not isinstance(node, ast.Call):
        return None
    return "." + node.func.attr if isinstance(node.func, ast.Attribute) else symbol_at(node.func)


def arguments_of(call: ast.Call) -> list[ast.expr]:
    """The positional ones, a method's object first."""
    return [call.func.value, *call.args] if isinstance(call.func, ast.Attribute) else call.args


def known_routines(layout: Layout, is_looked_up: Callable[[str], bool]) -> dict[str, Routine]:
    """Those that are only ever called; for a method, nothing else in the program has its name."""
    found: dict[str, Routine] = {}
    mentions: Counter[str] = Counter(layout.roots)
    calls: dict[str, list[ast.Call]] = defaultdict(list)
    classes = layout.classes()
    for unit in layout.units.values():
        mentions.update([*unit.exports.values(), *("." + name for name in unit.exports)])
        for statement in unit.statements:
            top = statement.node
            for member in top.body if isinstance(top, ast.ClassDef) else [top]:
                if isinstance(member, ast.FunctionDef) and is_movable(member):
                    found[member.name] = Routine(member, statement, unit)
            for node in statement.nodes:
                if isinstance(node, ast.Attribute):
                    mentions["." + node.attr] += 1
                elif isinstance(node, ast.Name):
                    mentions[symbol_at(node) or node.id] += 1
                elif isinstance(node, ast.FunctionDef | ast.ClassDef):
                    mentions[node.name] += 1
                elif isinstance(node, ast.Call) and _is_plain(node, classes):
                    calls[key_of_call(node) or ""].append(node)
    known = {}
    for key, routine in found.items():
        is_ours = key[0] != "." or not (is_native(key[1:]) or is_looked_up(key[1:]))
        most = len(routine.node.args.args)  # one more would be the object, passed through its class
        fits = routine.node.args.vararg or all(len(arguments_of(c)) <= most for c in calls[key])
        if is_ours and fits and mentions[key] == len(calls[key]) + 1:
            routine.calls, known[key] = calls[key], routine
    return known


def lend_routines(layout: Layout, routines: dict[str, Routine]) -> None:
    """Takes out of the core what only overlays call: each of those gets a copy of its own."""
    resident = {
        key: routine
        for key, routine in routines.items()
        if routine.unit is layout.core and not may_outlive_its_call(routine.node)
    }
    hot = _called_from(layout.core, resident)
    cold = {key: routine for key, routine in resident.items() if key not in hot}
    overlays = [unit for unit in layout.units.values() if unit is not layout.core]
    borrowers = Counter(key for unit in overlays for key in _called_from(unit, cold))
    # What such a one calls has as many borrowers, and so stays with it.
    cold = {key: routine for key, routine in cold.items() if borrowers[key] <= _MOST_COPIES}
    for routine in cold.values():
        routine.remove(layout)
    for unit in overlays:
        keys = list(_called_from(unit, cold))
        symbols = {key: f"{unit.name}:{name_of(key)}#{place}" for place, key in enumerate(keys)}
        copies = [Statement(cold[key].statement.module, deepcopy(cold[key].node)) for key in keys]
        for key, copy in zip(keys, copies, strict=True):
            assert isinstance(copy.node, ast.FunctionDef)
            copy.node.name = symbols[key]
        unit.statements[:0] = copies
        layout.statements += copies
        for node in (node for each in unit.statements if keys for node in each.nodes):
            if isinstance(node, ast.Call) and (called := key_of_call(node)) in symbols:
                node.args, node.func = arguments_of(node), ast.Name(symbols[called], ast.Load())


def may_outlive_its_call(function: ast.FunctionDef) -> bool:
    """A generator or a closure holds all the code of its unit for as long as it lives."""
    kinds = ast.Yield | ast.YieldFrom | ast.Lambda | ast.FunctionDef
    return any(isinstance(node, kinds) for node in walk(function)[1:])


def _called_from(unit: Unit, routines: dict[str, Routine]) -> dict[str, None]:
    """Those of `routines` that the unit's other code calls, directly or through one another."""
    nodes = {routine.node for routine in routines.values()}
    parts: list[ast.AST] = []
    for top in (statement.node for statement in unit.statements):
        members = [*top.bases, *top.body] if isinstance(top, ast.ClassDef) else [top]
        parts += [each for each in members if each not in nodes]
    called: dict[str, None] = {}
    for part in parts:
        for key in map(key_of_call, walk(part)):
            if key in routines and key not in called:
                called[key] = None
                parts.append(routines[key].node)
    return called


def is_movable(function: ast.FunctionDef, *decorators: str) -> bool:
    defaults = filter(None, [*function.args.defaults, *function.args.kw_defaults])
    return (
        all(getattr(each, "id", "") in decorators for each in function.decorator_list)
        and all(isinstance(x, ast.Constant) or getattr(x, "id", "") in BUILT_IN for x in defaults)
        and not any(isinstance(n, ast.Global) or is_call(n, "super") for n in walk(function))
    )


def _is_plain(call: ast.Call, classes: dict[str, ast.ClassDef]) -> bool:
    """Not through a class, and not with `*` or `**`."""
    owner = getattr(call.func, "value", None)
    return not (
        symbol_at(owner) in classes
        or is_call(owner or call.func, "super", "type")
        or any(isinstance(each, ast.Starred) for each in call.args)
        or any(each.arg is None for each in call.keywords)
    )
