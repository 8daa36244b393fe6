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
            members.update(_member(program, statement, is_dataclass=bool(node.decorator_list)))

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


def _member(program: Program, node: ast.stmt, *, is_dataclass: bool) -> list[str]:
    """Walk one statement of a class. Returns the names that it makes the class's own."""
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
        # A field's default is whatever the class has under its name, and is handed out unbound.
        if any(map(program.has_method, names)):
            program.refuse("a field has the name of a method")
    if node.value is None:
        return names
    values = program.visit(node.value)
    is_field = is_dataclass and isinstance(node, ast.AnnAssign)
    if not is_field or values != (_FIELD,):  # a dataclass takes its `field()`s out of the class
        program.escape(values)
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
    """The walk does not bind a class's members as variables, so its body may not use them so."""
    for statement in node.body:
        inside = statement.body if isinstance(statement, ast.FunctionDef) else []
        in_method = {inner for line in inside for inner in ast.walk(line)}
        for inner in ast.walk(statement):
            program.tick()
            if inner not in in_method and _is_variable_of_class(inner, members):
                program.refuse("the body of a class has variables of its own")


def _is_variable_of_class(node: ast.AST, members: set[str]) -> bool:
    if isinstance(node, ast.Name):
        return isinstance(node.ctx, ast.Load) and node.id in members
    return isinstance(node, ast.NamedExpr | ast.Yield)
