"""What is known of a word, a stream and a place. This module knows only shapes.

A word with several possible values never reaches a program: the shell's walk judges the
command once for each.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import ANY, NUMBER, PLACE, PLAIN, WHOLE

TYPE_CHECKING = False  # importing `typing` would cost the hook a sixth of its time
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    Span = tuple[int, int]
    Survey = Callable[[], list[tuple[str, bool]] | None]
    """Lists a stream's names, each with whether it is a symbolic link. None if it cannot."""

MAX_ODD_NAMES = 32
REMOTE_HOME = "/home/~"
_BREAKS_A_NAME = ("\n", "\\", "'", '"', "{}")


class Word:
    """One argument. Treat it as frozen.

    `text` is its exact text, or None; `shape` says what is known in any case. A word that is
    `many` stands for one or more words of that shape, among which may stand others that are
    judged apart: so it is never safe as an option, or where only one word fits. One that is
    `inherited` holds text from the environment.

    Within one command, `is` tells two words apart. Each pass through a loop may see the same ones.
    """

    __slots__ = ("shape", "span", "many", "inherited", "text")

    def __init__(
        self, shape: str, span: Span = (0, 0), many: bool = False, inherited: bool = False
    ) -> None:
        self.shape = shape
        self.span = span
        self.many = many
        self.inherited = inherited
        self.text = shape if shape.isascii() or shapes.is_exact(shape) else None

    def __repr__(self) -> str:
        return f"Word({str(self)!r}{', many=True' if self.many else ''})"

    def __str__(self) -> str:
        return shapes.show(self.shape) if self.text is None else self.text

    @property
    def known(self) -> str:
        """The exact text if there is one, else the shape.

        The two differ only for a glob that matches no file, which the shell passes on as typed.
        """
        return self.shape if self.text is None else self.text

    @property
    def may_be_option(self) -> bool:
        """Whether this could be an option that cannot be told from its text."""
        if self.many and ANY in self.shape:
            return True
        return self.text is None and shapes.may_be_option(self.shape)

    @property
    def code(self) -> str | None:
        """The word as source text, with 1 for each unknown number. None if it has other gaps."""
        if self.text is not None:
            return self.text
        pieces = self.shape.split(NUMBER)
        # After a letter, digit or backslash, digits could complete a name or an escape.
        if any(piece[-1:].isalnum() or piece.endswith("\\") for piece in pieces[:-1]):
            return None
        text = "1".join(pieces)
        return text if shapes.is_exact(text) else None

    def with_shape(self, shape: str) -> Word:
        """A word from the same place in the command, such as the value in `--name=value`."""
        return Word(shape, self.span, self.many, self.inherited)

    def placed(self, span: Span) -> Word:
        """The same value at another place in the command."""
        word = Word(self.shape, span, self.many, self.inherited)
        word.text = self.text
        return word


class Lines(Word):
    """One word that holds one or more lines, each of the shape `line`: `"$(git ls-files)"`."""

    __slots__ = ("line",)

    def __init__(self, shape: str, line: str, span: Span, inherited: bool) -> None:
        super().__init__(shape, span, False, inherited)
        self.line = line


