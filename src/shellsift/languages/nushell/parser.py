"""A strict parser for Nushell.

Nushell first cuts its text into items at blanks, and then reads each item as its command's
signature asks. This parser accepts only items that mean the same under every signature: an item
is one whole word, string, variable or bracketed form, with nothing stuck to it.
"""

from __future__ import annotations

from shellsift.languages.scanner import Refusal
from shellsift.limits import MAX_NESTING, LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.values import Span

    Pipeline = list[list["Item"]]

_ENDS = " \t\n|;)]}"
_NOT_BARE = "'\"`([{$"
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b"} | {c: c for c in "\"'\\/(){}$^#|~"}
_PIPES = ("e>", "err>", "o+e>", "e+o>", "out+err>", "err+out>")


class Item:
    """A `kind` of "bare", "string", "variable", "joined", "list", "record", "block" or "closure".

    `text` is a word's value or a variable's name. `parts` are the pieces of an interpolated
    string, or what a list or record holds. `names` are a closure's parameters, or the cell path
    that follows any other item.
    """

    __slots__ = ("kind", "text", "span", "parts", "body", "names")

    def __init__(self, kind: str, text: str = "") -> None:
        self.kind = kind
        self.text = text
        self.span: Span = (0, 0)
        self.parts: list[Item] = []
        self.body: list[Pipeline] = []
        self.names: list[str] = []

    @property
    def word(self) -> str | None:
        """The text, if it is not quoted."""
        return self.text if self.kind == "bare" else None


def parse(text: str) -> list[Pipeline]:
    """The pipelines of `text`. Raises Refusal or LimitError."""
    if any(not char.isprintable() and char not in "\t\n" for char in text):
        raise Refusal("a control character or an unusual blank", 0)
    return _Parser(text).block("")


def is_name(text: str) -> bool:
    return text.isascii() and text.replace("_", "a").isalnum()


