"""sed scripts, as GNU, BSD and busybox all read them.

A script that one of them rejects may pass, since it then does nothing there. What is refused is
text that one could take for data and another for a command.
"""

from __future__ import annotations

from shellsift.languages.scanner import BLANKS, NAME, Refusal, Scanner, writes_named_file
from shellsift.values import UNKNOWN, Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call

_SELECTING = frozenset("{}dnpqQ")  # these print whole lines of the input, or nothing
_WITHOUT_ARGUMENT = frozenset("}=dDFgGhHnNpPxz")
_MAX_LINE = 2000  # BSD reads 2,048 bytes at a time, and takes the rest of a comment for commands


def judge(text: str, call: Call) -> Stream:
    """Record the script's effects. The output holds if the script's input is standard input."""
    script = _Script(text, call)
    try:
        script.parse()
    except Refusal as refusal:
        refusal.record(call, "sed")
        return UNKNOWN
    if not script.only_selects:
        return UNKNOWN
    lines = call.stdin.some_lines()  # `p` can repeat one, so they are never known to be single
    return Stream(lines=lines.lines, survey=lines.survey, inherited=lines.inherited)


class _Script(Scanner):
    __slots__ = ("call", "only_selects", "after_label")

    def __init__(self, text: str, call: Call) -> None:
        super().__init__(text)
        self.call = call
        self.only_selects = True
        self.after_label = False  # BSD takes the rest of this line for part of a label

    def parse(self) -> None:
        if max(map(len, self.text.encode().split(b"\n"))) > _MAX_LINE:
            raise self.refusal("a line that is too long")
        while True:
            if "\n" in self.run_of(" \t\n;"):
                self.after_label = False
            if not self.peek():
                return
            if self.peek() == "#":
                self.comment()
                continue
            self._address()
            if self.accept(","):
                self._address()
            self.run_of(" \t!")
            self._command(self.take())

    def _address(self) -> None:
        """An address, or none: a shell substitution that gave the line number may be empty."""
        self.run_of("0123456789$+~- \t")
        if self.peek() in ("/", "\\"):
            self.accept("\\")
            self._pattern(self._delimiter())
            self.run_of("IM \t")

    def _command(self, name: str) -> None:
        self.only_selects &= name in _SELECTING
        if name == "{":
            return
        if name in ("l", "q", "Q"):
            self.run_of("0123456789 \t")
        elif name == "s":
            self._substitution()
        elif name == "y":
            self._transliteration()
        elif name in (":", "b", "t", "T"):
            self.run_of(BLANKS)
            self.run_of(NAME)
            self.after_label = True
        elif name in ("a", "i", "c"):
            self._text()
        elif name in ("r", "R"):
            self.call.reads(self._file_name())
        elif name in ("w", "W"):
            writes_named_file(self.call, self._file_name(), f"the {name} command")
        elif name == "e":
            self._execution()
        elif name not in _WITHOUT_ARGUMENT:
            raise self.refusal(f"the unknown command {name!r}" if name else "no command at its end")
        spaced = self.run_of(BLANKS)
        if self.peek() not in ("", "\n", ";", "}") and not (spaced and self.peek() == "#"):
            raise Refusal(f"extra text after the command {name!r}", self.position)

    def _delimiter(self) -> str:
        delimiter = self.take()
        if not "!" <= delimiter <= "~" or delimiter in "\\[]":
            raise self.refusal(f"the delimiter {delimiter!r}")
        # A number from the shell stands here as 1, and could hold the delimiter.
        if delimiter in "0123456789-." and "1" in self.text:
            self.call.unknown(f"its sed code has {delimiter} as a delimiter, beside a number")
        return delimiter

    def _pattern(self, delimiter: str) -> None:
        start = self.position
        self._scan_pattern(delimiter, classes=False)  # busybox ends `[[:alpha:]/]` at the first `]`
        end, self.position = self.position, start
        self._scan_pattern(delimiter, classes=True)
        if self.position != end or "\n" in self.text[start:end]:
            raise self.refusal("a pattern whose end is not certain")

    def _scan_pattern(self, delimiter: str, *, classes: bool) -> None:
        while (char := self.skip_to(delimiter + "\\[", "pattern")) != delimiter:
            if char == "\\":
                self.take()
            else:
                self._bracket(classes=classes)

    def _bracket(self, *, classes: bool) -> None:
        """With `classes`, the `]` of a class such as `[:alpha:]` does not end the expression."""
        self.accept("^")
        self.accept("]")
        while self.skip_to("[]", "bracket expression") == "[":
            if classes and self.peek() in (":", ".", "="):
                kind = self.take()
                if not self.run_of(NAME) or not self.accept(kind + "]"):
                    raise self.refusal("a character class that is not understood")

    def _replacement(self, delimiter: str) -> None:
        while self.skip_to(delimiter + "\\", "replacement") != delimiter:
            if self.take() == "\n":
                self._continue_line()

    def _continue_line(self) -> None:
        if self.after_label:
            raise self.refusal("a continued line after a label")

    def _substitution(self) -> None:
        delimiter = self._delimiter()
        self._pattern(delimiter)
        self._replacement(delimiter)
        start = self.position
        flags = self.run_of("0123456789gpiImMe \t")
        self.position = start + len(flags.rstrip())
        if "e" in flags:
            at = Word(flags, (start, self.position))
            self.call.runs("the e flag runs each changed line as a command", at)
        if self.text.startswith("w", start + len(flags)):
            self.position = start + len(flags) + 1
            writes_named_file(self.call, self._file_name(), "the w flag")

    def _transliteration(self) -> None:
        start = self.position
        delimiter = self._delimiter()
        self._replacement(delimiter)
        self._replacement(delimiter)
        # Some seds look for a bracket expression here too.
        if any(char in self.text[start : self.position] for char in "[\n"):
            raise self.refusal("a y command whose end is not certain")

    def _text(self) -> None:
        """The text of a, i or c: the rest of the line, and the next after each final backslash."""
        line = self.rest_of_line()
        if not line.strip():
            raise self.refusal("no text after a, i or c")
        # Seds differ on whether the backslash that opens the text can escape another.
        while not line.endswith("\\\\") and line.endswith("\\") and self.accept("\n"):
            self._continue_line()
            line = self.rest_of_line()
        if line.rstrip().endswith("\\") and self.peek():
            raise self.refusal("text whose end is not certain")

    def _file_name(self) -> Word:
        self.run_of(BLANKS)
        start, name = self.position, self.rest_of_line()
        if not name or name != name.strip() or name.endswith("\\"):
            raise self.refusal("a file name whose end is not certain")
        return Word(name, (start, self.position))

    def _execution(self) -> None:
        start, command = self.position - 1, self.rest_of_line()
        self.call.runs("the e command starts a shell", Word(command, (start, self.position)))
        if command.strip() and "\\" not in command:
            self.call.run_code("sh", Word(command, (start + 1, self.position)), stdin=UNKNOWN)
