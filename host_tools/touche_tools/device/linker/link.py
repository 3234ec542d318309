"""From the firmware's sources to the units of linked source that are compiled for a badge."""

import ast
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from touche.bundle import key_of
from touche_tools.device.linker.anchors import anchor_classes
from touche_tools.device.linker.checks import check_source, globals_of
from touche_tools.device.linker.definitions import move_definitions
from touche_tools.device.linker.inlining import inline_routines
from touche_tools.device.linker.names import Census, Names
from touche_tools.device.linker.program import Program
from touche_tools.device.linker.routines import known_routines, lend_routines
from touche_tools.device.linker.sections import Section, free_constructors, move_sections
from touche_tools.device.linker.sharing import families_of
from touche_tools.device.linker.symbols import LATE, VARIABLE, Function, literal, name_of, refusal
from touche_tools.device.linker.trims import build_tuples_late, unlabel_classes
from touche_tools.device.linker.units import Layout, Statement, Unit
from touche_tools.device.linker.words import BUILT_IN, could_be_name
from touche_tools.errors import UserError

# Those that can be left out, to measure what each saves.
PASSES = (
    *("respelling", "sharing", "ordering", "interning", "passing", "joining", "shaking"),
    *("sections", "constructors", "inlining", "lending", "labels", "tuples"),
)
# The compiler interns every short literal; one that ends in this is too long for that.
PADDING = "~not~a~name~"
_LASTING = ast.ClassDef | ast.Yield | ast.YieldFrom
_SHORT_WORDS = 126  # the first that a unit mentions take a byte less at each use

Origin = tuple[str, int, str]  # a source's path, line and function


@dataclass
class Linked:
    label: str  # what its tracebacks call it
    text: str = ""
    imports: list[str] = field(default_factory=list)  # the overlays to load first, in order
    is_transient: bool = False  # it may be dropped in the middle of an activity
    padded: set[str] = field(default_factory=set)  # literals that are not to be interned
    interned: list[str] = field(default_factory=list)  # and those that are
    sources: list[Origin] = field(default_factory=list)  # of its statements, in order

    def origin(self, line: int) -> Origin | None:
        return self._origins.get(max((each for each in self._origins if each <= line), default=0))

    @cached_property
    def _origins(self) -> dict[int, Origin]:
        lines = [each.lineno for each, _ in _statements(ast.parse(self.text))]
        return dict(zip(lines, self.sources, strict=True))


def link(
    sources: Mapping[str, bytes],
    entry: str,
    outside: Sequence[str],
    without: Collection[str] = (),
    sections: Sequence[Section] = (),
) -> dict[str, Linked]:
    """The core, and then the overlays, by name. main.py uses the entry's `outside` names."""
    program = Program(sources, entry)
    loader = f"{program.package}.overlays"
    fetch = [f"{loader}:fetch"] if loader in program.resident else []
    offered = [program.member(program.modules[entry], ast.Pass(), entry, name) for name in outside]
    offered += [f"{loader}:drop_all"] * len(fetch)  # for measuring the heap
    layout = Layout(program, fetch, offered, without)
    if len(layout.units) > 1 and not fetch:
        raise UserError(f"{program.paths[entry]} must import {loader}, which loads the rest.")
    check_source(program, layout)
    anchor_classes(program, layout)
    is_looked_up = Census(program, layout).is_looked_up
    origins = _number_statements(layout)
    families = families_of(layout, is_looked_up) if "sharing" not in without else []
    sections = () if "sections" in without else sections
    move_sections(layout, sections, is_looked_up)
    layout.refresh()
    rewritings: dict[str, Callable[[], None]] = {
        "constructors": lambda: free_constructors(layout),
        "inlining": lambda: inline_routines(layout, known_routines(layout, is_looked_up)),
        "lending": lambda: lend_routines(layout, known_routines(layout, is_looked_up)),
    }
    for name, rewrite in rewritings.items():
        if name not in without:
            rewrite()
            layout.refresh()
    names = Names(program, layout, families, without)
    move_definitions(layout, sections)  # only now: their literals are as lasting as the core's
    if "labels" not in without:
        unlabel_classes(layout)
    if "tuples" not in without:
        build_tuples_late(layout)
    return _Writer(program, layout, names, origins, "ordering" not in without).write_all()


