"""Moves the cold functions and methods that a script names from the core to overlays."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass

from touche.overlays import ATTACKER, VICTIM
from touche_tools.device.linker.routines import (
    Routine,
    arguments_of,
    is_movable,
    key_of_call,
    known_routines,
)
from touche_tools.device.linker.symbols import LATE, VARIABLE, name_of, symbol_at, walk
from touche_tools.device.linker.units import Layout, Statement, Unit
from touche_tools.device.linker.words import is_native
from touche_tools.errors import UserError


@dataclass(frozen=True)
class Section:
    name: str
    roots: str  # such as `Arena.offer unpack`; what only they call goes with them
    warm_for: tuple[str, ...] = ()  # the sides for which `overlays.warm_up` loads it
    whole: str = ""  # classes and tables. An object of such a class holds the whole section

    def unit_name(self, layout: Layout) -> str:
        return f"{layout.core.name.partition('.')[0]}/{self.name}"


def move_sections(
    layout: Layout, sections: Sequence[Section], is_looked_up: Callable[[str], bool]
) -> None:
    known = {each.node: each for each in known_routines(layout, is_looked_up).values()}
    in_irq = _reached_by_irq(layout)
    resident = [
        (name, routine) for s in layout.core.statements for name, routine in _parts(s, layout)
    ]
    warm = {side: Unit(side) for side in (ATTACKER, VICTIM)}
    for section in sections:
        unit = layout.add(Unit(section.unit_name(layout)))
        for side in section.warm_for:
            warm[side].needs.append(unit.name)
        for root in section.roots.split():
            found = [routine for name, routine in resident if name == root]
            fault = None
            if len(found) != 1:
                fault = f"the core has {len(found) or 'no'} functions of that name"
            elif found[0].node in in_irq:
                fault = "an interrupt's handler may call it"
            elif not is_movable(found[0].node, "staticmethod"):
                fault = "it has a decorator, super(), global, or a default that is no constant"
            if fault:
                raise UserError(f"The section {section.name} cannot take {root}: {fault}.")
            resident.remove((root, found[0]))
            _move(known.get(found[0].node, found[0]), unit, layout)
    for unit in warm.values():
        layout.add(unit)


def free_constructors(layout: Layout) -> None:
    """For a class that is made in one place, `__init__` becomes a function, and so can move."""
    uses: Counter[str | None] = Counter(
        x for u in layout.units.values() for x in u.exports.values()
    )
    calls: dict[str | None, list[ast.Call]] = {}
    for node in (node for statement in layout.statements for node in statement.nodes):
        uses[symbol_at(node)] += 1
        if isinstance(node, ast.Call):
            calls.setdefault(symbol_at(node.func), []).append(node)
    for statement in list(layout.core.statements):
        kind = statement.node
        if not isinstance(kind, ast.ClassDef) or kind.bases or uses[kind.name] != 1:
            continue
        init = next((each for each in kind.body if getattr(each, "name", "") == ".__init__"), None)
        if not isinstance(init, ast.FunctionDef) or kind.name not in calls or not is_movable(init):
            continue
        (call,) = calls[kind.name]
        if any(isinstance(n, ast.Return) for n in walk(init)) or any(
            not k.arg for k in call.keywords
        ):
            continue
        Routine(init, statement, layout.core).remove(layout)
        own, made = init.args.args.pop(0).arg, VARIABLE + "_made"
        for node in walk(init):
            if isinstance(node, ast.Name) and node.id == own:
                node.id = made
        empty = ast.Call(ast.Name(kind.name, ast.Load()), [], [])
        init.body.insert(
            0, ast.copy_location(ast.Assign([ast.Name(made, ast.Store())], empty), init)
        )
        init.body.append(ast.copy_location(ast.Return(ast.Name(made, ast.Load())), init))
        init.name = f"{kind.name}#new"
        call.func = ast.Name(init.name, ast.Load())
        layout.insert(Statement(statement.module, init), layout.core, after=statement)


def _parts(statement: Statement, layout: Layout) -> Iterator[tuple[str, Routine]]:
    top = statement.node
    owner = f"{name_of(top.name)}." if isinstance(top, ast.ClassDef) else ""
    for member in top.body if isinstance(top, ast.ClassDef) else [top]:
        if isinstance(member, ast.FunctionDef):
            yield (
                owner + re.sub(r"__\d+$", "", name_of(member.name)),
                Routine(member, statement, layout.core),
            )


def _move(routine: Routine, unit: Unit, layout: Layout) -> None:
    """If its calls are not all known, a stub stays in its place."""
    node = routine.node
    symbol = f"{unit.name}:{name_of(node.name)}#s{len(unit.statements)}"
    moved = ast.copy_location(ast.FunctionDef(symbol, node.args, node.body, [], None), node)
    if routine.calls:
        routine.remove(layout)
        for call in routine.calls:
            call.args, call.func = arguments_of(call), ast.Name(LATE + symbol, ast.Load())
    else:
        signature = node.args
        if signature.vararg or signature.kwarg or signature.kwonlyargs:
            raise UserError(f"{name_of(node.name)} cannot go to a section with * or ** arguments.")
        names = [each.arg for each in signature.args]
        defaults = deepcopy(signature.defaults)
        node.args = ast.arguments([], [ast.arg(x) for x in names], None, [], [], None, defaults)
        values: list[ast.expr] = [ast.Name(name, ast.Load()) for name in names]
        call = ast.Call(ast.Name(LATE + symbol, ast.Load()), values, [])
        node.body = [ast.copy_location(ast.Return(call), node)]
    layout.insert(Statement(routine.statement.module, moved), unit)


def _reached_by_irq(layout: Layout) -> list[ast.AST]:
    """What is passed to `irq`, and the functions of ours that it calls by name."""
    functions = [part.node for each in layout.core.statements for _, part in _parts(each, layout)]
    nodes = [node for statement in layout.core.statements for node in statement.nodes]
    calls = [node for node in nodes if isinstance(node, ast.Call) and key_of_call(node) == ".irq"]
    handlers = [x for call in calls for x in [*call.args, *(each.value for each in call.keywords)]]
    keys = [key_of_call(ast.Call(each, [], [])) for each in handlers]
    reached: list[ast.AST] = []
    for key in keys:
        for function in functions:
            if function.name == key and function not in reached and not is_native(name_of(key)):
                reached.append(function)
                keys += map(key_of_call, walk(function))
    return reached
