"""Which attributes can be spelled with one word, because no object can have two of them."""

import ast
from collections import Counter
from collections.abc import Callable

from touche_tools.device.linker.symbols import Function, bound_by, name_of, symbol_at, walk
from touche_tools.device.linker.units import Layout


def families_of(layout: Layout, is_looked_up: Callable[[str], bool]) -> list[set[str]]:
    """For each tree of classes, its attributes that are only ever reached through `self`.

    A private one gets a name of its own in each tree, so that its uses can be told apart.
    """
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
    found = []
    for number, tree in enumerate({id(each): each for each in families.values()}.values()):
        own = {name for name in tree if not elsewhere[name] and not is_looked_up(name)}
        renamed = {name: f"{name}__{number}" for name in own if name[0] == "_" != name[1:2]}
        for symbol in (symbol for symbol in classes if families[symbol] is tree):
            _rename(classes[symbol], renamed)
        found.append({renamed.get(name, name) for name in own})
    return found


def _rename(kind: ast.ClassDef, names: dict[str, str]) -> None:
    members = {"." + old: "." + new for old, new in names.items()}
    for node in walk(kind):
        if isinstance(node, ast.Attribute):
            node.attr = names.get(node.attr, node.attr)
        elif isinstance(node, ast.Name):
            node.id = members.get(node.id, node.id)
        elif isinstance(node, Function):
            node.name = members.get(node.name, node.name)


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
