"""Splits a client's input into statements and the client's own commands.

sqlglot never sees the text, only these tokens. So it cannot differ from the server on where a
string, a quoted name or a comment ends.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator

from shellsift.languages.scanner import Refusal
from shellsift.languages.sql.dialect import Dialect, Token

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
# Servers differ on whether these nest, and MySQL runs what is in /*! */ and /*M! */.
_BLOCK_COMMENT = r"/\*(?![!+]|[Mm]!)(?:(?!/\*|\*/)[^\\])*+\*/"


@functools.cache
def _pattern(dialect: Dialect) -> re.Pattern[str]:
    kinds = {
        "command": dialect.command,
        "refused": dialect.refused,
        "blank": rf"[ \t]++|\n|{dialect.comment}|{_BLOCK_COMMENT}",
        "terminator": dialect.terminator,
        "string": f"(?:[EeXx](?='))?{dialect.string}",
        "quoted": dialect.quoted,
        "name": r"[A-Za-z_]\w*+",
        "number": r"(?>\d+(?:\.\d*)?(?:[Ee][-+]?\d+)?)(?![\w.])",
        "symbol": rf"(?!/\*|--){dialect.symbol}",
    }
    either = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(either, re.ASCII | re.MULTILINE)


def split(text: str, dialect: Dialect) -> Iterator[list[Token]]:
    """The tokens of each statement. A command of the client is one token, alone."""
    if control := _CONTROL.search(text):
        raise Refusal("a control character", control.start())
    tokens: list[Token] = []
    position, last_line = 0, text.rstrip().rfind("\n")
    while position < len(text):
        match = _pattern(dialect).match(text, position)
        if match is None or match.lastgroup in (None, "refused"):
            shown = text[position : position + 12]
            raise Refusal(f"text that is not understood, at {shown!r}", position)
        token = Token(match.lastgroup or "", match[0], position)
        position = match.end()
        if token.kind == "command" and tokens:
            raise token.refusal("a command of the client inside a statement")
        if token.kind == "string" and tokens and tokens[-1].kind == "string":
            raise token.refusal("two strings that the server may join")
        # A number from the shell stands here as 1. Were it negative, this would open a comment.
        if token.text == "-" and text.startswith("1", position) and position < last_line:
            raise token.refusal("a - before a number that may be negative")
        if token.kind not in ("blank", "terminator"):
            tokens.append(token)
        if token.kind in ("command", "terminator") and tokens:
            yield tokens
            tokens = []
    if tokens:
        yield tokens
