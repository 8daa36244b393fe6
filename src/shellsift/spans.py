"""Carries spans from inner code out to the text that quotes it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.effects import Part
    from shellsift.values import Span


def move_out(root: Part, text: str, source: str, span: Span) -> None:
    """Rewrite the spans below `root`, which count in `text`, to count in `source`."""
    positions = _align(text, source, span)

    def moved(inner: Span) -> Span:
        start, end = inner[0], min(inner[1], len(text))
        if positions is None or start >= end:
            return span
        return positions[start], positions[end - 1] + 1

    for part in root.walk():
        part.span = moved(part.span)
        part.words = [word.placed(moved(word.span)) for word in part.words]
        for effect in part.effects:
            effect.span = moved(effect.span)


def _align(text: str, source: str, span: Span) -> Sequence[int] | None:
    """Where each character of `text` stands, if it is `span` less some quotes and escapes."""
    position, end = span
    start = source.find(text, position, end)
    if start >= 0:
        return range(start, start + len(text))
    positions = []
    for char in text:
        position = source.find(char, position, end)
        if position < 0:
            return None
        positions.append(position)
        position += 1
    return positions
