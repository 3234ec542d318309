"""Moves the classes that only a player's badge needs from the core to one overlay, the annex."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from touche.overlays import ANNEX
from touche_tools.device.linker.anchors import tested_classes
from touche_tools.device.linker.symbols import LATE, Function, name_of, symbol_at, walk
from touche_tools.device.linker.units import Layout, Statement
from touche_tools.errors import UserError


def move_annex(layout: Layout, classes: Sequence[str]) -> None:
    """With the functions that only they use. A function fetches it, and a top imports it."""
    moved = [_class_named(name, layout) for name in classes]
    moved += _used_only_by(moved, layout)
    annex = layout.add_after_core(ANNEX)
    for statement in [each for each in layout.core.statements if each in moved]:
        layout.move(statement, annex)
    for unit in layout.units.values():
        for statement in unit.statements:
            in_functions = _in_functions(statement)
            for node in statement.nodes:
                if any(layout.home(symbol_at(x) or "") is annex for x in tested_classes(node)):
                    raise UserError(f"{statement.module.path} tests for a class of the annex.")
                symbol = symbol_at(node)
                if not symbol or unit is annex or layout.home(symbol) is not annex:
                    continue
                assert isinstance(node, ast.Name)
                if node in in_functions:
                    node.id = LATE + symbol
                elif unit is layout.core:
                    cause = f"the top of {statement.module.path} needs it"
                    raise UserError(f"The annex cannot take {name_of(symbol)}: {cause}.")


def _class_named(name: str, layout: Layout) -> Statement:
    found = [
        each
        for each in layout.core.statements
        if isinstance(each.node, ast.ClassDef) and name_of(each.node.name) == name
    ]
    if len(found) != 1:
        cause = f"the core has {len(found) or 'no'} classes of that name"
        raise UserError(f"The annex cannot take {name}: {cause}.")
    return found[0]


def _used_only_by(classes: list[Statement], layout: Layout) -> list[Statement]:
    users: dict[str | None, set[Statement]] = defaultdict(set)
    for statement in layout.statements:
        for node in statement.nodes:
            users[symbol_at(node)].add(statement)
    offered = {*layout.roots, *(x for unit in layout.units.values() for x in unit.exports.values())}
    functions = {
        each: users[each.node.name]
        for each in layout.core.statements
        if isinstance(each.node, ast.FunctionDef)
        and each.node.name not in offered
        and not any(isinstance(node, ast.Global) for node in each.nodes)
    }
    taken: list[Statement] = []
    while found := [each for each, by in functions.items() if by <= {each, *classes, *taken}]:
        taken += found
        for each in found:
            del functions[each]
    return taken


def _in_functions(statement: Statement) -> set[ast.AST]:
    """The nodes that run only once a function is called."""
    functions = [node for node in statement.nodes if isinstance(node, Function)]
    return {node for function in functions for part in function.body for node in walk(part)}
