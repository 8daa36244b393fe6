"""Expands `~`, `~user` and `~+`."""

from __future__ import annotations

from shellsift.bash.nodes import Literal
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.bash.nodes import Piece
    from shellsift.values import Place


def expand(place: Place, pieces: Sequence[Piece], is_assigned: bool) -> list[Sequence[Piece]]:
    """The pieces with tildes expanded, in each way that a shell may do it."""
    first = pieces[0]
    start = first.text if isinstance(first, Literal) and not first.quoted else ""
    name, equals, value = start.partition("=")
    if equals and name.isidentifier() and not is_assigned:  # bash expands `if=~/x`; zsh does not
        after = expand(place, [Literal(value, False), *pieces[1:]], is_assigned=True)[0]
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
                found += [Literal(ANY if is_cut else _home(place, user), True)]
                stretch = slash + rest
            found.append(Literal(stretch, False))
    return [found]


def _home(place: Place, user: str) -> str:
    if user in ("", "+"):
        return place.directory if user else place.home
    if user == "root":
        return "/root"
    # A system account's home can be anywhere: that of `sys` is /dev.
    return place.home if user == place.home.rpartition("/")[2] else ANY
