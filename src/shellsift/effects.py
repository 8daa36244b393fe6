"""The vocabulary of the analysis: effects, and the tree of parts that have them.

Nothing here knows how an effect is found, or what will be decided about it.
"""

from __future__ import annotations

from enum import Enum

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from shellsift.values import Place, Span, Word

    Needles = Sequence[str] | None


class Kind(Enum):
    READS = "reads"  # may print the content of the path `target`
    WRITES = "writes"  # changes something; if that is just one path, it is the `target`
    CONTACTS = "contacts"  # reaches the host `target`, which a URL's path may follow
    RUNS = "runs"  # runs code that is not in the text
    DISCLOSES = "discloses"  # may print a secret that is not a file
    UNKNOWN = "unknown"  # is not understood


class Search:
    """How a program reads below a path. Each default is the worst case but `follows`."""

    __slots__ = ("recursive", "hidden", "follows", "include", "exclude", "_needles")

    def __init__(
        self,
        *,
        recursive: bool = True,
        hidden: bool = True,
        follows: bool = False,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        needles: Needles | Callable[[], Needles] = None,
    ) -> None:
        self.recursive = recursive
        self.hidden = hidden  # it enters entries whose names start with a dot
        self.follows = follows  # it follows the symbolic links that it finds
        self.include = include  # if any: each file's base name fits one of these shapes
        self.exclude = exclude  # it skips files with these base names, where `*` is a wildcard
        self._needles = needles

    @property
    def needles(self) -> Needles:
        """It prints only from files that hold one of these, in any case. Seldom asked for."""
        if callable(self._needles):
            self._needles = self._needles()
        return self._needles

    @needles.setter
    def needles(self, needles: Needles) -> None:
        self._needles = needles


class Effect:
    """One thing that a part does. `reason` is a phrase that follows the part's name."""

    __slots__ = ("kind", "reason", "span", "target", "search", "remote")

    def __init__(
        self,
        kind: Kind,
        reason: str,
        span: Span,
        target: str | None = None,
        search: Search | None = None,
        remote: bool = False,
    ) -> None:
        self.kind = kind
        self.reason = reason
        self.span = span
        self.target = target  # a shape
        self.search = search
        self.remote = remote  # it happens on another machine or in a container

    def __repr__(self) -> str:
        return f"Effect({self.kind.value}, {self.reason!r})"


class Part:
    """A piece of the command, with its own effects and the parts that run inside it.

    A part with a `program` is one run of that program. The others are the shell's own doing,
    such as a redirect or a substitution, and `label` says which. Spans count characters of the
    whole command.
    """

    __slots__ = ("label", "span", "program", "words", "subcommand", "place", "effects", "children")

    def __init__(
        self,
        label: str,
        span: Span,
        program: str | None = None,
        words: Sequence[Word] = (),
        place: Place | None = None,
    ) -> None:
        self.label = label
        self.span = span
        self.program = program  # its known name, else as typed: "ls" for /bin/ls, but "./ls"
        self.words = words  # the program as typed, then its arguments
        self.subcommand: tuple[str, ...] = ()
        self.place = place
        self.effects: list[Effect] = []
        self.children: list[Part] = []

    def __repr__(self) -> str:
        return f"Part({self.name!r}, {self.effects}, {self.children})"

    @property
    def name(self) -> str:
        return " ".join((self.label, *self.subcommand)) if self.subcommand else self.label

    @property
    def is_redirect(self) -> bool:
        return self.program is None and self.label.lstrip("0123456789&")[:1] in ("<", ">")

    def walk(self) -> Iterator[Part]:
        """This part and all inside it, outer before inner, in the order they were found."""
        pending = [self]
        while pending:
            part = pending.pop()
            yield part
            if part.children:
                pending += part.children[::-1]
