"""Parses Python text. `_ast` has the node classes, and `ast` would add to the hook's time."""

from __future__ import annotations

import _ast
import warnings

from shellsift.limits import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.values import Span

MAX_CODE = 100_000  # characters


def parse(text: str, *, expression: bool = False) -> list[_ast.stmt] | str:
    """The statements of `text`, or why it is refused."""
    if len(text) > MAX_CODE:
        raise LimitError(f"the code is longer than {MAX_CODE:,} characters")
    if "\r" in text.replace("\r\n", ""):
        return "holds a lone carriage return"
    if _declares_other_encoding(text):
        return "declares an encoding other than UTF-8"
    try:
        with warnings.catch_warnings(action="ignore"):
            code = text.lstrip(" \t") if expression else text
            tree = compile(code, "", "exec", _ast.PyCF_ONLY_AST)
    except (SyntaxError, ValueError):
        return "is not Python that can be parsed here"
    except (MemoryError, RecursionError):
        raise LimitError("the code is nested too deeply") from None
    assert isinstance(tree, _ast.Module)
    return tree.body


def _declares_other_encoding(text: str) -> bool:
    """Read from standard input, code is decoded as a comment in its first two lines says."""
    for line in text.split("\n", 2)[:2]:
        comment = line.partition("#")[2].lower().replace("=", ":")
        names = comment.split("coding:")[1:]
        if not all(name.lstrip().startswith(("utf-8", "utf8")) for name in names):
            return True
    return False


class Lines:
    """Turns a node's lines and byte offsets into a span."""

    __slots__ = ("_lines", "_starts")

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._starts = [0]
        for line in self._lines:
            self._starts.append(self._starts[-1] + len(line) + 1)

    def span(self, node: object) -> Span:
        if not isinstance(node, _ast.expr | _ast.stmt):
            return 0, self._starts[-1] - 1
        start = self._offset(node.lineno, node.col_offset)
        return start, max(start, self._offset(node.end_lineno or 1, node.end_col_offset or 0))

    def _offset(self, number: int, column: int) -> int:
        index = min(number, len(self._lines)) - 1
        return self._starts[index] + len(
            self._lines[index].encode()[:column].decode(errors="ignore")
        )
