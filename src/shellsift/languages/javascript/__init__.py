"""Inline JavaScript: an allowlist of syntax, modules and methods. See docs/inline-code.md."""

from __future__ import annotations

import tree_sitter_javascript

from shellsift.languages import treesitter
from shellsift.languages.javascript import ambiguity
from shellsift.languages.javascript.statements import Program
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Stream


def judge(text: str, call: Call) -> Stream:
    call.take_input()
    try:
        tree = treesitter.parse(tree_sitter_javascript.language(), text)
    except treesitter.ParseError as error:
        call.unknown("its code is not JavaScript that can be parsed here", Word("", error.span))
        return UNKNOWN
    doubtful = ambiguity.first(tree, text)
    if doubtful is not None:
        call.unknown("its code could be parsed in two ways", Word("", doubtful.span))
    Program(call).judge(tree, text)
    return UNKNOWN
