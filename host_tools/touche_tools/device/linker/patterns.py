"""What a name that is put together at run time may come out as."""

import ast
import re

_HOLES = {"%": r"%[-+ 0-9.]*\w", "format": r"\{[^}]*\}"}


def parts_of(node: ast.AST) -> list[str]:
    """The fixed texts of an expression, with something unknown between each two."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod()):
            return re.split(_HOLES["%"], text)
        case ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format")):
            return re.split(_HOLES["format"], text)
        case ast.BinOp(left=left, op=ast.Add(), right=right):
            return _joined([left, right])
        case ast.JoinedStr(values=values):
            return _joined(values)
        case ast.FormattedValue(value=value, conversion=-1, format_spec=None):
            return parts_of(value)
    return ["", ""]


def pattern_of(parts: list[str]) -> re.Pattern[str]:
    """Each unknown is a group."""
    return re.compile("(.*)".join(map(re.escape, parts)))


def _joined(nodes: list[ast.expr]) -> list[str]:
    parts = [""]
    for first, *rest in map(parts_of, nodes):
        parts[-1:] = [parts[-1] + first, *rest]
    return parts
