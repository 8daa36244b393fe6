"""What the languages' parsers share: a cursor, tokens, and a way to refuse the text."""

from __future__ import annotations

from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from shellsift.call import Call

DIGITS = frozenset("0123456789")
LETTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_")
NAME = LETTERS | DIGITS
BLANKS = frozenset(" \t")


def names(text: str) -> frozenset[str]:
    """The words of a list that is written with blanks between them."""
    return frozenset(text.split())


class Refusal(Exception):
    """The text is invalid, is not modelled, or could mean different things to two programs."""

    def __init__(self, reason: str, position: int) -> None:
        super().__init__(reason)
        self.position = position

    def record(self, call: Call, language: str) -> None:
        at = Word("", (self.position, self.position + 1))
        call.unknown(f"its {language} code has {self}", at)


class Token:
    """A piece of the text. Each lexer has its own kinds."""

    __slots__ = ("kind", "text", "start")

    def __init__(self, kind: str, text: str, start: int) -> None:
        self.kind = kind
        self.text = text
        self.start = start

    @property
    def word(self) -> Word:
        """The token, as the word to blame for an effect."""
        return Word(self.text, (self.start, self.start + len(self.text)))

    def refusal(self, reason: str) -> Refusal:
        return Refusal(reason, self.start)


class Scanner:
    """A cursor in a text."""

    __slots__ = ("text", "position")

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def peek(self, ahead: int = 0) -> str:
        """A character, or "" past the end."""
        position = self.position + ahead
        return self.text[position] if position < len(self.text) else ""

    def take(self) -> str:
        char = self.peek()
        self.position += len(char)
        return char

    def accept(self, expected: str) -> bool:
        found = self.text.startswith(expected, self.position)
        if found:
            self.position += len(expected)
        return found

    def run_of(self, characters: Container[str]) -> str:
        """Take the longest stretch of these characters."""
        text, start = self.text, self.position
        end = start
        while end < len(text) and text[end] in characters:
            end += 1
        self.position = end
        return text[start:end]

    def skip_to(self, stops: str, inside: str) -> str:
        """Take all up to and including the next of `stops`, and return that character.

        The line must not end first, as that would leave unfinished whatever this is `inside`.
        """
        text, position = self.text, self.position
        ends = stops + "\n"
        while position < len(text) and text[position] not in ends:
            position += 1
        self.position = position
        char = self.take()
        if char in ("", "\n"):
            raise self.refusal(f"an unfinished {inside}")
        return char

    def rest_of_line(self) -> str:
        """Take all up to the next newline, which stays."""
        start, end = self.position, self.text.find("\n", self.position)
        self.position = len(self.text) if end < 0 else end
        return self.text[start : self.position]

    def comment(self) -> None:
        """Take a comment that every implementation ends at the same place."""
        line = self.rest_of_line()
        if line.endswith("\\") or "\r" in line:
            raise self.refusal("a comment whose end is not certain")

    def refusal(self, reason: str) -> Refusal:
        """A refusal that blames the character taken last."""
        return Refusal(reason, max(self.position - 1, 0))


def writes_named_file(call: Call, name: Word, by: str) -> None:
    """Code writes to the file `name`, in which a 1 may stand for any number (`Word.code`)."""
    if name.shape == "/dev/fd/1":
        call.unknown(f"{by} writes to a descriptor that may be open on a file", name)
    else:
        call.writes_file(name, by)
