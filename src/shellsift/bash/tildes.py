"""Expands `~`, `~user` and `~+`, and zsh's `=program`."""

from __future__ import annotations

from shellsift.bash.expansion import ELEMENT, GLOB, QUOTED, SPLIT, TYPED
from shellsift.bash.nodes import Literal
from shellsift.bash.state import Value
from shellsift.shapes import ANY, PLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.bash.expansion import Chunk
    from shellsift.bash.frame import Frame
    from shellsift.bash.nodes import Piece

_MATCHING = GLOB | {"]"}


def expand(frame: Frame, pieces: Sequence[Piece], is_assigned: bool) -> list[Sequence[Piece]]:
    """The pieces with tildes expanded, in each way that a shell may do it."""
    first = pieces[0]
    start = first.text if isinstance(first, Literal) and not first.quoted else ""
    name, equals, value = start.partition("=")
    if equals and name.isidentifier() and not is_assigned:  # bash expands `if=~/x`; zsh does not
        after = expand(frame, [Literal(value, False), *pieces[1:]], is_assigned=True)[0]
        return [pieces, [Literal(f"{name}=", False), *after]]
    found: list[Piece] = []
    for index, piece in enumerate(pieces):
        if not isinstance(piece, Literal) or piece.quoted:
            found.append(piece)
            continue
        stretches = piece.text.split(":") if is_assigned else [piece.text]
        for position, stretch in enumerate(stretches):
            found += [Literal(":", False)] if position else []
            if stretch[:1] == "~" and (position or not index):
                user, slash, rest = stretch[1:].partition("/")
                is_cut = not slash and position == len(stretches) - 1 and index < len(pieces) - 1
                # Zsh expands `~"/x"` and `~$user` too, and bash does not.
                if is_cut or not GLOB.isdisjoint(user):
                    rest = ":".join(stretches[position:])
                    return [[*found, *_blurred([Literal(rest, False), *pieces[index + 1 :]])]]
                found.append(Literal(_home(frame, user), True))
                stretch = slash + rest
            found.append(Literal(stretch, False))
    return [found]


def _blurred(pieces: Sequence[Piece]) -> list[Piece]:
    """Pieces whose text is not known, but which still run code, split and match as these do."""
    found: list[Piece] = [Literal(ANY, True)]
    for piece in pieces:
        if not isinstance(piece, Literal):
            found += [piece, Literal(ANY, True)]
        elif not piece.quoted:
            for char in filter(_MATCHING.__contains__, piece.text):
                found += [Literal(char, False), Literal(ANY, True)]
    return found


def late(frame: Frame, options: list[list[Chunk]]) -> list[list[Chunk]]:
    """Zsh expands these last, so also after quotes or variables that are empty: `""~/x`."""
    found = []
    for option in options:
        if _may_start_a_later_word(option):
            found.append([(Value(ANY), SPLIT)])
        present = [chunk for chunk in option if chunk[0].shape]
        while present and present[0][0].shape == ANY:  # it may be empty as well
            del present[0]
        if not present or present[0][1] != TYPED or present[0][0].shape[0] not in "~=":
            continue
        text, rest = present[0][0].shape, present[1:]
        name, slash, path = text[1:].partition("/")
        if text[0] == "=":
            frame.may_fail = True  # there may be no such program
            is_path = slash or any("/" in value.shape for value, _ in rest)
            if text[1:2] not in ("=", "~") and (text[1:] or rest):
                start = ANY if is_path else f"{PLACE}/"
                found.append([(Value(start), QUOTED), (Value(text[1:]), TYPED), *rest])
        elif name[:1] not in tuple("123456789") or "DIRSTACK" in frame.state.variables:
            home = Value(_home(frame, name))
            expanded = [(home, QUOTED), (Value(slash + path), TYPED), *rest]
            found.append([(Value(ANY), QUOTED), *rest] if rest and not slash else expanded)
    return found


def _may_start_a_later_word(option: list[Chunk]) -> bool:
    """Whether a `~` or `=` may come first once what is before it has been split off."""
    is_at_start = False
    for value, mode in option:
        if is_at_start and mode == TYPED and value.shape[:1] in ("~", "="):
            return True
        if value.shape or mode == ELEMENT:
            is_blank = mode == SPLIT and (value.shape[-1].isspace() or value.many)
            is_at_start = is_blank or (mode == ELEMENT and value.shape in ("", ANY))
    return False


def _home(frame: Frame, user: str) -> str:
    place = frame.call.place
    if user in frame.state.variables:  # zsh takes the variable's value first
        return ANY
    if user in ("", "+"):
        return place.directory if user else place.home
    if user == "root":
        return "/root"
    # A system account's home can be anywhere: that of `sys` is /dev.
    return place.home if user == place.home.rpartition("/")[2] else ANY
