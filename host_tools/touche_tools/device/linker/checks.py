"""Refuses what would not mean the same once it is linked, or once an overlay is dropped."""

import ast
import symtable
from collections.abc import Iterator

from touche_tools.device.linker.patterns import parts_of, pattern_of
from touche_tools.device.linker.program import Program
from touche_tools.device.linker.symbols import (
    Function,
    is_call,
    module_of,
    name_of,
    refusal,
    symbol_at,
    walk,
)
from touche_tools.device.linker.units import Layout, Statement
from touche_tools.device.linker.words import BUILT_IN

Fault = tuple[ast.AST, str]

_CHANGING_METHODS = {
    *("append", "appendleft", "extend", "insert", "pop", "popleft", "popitem", "remove", "clear"),
    *("add", "discard", "update", "setdefault", "sort", "reverse"),
}
_REFLECTION = {
    "__dict__",
    "__qualname__",
    "__module__",
    "__getattr__",
    "__setattr__",
    "__delattr__",
}


def check_source(program: Program, layout: Layout) -> None:
    checker = _Checker(program, layout)
    for statement in layout.statements:
        for node, cause in checker.faults_in(statement):
            raise refusal(statement.module.path, node, cause)


def globals_of(text: str) -> tuple[set[str], set[str]]:
    """Those that a linked unit binds, and those that it reads but lacks, as a compiler sees it."""
    tables = [symtable.symtable(text, "linked", "exec")]
    bound, read = set(), set()
    for table in tables:
        tables += table.get_children()
        for symbol in table.get_symbols():
            if symbol.is_global() or table is tables[0]:
                if symbol.is_assigned() or symbol.is_imported():
                    bound.add(symbol.get_name())
                elif symbol.is_referenced():
                    read.add(symbol.get_name())
    return bound, read - bound - BUILT_IN - {"__name__"}


class _Checker:
    def __init__(self, program: Program, layout: Layout) -> None:
        self._program = program
        self._layout = layout
        self._bound: set[str] = set()  # so far, in the order in which the modules run
        self._classes = layout.classes()

    def faults_in(self, statement: Statement) -> Iterator[Fault]:
        at_import = walk(statement.node, Function | ast.Lambda)
        yield from self._read_too_soon(statement, at_import)
        yield from self._reflection(statement)
        if statement.module.name not in self._program.resident:
            yield from self._effects(statement, at_import)
        once = set(at_import)
        for node in statement.nodes:
            if isinstance(node, ast.Compare):
                yield from self._identity(node)
            symbol = "" if node in once else self._changed_by(node) or ""
            if self._layout.is_in_overlay(symbol) and not symbol.endswith("_cache"):
                cause = "keep it in the core or, if it may be lost, end its name in _cache."
                yield node, f"{name_of(symbol)} is lost with its overlay: {cause}"

    def _read_too_soon(self, statement: Statement, at_import: list[ast.AST]) -> Iterator[Fault]:
        """Python would fall back on a built-in of that name, or fail."""
        is_simple = isinstance(statement.node, ast.Assign | ast.ClassDef)
        known = self._bound if is_simple else self._bound.union(statement.binds)
        for node in at_import:
            symbol = symbol_at(node)
            if not symbol or not isinstance(getattr(node, "ctx", None), ast.Load):
                continue
            is_own = module_of(symbol) == statement.module.name
            if is_own and symbol not in known and symbol not in self._program.rebound:
                yield node, f"{name_of(symbol)} is read before this module defines it."
        self._bound.update(statement.binds)

    def _reflection(self, statement: Statement) -> Iterator[Fault]:
        package = self._program.package
        errors = {n.name for n in statement.nodes if isinstance(n, ast.ExceptHandler)}
        for node in statement.nodes:
            if isinstance(node, ast.Attribute | Function):
                name = node.attr if isinstance(node, ast.Attribute) else name_of(node.name)
                if name in _REFLECTION or (name == "__name__" and not _is_type_of(node, errors)):
                    yield node, f"{name} would see the names that the linker respells."
            elif isinstance(node, ast.Call) and is_call(node, "__import__"):
                if module_of(statement.binds[0] if statement.binds else "") not in (
                    f"{package}.overlays",
                    f"{package}.bundle",
                ):
                    yield node, "load a module by its name with overlays.load."
            elif isinstance(node, ast.Call) and is_call(node, f"{package}.overlays:load"):
                parts = parts_of(node.args[0]) if node.args else [""]
                is_known = parts[0].startswith(f"{package}.") and any(
                    map(pattern_of(parts).fullmatch, self._program.by_name)
                )
                if any(parts) and not is_known:
                    yield node, f"no module's full name is like {'…'.join(parts)}."

    def _effects(self, statement: Statement, at_import: list[ast.AST]) -> Iterator[Fault]:
        """An overlay's top runs at each load, and not at all if only its constants are used."""
        cause = "an overlay may be loaded many times, so its top may only define things."
        for node in at_import:
            symbol = self._changed_by(node)
            is_bare_call = isinstance(node, ast.Expr) and not self._changed_by(node.value)
            if is_bare_call or (symbol and module_of(symbol) != statement.module.name):
                yield node, cause
            elif isinstance(node, ast.Call) and (kind := symbol_at(node.func)) in self._classes:
                yield from self._changes_of_self(node, self._classes[str(kind)])

    def _changes_of_self(self, made: ast.Call, kind: ast.ClassDef) -> Iterator[Fault]:
        for method in kind.body:
            if not isinstance(method, Function) or method.name == ".__init__":
                continue
            changed = {getattr(_changed_object(node), "id", "") for node in walk(method)}
            if changed.intersection(argument.arg for argument in method.args.args[:1]):
                name = name_of(method.name)
                yield made, f"what {name}() changes in this object is lost with its overlay."
        for base in kind.bases:
            if (symbol := symbol_at(base)) in self._classes:
                yield from self._changes_of_self(made, self._classes[str(symbol)])

    def _identity(self, node: ast.Compare) -> Iterator[Fault]:
        for side in [node.left, *node.comparators]:
            symbol = self._symbol(side)
            by_identity = isinstance(node.ops[0], ast.Is | ast.IsNot) or symbol in self._classes
            if symbol and by_identity and self._layout.is_in_overlay(symbol):
                cause = "is made anew when its overlay is loaded again: keep it in the core"
                yield node, f"{name_of(symbol)} {cause}, or use isinstance."

    def _changed_by(self, node: ast.AST) -> str | None:
        """The global that a node assigns to, or changes the contents of."""
        if isinstance(node, ast.Name):
            return None if isinstance(node.ctx, ast.Load) else symbol_at(node)
        root = _changed_object(node)
        return self._symbol(root) if root else None

    def _symbol(self, node: ast.AST) -> str | None:
        return symbol_at(node) or self._program.imported.get(node)


def _changed_object(node: ast.AST) -> ast.AST | None:
    """The `x` of `x.a[0] = …`, `del x[0]` or `x.a.append(…)`."""
    if isinstance(node, ast.Call):
        if not isinstance(node.func, ast.Attribute) or node.func.attr not in _CHANGING_METHODS:
            return None
        node = node.func
    elif not isinstance(node, ast.Attribute | ast.Subscript) or isinstance(node.ctx, ast.Load):
        return None
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node


def _is_type_of(node: ast.AST, errors: set[str | None]) -> bool:
    """`type(error).__name__` is sound, as exceptions keep their names."""
    match node:
        case ast.Attribute(value=ast.Call(func=ast.Name(id="type"), args=[ast.Name(id=name)])):
            return name in errors or name_of(name) == "error"
    return False
