"""Puts a function that has one caller into that caller, which saves its object and its name."""

import ast
from collections.abc import Iterator
from copy import copy
from itertools import count

from touche_tools.device.linker.routines import Routine, arguments_of, key_of_call
from touche_tools.device.linker.symbols import (
    VARIABLE,
    Comprehension,
    Function,
    bound_by,
    name_of,
    walk,
)
from touche_tools.device.linker.units import Layout, Unit

_SCOPES = Function | ast.Lambda | ast.ClassDef | Comprehension
_YIELDS = ast.Yield | ast.YieldFrom | ast.Await
_MOST_VARIABLES = 16  # each use of any further one takes a byte more
_BORROWED, _RESULT = VARIABLE + "_borrowed", VARIABLE + "_result"


def inline_routines(layout: Layout, routines: dict[str, Routine]) -> None:
    once = {key: routine for key, routine in routines.items() if len(routine.calls) == 1}
    inliner = _Inliner(layout, once)
    for unit in layout.units.values():
        for statement in list(unit.statements):
            for node in walk(statement.node, Function):
                if isinstance(node, ast.FunctionDef):
                    inliner.fill(node, unit)


class _Inliner:
    def __init__(self, layout: Layout, routines: dict[str, Routine]) -> None:
        self._layout = layout
        self._routines = routines
        self._begun: set[ast.AST] = set()
        self._done: set[ast.AST] = set()

    def fill(self, function: ast.FunctionDef, unit: Unit) -> None:
        """Inlines what it can in a function, and first in those that it calls."""
        if function in self._begun:
            return
        self._begun.add(function)
        nodes = walk(function)
        if not any(isinstance(node, ast.Nonlocal) for node in nodes):
            for call in reversed(walk(ast.Module(function.body, []), _SCOPES)):
                routine = self._routines.get(key_of_call(call) or "")
                if (
                    routine
                    and routine.calls == [call]
                    and routine.unit in (unit, self._layout.core)
                ):
                    self.fill(routine.node, routine.unit)
                    if routine.node in self._done and _inline(function, routine):
                        routine.remove(self._layout)
        self._done.add(function)


def _inline(caller: ast.FunctionDef, routine: Routine) -> bool:
    callee, (call,) = routine.node, routine.calls
    given = _given(callee, call)
    inside = walk(ast.Module(callee.body, []))
    if given is None or any(isinstance(n, _SCOPES | _YIELDS) for n in inside):
        return False
    assigned = list(dict.fromkeys(name for each in callee.body for name in bound_by(each)))
    changing = {n.target.id for n in walk(call) if isinstance(n, ast.NamedExpr)}
    # A constant, or a variable of the caller's, can stand in for an argument at each of its uses.
    direct = {
        name: value
        for name, value in given.items()
        if _is_simple(value) and name not in assigned and getattr(value, "id", "") not in changing
    }
    computed = {name: value for name, value in given.items() if name not in direct}
    match callee.body:
        case [ast.Return(value=ast.expr() as value)] if not assigned:
            uses = [n for n in inside if isinstance(n, ast.Name) and n.id in computed]
            first = [n for n in _leading(value) if n in uses]
            if [n.id for n in uses] == list(computed) and uses == first[:1]:
                _substitute(inside, given)
                _become(call, value)
                return True
    variables = dict.fromkeys([*computed, *assigned])
    borrowed = {name: f"{_BORROWED}{place}" for place, name in enumerate(variables)}
    return _inline_statements(caller, callee, call, direct, computed, borrowed)


def _inline_statements(
    caller: ast.FunctionDef,
    callee: ast.FunctionDef,
    call: ast.Call,
    direct: dict[str, ast.expr],
    computed: dict[str, ast.expr],
    borrowed: dict[str, str],
) -> bool:
    """The callee's variables become the caller's, and are cleared so that they hold no memory."""
    place = next((each for each in _places(caller.body, True) if _opens_with(each[1], call)), None)
    own = {name for each in caller.body for name in bound_by(each)} | set(borrowed.values())
    if not place or len(own) + len(caller.args.args) > _MOST_VARIABLES:
        return False
    block, site, is_last, is_guarded = place
    is_whole = getattr(site, "value", None) is call
    is_dropped = is_whole and isinstance(site, ast.Expr)
    inside = walk(ast.Module(callee.body, []))
    returns = [node for node in inside if isinstance(node, ast.Return)]
    is_tail = (is_whole and isinstance(site, ast.Return)) or (
        is_dropped and is_last and not any(each.value for each in returns)
    )
    loops = [node for node in inside if isinstance(node, ast.For | ast.While)]
    if (is_guarded and borrowed) or (
        not is_tail and any(node in returns for loop in loops for node in walk(loop))
    ):
        return False

    _substitute(inside, direct | {k: ast.Name(v, ast.Load()) for k, v in borrowed.items()})
    body = [_assign([borrowed[name]], value, site) for name, value in computed.items()]
    ends_open = not isinstance(callee.body[-1], ast.Return | ast.Raise)
    if is_tail:
        body += callee.body
        body += [ast.copy_location(ast.Return(None), site)] * (ends_open and not is_last)
    else:
        taken = {getattr(node, "id", "") for node in walk(site)}
        result = next(name for n in count() if (name := f"{_RESULT}{n}") not in taken)
        ending = [ast.copy_location(ast.Return(None), site)] * ends_open
        body += _without_returns(callee.body + ending, None if is_dropped else result, site)
        if borrowed:
            body.append(_assign(list(borrowed.values()), ast.Constant(None), site))
        if not is_dropped:
            _become(call, ast.Name(result, ast.Load()))
            body.append(site)
    at = block.index(site)
    block[at : at + 1] = body or [ast.copy_location(ast.Pass(), site)]
    return True


