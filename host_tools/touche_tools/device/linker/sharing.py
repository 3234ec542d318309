"""Which attributes can be spelled with one word, because no object can have two of them."""

import ast
from collections import Counter

from touche_tools.device.linker.symbols import Function, bound_by, name_of, symbol_at, walk
from touche_tools.device.linker.units import Layout


def families_of(layout: Layout) -> list[set[str]]:
    """For each tree of classes, its attributes that are only ever reached through `self`."""
    classes = layout.classes()
    elsewhere: Counter[str] = Counter()
    for unit in layout.units.values():
        elsewhere.update(list(unit.exports))
        for node in (node for statement in unit.statements for node in statement.nodes):
            if isinstance(node, ast.Attribute):
                elsewhere[node.attr] += 1
            elif isinstance(node, ast.ClassDef) and not _is_pedigreed(node, classes, layout):
                return []
    families: dict[str, set[str]] = {}
    for symbol, kind in classes.items():
        through_self = [name for member in kind.body for name in _reached_through_self(member)]
        elsewhere.subtract(through_self)
        families[symbol] = {*through_self, *(name_of(x) for m in kind.body for x in bound_by(m))}
    for symbol, kind in classes.items():
        for base in filter(classes.__contains__, (symbol_at(each) or "" for each in kind.bases)):
            parts = families[symbol], families[base]
            joined = parts[0] | parts[1]
            families |= {k: joined for k, v in families.items() if v is parts[0] or v is parts[1]}
    trees = {id(family): family for family in families.values()}.values()
    return [{name for name in family if not elsewhere[name]} for family in trees]


def _is_pedigreed(kind: ast.ClassDef, classes: dict[str, ast.ClassDef], layout: Layout) -> bool:
    """Whether it stands at the top of a module, and each base is such a class or MicroPython's."""
    return kind.name in classes and all(
        symbol_at(base) in classes or not any(map(layout.home, _symbols_in(base)))
        for base in kind.bases
    )


def _symbols_in(node: ast.AST) -> list[str]:
    return [symbol for each in walk(node) if (symbol := symbol_at(each))]


def _reached_through_self(member: ast.stmt) -> list[str]:
    if not isinstance(member, Function) or not member.args.args:
        return []
    own = member.args.args[0].arg
    is_static = any(getattr(each, "id", "") == "staticmethod" for each in member.decorator_list)
    if is_static or any(own in bound_by(statement) for statement in member.body):
        return []
    nodes = walk(member)
    return [
        n.attr for n in nodes if isinstance(n, ast.Attribute) and getattr(n.value, "id", "") == own
    ]
