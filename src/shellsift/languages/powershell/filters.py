"""Finds the endings of the file names that a `Where-Object` condition lets through."""

from __future__ import annotations

from shellsift import shapes
from shellsift.languages.other_shells import SEARCH_DEPTH
from shellsift.languages.powershell.objects import FILE, Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.powershell.syntax import Node

_LOOSEST = ("and", "or", "xor", "?", ":", "??")  # the operators that bind less than a comparison


def narrowed(call: Call, files: Value, endings: Sequence[str]) -> Value:
    """Those of `files` whose names have one of `endings`; all of them if there are none."""
    if files.kind != FILE or not endings:
        return files.some
    found = []
    for shape in files.shapes:
        name = shape.rpartition("/")[2]
        is_open = len(name) == 1 and shapes.has_names(name) and not _has_odd_link(call, shape)
        found += [shape + ending for ending in endings] if is_open else [shape]
    return Value(FILE, found).some


def _has_odd_link(call: Call, shape: str) -> bool:
    """PowerShell compares names without their invisible characters, which a link could use."""
    is_local = shapes.prefix(shape)[:1] == "/" and shape[:2] != "//" and not call.place.remote
    found = call.disk.matches(shape, SEARCH_DEPTH) if is_local else None
    links = "".join(path.rpartition("/")[2] for path, _, is_link in found or () if is_link)
    return found is None or not (links.isascii() and links.isprintable())


def of_condition(node: Node) -> list[str]:
    """For a script block such as `{ $_.Extension -eq '.py' -and $_.Length }`. Empty if unsure."""
    if node.kind in ("script", "paren") and len(node.children) == 1:
        return of_condition(node.children[0])
    if node.kind != "operation":
        return []
    operators = node.text.split()
    cuts = [index for index, operator in enumerate(operators) if operator in _LOOSEST]
    terms = [
        _of_term(operators[start + 1 : end], node.children[start + 1 : end + 1])
        for start, end in zip([-1, *cuts], [*cuts, len(operators)], strict=True)
    ]
    joints = {operators[index] for index in cuts}
    if joints <= {"and"}:
        return next(filter(None, terms), [])
    return [ending for term in terms for ending in term] if joints == {"or"} and all(terms) else []


def _of_term(operators: list[str], operands: Sequence[Node]) -> list[str]:
    left = operands[0]
    if not operators:
        return of_condition(left) if left.kind == "paren" else []
    if len(operators) > 1 or left.kind != "member":
        return []
    owner = left.children[0]
    is_current = owner.kind == "variable" and owner.text in ("_", "psitem")
    return of_comparison(left.text, operators[0], operands[1]) if is_current else []


def of_comparison(name: str, operator: str, value: Node) -> list[str]:
    """For the property `name` of a file, compared with literal text. Empty if unsure."""
    while value.kind in ("list", "paren") and len(value.children) == 1 and operator == "in":
        value = value.children[0]
    items = value.children if value.kind == "array" and operator == "in" else [value]
    if name not in ("name", "extension") or any(i.kind not in ("string", "bare") for i in items):
        return []
    texts = [item.text for item in items]
    if operator == "like":
        texts = [texts[0].rpartition("*")[2]]
    elif operator == "match":
        texts = _of_pattern(texts[0])
    elif operator not in ("eq", "in"):
        return []
    is_plain = all(text.isascii() and text.replace(".", "").isalnum() for text in texts)
    return texts if is_plain else []


def _of_pattern(pattern: str) -> list[str]:
    r"""For `\.py$` and `\.(ts|js)$`."""
    if not pattern.startswith("\\.") or not pattern.endswith("$"):
        return []
    body = pattern[2:-1]
    choices = body[1:-1].split("|") if body[:1] + body[-1:] == "()" else [body]
    return [f".{choice}" for choice in choices] if all(map(str.isalnum, choices)) else []
