"""Lets `isinstance` and `except` know an overlay's class, even if it has been loaded twice.

An object may outlive the overlay that made it, and meet a later copy of its class. So a class that
is tested for gets an empty base in the core, its anchor, and the tests name that.
"""

import ast
from collections.abc import Iterator

from touche_tools.device.linker.program import Program
from touche_tools.device.linker.symbols import is_call, name_of, refusal, symbol_at
from touche_tools.device.linker.units import Layout, Statement
from touche_tools.device.linker.words import BUILT_IN


def anchor_classes(program: Program, layout: Layout) -> None:
    classes = {s.node.name: s for s in layout.statements if isinstance(s.node, ast.ClassDef)}
    anchors: dict[str, str] = {}
    for statement in list(layout.statements):
        for node in (each for part in statement.nodes for each in tested_classes(part)):
            symbol = symbol_at(node) or program.imported.get(node)
            if not symbol or not layout.is_in_overlay(symbol):
                continue
            if symbol not in classes:
                cause = f"name the classes here, not through {name_of(symbol)}."
                raise refusal(statement.module.path, node, cause)
            if symbol not in anchors:
                anchors[symbol] = f"{program.entry}:anchor{len(anchors)}#"
                _add_anchor(anchors[symbol], classes[symbol], classes, layout)
            node.id = anchors[symbol]


def has_native_base(symbol: str, classes: dict[str, Statement]) -> bool:
    if symbol not in classes:
        return symbol != "object" and (symbol in BUILT_IN or ":" in symbol)
    node = classes[symbol].node
    assert isinstance(node, ast.ClassDef)
    return any(has_native_base(getattr(base, "id", "?:"), classes) for base in node.bases)


def _add_anchor(name: str, owner: Statement, classes: dict[str, Statement], layout: Layout) -> None:
    node = owner.node
    assert isinstance(node, ast.ClassDef)
    anchor = ast.ClassDef(name, [], [], [ast.copy_location(ast.Pass(), node)], [])
    base = ast.copy_location(ast.Name(name, ast.Load()), node)
    if not any(layout.is_in_overlay(symbol_at(each)) for each in node.bases):
        anchor.bases, node.bases = node.bases, [base]
    elif has_native_base(node.name, classes):  # MicroPython allows no second such base
        cause = f"{name_of(node.name)} is tested for, so its base must be in the core."
        raise refusal(owner.module.path, node, cause)
    else:
        node.bases.append(base)
    owner.refresh()
    added = Statement(owner.module, ast.copy_location(anchor, node))
    classes[name] = added
    layout.insert(added, layout.core)


def tested_classes(node: ast.AST) -> Iterator[ast.Name]:
    tested = None
    if isinstance(node, ast.ExceptHandler):
        tested = node.type
    elif isinstance(node, ast.Call) and is_call(node, "isinstance", "issubclass"):
        tested = node.args[-1]
    for each in tested.elts if isinstance(tested, ast.Tuple) else [tested]:
        if isinstance(each, ast.Name):
            yield each
