"""New spellings for our names. MicroPython stores a word once, however many things it names."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import chain, count, islice

from touche_tools.device.linker.anchors import has_native_base
from touche_tools.device.linker.patterns import parts_of, pattern_of
from touche_tools.device.linker.program import Program
from touche_tools.device.linker.symbols import (
    Function,
    bound_by,
    is_call,
    module_of,
    name_of,
    refusal,
    symbol_at,
    walk,
)
from touche_tools.device.linker.units import LOOKUPS, Layout, Statement, Unit
from touche_tools.device.linker.words import BUILT_IN, IN_ROM, could_be_name, is_native

_USUAL_ARGUMENTS = 8  # of a function and those around it
_LONGEST_INTERNED = 255
_LONGEST_INTERNED_BY_ITSELF = 10


class Census:
    """How the program uses its words."""

    def __init__(self, program: Program, layout: Layout) -> None:
        self.uses: Counter[str] = Counter()  # as an attribute, a keyword or a literal
        self.texts: dict[str, set[Unit]] = defaultdict(set)  # and where each stands
        self.attributes: set[str] = set()
        self.defined: set[str] = set()  # the attributes that our code sets
        self.fixed: set[str] = set()  # those that are looked up by a text, or are not ours
        self.lookups: list[re.Pattern[str]] = []  # and what a computed text may be
        self.keywords: set[str] = set()  # the arguments that may be passed by name
        self.in_classes: dict[str, set[str]] = defaultdict(set)  # see `_class`
        self._program = program
        self._arguments: dict[str, set[str]] = defaultdict(set)  # by their functions' names
        self._spreads: list[tuple[Statement, ast.Call]] = []
        for unit in layout.units.values():
            self.defined.update(unit.exports)
            for statement in unit.statements:
                for node in statement.nodes:
                    self._count(node, statement, unit, 100 if unit is layout.core else 1)
        self.attributes |= self.defined
        self.fixed.update(filter(self.is_looked_up, self.attributes))
        for statement, call in self._spreads:
            self._spread(statement, call)
        self.keywords.update(set().union(*self._arguments.values()).intersection(self.texts))

    def is_looked_up(self, word: str) -> bool:
        return word in self.fixed or any(each.fullmatch(word) for each in self.lookups)

    def _count(self, node: ast.AST, statement: Statement, unit: Unit, weight: int) -> None:
        if isinstance(node, ast.Constant):
            if isinstance(node.value, str):
                self.texts[node.value].add(unit)
                self.uses[node.value] += weight
        elif isinstance(node, ast.Attribute):
            self.attributes.add(node.attr)
            self.uses[node.attr] += weight
            if isinstance(node.ctx, ast.Store):
                self.defined.add(node.attr)
            owner = symbol_at(node.value)
            if owner and module_of(owner) not in self._program.modules:
                self.fixed.add(node.attr)
        elif isinstance(node, ast.Call):
            self._call(node, statement)
        elif isinstance(node, ast.ClassDef):
            self._class(node)
        elif isinstance(node, Function):
            self._arguments[name_of(node.name)].update(_arguments_of(node))
        elif isinstance(node, ast.Lambda):
            self._arguments[""].update(_arguments_of(node))

    def _call(self, node: ast.Call, statement: Statement) -> None:
        for keyword in node.keywords:
            if keyword.arg:
                self.keywords.add(keyword.arg)
                self.uses[keyword.arg] += 1
            elif not all(isinstance(k, ast.Constant) for k in getattr(keyword.value, "keys", [0])):
                self._spreads.append((statement, node))
        if is_call(node, *LOOKUPS):
            self._look_up(node.args[1], statement)
        elif name_of(ast.unparse(node.func) if _is_dotted(node.func) else "") == "namedtuple":
            texts = [each.value for each in walk(node) if isinstance(each, ast.Constant)]
            self.fixed.update(word for text in texts for word in str(text).split())

    def _look_up(self, name: ast.expr, statement: Statement) -> None:
        parts = parts_of(name)
        if any(parts):
            self.lookups.append(pattern_of(parts))
            return
        for loop in statement.nodes:
            if (
                isinstance(loop, ast.For | ast.comprehension)
                and isinstance(loop.iter, ast.Tuple)
                and getattr(name, "id", "") in set(bound_by(loop.target))
                and all(isinstance(each, ast.Constant | ast.Tuple) for each in walk(loop.iter))
            ):
                self.fixed.update(str(getattr(each, "value", "")) for each in walk(loop.iter))
                return
        cause = "which attribute is this? Give it a literal prefix, or loop over a constant tuple."
        raise refusal(statement.module.path, name, cause)

    def _class(self, node: ast.ClassDef) -> None:
        """In its body, a class's attributes would hide any other name that is spelled alike."""
        members = {name_of(name) for each in node.body for name in bound_by(each)}
        self.defined |= members
        for member in node.body:
            parts: list[ast.AST] = [member]
            if isinstance(member, Function):
                parts = [member.args, *member.decorator_list]
                if member.name == ".__init__":
                    self._arguments[name_of(node.name)].update(_arguments_of(member))
            for each in (each for part in parts for each in walk(part)):
                if isinstance(each, ast.Name) and not each.id.startswith("."):
                    self.in_classes[each.id] |= members

    def _spread(self, statement: Statement, call: ast.Call) -> None:
        """The keys of a `**` dict may come from data, so its callee keeps all its arguments."""
        callee = name_of(getattr(call.func, "attr", getattr(call.func, "id", "")))
        own = {n.kwarg.arg for n in statement.nodes if isinstance(n, ast.arguments) and n.kwarg}
        is_passed_on = all(getattr(k.value, "id", "") in own for k in call.keywords if not k.arg)
        is_foreign = is_native(callee) and callee not in self._arguments
        if callee and callee in self._arguments:
            self.keywords |= self._arguments[callee]
        elif not is_passed_on and not is_foreign:
            cause = "which function takes this ** dict? Call it by the name that defines it."
            raise refusal(statement.module.path, call, cause)