class _Parser:
    __slots__ = ("text", "position", "end", "depth")

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.end = len(text)  # inside an interpolated string, where that string ends
        self.depth = 0

    def _peek(self) -> str:
        return self.text[self.position] if self.position < self.end else ""

    def _take(self, char: str) -> bool:
        found = self._peek() == char
        self.position += found and char != ""
        return found

    def _until(self, characters: str) -> str:
        start = self.position
        while self._peek() not in characters:  # the empty string is in any
            self.position += 1
        return self.text[start : self.position]

    def _skip(self, blanks: str) -> bool:
        """Pass blanks and comments, and say whether a line ended."""
        start = self.position
        while char := self._peek():
            if char == "#":
                stuck = self.position > 0 and self.text[self.position - 1] not in " \t\n"
                if stuck or self.end < len(self.text):
                    raise Refusal("a `#` that may not start a comment", self.position)
                # Inside brackets, Nushell's first pass does not always see a comment as one.
                if any(char in "'\"`()[]{}" for char in self._until("\n")) and self.depth:
                    raise Refusal("a quote or bracket in a comment", self.position)
            elif char in blanks:
                self.position += 1
            else:
                break
        return "\n" in self.text[start : self.position]

    def block(self, closer: str) -> list[Pipeline]:
        pipelines = []
        self._skip(" \t\n;")
        while not self._take(closer):
            pipelines.append(self._pipeline(closer))
            self._skip(" \t\n;")
        return pipelines

    def _pipeline(self, closer: str) -> Pipeline:
        pipeline: Pipeline = [[]]
        while True:
            line_ended = self._skip(" \t\n")
            items = pipeline[-1]
            if items and self._take("|"):
                if items[-1].word in _PIPES and items[-1].span[1] == self.position - 1:
                    items.pop()
                if not items:
                    raise Refusal("an empty command", self.position)
                pipeline.append([])
            elif items and (self._peek() in (closer, ";") or (line_ended and closer != ")")):
                return pipeline  # in parentheses a line goes on
            else:
                items.append(self._item(""))

    def _item(self, separators: str) -> Item:
        """`separators` may end it, besides what ends any item."""
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError("the Nushell code is nested too deeply")
        start = self.position
        item = self._bracketed() or self._dollar() or self._string() or self._bare(separators)
        if item.kind in ("variable", "block", "list", "record") and self._take("."):
            item.names = self._until(_ENDS + _NOT_BARE + separators + "#").split(".")
            if not all(is_name(name.rstrip("?!").replace("-", "_")) for name in item.names):
                raise Refusal("a cell path or range that is not modelled", self.position)
        if self.position == start or self._peek() not in _ENDS + separators:
            raise Refusal("an item that is not modelled", self.position)
        item.span = (start, self.position)
        self.depth -= 1
        return item

    def _bare(self, separators: str) -> Item:
        text = self._until(_ENDS + _NOT_BARE + separators)
        is_quoted = self._peek() in ("'", '"')
        if is_quoted and (text == "^" or (text[:1] == "-" and text[-1] == "=")):
            value = self._string()  # --format="%h %s"
            assert value is not None
            if any(char in value.text for char in "()\\"):
                raise Refusal("a parenthesis or escape in a word", self.position)
            text += value.text
        return Item("bare", text)

    def _closing(self, quote: str) -> int:
        """Where the string that was just opened has its closing quote."""
        position = self.position
        while position < self.end and self.text[position] != quote:
            position += 2 if quote == '"' and self.text[position] == "\\" else 1
        if position >= self.end:
            raise Refusal("an unclosed string", self.position)
        return position

    def _character(self, quote: str) -> str:
        char = self._peek()
        self.position += 1
        if quote != '"' or char != "\\":
            return char
        escaped = _ESCAPES.get(self._peek())
        if escaped is None:
            raise Refusal(f"the escape \\{self._peek()}", self.position)
        self.position += 1
        return escaped

    def _string(self) -> Item | None:
        quote = self._peek()
        if quote not in ("'", '"'):
            return None
        self.position += 1
        end, characters = self._closing(quote), []
        while self.position < end:
            characters.append(self._character(quote))
        self.position += 1
        return Item("string", "".join(characters))

    def _dollar(self) -> Item | None:
        if not self._take("$"):
            return None
        quote = self._peek()
        if quote not in ("'", '"'):
            name = self._until(_ENDS + _NOT_BARE + ".,:")
            if not is_name(name):
                raise Refusal(f"the variable ${name}", self.position)
            return Item("variable", name)
        self.position += 1
        item = Item("joined")
        outer, self.end = self.end, self._closing(quote)
        while self._peek():
            start = self.position
            if self._take("("):
                item.parts.append(Item("block"))
                item.parts[-1].body = self.block(")")
                if "\\" in self.text[start : self.position]:
                    raise Refusal("an escape inside an interpolated expression", self.position)
            else:
                item.parts.append(Item("string", self._character(quote)))
        self.position, self.end = self.end + 1, outer
        return item

    def _bracketed(self) -> Item | None:
        if self._take("("):
            item = Item("block")
            item.body = self.block(")")
        elif self._take("["):
            item = Item("list")
            self._skip(" \t\n")
            while not self._take("]"):
                item.parts.append(self._item(","))
                self._skip(" \t\n,;")
        elif self._take("{"):
            self._skip(" \t\n")
            item = self._record() if self._at_key() else self._closure()
        else:
            return None
        return item

    def _at_key(self) -> bool:
        start = self.position
        found = bool(self._key())
        self.position = start
        return found

    def _key(self) -> bool:
        is_key = self._string() or is_name(self._until(_ENDS + _NOT_BARE + ":").replace("-", "_"))
        return bool(is_key) and self._take(":")

    def _record(self) -> Item:
        item = Item("record")
        while not self._take("}"):
            if not self._key():
                raise Refusal("a record that is not modelled", self.position)
            self._skip(" \t")
            item.parts.append(self._item(","))
            self._skip(" \t\n,")
        return item

    def _closure(self) -> Item:
        item = Item("closure")
        if self._take("|"):
            item.names = self._until("|").replace(",", " ").split()
            if not self._take("|") or not all(map(is_name, item.names)):
                raise Refusal("parameters that are not plain names", self.position)
        item.body = self.block("}")
        return item
