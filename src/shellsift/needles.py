"""Finds literals that every match of a search pattern must hold.

A file with none of them cannot match, so a search prints nothing from it. One scanner serves
POSIX, ugrep, Rust and Perl patterns, and gives up wherever they could read a pattern differently.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from shellsift.values import Word

FIXED, BASIC, EXTENDED = "fixed", "basic", "extended"

# Tokens are one literal character, or one of these.
_OPEN, _CLOSE, _OR, _OPTIONAL, _OTHER, _UNSURE = (
    "open",
    "close",
    "or",
    "optional",
    "other",
    "unsure",
)
_OPERATORS = {"(": _OPEN, ")": _CLOSE, "|": _OR, "?": _OPTIONAL, "{": _OPTIONAL, "+": _OTHER}
_CLASSES_AND_ANCHORS = "bBdDsSwWnrt<>`'"


def needles(patterns: Iterable[Word], dialects: Iterable[str]) -> list[str] | None:
    """Literals of which any match holds one, in whichever of `dialects` applies; None if unsure."""
    texts = [pattern.text for pattern in patterns]
    found: list[str] = []
    for dialect in dialects:
        for text in texts:
            if text is None:
                return None
            for line in text.split("\n"):
                tokens = (
                    map(_literal, line) if dialect == FIXED else _tokens(line, dialect == BASIC)
                )
                required = _required(tokens)
                if not required:
                    return None
                found += required
    return found or None


class _Group:
    """The alternatives of one pair of parentheses, as far as they have been read."""

    __slots__ = ("finished", "choices", "run")

    def __init__(self) -> None:
        self.finished: list[list[str]] = []  # the needles of each earlier alternative
        self.choices: list[list[str]] = []  # for this alternative, any one of these will do
        self.run: list[str] = []  # the literal characters just read

    def end_run(self) -> None:
        if self.run:
            self.choices.append(["".join(self.run)])
            self.run = []

    def end_alternative(self) -> None:
        self.end_run()
        self.finished.append(max(self.choices, key=_shortest, default=[]))
        self.choices = []

    def close(self) -> list[str]:
        self.end_alternative()
        return [text for texts in self.finished for text in texts] if all(self.finished) else []


def _shortest(texts: list[str]) -> int:
    return min(map(len, texts), default=0)


def _required(tokens: Iterable[str]) -> list[str]:
    groups = [_Group()]
    previous = _OPEN
    for token in tokens:
        group = groups[-1]
        if len(token) == 1:
            group.run.append(token)
        elif token == _OPTIONAL and previous == _CLOSE:
            group.choices.pop()
        elif token == _OPTIONAL:
            del group.run[-1:]
            group.end_run()
        elif token == _OR:
            group.end_alternative()
        elif token == _OPEN and len(groups) < 16:
            group.end_run()
            groups.append(_Group())
        elif token == _CLOSE and len(groups) > 1:
            groups.pop()
            groups[-1].choices.append(group.close())
        elif token == _OTHER:
            group.end_run()
        else:
            return []
        previous = token
    return groups[0].close() if len(groups) == 1 else []


def _literal(char: str) -> str:
    # Beyond ASCII, programs fold case in their own ways: U+017F matches `s`.
    return char if char.isascii() or char.lower() == char.upper() == char else _OTHER


def _tokens(pattern: str, basic: bool) -> Iterator[str]:
    position = 0
    while position < len(pattern):
        escaped = pattern[position] == "\\"
        char = pattern[position + escaped : position + escaped + 1]
        position += 1 + escaped
        if char in _OPERATORS and escaped == basic:
            token, position = _operator(pattern, char, position, basic)
        elif escaped and char and char in _CLASSES_AND_ANCHORS:
            # Rust has `\b{start}`.
            token = _UNSURE if char == "b" and pattern.startswith("{", position) else _OTHER
        elif escaped:
            token = char if char.isascii() and char and not char.isalnum() else _UNSURE
        elif char == "[":
            token, position = _bracket(pattern, position)
        else:
            token = _OPTIONAL if char == "*" else _OTHER if char in ".^$" else _literal(char)
        yield token


def _operator(pattern: str, char: str, position: int, basic: bool) -> tuple[str, int]:
    """The token for an operator that ends at `position`, and where the next one starts."""
    after = pattern[position : position + 2].removeprefix("\\" if basic else "")[:1]
    if char == "(" and pattern.startswith("?:", position) and not basic:
        return _OPEN, position + 2
    if char == "(" and pattern.startswith("?i)", position) and not basic:
        return (_OTHER if position == 1 else _UNSURE), position + 3
    # Flags, look-arounds and verbs; and in POSIX `a+?` is `(a+)?`.
    if char in "(+" and after in ("?", "*", "{", "+"):
        return _UNSURE, position
    if char == "{":
        while position < len(pattern) and pattern[position] in "0123456789, \t":
            position += 1
        closer = "\\}" if basic else "}"
        position += len(closer) if pattern.startswith(closer, position) else 0
    return _OPERATORS[char], position


def _bracket(pattern: str, position: int) -> tuple[str, int]:
    """Skip a bracket expression, if all dialects agree on where it ends."""
    position += pattern.startswith("^", position)
    start = position
    while position < len(pattern):
        char, after = pattern[position], pattern[position + 1 : position + 2]
        if char == "]":
            return (_OTHER if position > start else _UNSURE), position + 1
        if char == "[":
            name, closed, _ = pattern[position + 2 : position + 10].partition(":]")
            if after != ":" or not closed or not name.isalpha():
                break
            position += len(name) + 3
        elif char == "\\":
            if after in "[]" or (after.isalnum() and after not in _CLASSES_AND_ANCHORS):
                break
            position += 1
        position += 1
    return _UNSURE, position
