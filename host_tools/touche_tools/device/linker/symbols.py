"""How a resolved tree tells its names apart, until `names` spells them.

| `Name.id`            | Is                                                             |
|----------------------|----------------------------------------------------------------|
| `touche.ui.qr:draw`  | a symbol: a global, named by the module that defines it        |
| `gc:`, `struct:pack` | a symbol of MicroPython's: a module, or something from one     |
| `?touche.ui.qr:draw` | a symbol that a function imports, and so may have to be loaded |
| `.draw`              | an attribute, in the body of its class                         |
| `2@canvas`           | an argument, counted from the outermost function's first       |
| `_v_width`           | a function's variable                                          |
| `len`                | a built-in                                                     |
"""

import ast
from collections.abc import Iterator

from touche_tools.errors import UserError

LATE = "?"
VARIABLE = "_v_"  # bytecode holds no variable's name, so this only keeps it apart from the rest
Function = ast.FunctionDef | ast.AsyncFunctionDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def refusal(path: str, node: ast.AST, cause: str) -> UserError:
    return UserError(f"{path}, line {getattr(node, 'lineno', 1)}: {cause}")


def symbol_at(node: ast.AST | None) -> str | None:
    return node.id.removeprefix(LATE) if isinstance(node, ast.Name) and ":" in node.id else None


def module_of(symbol: str) -> str:
    return symbol.partition(":")[0]


def name_of(resolved: str) -> str:
    """As the source spells it."""
    return resolved.replace("@", ":").replace(".", ":").rpartition(":")[2].removeprefix(VARIABLE)


def is_call(node: ast.AST, *functions: str) -> bool:
    return (
        isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in functions
    )


def literal(value: object, place: ast.AST) -> ast.expr:
    node: ast.expr
    if isinstance(value, tuple):
        node = ast.Tuple([literal(item, place) for item in value], ast.Load())
    elif isinstance(value, int) and value < 0:
        node = ast.UnaryOp(ast.USub(), ast.Constant(-value))
    else:
        node = ast.Constant(value)  # type: ignore[arg-type]
    return ast.copy_location(node, place)


def walk(node: ast.AST, skip: type | object = ()) -> list[ast.AST]:
    """A faster `ast.walk`. It lists nodes of the kinds to `skip`, but not what is in them."""
    found = [node]
    for each in found:
        if not isinstance(each, skip):  # type: ignore[arg-type]
            for field in each._fields:
                child = getattr(each, field, None)
                if isinstance(child, list):
                    found += [item for item in child if isinstance(item, ast.AST)]
                elif isinstance(child, ast.AST) and field != "ctx":
                    found.append(child)
    return found


def bound_by(statement: ast.AST) -> Iterator[str]:
    """The names that a statement binds in its own scope, once for each binding."""
    for node in walk(statement, Function | ast.ClassDef | ast.Lambda | Comprehension):
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load):
                yield node.id
        elif isinstance(node, Function | ast.ClassDef | ast.ExceptHandler):
            yield from filter(None, [node.name])
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, Comprehension):
            yield from (each.target.id for each in walk(node) if isinstance(each, ast.NamedExpr))
