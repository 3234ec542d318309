"""What goes into each unit: the core, or an overlay. Each has its own tables, and takes a load."""

import ast
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from touche_tools.device.linker.patterns import parts_of, pattern_of
from touche_tools.device.linker.program import Module, Program
from touche_tools.device.linker.symbols import (
    LATE,
    Function,
    bound_by,
    is_call,
    module_of,
    name_of,
    symbol_at,
    walk,
)
from touche_tools.device.linker.words import is_native

LOOKUPS = ("getattr", "hasattr", "setattr", "delattr")


@dataclass(eq=False)
class Statement:
    """One at the top of a module."""

    module: Module
    node: ast.stmt

    def __post_init__(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        """After its tree has changed."""
        self.nodes = walk(self.node)
        self.binds = list(bound_by(self.node))


@dataclass(eq=False)
class Unit:
    name: str  # of the module that the others are joined to
    statements: list[Statement] = field(default_factory=list)
    exports: dict[str, str] = field(default_factory=dict)  # its module object's, and their symbols
    needs: list[str] = field(default_factory=list)  # overlays to load with it, though it names none


class Layout:
    """The units: the core first, and each overlay after those that it imports."""

    def __init__(
        self,
        program: Program,
        roots: Sequence[str],
        outside: Sequence[str],
        without: Container[str],
    ) -> None:
        """The symbols in `roots` stay in any case. Those `outside` the core offers by name."""
        self._program = program
        self.roots = roots
        used = _Usage(program, [*roots, *outside], keeps_all="shaking" in without)
        self.statements = [
            Statement(module, node)
            for module in program.modules.values()
            for node in used.code_of(module)
        ]
        self._homes = self._join(program.by_name if "joining" not in without else program.modules)
        self._moved: dict[str, Unit] = {}  # symbols that have left their module's unit
        self.core = Unit(program.entry)
        self.units = {program.entry: self.core}
        for name in program.modules:
            if self._homes[name] == name or name in program.by_name:
                self.units.setdefault(name, Unit(name))
        for statement in self.statements:
            self.units[self._homes[statement.module.name]].statements.append(statement)
        for name in program.by_name - {program.entry}:
            scope = program.modules[name].scope
            self.units[name].exports = {
                each: symbol for each, symbol in scope.items() if used.is_exported(each, symbol)
            }
        self.core.exports = {name_of(symbol): symbol for symbol in outside}
        self.units = {
            name: unit
            for name, unit in self.units.items()
            if unit.statements or name in program.by_name or unit is self.core
        }

    def home(self, symbol: str) -> Unit | None:
        """None for one of MicroPython's."""
        name = self._homes.get(module_of(symbol))
        return self._moved.get(symbol) or (self.units.get(name) if name else None)

    def add(self, unit: Unit) -> Unit:
        self.units[unit.name], self._homes[unit.name] = unit, unit.name
        return unit

    def put_after_core(self, unit: Unit) -> None:
        """Any overlay may then import it."""
        self.units = {self.core.name: self.core, unit.name: unit} | self.units

    def move(self, statement: Statement, unit: Unit) -> None:
        """Out of the core."""
        self.core.statements.remove(statement)
        unit.statements.append(statement)
        self._moved |= dict.fromkeys(statement.binds, unit)

    def insert(self, statement: Statement, unit: Unit, after: Statement | None = None) -> None:
        place = unit.statements.index(after) + 1 if after else len(unit.statements)
        unit.statements.insert(place, statement)
        self.statements.append(statement)

    def classes(self) -> dict[str, ast.ClassDef]:
        """Those at the top of a module, by their symbols."""
        return {s.node.name: s.node for s in self.statements if isinstance(s.node, ast.ClassDef)}

    def refresh(self) -> None:
        for statement in self.statements:
            statement.refresh()

    def is_in_overlay(self, symbol: str | None) -> bool:
        return self.home(symbol or "") not in (None, self.core)

    def _join(self, apart: Container[str]) -> dict[str, str]:
        """A module is joined to the only unit that imports it, unless it is also asked for."""
        program = self._program
        uses: dict[str, set[str]] = defaultdict(set)
        asked_for: set[str] = set()
        for statement in self.statements:
            for node in statement.nodes:
                if isinstance(node, ast.Name) and ":" in node.id:
                    found = asked_for if node.id[0] == LATE else uses[statement.module.name]
                    found.add(module_of(node.id.removeprefix(LATE)))
        for name in program.by_name:
            uses[name].update(map(module_of, program.modules[name].scope.values()))
        homes: dict[str, str] = {}
        importers: dict[str, set[str]] = defaultdict(set)
        for name in reversed(program.modules):
            if name in program.resident:
                homes[name] = program.entry
            elif len(importers[name]) == 1 and name not in asked_for and name not in apart:
                (homes[name],) = importers[name]
            else:
                homes[name] = name
            for each in uses[name]:
                importers[each].add(homes[name])
        return homes


class _Usage:
    """Which code can run. A method can if its class is used, and its name is used on anything."""

    def __init__(self, program: Program, roots: Sequence[str], keeps_all: bool) -> None:
        self._program = program
        self._keeps_all = keeps_all
        self._used: set[str] = set()  # symbols, modules, and attributes with a dot before them
        self._kept: set[ast.AST] = set()
        self._waiting: dict[str, list[ast.AST]] = defaultdict(list)  # until that is used
        self._due: list[ast.AST] = []
        for module in program.modules.values():
            for statement in module.body:
                for key in self._keys_of(statement) or [module.name]:
                    self._waiting[key].append(statement)
        for name in program.by_name:
            for each, symbol in program.modules[name].scope.items():
                self._wait("." + each, ast.Name(symbol, ast.Load()))
        for key in [*program.resident, *program.by_name, *roots]:
            self._use(key)
        while self._due:
            self._keep(self._due.pop())

    def code_of(self, module: Module) -> Iterator[ast.stmt]:
        for statement in module.body:
            if statement in self._kept:
                if isinstance(statement, ast.ClassDef):
                    members = [each for each in statement.body if each in self._kept]
                    statement.body = members or [ast.copy_location(ast.Pass(), statement)]
                yield statement

    def is_exported(self, name: str, symbol: str) -> bool:
        is_ours = ":" in symbol and module_of(symbol) in self._program.modules
        return is_ours and "." + name in self._used and not name.startswith("__")

    def _keys_of(self, statement: ast.stmt) -> list[str]:
        """What a statement defines, if it does nothing else."""
        if self._keeps_all or getattr(statement, "decorator_list", None):
            return []
        if isinstance(statement, Function | ast.ClassDef):
            return [statement.name]
        is_plain = (
            isinstance(statement, ast.Assign)
            and all(isinstance(target, ast.Name) for target in statement.targets)
            and not any(isinstance(node, ast.Call) for node in walk(statement.value))
        )
        return list(bound_by(statement)) if is_plain else []

    def _use(self, key: str) -> None:
        if key not in self._used:
            self._used.add(key)
            self._due += self._waiting.pop(key, [])
            if ":" in key:
                self._use(module_of(key))

    def _wait(self, key: str, node: ast.AST) -> None:
        (self._due if key in self._used else self._waiting[key]).append(node)

    def _keep(self, part: ast.AST) -> None:
        if part in self._kept:
            return
        self._kept.add(part)
        if isinstance(part, ast.ClassDef) and ":" in part.name:
            self._due += [*part.bases, *part.decorator_list]
            for member in part.body:
                keys = self._keys_of(member)
                if len(keys) == 1 and not is_native(name_of(keys[0])):
                    self._wait(keys[0], member)
                else:
                    self._due.append(member)
            return
        for node in walk(part):
            if isinstance(node, ast.Name):
                self._use(symbol_at(node) or node.id)
            elif isinstance(node, ast.Attribute):
                self._use("." + node.attr)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                self._use("." + node.value)  # it may reach `getattr`
            elif isinstance(node, ast.Call) and is_call(node, *LOOKUPS) and len(node.args) > 1:
                self._use_all_like(parts_of(node.args[1]))

    def _use_all_like(self, parts: list[str]) -> None:
        if len(parts) > 1 and any(parts):
            pattern = pattern_of(parts)
            for module in self._program.modules.values():
                for node in walk(ast.Module(module.body, []), Function):
                    for name in map(name_of, bound_by(node)):
                        if pattern.fullmatch(name):
                            self._use("." + name)
