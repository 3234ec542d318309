"""Two small rewritings, each of which frees a few bytes in very many places."""

import ast
from collections import Counter

from touche_tools.device.linker.symbols import Function, walk
from touche_tools.device.linker.units import Layout

_LONGEST_BUILT = 6  # items, in all the uses of one tuple


def unlabel_classes(layout: Layout) -> None:
    """Frees the two entries that the compiler begins every class with, and no code may read."""
    for kind in layout.classes().values():
        labels: list[ast.expr] = [ast.Name(x, ast.Del()) for x in ("__module__", "__qualname__")]
        kind.body.insert(0, ast.copy_location(ast.Delete(labels), kind))


def build_tuples_late(layout: Layout) -> None:
    """As a constant, a small tuple takes 40 bytes or more; building it takes a few of code."""
    for unit in layout.units.values():
        functions = [n for each in unit.statements for n in walk(each.node, Function)]
        found = [
            node
            for function in functions
            if isinstance(function, Function)
            for statement in function.body
            for node in walk(statement, ast.Tuple)
            if isinstance(node, ast.Tuple) and node.elts and _is_constant(node)
        ]
        uses = Counter(map(ast.dump, found))  # the compiler keeps equal constants once
        for node in found:
            if uses[ast.dump(node)] * len(node.elts) <= _LONGEST_BUILT:
                # The compiler does not take this for a constant, though it drops the other branch.
                node.elts[0] = ast.IfExp(ast.Constant(1), node.elts[0], ast.Constant(0))


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(_is_constant, node.elts))
    return isinstance(node, ast.Constant)
