"""The firmware's modules: what each imports, which of its globals are constants, and its code."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.util import resolve_name

from touche_tools.device.linker.patterns import parts_of, pattern_of
from touche_tools.device.linker.scopes import Resolver, without_types
from touche_tools.device.linker.symbols import bound_by, refusal, walk
from touche_tools.errors import UserError

# Only what CPython works out just as MicroPython does: no floats, formats or methods.
_FOLDED_FUNCTIONS = {"range": range, "len": len, "bytes": bytes, "min": min, "max": max}
_FOLDED_NODES = (
    *(ast.Constant, ast.Name, ast.Tuple, ast.Subscript, ast.Slice, ast.Call, ast.BinOp),
    *(ast.UnaryOp, ast.unaryop, ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Pow),
    *(ast.LShift, ast.RShift, ast.BitAnd, ast.BitOr, ast.BitXor),
)


@dataclass
class Module:
    name: str
    path: str
    body: list[ast.stmt] = field(default_factory=list)  # less its imports and constants
    scope: dict[str, str] = field(default_factory=dict)  # each global's symbol, or module of ours


class Program:
    def __init__(self, sources: Mapping[str, bytes], entry: str) -> None:
        """`sources` maps paths such as `touche/link/keys.py` to their contents."""
        self._sources = sources
        self.entry = entry
        self.package = entry.partition(".")[0]
        self.paths = {
            path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path
            for path in sources
        }
        self.modules: dict[str, Module] = {}  # each after those that it imports at its top
        self.constants: dict[str, object] = {}  # by symbol
        self.rebound: set[str] = set()  # the symbols that functions assign to
        self.imported: dict[ast.AST, str] = {}  # the symbols in variables that an import has set
        self.by_name: set[str] = set()  # the modules that may be loaded by their names
        self._loading: list[str] = []
        self.load(entry)
        self.resident = set(self.modules)
        self._resolve_all()

    def load(self, name: str) -> Module:
        if name not in self.modules:
            self._loading.append(name)
            self.modules[name] = self._read(name)
            self._loading.pop()
        return self.modules[name]

    def imports(
        self, module: Module, statement: ast.Import | ast.ImportFrom
    ) -> Iterator[tuple[str, str]]:
        """Each name that the statement binds, and the symbol or module of ours that it gets."""
        for alias in statement.names:
            source, member = alias.name, ""
            if isinstance(statement, ast.ImportFrom):
                package = module.path.rpartition("/")[0].replace("/", ".")
                source = resolve_name("." * statement.level + (statement.module or ""), package)
                member = alias.name
            if member == "*" or "." in (alias.asname or alias.name):
                raise refusal(module.path, alias, "write `from … import` and the names.")
            if source.partition(".")[0] == self.package:
                yield alias.asname or alias.name, self.member(module, alias, source, member)
            elif source != "__future__":
                yield alias.asname or alias.name, f"{source}:{member}"

    def member(self, module: Module, node: ast.AST, source: str, name: str) -> str:
        """What `from source import name` gives to `module`; with no name, `source` itself."""
        if f"{source}.{name}" in self.paths:
            source, name = f"{source}.{name}", ""
        if source not in self.paths:
            raise refusal(module.path, node, f"there is no module {source}.")
        if source in self._loading:
            circle = " -> ".join([*self._loading, source])
            raise refusal(module.path, node, f"modules import each other: {circle}")
        scope = self.load(source).scope
        if name and name not in scope:
            raise refusal(module.path, node, f"{source} has no {name}.")
        if isinstance(node, ast.alias) and scope.get(name) in self.rebound:
            cause = f"{name} changes, and this copy would not: import {source} itself."
            raise refusal(module.path, node, cause)
        return scope[name] if name else source

    def _read(self, name: str) -> Module:
        module = Module(name, self.paths[name])
        source = self._sources[module.path]
        try:
            tree = ast.parse(source, module.path)
        except SyntaxError as error:
            raise UserError(f"{module.path}, line {error.lineno}: {error.msg}") from None
        body = without_types(tree.body)
        nodes = walk(tree) if b"global" in source else []
        rebound = {each for node in nodes if isinstance(node, ast.Global) for each in node.names}
        bindings = Counter([*rebound, *(each for part in body for each in bound_by(part))])
        module.scope = {each: f"{name}:{each}" for each in [*bindings, "__name__", "__file__"]}
        self.rebound.update(module.scope[each] for each in rebound)
        self.constants |= {f"{name}:__name__": name, f"{name}:__file__": module.path}
        for statement in body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self._take_import(module, statement, bindings)
            else:
                module.body.append(statement)
        module.body = [each for each in module.body if not self._fold(module, each, bindings)]
        return module

    def _take_import(
        self, module: Module, statement: ast.Import | ast.ImportFrom, bindings: Counter[str]
    ) -> None:
        if any(isinstance(each, ast.Expr) for each in module.body):
            raise refusal(module.path, statement, "this import would run before the code above it.")
        for name, target in self.imports(module, statement):
            if bindings[name] == 1:
                module.scope[name] = target
            elif ":" not in target:
                raise refusal(module.path, statement, f"{name} is a module, and is bound again.")
            else:
                copy = ast.Assign([ast.Name(name, ast.Store())], ast.Name(target, ast.Load()))
                module.body.append(ast.fix_missing_locations(ast.copy_location(copy, statement)))

    def _fold(self, module: Module, statement: ast.stmt, bindings: Counter[str]) -> bool:
        """True if the statement only names values that can never change."""
        if not isinstance(statement, ast.Assign):
            return False
        names = list(bound_by(statement))
        targets = [node for target in statement.targets for node in walk(target)]
        if any(bindings[name] > 1 for name in names) or not all(
            isinstance(node, ast.Name | ast.Tuple) for node in targets
        ):
            return False
        if not all(isinstance(n, (*_FOLDED_NODES, ast.Attribute)) for n in walk(statement.value)):
            return False
        statement.value = Resolver(self, module).visit(statement.value)
        for node in walk(statement.value):
            if isinstance(node, ast.Attribute) or (
                isinstance(node, ast.Name) and node.id not in _FOLDED_FUNCTIONS
            ):
                return False
        values: dict[str, object] = dict(_FOLDED_FUNCTIONS)
        code = ast.fix_missing_locations(ast.Module([statement], []))
        try:
            exec(compile(code, module.path, "exec"), values)
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return False  # MicroPython may think otherwise
        if not all(_is_immutable(values[name]) for name in names):
            return False
        self.constants |= {module.scope[name]: values[name] for name in names}
        return True

    def _resolve_all(self) -> None:
        """Follows the imports in functions, and the texts that may be names of modules."""
        done: set[str] = set()
        texts: set[str] = set()
        spelled: set[tuple[str, ...]] = set()
        while waiting := [module for module in self.modules.values() if module.name not in done]:
            for module in waiting:
                done.add(module.name)
                resolver = Resolver(self, module)
                module.body = resolver.block(module.body)
                texts |= resolver.texts
                spelled.update(tuple(parts_of(node)) for node in resolver.built_texts)
            self.by_name |= texts.intersection(self.paths) - {self.package}
            for parts in spelled:
                if parts[0].startswith(f"{self.package}."):
                    self.by_name.update(self.modules_like(list(parts), texts))
            for name in sorted(self.by_name):
                self.load(name)

    def modules_like(self, parts: list[str], texts: set[str]) -> Iterator[str]:
        """An unknown part is one of `texts`, or else has no dot and no leading underscore."""
        for found in filter(None, map(pattern_of(parts).fullmatch, self.paths)):
            if all(x in texts or not ("." in x or x.startswith("_")) for x in found.groups()):
                yield found[0]


def _is_immutable(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_immutable, value))
    return value is None or isinstance(value, int | str | bytes)
