"""The lowest layer of the PowerShell parser: blanks, strings, variables and bare words."""

from __future__ import annotations

from shellsift.languages.powershell.syntax import Node
from shellsift.languages.scanner import NAME, Refusal, Scanner

ENDS = frozenset(("", *" \t\r\n&(),;{|}"))
"""What ends a bare word. `>` does not: `echo a>b` prints."""

_ESCAPES = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
# PowerShell takes typographic quotes for plain ones.
_CURLED = {"'": "\u2018\u2019\u201a\u201b", '"': "\u201c\u201d\u201e"}
_IN_VARIABLE = NAME | {"?"}
_IN_BRACES = NAME | frozenset(":()-.")


class Words(Scanner):
    __slots__ = ()

    def statements(self, kind: str, closer: str, start: int) -> Node:
        """Take statements and their `closer`. A string may hold them, so they are declared here."""
        raise NotImplementedError

    def node(self, kind: str, start: int, text: str = "", *children: Node) -> Node:
        return Node(kind, (start, self.position), text, children)

    def at(self, *texts: str) -> bool:
        """Whether one of these comes next."""
        return self.text.startswith(texts, self.position)

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.unexpected()

    def unexpected(self) -> Refusal:
        found = self.text[self.position : self.position + 12].partition("\n")[0]
        self.position += 1
        return self.refusal(f"`{found}` where it is not understood" if found else "an early end")

    def skip(self, blanks: str = " \t") -> None:
        """Pass these blanks, comments and escaped line ends."""
        while True:
            self.run_of(blanks)
            if self.peek() == "#":
                if self.rest_of_line()[1:].lstrip().lower().startswith("requires"):
                    raise self.refusal("a #Requires line")
            elif self.accept("<#"):
                end = self.text.find("#>", self.position)
                if end < 0:
                    raise self.refusal("an unclosed comment")
                self.position = end + 2
            elif not self.accept("`\n") and not self.accept("`\r\n"):
                return

    def skip_lines(self) -> None:
        self.skip(" \t\r\n")

    def at_variable(self) -> bool:
        return self.peek() == "$" and (self.peek(1) in _IN_VARIABLE or self.peek(1) == "{")

    def variable(self) -> Node:
        start = self.position
        self.expect("$")
        if self.accept("{"):
            name = self.run_of(_IN_BRACES)
            self.expect("}")
        elif self.accept("?"):
            name = "?"
        else:
            name = self.run_of(_IN_VARIABLE)
            while self.peek() == ":" and self.peek(1) != ":":
                name += self.take() + self.run_of(_IN_VARIABLE)
            if self.peek().isalnum():
                raise self.unexpected()
        if not name or name[-1] == ":":
            raise self.refusal("a variable without a name")
        return self.node("variable", start, name.lower())

    def string(self) -> Node:
        start = self.position
        pieces = self._here_string() if self.accept("@") else self._quoted()
        return self._word(start, pieces, is_bare=False)

    def bare(self) -> Node:
        """A word that does not start with a quote, though it may hold strings and variables."""
        start = self.position
        pieces: list[Node | str] = []
        if self.peek() == "." and self.peek(1) in ("$", "'", '"'):  # the dot is a word of its own
            raise self.unexpected()
        while (char := self.peek()) not in ENDS:
            if char in "'\"":
                pieces += self._quoted()
            elif char in "<>" or not (char.isascii() or char.isalnum()):
                raise self.unexpected()
            else:
                pieces.append(self._piece(is_here=False))
        if self.position == start:
            raise self.unexpected()
        return self._word(start, pieces, is_bare=True)

    def _word(self, start: int, pieces: list[Node | str], *, is_bare: bool) -> Node:
        children: list[Node] = []
        characters: list[str] = []
        for piece in pieces:
            if isinstance(piece, str):
                characters.append(piece)
            else:
                children += self.node("string", start, "".join(characters)), piece
                characters = []
        if not children:
            return self.node("bare" if is_bare else "string", start, "".join(characters))
        last = self.node("string", start, "".join(characters))
        return self.node("joined", start, "bare" if is_bare else "", *children, last)

    def _quoted(self) -> list[Node | str]:
        quote = self.take()
        pieces: list[Node | str] = []
        while True:
            if self.accept(quote * 2):
                pieces.append(quote)
            elif self.accept(quote):
                return pieces
            else:
                pieces.append(self._inside(quote, is_here=False))

    def _here_string(self) -> list[Node | str]:
        quote = self.take()
        self.run_of(" \t")
        pieces: list[Node | str] = []
        if self.peek() not in ("\r", "\n"):
            raise self.unexpected()
        while not self.accept(f"\n{quote}@") and not self.accept(f"\r\n{quote}@"):
            pieces.append(self._inside(quote, is_here=True))
        return pieces[2 if pieces[:1] == ["\r"] else 1 :]  # without the line end that opens it

    def _inside(self, quote: str, *, is_here: bool) -> Node | str:
        if not self.peek() or self.peek() in _CURLED[quote]:
            raise self.unexpected()
        return self.take() if quote == "'" else self._piece(is_here=is_here)

    def _piece(self, *, is_here: bool) -> Node | str:
        """One character, escape, variable or subexpression of text that expands."""
        if self.accept("`"):
            return self._escape()
        if self.peek() != "$":
            return self.take()
        if self.at_variable():
            return self.variable()
        if self.peek(1) == "(":
            return self._nested(is_here=is_here)
        if self.peek(1) in ("$", "^", ":") or not self.peek(1).isascii():
            raise self.unexpected()
        return self.take()

    def _escape(self) -> str:
        char = self.peek()
        if char == "e" and self.peek(1) == "[":
            self.take()
            return "\x1b"
        # Windows PowerShell has no `e or `u, and a NUL cuts a program's argument short.
        if char in "eu0\r\n" or not char.isascii():
            raise self.unexpected()
        self.take()
        return _ESCAPES.get(char, char)

    def _nested(self, *, is_here: bool) -> Node:
        """PowerShell ends `$(` in a string by counting parentheses, even quoted ones."""
        start = self.position
        self.expect("$(")
        node = self.statements("sub", ")", start)
        text, depth = self.text[start + 2 : self.position - 1], 0
        for char in text:
            depth += (char == "(") - (char == ")")
            if depth < 0:
                break
        is_rewritten = not is_here and ('""' in text or '`"' in text)
        if depth or is_rewritten or any(char in text for char in _CURLED['"']):
            raise self.refusal("a subexpression whose end or quoting is not certain")
        return node
