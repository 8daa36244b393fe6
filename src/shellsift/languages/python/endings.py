"""Finds the tests that show how a file name ends, such as `name.endswith(".py")`."""

from __future__ import annotations

import _ast

from shellsift.languages.inline.values import Box, Name, exact_texts, union

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.python.expressions import Expressions


def assume(program: Expressions, test: _ast.expr, *, holds: bool) -> None:
    """Narrow the variables of which `test`, or its failure, tells the ending."""
    if isinstance(test, _ast.UnaryOp) and isinstance(test.op, _ast.Not):
        assume(program, test.operand, holds=not holds)
    elif isinstance(test, _ast.BoolOp) and isinstance(test.op, _ast.And) == holds:
        for operand in test.values:
            assume(program, operand, holds=holds)
    elif isinstance(test, _ast.Call) and holds and len(test.args) == 1:
        subject = _lowered(_owner(test.func, "endswith"))
        _narrow(program, _owner(subject, "name") or subject, test.args[0], is_member=False)
    elif isinstance(test, _ast.Compare) and len(test.ops) == 1:
        same, member = (_ast.Eq, _ast.In) if holds else (_ast.NotEq, _ast.NotIn)
        if isinstance(test.ops[0], same | member):
            ending = _lowered(test.left)
            subject = _owner(ending, "suffix") or _split(program, ending)
            is_member = isinstance(test.ops[0], member)
            _narrow(program, subject, test.comparators[0], is_member=is_member)


def _owner(node: _ast.expr | None, attribute: str) -> _ast.expr | None:
    return node.value if isinstance(node, _ast.Attribute) and node.attr == attribute else None


def _lowered(node: _ast.expr | None) -> _ast.expr | None:
    """`x` in `x.lower()`, since file names are matched with secrets in any letter case."""
    return (_owner(node.func, "lower") if isinstance(node, _ast.Call) else None) or node


def _split(program: Expressions, node: _ast.expr | None) -> _ast.expr | None:
    """`x` in `os.path.splitext(x)[1]`."""
    if not isinstance(node, _ast.Subscript) or not isinstance(node.value, _ast.Call):
        return None
    is_second = isinstance(node.slice, _ast.Constant) and node.slice.value == 1
    if not is_second or len(node.value.args) != 1:
        return None
    is_split = program.named(node.value.func) == (Name("os.path.splitext"),)
    return node.value.args[0] if is_split else None


def _narrow(
    program: Expressions, subject: _ast.expr | None, wanted: _ast.expr, *, is_member: bool
) -> None:
    if not isinstance(subject, _ast.Name):
        return
    is_tuple = isinstance(wanted, _ast.Tuple)
    values = program.visit_all(wanted.elts if isinstance(wanted, _ast.Tuple) else [wanted])
    boxes = tuple(value for value in values if isinstance(value, Box))
    texts = tuple(value for value in values if not isinstance(value, Box))
    if is_member and texts and not is_tuple:
        return  # `in` a string is a test for any part of it
    endings = exact_texts(union(program.iterate(boxes), texts))
    if endings:
        program.narrow(subject.id, endings)
