"""Works out what each name in a module stands for (see `symbols`), and drops types and prose."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING, Any

from touche_tools.device.linker.symbols import (
    LATE,
    VARIABLE,
    Comprehension,
    Function,
    bound_by,
    is_call,
    literal,
    name_of,
    refusal,
    walk,
)
from touche_tools.device.linker.words import BUILT_IN

if TYPE_CHECKING:
    from touche_tools.device.linker.program import Module, Program

_REFLECTION = {"dir", "eval", "exec", "execfile", "compile", "globals", "locals"}


def without_types(block: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that run on a badge."""
    kept: list[ast.stmt] = []
    for statement in block:
        match statement:
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=otherwise):
                kept += without_types(otherwise)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                kept.append(ast.copy_location(ast.Assign([target], value), statement))
            case ast.AnnAssign() | ast.Expr(value=ast.Constant()):
                pass
            case _:
                kept.append(statement)
    return kept


class Resolver(ast.NodeTransformer):
    def __init__(self, program: Program, module: Module) -> None:
        self._program = program
        self._module = module
        self._variables: dict[str, str] = {}  # of the functions around this point
        self._imported: dict[str, str] = {}  # what those of them hold that an import has set
        self._arguments = 0
        self._in_function = False
        self._members: dict[str, str] | None = None  # so far, in the body of a class
        self.texts: set[str] = set()
        self.built_texts: list[ast.AST] = []  # the expressions that may put a text together

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        resolved: list[ast.stmt] = []
        for statement in without_types(statements):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                resolved += self._import(statement)
            else:
                resolved.append(self.visit(statement))
        return resolved

    def generic_visit(self, node: Any) -> Any:
        for field in node._fields:
            child = getattr(node, field, None)
            if isinstance(child, ast.AST):
                setattr(node, field, self.visit(child))
            elif isinstance(child, list) and child and isinstance(child[0], ast.stmt):
                setattr(node, field, self.block(child) or [ast.copy_location(ast.Pass(), node)])
            elif isinstance(child, list):
                child[:] = [self.visit(x) if isinstance(x, ast.AST) else x for x in child]
        if isinstance(node, ast.BinOp | ast.JoinedStr):
            self.built_texts.append(node)
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if isinstance(node.value, str):
            self.texts.add(node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        node.value = self.visit(node.value)  # first, as in a class `x = x` reads the global
        node.targets = [self.visit(target) for target in node.targets]
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if self._members is not None and not isinstance(node.ctx, ast.Load):
            self._members[node.id] = "." + node.id
        if self._members and node.id in self._members:
            node.id = self._members[node.id]
        elif node.id in self._variables and not self._module_at(node):
            if node.id in self._imported:
                self._program.imported[node] = self._imported[node.id]
            node.id = self._variables[node.id]
        elif found := self._module_at(node) or self._module.scope.get(node.id):
            return self._global(found, node)
        elif ":" in node.id:
            return self._global(node.id, node)
        elif node.id in _REFLECTION:
            raise self._refusal(node, f"{node.id}() cannot see names that the linker respells.")
        elif node.id not in BUILT_IN:
            raise self._refusal(node, f"{node.id} is not defined on a badge.")
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = self._module_at(node.value)
        if not owner:
            node.value = self.visit(node.value)
            return node
        if not isinstance(node.ctx, ast.Load):
            raise self._refusal(node, f"only {owner.removeprefix(LATE)} may assign to {node.attr}.")
        return self._global(self._member(owner, node), node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "format":
            self.built_texts.append(node)
        return node.args[0] if is_call(node, "const", "micropython:const") else node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        for side in [node.left, *node.comparators]:
            is_copy = isinstance(side, ast.Tuple) or (
                isinstance(side, ast.Constant) and isinstance(side.value, str | bytes)
            )
            if is_copy and isinstance(node.ops[0], ast.Is | ast.IsNot):
                raise self._refusal(node, "a constant is copied to each use: compare it with ==.")
        return node

    def visit_Global(self, node: ast.Global) -> ast.AST:
        node.names = [self._module.scope[name] for name in node.names]
        return node

    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.AST:
        node.names = [self._variables[name] for name in node.names]
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> Any:
        node.name = node.name and self._bind(node.name)
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        node.bases = [self.visit(base) for base in node.bases]
        node.decorator_list = [self.visit(each) for each in node.decorator_list]
        outer, self._members = self._members, {}
        node.body = self.block(node.body) or [ast.copy_location(ast.Pass(), node)]
        self._members = outer
        node.name = self._bind(node.name)
        return node

    def visit_FunctionDef(self, node: Function | ast.Lambda) -> ast.AST:
        signature = node.args
        signature.defaults = [self.visit(each) for each in signature.defaults]
        signature.kw_defaults = [each and self.visit(each) for each in signature.kw_defaults]
        every = [*signature.posonlyargs, *signature.args, signature.vararg, *signature.kwonlyargs]
        arguments = [each for each in [*every, signature.kwarg] if each]
        body = [node.body] if isinstance(node, ast.Lambda) else node.body
        inner = self._inner([name for part in body for name in bound_by(part)])
        for each in walk(ast.Module(body, []), Function | ast.ClassDef | ast.expr):  # type: ignore[arg-type]
            if isinstance(each, Function | ast.ClassDef):  # bytecode holds these names too
                inner._count(each.name, "")
            elif isinstance(each, ast.Nonlocal):
                inner._variables |= {name: self._variables[name] for name in each.names}
            elif isinstance(each, ast.Global):
                inner._variables = {
                    k: v for k, v in inner._variables.items() if k not in each.names
                }
        for argument in arguments:
            argument.arg, argument.annotation = inner._count(argument.arg, argument.arg), None
        if isinstance(node, ast.Lambda):
            node.body = inner.visit(node.body)
        else:
            node.decorator_list = [self.visit(each) for each in node.decorator_list]
            node.body = inner.block(node.body) or [ast.copy_location(ast.Pass(), node)]
            node.name, node.returns = self._bind(node.name), None
        return node

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def visit_ListComp(self, node: Comprehension) -> ast.AST:
        first = node.generators[0]
        source, first.iter = self.visit(first.iter), ast.Constant(None)  # it is read outside
        inner = self._inner([name for each in node.generators for name in bound_by(each.target)])
        inner.generic_visit(node)
        first.iter = source
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _inner(self, variables: list[str]) -> Resolver:
        inner = Resolver(self._program, self._module)
        inner.texts, inner.built_texts = self.texts, self.built_texts
        inner._arguments, inner._in_function = self._arguments, True
        inner._variables = self._variables | {name: VARIABLE + name for name in variables}
        inner._imported = {k: v for k, v in self._imported.items() if k not in variables}
        return inner

    def _count(self, name: str, keyword: str) -> str:
        self._variables[name] = f"{self._arguments}@{keyword}"
        self._imported.pop(name, None)
        self._arguments += 1
        return self._variables[name]

    def _bind(self, name: str) -> str:
        node = ast.Name(name, ast.Store())
        self.visit_Name(node)
        return node.id

    def _import(self, statement: ast.Import | ast.ImportFrom) -> list[ast.stmt]:
        """One that is not at the top: ours becomes an assignment, which loads what it must."""
        imports = list(self._program.imports(self._module, statement))
        if not any(target.startswith(f"{self._program.package}.") for _, target in imports):
            for alias in statement.names:
                alias.asname = self._bind(alias.asname or alias.name)
            return [statement]
        if not self._in_function:
            raise self._refusal(statement, "import our modules at the top, or in a function.")
        assignments: list[ast.stmt] = []
        for name, target in imports:
            is_module = ":" not in target
            if self._imported.setdefault(name, target) != target and is_module:
                raise self._refusal(statement, f"{name} stands for two modules: rename either.")
            if not is_module:
                value = self._global(LATE + target, statement)
                assignment = ast.Assign([ast.Name(self._bind(name), ast.Store())], value)
                assignments.append(ast.copy_location(assignment, statement))
        return assignments

    def _module_at(self, node: ast.AST) -> str | None:
        """The module of ours that an expression stands for; `LATE` if a function imported it."""
        found = None
        if isinstance(node, ast.Attribute) and (owner := self._module_at(node.value)):
            found = self._member(owner, node)
        elif isinstance(node, ast.Name) and node.id not in (self._members or ()):
            if node.id in self._imported:
                found = LATE + self._imported[node.id]
            elif node.id not in self._variables:
                found = self._module.scope.get(node.id)
        return found if found and ":" not in found else None

    def _member(self, owner: str, node: ast.Attribute) -> str:
        found = self._program.member(self._module, node, owner.removeprefix(LATE), node.attr)
        return LATE * owner.startswith(LATE) + found

    def _global(self, symbol: str, node: ast.AST) -> ast.expr:
        plain = symbol.removeprefix(LATE)
        if ":" not in symbol:
            cause = f"a linked module is no object: write only `{name_of(plain)}.name`."
            raise self._refusal(node, cause)
        if plain in self._program.constants:
            return self.visit(literal(self._program.constants[plain], node))  # type: ignore[no-any-return]
        if isinstance(node, ast.Name):
            node.id = symbol
            return node
        return ast.copy_location(ast.Name(symbol, ast.Load()), node)

    def _refusal(self, node: ast.AST, cause: str) -> Exception:
        return refusal(self._module.path, node, cause)
