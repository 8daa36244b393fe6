"""Parses words and assignments: quotes, escapes, and where each expansion starts."""

from __future__ import annotations

import re

from shellsift.bash.nodes import Assignment, Literal, Text
from shellsift.lazy import imported
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.bash.nodes import Piece
    from shellsift.bash.parser import Parser

ENDS = " \t\n;&|<>()\0"
"""The characters that end an unquoted word."""

RUN: Callable[[str, int], re.Match[str]]
RUN = re.compile("[^ \t\n;&|<>()\0'\"\\\\$`]*").match  # type: ignore[assignment]
"""Matches unquoted text with no escape or substitution in it, if only an empty one."""

_QUOTED_RUN: Callable[[str, int], re.Match[str]]
_QUOTED_RUN = re.compile('[^"\\\\$`\0]*').match  # type: ignore[assignment]
_MAY_EXPAND = frozenset("*?[{}~")
_BARE_WORDS = re.compile(
    "(?:(?![=#])[^ \t\n;&|<>()\0'\"\\\\$`*?[{}~]++(?: |(?![^\t\n;|)\0])))+"
).match


def bare_words(parser: Parser, words: list[Word | Text]) -> bool:
    """Add the next words, as long as nothing in them is quoted or could expand. False if none."""
    found = _BARE_WORDS(parser.text, parser.position)
    if found is None:
        return False
    start = parser.offset + parser.position
    for text in found[0].removesuffix(" ").split(" "):
        end = start + len(text)
        words.append(Word(text, (start, end)))
        start = end + 1
    parser.position = end - parser.offset
    return True


def word(parser: Parser) -> Text:
    start = parser.position
    pieces: list[Piece] = []
    while unquoted(parser, pieces) and parser.text[parser.position] not in " \n\0;&|)":
        pass
    return finished(parser, pieces, start)


def unquoted(parser: Parser, pieces: list[Piece]) -> bool:
    """Add the next piece of a word. False at the word's end."""
    text, start = parser.text, parser.position
    char = text[start]
    if char == "'":
        end = text.find("'", start + 1)
        if end < 0:
            parser.fail("the quote is not closed")
        pieces.append(Literal(text[start + 1 : end], True))
        parser.position = end + 1
    elif char == '"':
        parser.position += 1
        pieces += double_quoted(parser)
    elif char == "\\":
        _escape(parser, pieces)
    elif char in "$`" or (char in "<>" and text[start + 1] == "("):
        pieces.append(expansion(parser, quoted=False))
    elif char in ENDS:
        return False
    else:
        parser.position = RUN(text, start).end()
        pieces.append(Literal(text[start : parser.position], False))
    return True


def _escape(parser: Parser, pieces: list[Piece]) -> None:
    start = parser.position
    char = parser.text[start + 1]
    if char == "\0":
        parser.fail("a backslash ends the command")
    parser.position += 2
    if char != "\n":
        pieces.append(Literal(char, True))
    elif parser.text[start + 2] not in " \t\n;&|)\0":  # it could join a name, number or operator
        parser.doubt("a line break inside a word", start)


def expansion(parser: Parser, *, quoted: bool) -> Piece:
    piece: Piece = imported("shellsift.bash.parse_dollar", "expansion")(parser, quoted)
    return piece


def double_quoted(parser: Parser, closer: str = '"') -> list[Piece]:
    """The pieces up to `closer`, which is passed. That of a here-document is NUL, the end."""
    text, opening = parser.text, parser.position - 1
    pieces: list[Piece] = []
    literal: list[str] = []
    while True:
        end = _QUOTED_RUN(text, parser.position).end()
        literal.append(text[parser.position : end])
        char, parser.position = text[end], end + 1
        if char == closer:
            break
        if char == "\0":
            parser.fail("the quote is not closed", opening)
        if char == "\\" and text[end + 1] in f"$`\\\n{closer}" and text[end + 1] != "\0":
            literal.append(text[end + 1].strip("\n"))
            parser.position += 1
        elif char in "$`":
            if any(literal):
                pieces.append(Literal("".join(literal), True))
            literal, parser.position = [], end
            pieces.append(expansion(parser, quoted=True))
        else:
            literal.append(char)
    if any(literal) or not pieces:
        pieces.append(Literal("".join(literal), True))
    return pieces


def finished(parser: Parser, pieces: list[Piece], start: int) -> Text:
    """The word made of `pieces`, which ends here."""
    plain, active = [], ""
    for piece in pieces:
        if isinstance(piece, Literal):
            plain.append(piece.text)
            if not piece.quoted:
                active += piece.text
    if active and not active.isalnum():
        if parser.text[parser.position - 1] == "}" and active.count("}") > active.count("{"):
            parser.doubt("a `}` that ends a word", start)  # it closes a group in zsh
        # Zsh expands `=ls` to the program's path.
        names_program = active[0] == "=" and (plain != ["="] or len(pieces) > 1)
        is_bracket = plain == ["["] and len(pieces) == 1  # any other `[` is a pattern to zsh
        if names_program or (_expands(active) and not is_bracket):
            return Text(parser.span(start), None, pieces)
    return Text(parser.span(start), "".join(plain) if len(plain) == len(pieces) else None, pieces)


def _expands(active: str) -> bool:
    """Whether a word with this unquoted text could be a glob, or hold braces or a tilde."""
    if _MAY_EXPAND.isdisjoint(active):
        return False
    if "*" in active or "?" in active or "[" in active:
        return True
    if "{" in active and "}" in active and active != "{}":
        return True
    return active[0] == "~" or "=~" in active or ":~" in active


def assignment(parser: Parser, declared: bool) -> Assignment | None:
    """The assignment that comes next, if one does."""
    text, start = parser.text, parser.position
    run = text[start : RUN(text, start).end()]
    if "=" not in run and "[" not in run:
        return None
    name = run.partition("=")[0].partition("[")[0].removesuffix("+")
    if not (name.isidentifier() and name.isascii()):
        return None
    parser.position += len(name)
    subscript = None
    if text[parser.position] == "[":
        parser.bash_only("arrays", start)
        subscript = imported("shellsift.bash.parse_dollar", "subscript")(parser)
    appends = text[parser.position] == "+"
    if text[parser.position + appends] != "=":
        parser.fail("a subscript that is not assigned to is not modelled", start)
    parser.position += appends + 1
    value = _elements(parser) if text[parser.position] == "(" else word(parser)
    if appends or isinstance(value, list):
        parser.bash_only("arrays and `+=`", start)
    elif declared and not all(isinstance(p, Literal) or p.quoted for p in value.pieces):
        parser.bash_only("splitting an exported value", start)
    pieces = value.pieces if declared and isinstance(value, Text) and value.plain is None else ()
    if any(isinstance(p, Literal) and not p.quoted and "{" in p.text for p in pieces):
        parser.doubt("braces in a declared value", start)
    return Assignment(name, parser.span(start), value, appends, subscript)


def _elements(parser: Parser) -> list[Text]:
    if parser.heredocs:
        parser.fail("an array between a here-document and its body is not modelled")
    parser.position += 1
    elements = []
    while (char := parser.newlines()) != ")":
        if char == "[":
            parser.fail("subscripts in an array's elements are not modelled")
        if char in ENDS:
            parser.unexpected("`)`")
        elements.append(word(parser))
    parser.position += 1
    if parser.text[parser.position] not in ENDS:
        parser.unexpected()
    return elements