class Stream:
    """What is known of some input or output.

    `text` is all of it, exactly. Failing that, `lines` holds shapes such that every line has
    one of them. Both are None when nothing is known.
    """

    __slots__ = (
        "text", "lines", "single", "separator", "survey", "span", "inherited", "taken", "piped",
    )  # fmt: skip

    def __init__(
        self,
        *,
        text: str | None = None,
        lines: tuple[str, ...] | None = None,
        single: bool = False,
        separator: str = "\n",
        survey: Survey | None = None,
        span: Span | None = None,
        inherited: bool = False,
    ) -> None:
        self.text = text
        self.lines = lines
        self.single = single  # at most one line
        self.separator = separator  # what ends a line: a newline or NUL
        self.survey = survey  # lists the real names behind the file-name gaps of `lines`
        self.span = span  # where `text` stands in the command
        self.inherited = inherited
        self.taken = False  # a program may have read some, and left the rest mid-line
        self.piped = False  # it is certainly a pipe or a here-document, not a terminal

    def copy(self) -> Stream:
        """The same content, for a new reader."""
        return Stream(
            text=self.text,
            lines=self.lines,
            single=self.single,
            separator=self.separator,
            survey=self.survey,
            span=self.span,
            inherited=self.inherited,
        )

    def rest(self) -> Stream:
        """What the next reader finds."""
        return UNKNOWN if self.taken and self.text != "" else self

    def skip_lines(self, separator: str | None) -> None:
        """Note that a reader has taken all up to some `separator`."""
        lines = self.lines if self.text is None else self.some_lines().lines
        if lines is None or separator != self.separator:
            self.taken = True
        elif self.text:
            self.text, self.lines = None, lines

    def some_lines(self, *, single: bool = False) -> Stream:
        """The output of a filter that passes on some lines, in any order, unchanged."""
        lines = self.lines
        # A last line with no newline could run into whatever is printed next.
        if self.text is not None and "\0" not in self.text and self.text[-1:] in "\n":
            lines = tuple(dict.fromkeys(self.text.removesuffix("\n").split("\n")))
        if lines is None or self.separator != "\n":
            return UNKNOWN
        return Stream(
            lines=lines, single=single or self.single, survey=self.survey, inherited=self.inherited
        )

    def items(self, separator: str | None) -> tuple[str, ...]:
        """Shapes for the pieces between each `separator`, or between blanks if it is None.

        Pieces keep any quotes, backslashes and glob characters, but only in their known text.
        """
        if self.text is not None:
            pieces = split_blanks(self.text) if separator is None else self._split_text(separator)
            return tuple(dict.fromkeys(pieces))
        if self.lines is None or (separator or "\n") != self.separator:
            return (ANY,)
        lines = self.lines if self.survey is None else self._listed(self.survey, separator)
        if separator == "\0":
            return lines
        # Unless listed just now, a name that is not known to be plain could hold a newline.
        if (separator is None or self.survey is None) and any(map(shapes.may_split, lines)):
            return (ANY,)
        if separator is None:
            return tuple(dict.fromkeys(piece for line in lines for piece in split_blanks(line)))
        return lines

    def _split_text(self, separator: str) -> list[str]:
        return self.text.removesuffix(separator).split(separator) if self.text else []

    def _listed(self, survey: Survey, separator: str | None) -> tuple[str, ...]:
        """The lines as plain names, and beside them, exactly, each link and each odd name."""
        found = survey()
        if found is None:
            return (ANY,)
        links = [name for name, is_link in found if is_link]
        odd = [name for name, is_link in found if not is_link and not shapes.is_plain(name)]
        listing = PLAIN
        if len(odd) > MAX_ODD_NAMES and separator is not None and all(map(_stays_whole, odd)):
            odd, listing = [], WHOLE
        if len(links) + len(odd) > MAX_ODD_NAMES:
            return (ANY,)
        if separator != "\0" and any("\n" in name for name in (*links, *odd)):
            return (ANY,)  # a filter may have passed on any piece of it
        return (*(shapes.with_listing(line, listing) for line in self.lines or ()), *links, *odd)


def _stays_whole(name: str) -> bool:
    return name == name.strip() and name[:1] != "-" and not any(s in name for s in _BREAKS_A_NAME)


def split_blanks(text: str) -> list[str]:
    """Split as a shell does: at spaces, tabs and newlines only."""
    return [piece for piece in text.replace("\t", " ").replace("\n", " ").split(" ") if piece]


UNKNOWN = Stream()
NOTHING = Stream(text="")


def one_line(shape: str) -> Stream:
    """Output that is one line of this shape, or nothing if the program fails."""
    return Stream(lines=(shape,), single=True)


