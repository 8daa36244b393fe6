"""Small classes. An instance is `OWN`: it holds only DATA, under any names that the code likes.

That is sound while a method's first argument is always such an instance. So the class itself is
never DATA, and its methods cannot be taken from it. Special methods that would be handed another
operand, such as `__eq__`, are not listed: they could keep what was only shown to them.
"""

from __future__ import annotations

import ast

from shellsift.languages.inline.values import Name
from shellsift.languages.python.methods import OWN, OWN_CLASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.inline.values import Values
    from shellsift.languages.python.statements import Program

_FIELD = Name("dataclasses.field()")


def define(program: Program, node: ast.ClassDef) -> Values:
    if node.keywords or getattr(node, "type_params", None):
        program.refuse("options of a class are not listed")
    for base in node.bases:
        _check_base(program, base)
    for decorator in node.decorator_list:
        if program.visit(decorator) != (Name("dataclasses.dataclass"),):
            program.refuse("the decorator of a class is not listed")
    members: set[str] = set()

    def body() -> None:
        for statement in node.body:
            members.update(_member(program, statement))

    program.within(node, body)
    _check_names(program, node, members)
    return (OWN_CLASS,)


def _check_base(program: Program, base: ast.expr) -> None:
    if isinstance(base, ast.Name) and program.scope.find(base.id) is None:
        values: Values = (Name(f"builtins.{base.id}"),)
    else:
        values = program.visit(base)
    bases = program.library.listed("bases")
    if not values or not all(isinstance(v, Name) and v.text in bases for v in values):
        program.refuse("the base of a class is not listed")


def _member(program: Program, node: ast.stmt) -> list[str]:
    """Walk one statement of a class. Returns the names that it binds."""
    if isinstance(node, ast.FunctionDef):
        _method(program, node)
        return [node.name]
    if isinstance(node, ast.Pass | ast.Expr):
        program.visit(node)
        return []
    if not isinstance(node, ast.Assign | ast.AnnAssign):
        program.refuse(f"the syntax {type(node).__name__} is not listed in a class")
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    names = [target.id for target in targets if isinstance(target, ast.Name)]
    if len(names) != len(targets) or any(name.startswith("__") for name in names):
        program.refuse("this assignment is not listed in a class")
    if isinstance(node, ast.AnnAssign):
        program.annotation(node.annotation)
    if node.value is None:
        return []
    program.escape(tuple(value for value in program.visit(node.value) if value != _FIELD))
    for name in names:
        program.note_member(name, is_method=False)
    return names


def _method(program: Program, node: ast.FunctionDef) -> None:
    if node.name.startswith("__") and node.name not in program.library.listed("special_methods"):
        program.refuse(f"the method {node.name} is not listed")
    kinds = [program.visit(decorator) for decorator in node.decorator_list]
    is_static = kinds == [(Name("builtins.staticmethod"),)]
    if kinds and not is_static and kinds != [(Name("builtins.property"),)]:
        program.refuse("the decorator of a method is not listed")
    program.note_member(node.name, is_method=not is_static)
    program.escape(program.function(node, first=() if is_static else (OWN,)))


def _check_names(program: Program, node: ast.ClassDef, members: set[str]) -> None:
    """The walk neither binds a class's members as variables, nor mangles private names."""
    for statement in node.body:
        inside = statement.body if isinstance(statement, ast.FunctionDef) else []
        in_method = {inner for line in inside for inner in ast.walk(line)}
        for inner in ast.walk(statement):
            program.tick()
            is_read = isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Load)
            name = inner.id if isinstance(inner, ast.Name) else ""
            if name.startswith("__") and not name.endswith("__"):
                program.refuse(f"the name {name} is private to its class")
            elif inner not in in_method and (
                (is_read and name in members) or isinstance(inner, ast.NamedExpr | ast.Yield)
            ):
                program.refuse("the body of a class has variables of its own")
