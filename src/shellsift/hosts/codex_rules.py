"""Codex's `.rules` files. They are Starlark, whose syntax is a part of Python's."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import product

from shellsift.limits import MAX_VARIANTS


def guarded(text: bytes) -> Iterator[str]:
    """A pattern for each `prefix_rule` that prompts or forbids. What is computed is `*`."""
    for node in ast.walk(ast.parse(text)):
        if not isinstance(node, ast.Call) or getattr(node.func, "id", "") != "prefix_rule":
            continue
        given = dict(zip(("pattern", "decision"), node.args, strict=False))
        given |= {keyword.arg or "decision": keyword.value for keyword in node.keywords}
        if "decision" not in given or _spellings(given["decision"]) == ["allow"]:
            continue
        pattern = given.get("pattern")
        choices, count = [], 1
        for word in pattern.elts if isinstance(pattern, ast.List) else ():
            spellings = _spellings(word)
            if (count := count * len(spellings)) > MAX_VARIANTS:
                break
            choices.append(spellings)
        yield from (" ".join([*words, "*"]) for words in product(*choices))


def _spellings(word: ast.expr) -> list[str]:
    options = word.elts if isinstance(word, ast.List) else [word]
    return [str(o.value) if isinstance(o, ast.Constant) else "*" for o in options]
