"""What Nushell's own commands do to files and hosts. `commands.toml` sorts them into kinds."""

from __future__ import annotations

import os

from shellsift import addresses, shapes
from shellsift.languages import other_shells, windows
from shellsift.programs import roles
from shellsift.shapes import ANY, DEEP, HIDDEN
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Place

TABLE = os.path.join(os.path.dirname(__file__), "commands.toml")
_VERDICTS = {"writes": "write", "runs": "runs", "secret": "secret", "unknown": "unknown"}
_SWITCHES = {
    "reads": "-r --raw",
    "fetches": "-r --raw -f --full -e --allow-errors",
    "saves": "-r --raw -a --append -f --force -p --progress",
}


class Value:
    """What is known of a value: the shapes of one string, a list's items, or the rows of `ls`."""

    __slots__ = ("shapes", "is_list", "is_row")

    def __init__(self, *shapes: str, is_list: bool = False, is_row: bool = False) -> None:
        self.shapes = shapes
        self.is_list = is_list
        self.is_row = is_row  # the shapes are those of its `name` column

    @property
    def strings(self) -> tuple[str, ...]:
        return (ANY,) if self.is_row else self.shapes

    @property
    def shape(self) -> str:
        """The value as one word."""
        return self.strings[0] if len(self.strings) == 1 and not self.is_list else ANY

    @property
    def item(self) -> Value:
        return Value(*self.shapes, is_row=self.is_row)

    def cell(self, name: str) -> Value:
        """The column or field `name`."""
        is_name = self.is_row and name == "name"
        return Value(*self.shapes, is_list=self.is_list) if is_name else ANYTHING


ANYTHING = Value(ANY, is_list=True)


def kinds(call: Call) -> dict[str, str]:
    """The kind of each of Nushell's own commands."""
    table = call.context.catalog.load(TABLE)
    del table["manual"]
    return {name.strip(): kind for kind, names in table.items() for name in names.split(",")}


def expand_path(shape: str, place: Place) -> str:
    """`shape` with `~` for the home directory, and `...` for two levels up."""
    parts = (windows.rooted(shape, place) if place.windows else shape).split("/")
    if parts[0][:1] == "~":
        parts[0] = place.home if parts[0] == "~" else ANY
    dotted = (part.strip(".") == "" and len(part) > 2 for part in parts)
    return "/".join(
        "/".join([".."] * (len(part) - 1)) if is_dots else part
        for part, is_dots in zip(parts, dotted, strict=True)
    )


def apply(call: Call, kind: str, arguments: list[tuple[Word, Value]], given: Value | None) -> Value:
    """Record the effects of a builtin that is `given` some input, and return its output."""
    flags = [word for word, _ in arguments if word.shape[:1] == "-"]
    operands = [
        word.with_shape(shape)
        for word, value in arguments
        if word.shape[:1] != "-"
        for shape in value.strings
    ]
    for flag in flags:
        if kind in _SWITCHES and flag.shape not in _SWITCHES[kind].split():
            call.unknown(f"the option {flag} is not listed", flag)
    lists_input = given is not None and call.part.label.startswith("path ")
    if not operands and (kind == "reads" or (kind == "lists" and lists_input)):
        operands = [Word(shape, call.part.span) for shape in (given or ANYTHING).strings]
    if kind in _VERDICTS:
        roles.apply_verdict(call, _VERDICTS[kind], None)
    elif kind == "alone" and arguments:
        call.unknown("is not known to be harmless with arguments")
    elif kind == "fetches":
        for word in operands:
            addresses.contact_url(call, word)
    elif kind == "saves":
        for word in operands or [Word(ANY, call.part.span)]:
            call.writes_file(word.with_shape(expand_path(word.shape, call.place)))
    elif kind == "reads":
        for word in operands:
            for shape in _paths(call, word):
                for path in other_shells.resolutions(call.place.path(shape)):
                    call.reads(word.with_shape(path))
    elif kind == "lists":
        return _listing(call, [path for word in operands for path in _paths(call, word)], flags)
    elif call.part.label == "path join" and given is not None and not flags:
        return _joined([given.shape, *(word.shape for word, _ in arguments)])
    return ANYTHING


def _joined(pieces: list[str]) -> Value:
    """A later piece that is absolute would replace those before it."""
    is_relative = all(
        shapes.is_exact(piece) and piece[:1] not in "/\\" and ":" not in piece
        for piece in pieces[1:]
    )
    return Value("/".join(pieces)) if is_relative and pieces[0] not in ("", ANY) else ANYTHING


def _paths(call: Call, word: Word) -> list[str]:
    """Shapes for the paths that a word names, read as a glob whose `**` follows links."""
    shape = expand_path(word.shape, call.place)
    windows.check_local(call, word.with_shape(shape))
    # A glob may hold `(?i)`, a repetition in angle brackets, an escape, or the wildcard `$`.
    shape = ANY if any(char in shape for char in "(<\\$") else other_shells.glob_shape(shape)
    return [shape, *other_shells.beyond_links(call, call.place.path(shape))]


def _listing(call: Call, paths: list[str], flags: list[Word]) -> Value:
    """What `ls` or `glob` finds at these paths."""
    if any(flag.shape not in ("-a", "--all", "-l", "--long", "-la", "-al") for flag in flags):
        return ANYTHING
    # `a/**` also finds `a` itself.
    paths = paths + [p[:-1] + "." for p in paths if shapes.has_names(p[-1:], DEEP)]
    if call.part.label == "glob" and not flags:
        return Value(*map(call.place.path, paths), is_list=True)
    if call.part.label != "ls":
        return ANYTHING
    gap = shapes.names(HIDDEN if flags or call.place.windows else 0)
    inside = [f"{path}/{gap}" for path in paths]  # even a gap may stand for one directory
    return Value(*((*paths, *inside) or (gap,)), is_list=True, is_row=True)
