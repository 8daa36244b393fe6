"""Turns a pattern into a shape, and lists its matches to learn whether their names are plain."""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import ANY, DEEP, HIDDEN, PLAIN, WHOLE
from shellsift.values import Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.expansion import Field
    from shellsift.call import Call
    from shellsift.values import Span

_ONE, _STAR = "\udb00", "\udb01"  # stand-ins for active glob characters, as no text holds these


def expand(call: Call, field: Field, span: Span, inherited: bool) -> list[Word]:
    """The words that the pattern may become. Each is an alternative."""
    literal = "".join(text for text, _ in field)
    pattern = _marked(field)
    if pattern == literal:  # a `[` that is never closed
        return [Word(literal, span, inherited=inherited)]
    shape = _shape(pattern)
    # A deleted directory still has a parent, and the shell's descriptors are not the hook's.
    is_gone = ".." in shape and (here := call.locate()) and not call.disk.exists(here)
    if is_gone or shape.startswith("/dev/fd/"):
        shape = ANY
    # A listing says nothing of a gap that the word had already: unmatched, its text stays.
    found = None if shapes.may_split(literal) else call.matches(shape)
    if found == []:
        # The shell passes it on as typed. It still counts as a pattern for what it may read.
        shape = shapes.with_listing(shape, WHOLE if " " in literal else PLAIN)
        word = Word(shape, span, _STAR in pattern and "=" not in literal, inherited)
        word.text = literal if shapes.is_exact(literal) else None
        return [word]
    names = None if found is None else [(name, is_link) for name, _, is_link in found]
    listed = Stream(lines=(shape,), separator="\0", survey=lambda: names).items("\0")
    return [Word(name, span, True, inherited) for name in ((shape,) if ANY in listed else listed)]


def _marked(field: Field) -> str:
    text = "".join(text for text, _ in field)
    active = [is_pattern for stretch, is_pattern in field for _ in stretch]
    closer = text.rfind("]")
    marked = []
    position = 0
    while position < len(text):
        char = text[position]
        if active[position] and char == "[" and closer > position + 1:
            end = text.find("]", position + 2)
            # Classes and negation move the end, so take the widest reading of those.
            if any(special in text[position + 1 : end] for special in "[!^") or not active[end]:
                end = closer
            inside = text[position:end]
            # If nothing matches, the text stays as typed, and need not be a plain name.
            is_plain = all(c.isalnum() or c in "[]!^:._-+," for c in inside)
            char, position = _ONE if is_plain else ANY, end
        elif active[position] and char in "*?":
            char = _STAR if char == "*" else _ONE
        elif active[position] and char == "\\":  # from a variable; only bash takes it as an escape
            return ANY
        marked.append(char)
        position += 1
    return "".join(marked)


def _shape(pattern: str) -> str:
    if _STAR * 3 + "/" in pattern:  # zsh follows links at any depth
        return ANY
    if "//" in pattern.replace(_ONE, _STAR).partition(_STAR)[2]:  # only bash drops the second
        return ANY
    head, deep, tail = pattern.partition(_STAR * 2 + "/")
    if deep:
        # One gap stands for the directories, of which there may be none, and all up to the
        # last wildcard.
        cut = max(tail.rfind(_STAR), tail.rfind(_ONE)) + 1
        if ".." in tail or ANY in tail:
            return ANY
        hidden = HIDDEN if "/." in "/" + tail else 0
        pattern = head + shapes.names(DEEP | hidden) + tail[cut:]
    gap = shapes.names()
    shape = pattern.replace(_STAR, gap).replace(_ONE, gap)
    while gap * 2 in shape:
        shape = shape.replace(gap * 2, gap)
    return shape