class Names:
    """Attributes, arguments and each unit's globals are separate name spaces, and share words."""

    def __init__(
        self, program: Program, layout: Layout, families: list[set[str]], without: Container[str]
    ) -> None:
        self._census = census = Census(program, layout)
        self._respells = "respelling" not in without
        # A text that is not interned takes 64 bytes wherever it stands: in code, or in stored data.
        # But names lie in pools that double, and the next one takes 7 KB: so no sentence is one.
        lasting = {
            text
            for text, units in census.texts.items()
            if len(text.encode()) <= _LONGEST_INTERNED
            and (layout.core in units or (len(units) > 2 and text.isidentifier()))
            and " " not in text.strip()
        }
        self.interned = sorted(lasting) if "interning" not in without else []
        kept = {
            name
            for name in census.attributes
            if is_native(name) or name in census.fixed or name not in census.defined
        }
        # Any other text comes and goes with its overlay.
        self.passing = set(census.texts) - lasting - census.keywords - kept - {""}
        if "passing" in without:
            self.passing = set()
        held = lasting | census.keywords | kept
        held |= {
            t for t in census.texts.keys() - self.passing if len(t) <= _LONGEST_INTERNED_BY_ITSELF
        }
        by_use = sorted(held | census.attributes, key=lambda word: (-census.uses[word], word))
        words = dict.fromkeys([*(word for word in by_use if word in held), *IN_ROM])
        # The shortest first, as each overlay on the flash spells out all the words that it uses.
        self._words = sorted((x for x in words if could_be_name(x) and x[0] != "_"), key=len)

        kept |= census.attributes & held if self._respells else census.attributes
        taken = kept | BUILT_IN | {name_of(name) for name in census.in_classes if "@" in name}
        taken.update(w for w in self._words if is_native(w) and w not in IN_ROM)
        spare = (word for word in self._spare(taken) if not census.is_looked_up(word))
        respelled = [name for name in by_use if name in census.attributes and name not in kept]
        self._attributes = _share_out(respelled, families, spare)
        uses = Counter({word: census.uses[word] for word in held})
        for name, word in self._attributes.items():
            uses[word] += census.uses[name]
        self._words.sort(key=lambda word: -uses[word])

        self._taken = census.keywords | BUILT_IN
        hidden = {m for name in census.in_classes if "@" in name for m in census.in_classes[name]}
        unhidden = self._spare(self._taken.union(map(self.attribute, hidden)))
        self._arguments = list(islice(unhidden, _USUAL_ARGUMENTS))
        self._taken.update(self._arguments)
        classes = {s.node.name: s for s in layout.statements if isinstance(s.node, ast.ClassDef)}
        self._errors = {name for name in classes if has_native_base(name, classes)}
        self._program = program
        self._core = layout.core
        self._globals: dict[Unit, dict[str, str]] = defaultdict(dict)
        self._in_use: dict[Unit, set[str]] = {}
        for unit in layout.units.values():  # the commonest globals get the commonest words
            symbols = Counter(symbol_at(n) for each in unit.statements for n in each.nodes)
            for home in (layout.core, unit):
                for symbol, _ in symbols.most_common():
                    if symbol and layout.home(symbol) is home:
                        self.global_name(unit, symbol)

    def attribute(self, name: str) -> str:
        return self._attributes.get(name, name)

    def argument(self, resolved: str) -> str:
        place, _, name = resolved.partition("@")
        if name in self._census.keywords:
            return name
        if not self._respells and name:
            return name + "_" * (name in BUILT_IN)
        return self._arguments[int(place)] if int(place) < _USUAL_ARGUMENTS else f"_a{place}"

    def export(self, unit: Unit, name: str) -> str:
        return name if unit.name == self._program.entry else self.attribute(name)

    def global_name(self, unit: Unit, symbol: str) -> str:
        """What `unit` calls a global that it defines or imports."""
        spellings = self._globals[unit]
        if unit not in self._in_use:
            self._in_use[unit] = self._taken | {self.export(unit, name) for name in unit.exports}
        if symbol not in spellings:
            taken = self._in_use[unit]
            hidden = set(map(self.attribute, self._census.in_classes.get(symbol, ())))
            own = name_of(symbol) or module_of(symbol)
            words: Iterable[str] = self._spare(taken)
            if not self._respells:
                words = (f"{own.replace('#', '_')}_{'g' * (n + 1)}" for n in count())
            elif symbol in self._globals[self._core]:  # importing it then takes one word, not two
                words = chain([self._globals[self._core][symbol]], words)
            # An error's name is printed, and a name of MicroPython's is held in any case.
            if could_be_name(own) and (
                symbol in self._errors or module_of(symbol) not in self._program.modules
            ):
                words = chain([own], words)
            spellings[symbol] = next(
                word
                for word in words
                if word not in taken
                and word not in hidden
                and not (unit.exports and self._census.is_looked_up(word))
            )
            taken.add(spellings[symbol])
        return spellings[symbol]

    def labels(self) -> Iterator[str]:
        """What tracebacks call the overlays' files, which is kept for ever too."""
        return self._spare(())

    def _spare(self, taken: Container[str]) -> Iterator[str]:
        invented = (f"_{number}" for number in count())
        is_free = (word for word in chain(self._words, invented) if word not in taken)
        return (word for word in is_free if word not in self._census.attributes or word[0] != "_")


def _share_out(names: list[str], families: list[set[str]], spare: Iterator[str]) -> dict[str, str]:
    """A word for each name. Those in `families` take the fewest that keep each family's apart."""
    shared: list[str] = []
    spellings: dict[str, str] = {}
    for name in names:
        own = [family for family in families if name in family]
        taken = {spellings.get(other) for family in own for other in family}
        free = [word for word in shared if word not in taken] if own else []
        spellings[name] = free[0] if free else next(spare)
        if own and not free:
            shared.append(spellings[name])
    return spellings


def _arguments_of(function: Function | ast.Lambda) -> list[str]:
    return [name_of(each.arg) for each in [*function.args.args, *function.args.kwonlyargs]]


def _is_dotted(node: ast.AST) -> bool:
    return bool(symbol_at(node) or symbol_at(getattr(node, "value", None)))
