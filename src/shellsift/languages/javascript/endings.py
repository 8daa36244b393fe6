"""Finds the tests that show how a file name ends, such as `name.endsWith(".js")`."""

from __future__ import annotations

from shellsift.languages.inline.values import exact_texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.javascript.expressions import Expressions
    from shellsift.languages.treesitter import Node


def shown_by(program: Expressions, test: Node | None, *, holds: bool) -> dict[str, list[str]]:
    """For each variable, the endings of which it has one if `test` holds, or if it fails."""
    if test is None:
        return {}
    operator = test.operator
    if test.type == "parenthesized_expression":
        return shown_by(program, test.named_children[0], holds=holds)
    if operator == "!":
        return shown_by(program, test.child("argument"), holds=not holds)
    if operator in ("&&", "||"):
        left = shown_by(program, test.child("left"), holds=holds)
        right = shown_by(program, test.child("right"), holds=holds)
        if (operator == "&&") == holds:
            return left | right
        return {name: left[name] + right[name] for name in left if name in right}
    return _of_call(program, test) if test.type == "call_expression" and holds else {}


def _of_call(program: Expressions, call: Node) -> dict[str, list[str]]:
    callee, arguments = call.child("function"), call.child("arguments")
    if callee is None or arguments is None or len(arguments.named_children) != 1:
        return {}
    owner, _, method = callee.text.rpartition(".")
    given = arguments.named_children[0]
    endings = None
    if method == "endsWith" and given.type == "string":
        endings = exact_texts(program.visit(given))
    elif method == "test" and given.type == "identifier":
        owner, endings = given.text, _of_pattern(owner)
    return {owner: endings} if endings else {}


def _of_pattern(regex: str) -> list[str] | None:
    r"""The endings in `/\.js$/` or `/\.(js|tsx?)$/`."""
    if not regex.startswith("/\\.") or not regex.endswith("$/"):
        return None
    inside = regex[3:-2]
    is_group = inside[:1] + inside[-1:] == "()"
    endings = []
    for choice in inside[1:-1].split("|") if is_group else [inside]:
        ending = choice.removesuffix("?")
        if not ending.isalnum():
            return None
        endings += [f".{ending}"] if ending == choice else [f".{ending}", f".{ending[:-1]}"]
    return endings