def _given(callee: ast.FunctionDef, call: ast.Call) -> dict[str, ast.expr] | None:
    """Each argument's value, in the order of working them out. None if the call is unusual."""
    signature, values = callee.args, arguments_of(call)
    names = [each.arg for each in signature.args]
    if signature.vararg or signature.kwarg or signature.kwonlyargs or len(values) > len(names):
        return None
    given = dict(zip(names, values, strict=False))
    waiting = {name_of(name): name for name in names[len(values) :]}
    for keyword in call.keywords:
        if keyword.arg not in waiting:
            return None
        given[waiting[keyword.arg]] = keyword.value
    for name, default in zip(reversed(names), reversed(signature.defaults), strict=False):
        given.setdefault(name, default)
    return given if len(given) == len(names) else None


def _places(
    block: list[ast.stmt], is_last: bool, is_guarded: bool = False
) -> Iterator[tuple[list[ast.stmt], ast.stmt, bool, bool]]:
    """Each statement, its block, whether the function ends with it, and whether it is in a try."""
    for statement in block:
        ends = is_last and statement is block[-1]
        yield block, statement, ends, is_guarded
        if not isinstance(statement, _SCOPES):
            inner = [getattr(statement, part, []) for part in ("body", "orelse", "finalbody")]
            for each in inner + [handler.body for handler in getattr(statement, "handlers", ())]:
                guards = is_guarded or isinstance(statement, ast.Try)
                yield from _places(each, ends and isinstance(statement, ast.If), guards)


def _opens_with(statement: ast.stmt, call: ast.Call) -> bool:
    match statement:
        case ast.Expr(value=first) | ast.Assign(value=first) | ast.If(test=first):
            return call in _leading(first)
        case ast.Return(value=ast.expr() as first) | ast.For(iter=first):
            return call in _leading(first)
    return False


def _leading(node: ast.expr) -> Iterator[ast.expr]:
    """The expressions that nothing is worked out before, bar constants and variables."""
    yield node
    parts: list[ast.expr] = []
    match node:
        case ast.Attribute(value=first) | ast.UnaryOp(operand=first) | ast.IfExp(test=first):
            parts = [first]
        case ast.BoolOp(values=values):
            parts = values[:1]
        case ast.BinOp(left=left, right=right) | ast.Subscript(value=left, slice=right):
            parts = [left, right]
        case ast.Compare(left=left, comparators=others):
            parts = [left, others[0]]
        case ast.Call(func=function, args=arguments):
            parts = [function, *arguments]
        case ast.Tuple(elts=items) | ast.List(elts=items):
            parts = items
    for part in parts:
        yield from _leading(part)
        if not (_is_simple(part) or (isinstance(part, ast.Name) and part.id.isalpha())):
            break


def _is_simple(node: ast.expr) -> bool:
    is_variable = isinstance(node, ast.Name) and ("@" in node.id or node.id.startswith(VARIABLE))
    return is_variable or isinstance(node, ast.Constant)


def _without_returns(body: list[ast.stmt], result: str | None, site: ast.stmt) -> list[ast.stmt]:
    """Each `return` sets `result`, and leaves a loop that is there only to be left."""
    places = [each for each in _places(body, True) if isinstance(each[1], ast.Return)]
    needs_loop = not all(is_last for _, _, is_last, _ in places)
    for block, node, _, _ in places:
        assert isinstance(node, ast.Return)
        steps: list[ast.stmt] = []
        if result:
            steps.append(_assign([result], node.value or ast.Constant(None), node))
        elif node.value and not _is_simple(node.value):
            steps.append(ast.copy_location(ast.Expr(node.value), node))
        if needs_loop or not steps:
            steps.append(ast.copy_location(ast.Break() if needs_loop else ast.Pass(), node))
        at = block.index(node)
        block[at : at + 1] = steps
    return [ast.copy_location(ast.While(ast.Constant(1), body, []), site)] if needs_loop else body


def _substitute(nodes: list[ast.AST], values: dict[str, ast.expr]) -> None:
    for node in nodes:
        if isinstance(node, ast.Name) and node.id in values:
            context = node.ctx
            _become(node, copy(values[node.id]))
            if isinstance(node, ast.Name):
                node.ctx = context
        elif isinstance(node, ast.ExceptHandler) and node.name in values:
            node.name = getattr(values[node.name], "id", None)
        elif isinstance(node, ast.alias) and node.asname in values:
            node.asname = getattr(values[node.asname], "id", None)


def _become(node: ast.AST, other: ast.AST) -> None:
    """In place, as a node does not know its parent."""
    node.__class__, node.__dict__ = other.__class__, dict(other.__dict__)


def _assign(names: list[str], value: ast.expr, place: ast.stmt) -> ast.stmt:
    targets: list[ast.expr] = [ast.Name(name, ast.Store()) for name in names]
    return ast.copy_location(ast.Assign(targets, value), place)
