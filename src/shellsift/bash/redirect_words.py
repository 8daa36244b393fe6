"""Expands what follows a redirect: a here-document, a here-string or a file's name."""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash.expansion import fields, output_of, strings
from shellsift.bash.nodes import Substitution
from shellsift.call import PIPE
from shellsift.values import UNKNOWN, Stream, Word, printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.frame import Frame
    from shellsift.bash.nodes import Text


def here_input(frame: Frame, text: Text, is_string: bool) -> list[Stream]:
    """Each input that a here-document or here-string may give."""
    streams = []
    for value in strings(frame, text):
        if shapes.is_exact(value.shape) and not value.many:
            content = value.shape + "\n" if is_string else value.shape
            stream = Stream(text=content, span=text.span, inherited=value.inherited)
        else:
            content = value.shape if is_string else value.shape.removesuffix("\n")
            stream = printed([content], once=False, inherited=value.inherited).copy()
        stream.piped = True
        streams.append(stream)
    return streams


def redirect_target(frame: Frame, text: Text) -> tuple[list[Word], Stream]:
    """The files that a redirect may name, and what is known of their content."""
    piece = text.pieces[0]
    if len(text.pieces) == 1 and isinstance(piece, Substitution) and piece.direction == "<":
        return [Word(PIPE, text.span)], output_of(frame, piece).copy()
    return [word for words in fields(frame, text) for word in words], UNKNOWN