def printed(texts: Iterable[str], *, once: bool, inherited: bool) -> Stream:
    """Output made of these shapes, each with a newline after it, `once` or any number of times."""
    lines = tuple(line for text in texts for line in text.split("\n"))
    if any(map(shapes.may_split, lines)):  # the gap could hold a newline, and then anything
        return UNKNOWN
    return Stream(lines=lines, single=once and len(lines) == 1, inherited=inherited)


def either(streams: Iterable[Stream]) -> Stream:
    """The output of one of several commands."""
    present = [stream for stream in streams if stream.text != ""]
    if len(present) == 1 and present[0].text is None:
        return present[0]
    output = mixed(present)
    if output.lines and all(s.single or (s.text or "").count("\n") == 1 for s in present):
        output.single = True
    return output


def in_turn(streams: list[Stream]) -> Stream:
    """The output of commands that follow one another, any of which may be skipped."""
    if len(streams) == 1:
        return streams[0]
    present = [stream for stream in streams if stream.text != ""]
    return either(present) if len(present) < 2 else mixed(present)


def mixed(streams: Iterable[Stream]) -> Stream:
    """The output of several commands, any of which may run any number of times."""
    lines: dict[str, None] = {}
    surveys: list[Survey] = []  # put off, since most output is never used as names
    inherited = False
    for stream in streams:
        if stream.text == "":
            continue
        if stream.text is not None and not stream.text.endswith("\n"):
            return UNKNOWN
        if stream.survey and stream.lines and stream.separator == "\n":
            lines.update(dict.fromkeys(stream.lines))
            surveys.append(stream.survey)
        else:
            lines.update(dict.fromkeys(stream.items("\n")))
        inherited |= stream.inherited
        if ANY in lines:
            return UNKNOWN
    survey = _joined(surveys) if surveys else None
    return Stream(lines=tuple(lines), survey=survey, inherited=inherited) if lines else NOTHING


def _joined(surveys: list[Survey]) -> Survey:
    def survey() -> list[tuple[str, bool]] | None:
        names: dict[tuple[str, bool], None] = {}
        for each in surveys:
            found = each()
            if found is None:
                return None
            names.update(dict.fromkeys(found))
        return list(names)

    return survey


class Place:
    """Where a program runs. Treat it as frozen.

    Paths use `/` on every system: `C:\\x` is `/c/x`, as in Git Bash. `directory` and `home` are
    shapes. `outputs` holds the descriptors known to lead to the command's own output, so that
    writing to `/dev/fd/N` cannot reach a file.
    """

    __slots__ = ("directory", "home", "remote", "windows", "outputs")

    def __init__(
        self,
        directory: str,
        home: str,
        remote: bool = False,
        windows: bool = False,
        outputs: frozenset[str] = frozenset("12"),
    ) -> None:
        self.directory = directory
        self.home = home
        self.remote = remote
        self.windows = windows
        self.outputs = outputs

    def path(self, name: str) -> str:
        """The absolute shape of a file's name. `..` stays, as a link may change its meaning."""
        if self.windows:
            name = from_windows(name)
        if name.startswith(("/", PLACE, ANY)):
            return name
        return f"{self.directory.rstrip('/')}/{name}"

    def moved(self, name: str) -> Place:
        """This place, with `name` as its directory."""
        return Place(self.path(name), self.home, self.remote, self.windows, self.outputs)


def elsewhere() -> Place:
    """Another machine or a container. Its unknown directory is treated as a home."""
    return Place(REMOTE_HOME, REMOTE_HOME, remote=True)


def from_windows(name: str) -> str:
    """Spell a Windows path with `/`, and its drive as a directory."""
    name = name.replace("\\", "/")
    if name[1:2] == ":" and name[0].isalpha():
        # "C:x" is relative to that drive's own current directory.
        return f"/{name[0].lower()}{name[2:]}" if name[2:3] == "/" else ANY
    return name
