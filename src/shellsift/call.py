"""The one interface between languages and programs.

A `Call` is a program or a piece of code about to run: its words, input, environment and
place. Whoever knows that program or language records effects on it, passes inner commands and
code back up through `run` and `run_code`, and returns what is known of the output. So bash
never imports a program, and a program never imports a language.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.disk import leads_into_a_process
from shellsift.effects import Effect, Kind, Part
from shellsift.lazy import imported
from shellsift.limits import MAX_PATH, LimitError
from shellsift.values import UNKNOWN, Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Protocol

    from shellsift.context import Context
    from shellsift.disk import Disk, Entry
    from shellsift.effects import Search
    from shellsift.values import Place, Span

    class Dispatcher(Protocol):
        """What the top hands down."""

        context: Context

        def spend(self, steps: int) -> None:
            """Count work, and raise LimitError when there has been too much."""

        def program(self, call: Call) -> Stream: ...

        def code(self, language: str, text: str, span: Span, call: Call) -> Stream: ...


_BOURNE = ("bash", "sh", "zsh")
_STREAM_DEVICES = {"/dev/stdout": "1", "/dev/stderr": "2"}
PIPE = "/dev/fd/pipe"
"""The name of a process substitution. No real one has it, so one that is typed counts as a file."""


class Call:
    __slots__ = (
        "dispatcher", "context", "part", "source", "words", "stdin", "env", "place", "from_shell",
    )  # fmt: skip

    def __init__(
        self,
        dispatcher: Dispatcher,
        part: Part,
        source: str,
        words: Sequence[Word],
        stdin: Stream,
        env: Mapping[str, Word],
        place: Place,
        from_shell: bool = False,
    ) -> None:
        self.dispatcher = dispatcher
        self.context = dispatcher.context
        self.part = part  # where effects and inner parts are recorded
        self.source = source  # the text that spans refer to
        self.words = words  # as argv: the program, or for code its `$0`, then the arguments
        self.stdin = stdin
        self.env = env  # only the variables that the command itself sets
        self.place = place
        self.from_shell = from_shell  # a shell starts it, so a function of that name could run

    @property
    def disk(self) -> Disk:
        """The local disk. Give it only paths from `locate`."""
        return self.context.disk

    def _path(self, name: str) -> str:
        path = self.place.path(name)
        if len(path) > MAX_PATH:  # following its links would take quadratic time
            raise LimitError(f"a path is longer than {MAX_PATH:,} characters")
        return path

    def locate(self, name: str = ".") -> str | None:
        """The exact path of `name` on the local disk. If None, a check on the disk must fail."""
        path = self.place.directory if name == "." else self._path(name)
        if self.place.remote or not shapes.is_exact(path):
            return None
        return None if leads_into_a_process(self.context.disk.resolve(path)) else path

    def matches(self, name: str) -> list[Entry] | None:
        """The entries that a name or a glob stands for, spelt as it is. None if not known."""
        path = self._path(name)
        drive = name[:2] if self.place.windows and name[1:3] == ":/" else ""
        rest = name[len(drive) :]
        unlisted = shapes.GAPS.intersection(path)
        if self.place.remote or not path.endswith(rest) or not all(map(shapes.has_names, unlisted)):
            return None
        directory = path[: len(path) - len(rest)]
        found = self.disk.matches(path) if shapes.is_exact(directory) else None
        if found is None:
            return None
        return [(drive + match[len(directory) :], folder, link) for match, folder, link in found]

    def take_input(self) -> Stream:
        """Standard input. Call this whenever the program may read any of it."""
        self.stdin.taken = True
        return self.stdin

    # Effects. `at` is the word to blame; without one it is the whole part.

    def record(
        self,
        kind: Kind,
        reason: str,
        at: Word | None = None,
        target: str | None = None,
        search: Search | None = None,
    ) -> None:
        span = self.part.span if at is None else at.span
        self.part.effects.append(Effect(kind, reason, span, target, search, self.place.remote))

    def reads(self, name: Word, search: Search | None = None) -> None:
        """It may print the content of this file, or with `search`, of those below it."""
        if name.shape in ("/dev/stdin", "/dev/fd/0") and not (search and search.recursive):
            self.take_input()
        elif name.shape not in ("", "/dev/null", PIPE):
            verb = "searches" if search and search.recursive else "reads"
            self.record(Kind.READS, f"{verb} {name}", name, self._path(name.shape), search)

    def writes_file(self, name: Word, by: str = "") -> None:
        """It makes, changes or removes this one path, and puts no link there."""
        descriptor = _STREAM_DEVICES.get(name.shape) or name.shape.removeprefix("/dev/fd/")
        if name.shape in ("/dev/null", PIPE):
            return
        if descriptor != name.shape and descriptor in self.place.outputs:
            return
        target = None if self.place.remote else self._path(name.shape)
        self.record(Kind.WRITES, f"{by} writes to {name}".lstrip(), name, target)

    def changes(self, reason: str, at: Word | None = None) -> None:
        """It changes something other than one known path."""
        self.record(Kind.WRITES, reason, at)

    def contacts(self, host: str, at: Word | None = None, path: str = "") -> None:
        """It reaches this exactly known host; `path` is the rest of a URL."""
        self.record(Kind.CONTACTS, f"contacts {host}", at, host.lower() + path)

    def runs(self, reason: str, at: Word | None = None) -> None:
        """It runs code that is not in the text."""
        self.record(Kind.RUNS, reason, at)

    def discloses(self, reason: str, at: Word | None = None) -> None:
        self.record(Kind.DISCLOSES, reason, at)

    def unknown(self, reason: str, at: Word | None = None) -> None:
        self.record(Kind.UNKNOWN, reason, at)

    def uses_variable(self, name: str, at: Word | None = None) -> None:
        """It may print the environment variable `name`."""
        if name not in self.env and not imported("shellsift.environment", "may_print")(name):
            self.discloses(f"may print the inherited variable {name}", at)

    # What runs inside.

    def inner(self, part: Part) -> Call:
        """Add `part` inside this one, and return a call that records effects on it."""
        self.part.children.append(part)
        return Call(
            self.dispatcher, part, self.source, self.words, self.stdin, self.env, self.place
        )

    def started(
        self,
        span: Span,
        words: Sequence[Word],
        stdin: Stream,
        env: Mapping[str, Word],
        place: Place,
    ) -> Call:
        """Add a part for a command that this shell starts, and return its call."""
        part = Part("", span)
        self.part.children.append(part)
        return Call(self.dispatcher, part, self.source, words, stdin, env, place, True)

    def redirected(self, stdin: Stream, place: Place) -> Call:
        """This call with another input and place."""
        return Call(self.dispatcher, self.part, self.source, self.words, stdin, self.env, place)

    def run(
        self,
        words: Sequence[Word],
        *,
        stdin: Stream | None = None,
        env: Mapping[str, Word] | None = None,
        place: Place | None = None,
    ) -> Stream:
        """Judge a program that this one starts. What is not given is inherited."""
        if not words:
            return UNKNOWN
        start = words[0].span[0]
        part = Part("", (start, max(start, words[-1].span[1])))
        self.part.children.append(part)
        return self.dispatcher.program(self._passing(part, words, stdin, env, place))

    def run_code(
        self,
        language: str,
        code: Word,
        words: Sequence[Word] = (),
        *,
        stdin: Stream | None = None,
        env: Mapping[str, Word] | None = None,
        place: Place | None = None,
    ) -> Stream:
        """Judge code that this program runs, with `words` as its argv."""
        # In a shell, a number that is not known could name a descriptor, a process or a file.
        text = code.text if language in _BOURNE else code.code
        if text is None:
            self.unknown(f"its {language} code is not known exactly", code)
            return UNKNOWN
        call = self._passing(self.part, words, stdin, env, place)
        return self.dispatcher.code(language, text, code.span, call)

    def run_input(self, language: str, words: Sequence[Word] = ()) -> Stream:
        """Judge standard input as code, as for `python -` or a shell fed a here-document."""
        stream = self.take_input()
        if stream.text is None:
            self.runs(f"runs {language} code from input that is not known")
            return UNKNOWN
        code = Word(stream.text, stream.span or self.part.span, inherited=stream.inherited)
        rest = Stream()
        output = self.run_code(language, code, words, stdin=rest)
        if rest.taken and language in _BOURNE:
            self.unknown("a command reads the input that holds the rest of the script")
        return output

    def _passing(
        self,
        part: Part,
        words: Sequence[Word],
        stdin: Stream | None,
        env: Mapping[str, Word] | None,
        place: Place | None,
    ) -> Call:
        return Call(
            self.dispatcher,
            part,
            self.source,
            words,
            stdin or self.stdin,
            self.env if env is None else env,
            place or self.place,
        )
