"""Shapes: strings in which a marker character stands for text that is not known exactly.

`"src/" + names(DEEP) + ".py"` is what is known of a line that `find src -name '*.py'` prints.
Joining, slicing and prefix tests work on shapes as on any string. The markers are lone high
surrogates, which no accepted command and no file name can hold. This module knows nothing else.
"""

from __future__ import annotations

ANY = "\ud800"
"""Any text at all."""
NUMBER = "\ud801"
"""A decimal number. It can have a sign of its own only straight after `,`, `+` or `-`."""
NEGATIVE = "-" + NUMBER
TOKEN = "\ud802"
"""An id, date or version: no blank, slash, quote or glob character, and no leading `-` or `.`."""
REF = "\ud803"
"""As TOKEN, but it may hold slashes: a branch name."""
PLACE = "\ud804"
"""The absolute directory in which some tool keeps its files, such as a module cache."""

# What is known of a gap that stands for part of a file name.
DEEP = 1  # it may span directories
HIDDEN = 2  # it may start with a dot
WHOLE = 4  # the names were listed, and none starts with "-"
PLAIN = 8  # the names were listed, and none needs quoting or has a part that starts with "-"

_FIRST_NAME = 0xD810
_NAME_FLAGS = {chr(_FIRST_NAME + flags): flags for flags in range(16)}
_NAME_GAPS = frozenset(_NAME_FLAGS)
GAPS = _NAME_GAPS | {ANY, NUMBER, TOKEN, REF, PLACE}
_UNSPLITTABLE = {NUMBER, TOKEN, REF, PLACE} | {g for g, f in _NAME_FLAGS.items() if f & PLAIN}
_DASHLESS = _UNSPLITTABLE | {gap for gap, flags in _NAME_FLAGS.items() if flags & WHOLE}
_SPLITTABLE = GAPS - _UNSPLITTABLE
_SHOWN = dict.fromkeys(map(ord, GAPS), "…") | {
    ord(gap): "**" if flags & DEEP else "*" for gap, flags in _NAME_FLAGS.items()
}
_NEEDS_QUOTING = frozenset(" \t\n\r\v\f*?[]'\"\\")


def names(flags: int = 0) -> str:
    """The gap for part of a file name."""
    return chr(_FIRST_NAME + flags)


def is_exact(shape: str) -> bool:
    return shape.isascii() or GAPS.isdisjoint(shape)


def has_names(shape: str, flag: int = 0) -> bool:
    """Whether `shape` has a file-name gap, with `flag` if one is given."""
    return not shape.isascii() and any(
        _NAME_FLAGS[gap] & flag == flag for gap in _NAME_GAPS.intersection(shape)
    )


def with_listing(shape: str, listing: int) -> str:
    """`shape`, with its file-name gaps marked as WHOLE, PLAIN or (0) not listed."""
    for gap in () if shape.isascii() else _NAME_GAPS.intersection(shape):
        shape = shape.replace(gap, names(_NAME_FLAGS[gap] & (DEEP | HIDDEN) | listing))
    return shape


def may_be_option(shape: str) -> bool:
    """Whether the word starts with a gap that could supply a `-`."""
    return shape[:1] in GAPS and shape[0] not in _DASHLESS


def may_split(shape: str) -> bool:
    """Whether a gap could hold a blank, a quote or a glob character."""
    return not shape.isascii() and not _SPLITTABLE.isdisjoint(shape)


def is_plain(name: str) -> bool:
    """Whether a real file name stays one harmless word however it is split or trimmed."""
    if "{}" in name:  # find and xargs fill it in
        return False
    return _NEEDS_QUOTING.isdisjoint(name) and not name.startswith("-") and "/-" not in name


def literals(shape: str) -> list[str]:
    """The known stretches around the gaps: one more than there are gaps."""
    if shape.isascii():
        return [shape]
    for gap in GAPS.intersection(shape):
        shape = shape.replace(gap, ANY)
    return shape.split(ANY)


def prefix(shape: str) -> str:
    """The text before the first gap."""
    return literals(shape)[0]


def fits(pieces: list[str], text: str) -> bool:
    """Whether `text` is `pieces` with anything between them. Linear, unlike a regex."""
    if len(pieces) == 1:
        return text == pieces[0]
    position, end = len(pieces[0]), len(text) - len(pieces[-1])
    if position > end or not text.startswith(pieces[0]) or not text.endswith(pieces[-1]):
        return False
    for piece in pieces[1:-1]:
        position = text.find(piece, position, end)
        if position < 0:
            return False
        position += len(piece)
    return True


def may_equal(shape: str, text: str) -> bool:
    """Whether some way of filling the gaps gives `text`."""
    if text.startswith("-") and shape[:1] in _DASHLESS:
        return False
    return fits(literals(shape), text)


def matches_any(text: str, patterns: tuple[str, ...] | list[str]) -> bool:
    """Whether `text` matches one of `patterns`, in which only `*` is special."""
    for pattern in patterns:
        if pattern == text or ("*" in pattern and fits(pattern.split("*"), text)):
            return True
    return False


def from_glob(pattern: str, flags: int = HIDDEN) -> str:
    """A shape for at least the names that a program's own glob (`find -name`) matches."""
    gap = names(flags)
    shape: list[str] = []
    position = 0
    while position < len(pattern):
        char = pattern[position]
        if char in "[{":  # programs disagree on where these end, so take the widest reading
            position = max(position, pattern.rfind("]" if char == "[" else "}"))
        if char in "*?[{\\" or char in GAPS:
            char = gap
        if char != gap or shape[-1:] != [gap]:
            shape.append(char)
        position += 1
    return "".join(shape)


def base_name(shape: str) -> str:
    """What is known of the last part of a path."""
    name = shape.rstrip("/").rpartition("/")[2] or shape[:1]
    if ANY in name or REF in name or name.endswith(PLACE):
        return ANY
    for position in range(len(name) - 1, -1, -1):
        flags = _NAME_FLAGS.get(name[position], 0)
        if flags & DEEP:
            name = names(flags & ~DEEP | HIDDEN) + name[position + 1 :]
            break
    # Only a plain listing rules out a "-" after a slash.
    return with_listing(name, 0) if may_split(name) else name


def show(shape: str) -> str:
    """`shape` for people to read."""
    return shape if shape.isascii() else shape.translate(_SHOWN)
