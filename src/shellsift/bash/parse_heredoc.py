"""Parses here-documents: the delimiter where it is typed, and the body after the next newline."""

from __future__ import annotations

from shellsift.bash import parse_words
from shellsift.bash.nodes import Literal, Text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.nodes import Piece, Redirect
    from shellsift.bash.parser import Parser


def delimiter(parser: Parser) -> Text:
    start = parser.position
    pieces: list[Piece] = []
    while parse_words.unquoted(parser, pieces):
        pass
    if any(char in parser.text[start : parser.position] for char in "$`\n("):
        parser.fail("this here-document's delimiter is not modelled", start)
    text = "".join(piece.text for piece in pieces if isinstance(piece, Literal))
    return Text(parser.span(start), text, pieces)


def read_bodies(parser: Parser) -> None:
    """Replace each waiting redirect's target, which is its delimiter, by its body."""
    waiting, parser.heredocs = parser.heredocs, []
    for redirect in waiting:
        start, ending = parser.position, redirect.target.plain or ""
        body, end = _body(parser, redirect, ending)
        span = (parser.offset + start, parser.offset + end)
        if parser.substituting and _closes_early(body, ending):
            parser.doubt("a here-document that could close its substitution", start)
        if any(piece.quoted for piece in redirect.target.pieces):
            redirect.target = Text(span, body)
            continue
        if "\\\n" in body and _joins_a_delimiter(body, ending):
            parser.doubt("where a here-document with a continued line ends", start)
        if "\\\n" in body and redirect.operator == "<<-":
            parser.doubt("the tabs on a continued line", start)
        pieces = parse_words.double_quoted(parser.within(body, start), "\0")
        redirect.target = Text(span, None, pieces)


def _body(parser: Parser, redirect: Redirect, ending: str) -> tuple[str, int]:
    """The lines before the delimiter's, and where they end. Passes the delimiter."""
    text, size = parser.text, len(parser.text) - 3
    lines: list[str] = []
    while True:
        start = parser.position
        if start >= size:
            opening = redirect.span[0] - parser.offset
            parser.fail(f"the here-document is not closed by a line `{ending}`", opening)
        end = text.find("\n", start)
        end = size if end < 0 else end
        line = text[start:end].lstrip("\t") if redirect.operator == "<<-" else text[start:end]
        parser.position = min(end + 1, size)
        if line == ending:
            return "".join(lines), start
        lines.append(line + "\n")


def _joins_a_delimiter(body: str, ending: str) -> bool:
    body = body.replace("\\\\", "..")
    return body.endswith("\\\n") or ending in body.replace("\\\n", "").split("\n")[:-1]


def _closes_early(body: str, ending: str) -> bool:
    """Bash takes `EOF)` for the end of both, and before version 4 any `)` that is left over."""
    if ")" not in body:
        return False
    if any(line.startswith(ending) and ")" in line for line in body.split("\n")):
        return True
    depth = 0
    for char in body:
        depth += (char == "(") - (char == ")")
        if depth < 0:
            return True
    return False
