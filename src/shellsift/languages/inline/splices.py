"""Code into which the shell splices values that are not known exactly: `open('$f')`.

A number or a plain file name holds no quote or backslash, so it cannot end the string that it
stands in. It is replaced by a stand-in, which the language must find again in a plain string.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import NUMBER, PLAIN, TOKEN
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.values import Stream

_SOME_NUMBER = "90071992547"  # too large to be taken for an index
_FIRST = 0x10FF00  # private use, so that outside a string a stand-in is a syntax error
_GAPS = [NUMBER, TOKEN, *(shapes.names(flags) for flags in range(16) if flags & PLAIN)]
_STAND_INS = {gap: chr(_FIRST + index) for index, gap in enumerate(_GAPS)}
_TO_GAPS = {ord(stand_in): gap for gap, stand_in in _STAND_INS.items()}


def with_stand_ins(shape: str) -> str | None:
    """The code with a stand-in for each gap. None if a gap could change how it parses."""
    pieces = shapes.literals(shape)
    if len(pieces) == 1:
        return shape
    for quotes in ("'''", '"""'):  # an empty value would join the quotes around it
        if "".join(pieces).count(quotes) != shape.count(quotes):
            return None
    code, position = [pieces[0]], len(pieces[0])
    for piece in pieces[1:]:
        gap, before = shape[position], shape[max(0, position - 4) : position]
        if gap not in _STAND_INS or "\\" in before:  # it could complete an escape
            return None
        stands_alone = gap == NUMBER and not before[-1:].isalnum() and before[-1:] != "_"
        code += (_SOME_NUMBER if stands_alone else _STAND_INS[gap], piece)
        position += 1 + len(piece)
    return "".join(code)


def count(text: str) -> int:
    """How many stand-ins for text there are in `text`."""
    return 0 if text.isascii() else sum(ord(char) in _TO_GAPS for char in text)


def shape_of(literal: str) -> str:
    """The shape of a string or number in the code."""
    if not shapes.is_exact(literal) or "\0" in literal:  # an escape spelt one of the markers
        return shapes.ANY
    shape = literal.replace(_SOME_NUMBER, NUMBER)
    return shape if shape.isascii() else shape.translate(_TO_GAPS)


def run(call: Call, language: str, code: Word, argv: Sequence[Word]) -> Stream:
    """Judge `code`. The first of `argv` is marked if the code holds text from the environment."""
    text = with_stand_ins(code.known)
    if text is None:
        call.take_input()
        call.unknown(f"its {language} code is not known exactly", code)
        return UNKNOWN
    first = Word(argv[0].shape, argv[0].span, inherited=code.inherited)
    return call.run_code(language, code.with_shape(text), [first, *argv[1:]])


def run_input(call: Call, language: str, argv: Sequence[Word]) -> Stream:
    """The same for code on standard input."""
    first = Word(argv[0].shape, argv[0].span, inherited=call.stdin.inherited)
    return call.run_input(language, [first, *argv[1:]])
