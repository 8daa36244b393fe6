"""Expands `{a,b}` and `{1..3}`, where bash and zsh agree on the result."""

from __future__ import annotations

from shellsift.bash.expansion import extended
from shellsift.bash.nodes import Literal, Parameter, Piece
from shellsift.limits import MAX_NESTING, LimitError
from shellsift.shapes import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.bash.frame import Frame
    from shellsift.bash.nodes import Text

    Atoms = list[str | Piece]
    """A word as its unquoted characters and its other pieces."""

MAX_WORDS = 1000
_LONG_RANGE = 12  # more numbers than any program has roles for, so they need not be told apart
_STANDS_FOR = 100  # numbers of a longer range for each word, so that products meet the limit


class _DisputedError(Exception):
    """Shells expand these braces in different ways."""


def expand(frame: Frame, text: Text) -> list[Sequence[Piece]]:
    atoms: Atoms = []
    for piece in text.pieces:
        atoms += piece.text if isinstance(piece, Literal) and not piece.quoted else [piece]
    try:
        results = _expand(atoms, 0)
        if results == [atoms]:
            return [text.pieces]
        frame.call.dispatcher.spend(sum(map(len, results)) // 16)
        if frame.shell.portable:
            raise _DisputedError
        return [_pieces(result) for result in results]
    except _DisputedError:
        frame.part("braces", text.span).unknown("shells disagree on how these expand")
        return [text.pieces]


def _expand(atoms: Atoms, depth: int) -> list[Atoms]:
    if depth > MAX_NESTING:
        raise LimitError(f"braces are nested more than {MAX_NESTING} deep")
    results: list[Atoms] = [[]]
    position = 0
    while position < len(atoms):
        options: list[Atoms] = [[atoms[position]]]
        if atoms[position] == "{":
            items, position = _items(atoms, position)
            if len(items) > 1:
                options = [found for item in items for found in _expand(item, depth + 1)]
            else:
                options = _range(items[0]) or [["{", *o, "}"] for o in _expand(items[0], depth + 1)]
        elif atoms[position] == "}" and ("," in atoms or "." in atoms):
            raise _DisputedError
        position += 1
        if len(results) * len(options) > MAX_WORDS or len(results) * len(atoms) > 200 * MAX_WORDS:
            raise LimitError(f"braces expand to more than {MAX_WORDS:,} words")
        results = extended(results, options)
    return results


def _items(atoms: Atoms, start: int) -> tuple[list[Atoms], int]:
    """What stands between the commas of the braces at `start`, and where they close."""
    items: list[Atoms] = [[]]
    depth = 0
    for position in range(start + 1, len(atoms)):
        atom = atoms[position]
        if atom == "}" and depth == 0:
            return items, position
        depth += (atom == "{") - (atom == "}")
        if atom == "," and depth == 0:
            items.append([])
        else:
            items[-1].append(atom)
    raise _DisputedError


def _range(item: Atoms) -> list[Atoms] | None:
    if not all(isinstance(atom, str | Literal) for atom in item):
        raise _DisputedError  # zsh expands the variable first, and may find a range
    text = "".join(atom.text if isinstance(atom, Literal) else str(atom) for atom in item)
    ends = text.split("..")
    if len(ends) == 1:
        return None
    if len(ends) != 2 or not all(isinstance(atom, str) for atom in item) or not text.isascii():
        raise _DisputedError
    if all(end.isdigit() and len(end) < 10 for end in ends):
        first, last = map(int, ends)
        count = abs(last - first) + 1
        if count > MAX_WORDS * _STANDS_FOR:
            raise LimitError(f"a range has more than {MAX_WORDS * _STANDS_FOR:,} numbers")
        if count > _LONG_RANGE:
            return [[Literal(NUMBER, True)]] * max(_LONG_RANGE, count // _STANDS_FOR)
        width = max(map(len, ends)) if any(e[0] == "0" and len(e) > 1 for e in ends) else 0
        return [list(str(n).zfill(width)) for n in _between(first, last)]
    letters = "".join(ends)
    if len(text) == 4 and all(ends) and letters.isalpha() and letters in _cases(letters):
        return [[chr(code)] for code in _between(ord(ends[0]), ord(ends[1]))]
    raise _DisputedError


def _cases(letters: str) -> tuple[str, str]:
    return letters.lower(), letters.upper()


def _between(first: int, last: int) -> range:
    return range(first, last + 1) if first <= last else range(first, last - 1, -1)


def _pieces(atoms: Atoms) -> list[Piece]:
    if not atoms:  # bash drops an empty word, and zsh keeps it
        raise _DisputedError
    pieces: list[Piece] = []
    for atom in atoms:
        last = pieces[-1] if pieces else None
        # Bash expands braces first, so they can make up a variable's name.
        is_open = isinstance(last, Parameter) and not last.braced and not last.quoted
        if atom == "$" or (is_open and isinstance(atom, str) and (atom.isalnum() or atom == "_")):
            raise _DisputedError
        if isinstance(atom, str) and isinstance(last, Literal) and not last.quoted:
            last.text += atom
        else:
            pieces.append(Literal(atom, False) if isinstance(atom, str) else atom)
    return pieces