def link_alone(sources: Mapping[str, bytes], name: str, function: str) -> Linked:
    """A module that runs before the core, and so can share only constants with it."""
    program = Program(sources, name)
    layout = Layout(program, [], [f"{name}:{function}"], ())
    for statement in layout.statements:
        if statement.module.name != name:
            cause = f"{name} runs before the core, and may import only constants."
            raise refusal(statement.module.path, statement.node, cause)
    check_source(program, layout)
    names = Names(program, layout, [], PASSES)
    return _Writer(program, layout, names, _number_statements(layout), False).write_all()[name]


class _Writer:
    def __init__(
        self,
        program: Program,
        layout: Layout,
        names: Names,
        origins: list[Origin],
        orders_words: bool,
    ) -> None:
        self._origins = origins
        self._orders_words = orders_words
        self._words: Counter[str] = Counter()  # as the unit's functions use them
        self._program = program
        self._layout = layout
        self._names = names
        self._fetch = f"{program.package}.overlays:fetch"
        self._linked: dict[str, Linked] = {}
        self._unit = layout.core
        self._needed: dict[str, None] = {}  # the symbols that the unit takes from elsewhere
        self._taken_from: dict[str, set[str]] = {name: set() for name in layout.units}

    def write_all(self) -> dict[str, Linked]:
        labels = self._names.labels()
        for name, unit in self._layout.units.items():
            self._linked[name] = self._write(
                unit, name if unit is self._layout.core else next(labels)
            )
        self._linked[self._program.entry].interned = self._names.interned
        for name, linked in self._linked.items():
            bound, lacking = globals_of(linked.text)
            if lacking := lacking | (self._taken_from[name] - bound):
                raise UserError(f"The linker has lost the globals {sorted(lacking)} of {name}.")
        return self._linked

    def _write(self, unit: Unit, label: str) -> Linked:
        self._unit, self._needed, linked = unit, {}, Linked(label)
        self._words.clear()
        top = (self._program.paths.get(unit.name, unit.name), 1, "<module>")
        body = []
        for statement in unit.statements:
            linked.sources += [
                self._origins[node.lineno] for node, _ in _statements(statement.node)
            ]
            self._spell_all(statement, linked.padded)
            body.append(ast.unparse(statement.node))
        # A rule system or a view is asked for again while its objects live: it must stay.
        nodes = (node for statement in unit.statements for node in statement.nodes)
        linked.is_transient = unit.name not in self._program.by_name or not any(
            isinstance(x, _LASTING) for x in nodes
        )
        exports = [self._export(name, symbol) for name, symbol in unit.exports.items()]
        preface = self._preface(linked)
        if self._orders_words and len(self._words) > _SHORT_WORDS:
            commonest = [word for word, _ in self._words.most_common() if could_be_name(word)]
            preface.insert(0, f"if not __name__: __name__.{'.'.join(commonest[:_SHORT_WORDS])}")
            linked.sources.insert(0, top)
        linked.sources = [top] * len(preface) + linked.sources + [top] * len(exports)
        linked.text = "\n".join([*preface, *body, *exports])
        return linked

    def _export(self, name: str, symbol: str) -> str:
        word, module = self._names.export(self._unit, name), self._program.modules[self._unit.name]
        if word in BUILT_IN and any(
            getattr(node, "id", None) == word for s in self._unit.statements for node in s.nodes
        ):
            raise refusal(module.path, ast.Pass(), f"its {name} would hide the built-in.")
        if symbol in self._program.rebound:
            raise refusal(module.path, ast.Pass(), f"{name} changes, so do not load this by name.")
        if symbol in self._program.constants:
            return f"{word} = {ast.unparse(literal(self._program.constants[symbol], ast.Pass()))}"
        return f"{word} = {self._global(symbol)}"

    def _preface(self, linked: Linked) -> list[str]:
        """The lines that bring in what the unit needs."""
        homes = {symbol: self._layout.home(symbol) for symbol in self._needed}
        overlays = {home.name for home in homes.values() if home and home is not self._layout.core}
        overlays.update(self._unit.needs)
        overlays.update(*(self._linked[name].imports for name in list(overlays)))
        linked.imports = [name for name in self._linked if name in overlays]
        if overlays.difference(self._unit.needs):
            homes[self._fetch] = self._layout.core
        native, from_core, fetched = [], [], []
        for symbol, home in homes.items():
            word = self._names.global_name(self._unit, symbol)
            module, _, member = symbol.partition(":")
            if home is self._layout.core:
                from_core.append(f"{self._spelled_in(home, symbol)} as {word}")
            elif home:
                fetched.append(f"{word} = {self._fetched(home, symbol)}")
            else:
                source = f"from {module} import {member}" if member else f"import {module}"
                native.append(f"{source} as {word}")
        core = [f"from {self._program.entry} import {', '.join(from_core)}"] if from_core else []
        return native + core + fetched

    def _spell_all(self, statement: Statement, padded: set[str]) -> None:
        in_formats: set[ast.AST] = set()
        for node in statement.nodes:
            if isinstance(node, ast.Name):
                is_variable = "@" in node.id or node.id.startswith(VARIABLE)
                node.id = self._spell(node.id)
                if not is_variable:
                    self._words[node.id] += 1
            elif isinstance(node, ast.Attribute):
                node.attr = self._names.attribute(node.attr)
            elif isinstance(node, ast.Constant):
                text = node.value
                if isinstance(text, str) and text in self._names.passing and node not in in_formats:
                    padded.add(text)
                    node.value = text + PADDING
            elif isinstance(node, ast.arg):
                node.arg = self._spell(node.arg)
            elif isinstance(node, Function | ast.ClassDef | ast.ExceptHandler) and node.name:
                node.name = self._spell(node.name)
            elif isinstance(node, ast.alias) and node.asname:
                node.asname = self._spell(node.asname)
            elif isinstance(node, ast.Global | ast.Nonlocal):
                node.names = [self._spell(name) for name in node.names]
            elif isinstance(node, ast.JoinedStr | ast.FormattedValue):
                in_formats.update(ast.walk(node))
        self._words.update(filter(None, map(_word_in, statement.nodes)))

    def _spell(self, resolved: str) -> str:
        """It may come out as an expression: the tree is only printed after this."""
        if resolved.startswith("."):
            return self._names.attribute(resolved[1:])
        if "@" in resolved:
            return self._names.argument(resolved)
        if ":" not in resolved:
            return resolved
        symbol = resolved.removeprefix(LATE)
        home = self._layout.home(symbol)
        if home and home is not self._unit:
            if symbol in self._program.rebound:  # an import would keep its first value
                word = self._spelled_in(home, symbol)
                return f"__import__({home.name!r}, None, None, ({word!r},)).{word}"
            if resolved != symbol and home is not self._layout.core:
                return self._fetched(home, symbol)
        return self._global(symbol)

    def _global(self, symbol: str) -> str:
        if self._layout.home(symbol) is not self._unit:
            self._needed[symbol] = None
        return self._names.global_name(self._unit, symbol)

    def _fetched(self, home: Unit, symbol: str) -> str:
        return f"{self._global(self._fetch)}({key_of(home.name)}).{self._spelled_in(home, symbol)}"

    def _spelled_in(self, home: Unit, symbol: str) -> str:
        word = self._names.global_name(home, symbol)
        self._taken_from[home.name].add(word)
        return word


def _word_in(node: ast.AST) -> str | None:
    if isinstance(node, ast.Constant):
        return node.value if isinstance(node.value, str) and PADDING not in node.value else None
    return getattr(node, "attr", None) or getattr(node, "arg", None) or getattr(node, "name", None)


def _number_statements(layout: Layout) -> list[Origin]:
    """Each one's line becomes a place in this list, which it keeps wherever it is moved."""
    origins: list[Origin] = []
    for statement in layout.statements:
        for node, function in _statements(statement.node):
            origins.append((statement.module.path, node.lineno, function))
            node.lineno = len(origins) - 1
    return origins


def _statements(node: ast.AST, function: str = "<module>") -> Iterator[tuple[ast.stmt, str]]:
    """Each, and the function that it stands in."""
    if isinstance(node, Function):
        function = name_of(node.name) or function
    if isinstance(node, ast.stmt):
        yield node, function
    for block in ("body", "handlers", "orelse", "finalbody"):
        for child in getattr(node, block, ()):
            yield from _statements(child, function)
