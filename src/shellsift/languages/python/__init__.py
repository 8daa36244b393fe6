"""Inline Python: an allowlist of syntax, modules, names and attributes. See docs/inline-code.md."""

from __future__ import annotations

from shellsift.languages.python.statements import Program
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Stream


def judge(text: str, call: Call) -> Stream:
    """Whoever starts the interpreter checks what its directory could shadow."""
    call.take_input()
    Program(text, call).judge()
    return UNKNOWN
