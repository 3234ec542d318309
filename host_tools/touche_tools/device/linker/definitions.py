"""Moves whole classes and tables of the core to the sections that name them."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from touche_tools.device.linker.anchors import tested_classes
from touche_tools.device.linker.sections import Section
from touche_tools.device.linker.symbols import LATE, Function, name_of, symbol_at, walk
from touche_tools.device.linker.units import Layout, Statement, Unit
from touche_tools.errors import UserError


def move_definitions(layout: Layout, sections: Sequence[Section]) -> None:
    """With the functions that only they use. A function fetches them, and a top imports them."""
    homes: dict[str, Unit] = {}
    for section in (each for each in sections if each.whole):
        unit = layout.units[section.unit_name(layout)]
        layout.put_after_core(unit)
        moved = [_definition_of(name, section, layout) for name in section.whole.split()]
        moved += _used_only_by(moved, layout)
        for statement in [each for each in layout.core.statements if each in moved]:
            layout.move(statement, unit)
            homes |= dict.fromkeys(statement.binds, unit)
    for unit in layout.units.values():
        for statement in unit.statements:
            _fetch_late(statement, unit, homes, layout)


def _fetch_late(statement: Statement, unit: Unit, homes: dict[str, Unit], layout: Layout) -> None:
    functions = [node for node in statement.nodes if isinstance(node, Function)]
    in_functions = {node for each in functions for part in each.body for node in walk(part)}
    tested = {name for node in statement.nodes for name in tested_classes(node)}
    for node in statement.nodes:
        symbol = symbol_at(node)
        if not (isinstance(node, ast.Name) and symbol and symbol in homes):
            continue
        refusal = f"No section can take {name_of(symbol)}: {statement.module.path}"
        if node in tested:  # an object may outlive the section, and meet a later copy of its class
            raise UserError(f"{refusal} tests for it.")
        if homes[symbol] is unit:
            continue
        if node in in_functions:
            node.id = LATE + symbol
        elif unit is layout.core or unit in homes.values():
            raise UserError(f"{refusal} needs it at its top.")


def _definition_of(name: str, section: Section, layout: Layout) -> Statement:
    found = [each for each in layout.core.statements if list(map(name_of, each.binds)) == [name]]
    if len(found) != 1:
        cause = f"the core has {len(found) or 'no'} definitions of that name"
        raise UserError(f"The section {section.name} cannot take {name}: {cause}.")
    return found[0]


def _used_only_by(moved: list[Statement], layout: Layout) -> list[Statement]:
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
    while found := [each for each, by in functions.items() if by <= {each, *moved, *taken}]:
        taken += found
        for each in found:
            del functions[each]
    return taken
