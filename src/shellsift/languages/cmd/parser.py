"""A strict parser for one line of cmd, after its variables have been expanded.

Only `"` quotes, `^` escapes outside quotes, and a redirect may stand anywhere in a command.
Whatever else cmd gives a meaning to, such as `for` or a second line, is refused.
"""

from __future__ import annotations

from shellsift.languages.scanner import BLANKS, Refusal, Scanner
from shellsift.limits import MAX_NESTING, LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.values import Span

DELIMITERS = " \t,;="
_COMPARISONS = ("equ", "neq", "lss", "leq", "gtr", "geq")


class Redirect:
    __slots__ = ("operator", "target", "span")

    def __init__(self, operator: str, target: str, span: Span) -> None:
        self.operator = operator  # "<", ">", ">>", or "exist" for the path that an `if` tests
        self.target = target
        self.span = span


class Command:
    """A simple command, or a group or `if` that has `branches`."""

    __slots__ = ("text", "positions", "redirects", "branches", "tested", "is_escaped", "is_sure")

    def __init__(self) -> None:
        self.text = ""  # with quotes, but without carets and redirects
        self.positions: list[int] = []  # where each character of `text` stands in the line
        self.redirects: list[Redirect] = []
        self.branches: list[list[Command]] = []
        self.tested: Redirect | None = None  # the path after `if exist`
        self.is_escaped = False
        self.is_sure = True  # it runs, and in this shell rather than in a pipeline's


def parse(line: str) -> list[Command]:
    """The commands of `line`, in order. Raises Refusal or LimitError."""
    if any((char < " " and char != "\t") or char in "\xa0\xff" for char in line):
        raise Refusal("a second line or a control character", 0)
    parser = _Parser(line)
    commands = parser.commands()
    if parser.position < len(line):
        raise Refusal(f"a misplaced `{line[parser.position]}`", parser.position)
    return commands


class _Parser(Scanner):
    __slots__ = ("groups", "depth")

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.groups = 0  # inside parentheses, `)` ends a command
        self.depth = 0

    def _take(self, *texts: str) -> str:
        """Take the first of these that comes next, in any letter case."""
        for text in texts:
            if self.text[self.position : self.position + len(text)].lower() == text:
                self.position += len(text)
                return text
        return ""

    def _keyword(self, word: str) -> bool:
        self.run_of(BLANKS)
        return bool(self._take(f"{word} ", f"{word}\t"))

    def commands(self) -> list[Command]:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError("the cmd code is nested too deeply")
        commands: list[Command] = []
        before = "&"
        while before:
            command = self._command()
            self.run_of(BLANKS)
            after = self._take("&&", "||", "&", "|")
            # Each side of a pipe is read a second time, by a new cmd.
            may_change = command.is_escaped or command.branches or command.text.count("%") > 1
            if "|" in (before, after) and may_change:
                raise Refusal("a caret, `%`, group or `if` in a pipeline", self.position)
            command.is_sure = before == "&" and after != "|"
            commands.append(command)
            before = after
        self.depth -= 1
        return commands

    def _command(self) -> Command:
        command = Command()
        self.run_of(" \t@")
        if self._keyword("if"):
            self._condition(command)
            command.branches.append(self._branch(command))
        elif self.peek() == "(":
            command.branches.append(self._group())
            self.run_of(BLANKS)
            while self._redirect(command):
                self.run_of(BLANKS)
        else:
            self._simple(command)
        return command

    def _group(self) -> list[Command]:
        self.position += 1
        self.groups += 1
        commands = self.commands()
        self.groups -= 1
        if not self._take(")"):
            raise Refusal("an unclosed parenthesis", self.position)
        return commands

    def _branch(self, command: Command) -> list[Command]:
        """The rest of an `if`, which takes in every command up to the end of the line."""
        self.run_of(BLANKS)
        if self.peek() == "(":
            command.branches.append(self._group())
            if not self._keyword("else") and not self._take("&&", "||", "&"):
                if self.peek() == "|":
                    raise Refusal("an `if` in a pipeline", self.position)
                return []
        return self.commands()

    def _condition(self, command: Command) -> None:
        self._keyword("/i")
        self._keyword("not")
        if self._keyword("exist"):
            start = self.position
            command.tested = Redirect("exist", self._token(), (start, self.position))
            return
        if not self._keyword("defined") and not self._keyword("errorlevel"):
            self._token()
            self.run_of(BLANKS)
            if not self._take("==") and not any(map(self._keyword, _COMPARISONS)):
                raise Refusal("a form of `if` that is not modelled", self.position)
        self._token()

    def _token(self) -> str:
        """One word of a condition or a redirect, without its quotes."""
        self.run_of(BLANKS)
        start, quoted = self.position, False
        while (char := self.peek()) and (quoted or char not in DELIMITERS + "&|<>()^"):
            quoted ^= char == '"'
            self.position += 1
        if start == self.position or quoted or char in ("^", "(", ",", ";"):
            raise Refusal("a word that is not plain after `if` or a redirect", self.position)
        if char == ")" and not self.groups:
            raise Refusal("a parenthesis in a name", self.position)
        return self.text[start : self.position].replace('"', "")

    def _redirect(self, command: Command) -> bool:
        start = self.position
        stands_alone = start == 0 or self.text[start - 1] in DELIMITERS + '&|()"'
        if stands_alone and self.peek().isdigit() and self.peek().isascii():
            self.position += 1
        operator = self._take(">>", ">", "<")
        if not operator:
            self.position = start
            return False
        if self._take("&"):
            if operator != ">" or not self._take("1", "2"):
                raise Refusal("a redirect to an unusual handle", self.position)
        else:
            command.redirects.append(Redirect(operator, self._token(), (start, self.position)))
        return True

    def _simple(self, command: Command) -> None:
        quoted = False
        while char := self.peek():
            if not quoted:
                if char in "&|" or (char == ")" and self.groups):
                    break
                if self._redirect(command):
                    continue
            if char == "^" and not quoted:
                command.is_escaped = True
                self.position += 1
                if not self.peek():
                    raise Refusal("a caret at the end of the line", self.position)
            else:
                quoted ^= char == '"'
            command.positions.append(self.position)
            self.position += 1
        command.text = "".join(self.text[position] for position in command.positions)
        if not command.text.strip():
            raise Refusal("an empty command", self.position)
