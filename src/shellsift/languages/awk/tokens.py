"""Splits an awk program into tokens, where gawk, mawk, busybox and the BSDs' awk all agree.

The hard part is `/`. Some awks ask their grammar whether it divides or opens a regular
expression, and others look at the token before it.
"""

from __future__ import annotations

from shellsift.languages.scanner import DIGITS, LETTERS, NAME, Scanner, Token

_KEYWORDS = frozenset((
    "BEGIN", "END", "function", "if", "else", "while", "for", "do", "break", "continue", "next",
    "exit", "return", "delete", "in", "getline", "print", "printf",
))  # fmt: skip
# A keyword or function in some awks and a variable in others.
_SOMETIMES_RESERVED = (
    "length", "func", "switch", "case", "default", "nextfile", "BEGINFILE", "ENDFILE",
)  # fmt: skip
_PAIRS = ("&&", "||", "==", "!=", "<=", ">=", "!~", "++", "--", ">>", "**", "|&", "::")
_OPERAND_ENDS = ("name", "number", "string", ")", "]")
_BEFORE_REGEX = ("print", "printf", "return", "else", "do")
_STATEMENT_STARTS = ("{", "}", ";", "\n", "else")


class Lexer(Scanner):
    """The kinds are name, number, string and regex, each keyword and symbol, and "" at the end."""

    __slots__ = ("found", "headers", "after_header", "subscripts")

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.found: list[Token] = [Token("\n", "", 0)] * 3  # so that looking back always finds one
        self.headers: list[bool] = []  # whether each open `(` follows if, while or for
        self.after_header = False  # the last token closed such a `(`
        self.subscripts = 0  # how many `[` are open

    def tokens(self) -> list[Token]:
        while True:
            self.run_of(" \t")
            start = self.position
            if not self.peek():
                return [*self.found, Token("", "", start)]
            if self.peek() == "#":
                self.comment()
            elif not self.accept("\\\n"):
                kind = self._token()
                self._track(kind)
                self.found.append(Token(kind, self.text[start : self.position], start))

    def _track(self, kind: str) -> None:
        if kind == "(":
            self.headers.append(self.found[-1].kind in ("if", "while", "for"))
        self.after_header = kind == ")" and bool(self.headers) and self.headers.pop()
        self.subscripts += (kind == "[") - (kind == "]")

    def _token(self) -> str:
        char = self.peek()
        if char in LETTERS:
            name = self.run_of(NAME)
            return name if name in _KEYWORDS else "name"
        if char in DIGITS or (char == "." and self.peek(1) in DIGITS):
            return self._number()
        if char + self.peek(1) in _PAIRS:
            return self.take() + self.take()
        self.take()
        if char == '"':
            return self._string()
        if char == "/" and self._opens_regex():
            return self._regex()
        if char in "+-*/%^" and self.accept("="):
            return "="
        if char not in "\n{}()[];,+-*/%^!<>|?:~$=@":
            raise self.refusal(f"a stray {char!r}")
        return char

    def _number(self) -> str:
        if self.accept("0x"):
            self.run_of("0123456789abcdefABCDEF")
        self.run_of("0123456789.")
        first_digit = 2 if self.peek(1) in ("+", "-") else 1
        if self.peek() in ("e", "E") and self.peek(first_digit) in DIGITS:
            self.position += 2
            self.run_of(DIGITS)
        if self.peek() in LETTERS:
            raise self.refusal("a number that runs into a name")
        return "number"

    def _string(self) -> str:
        while self.skip_to('"\\', "string") == "\\":
            self._escaped("string")
        return "string"

    def _escaped(self, inside: str) -> None:
        """Take the character after a backslash."""
        if self.take() in ("", "\n"):
            raise self.refusal(f"an unfinished {inside}")

    def _opens_regex(self) -> bool:
        """Whether the `/` just taken opens a regular expression, rather than divides."""
        kind, text = self.found[-1].kind, self.found[-1].text
        if kind in _OPERAND_ENDS:
            certain = not self.after_header and text not in _SOMETIMES_RESERVED
            if certain and (self.peek() != "=" or self._follows_assignee()):
                return False
        elif kind in _BEFORE_REGEX or kind not in (*_KEYWORDS, "++", "--", "$", "regex"):
            return True
        # Awks disagree here. That is harmless if no regular expression could end on this line.
        position = self.position
        line = self.rest_of_line()
        self.position = position
        if "/" in line or line.endswith("\\"):
            raise self.refusal("a / that may or may not start a regular expression")
        return False

    def _follows_assignee(self) -> bool:
        """Whether a statement starts `x /=` or `$1 /=`. Elsewhere `/=` may open a regex."""
        third, second, last = (token.kind for token in self.found[-3:])
        if second == "$":
            return third in _STATEMENT_STARTS and last in ("name", "number")
        return second in _STATEMENT_STARTS and last == "name"

    def _regex(self) -> str:
        start = self.position
        self._scan_regex(escapes=False)
        end, self.position = self.position, start
        self._scan_regex(escapes=True)
        if self.position != end:
            raise self.refusal("a regular expression whose end is not certain")
        return "regex"

    def _scan_regex(self, *, escapes: bool) -> None:
        while (char := self.skip_to("/\\[", "regular expression")) != "/":
            if char == "\\":
                self._escaped("regular expression")
            else:
                self._bracket(escapes=escapes)

    def _bracket(self, *, escapes: bool) -> None:
        """With `escapes`, a backslash keeps a `]` from ending the bracket expression."""
        self.accept("^")
        self.accept("]")
        while (char := self.skip_to("]\\[/", "bracket expression")) != "]":
            if char == "\\" and (escapes or self.peek() != "]"):
                self._escaped("bracket expression")
            elif char == "[" and self.peek() in (":", ".", "="):
                if not (self.accept(":") and self.run_of(LETTERS) and self.accept(":]")):
                    raise self.refusal("a character class that is not understood")
            # An awk that ends the regex at the slash of `[^/]` must then reject the stray `]`.
            elif char == "/" and (self.peek() != "]" or self.subscripts):
                raise self.refusal("a / in a bracket expression")
