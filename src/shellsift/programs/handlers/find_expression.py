"""Parses the arguments of GNU find, BSD find and bfs into roots and an expression."""

from __future__ import annotations

from shellsift import shapes
from shellsift.limits import MAX_NESTING, LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.programs.spec import Option, Spec
    from shellsift.values import Word

ALL, EITHER, NOT = "all", "either", "not"
COMMANDS = ("-exec", "-execdir", "-ok", "-okdir")
_OPERATORS = ("(", ")", "!", ",")


class NotUnderstood(Exception):
    def __init__(self, reason: str, word: Word) -> None:
        super().__init__(reason)
        self.word = word


class Node:
    """A primary with its words, or ALL, EITHER or NOT of some children."""

    __slots__ = ("name", "words", "option", "children")

    def __init__(
        self,
        name: str,
        words: Sequence[Word] = (),
        option: Option | None = None,
        children: Sequence[Node] = (),
    ) -> None:
        self.name = name
        self.words = words  # the primary as typed, then its values; a command keeps its `;` or `+`
        self.option = option  # what the spec says of the primary, unless it is a command
        self.children = children


class Parser:
    """The spec's options give each primary's arity. Like bfs, it takes a root anywhere."""

    __slots__ = ("spec", "words", "position", "roots", "primaries", "loose")

    def __init__(self, spec: Spec, words: Sequence[Word]) -> None:
        self.spec = spec
        self.words = words
        self.position = 0
        self.roots: list[Word] = []
        self.primaries: list[Node] = []
        self.loose = False  # the tree may not say which files reach an action

    def parse(self) -> Node:
        tree = self._either(0)
        if self.position < len(self.words):
            raise NotUnderstood("a `)` has no `(`", self.words[self.position])
        return tree

    def _peek(self) -> str | None:
        """The next word of the expression, past any roots."""
        while self.position < len(self.words):
            word = self.words[self.position]
            text = word.text or ""
            if text in _OPERATORS or (text[:1] == "-" and text != "-" and not word.many):
                return text
            self._root(word)
            self.position += 1
        return None

    def _root(self, word: Word) -> None:
        if word.may_be_option or word.known[:1] == "-":
            raise NotUnderstood(f"the argument {word} is not known and could be an action", word)
        if word.text is None and shapes.has_names(word.shape):  # a file can be named `!`
            self.loose |= any(shapes.may_equal(word.shape, text) for text in _OPERATORS)
        self.roots.append(word)

    def _either(self, depth: int) -> Node:
        choices = [self._all(depth)]
        while (operator := self._peek()) in ("-o", "-or", ","):
            self.loose |= operator == ","
            self.position += 1
            choices.append(self._all(depth))
        return choices[0] if len(choices) == 1 else Node(EITHER, children=choices)

    def _all(self, depth: int) -> Node:
        terms = []
        while (text := self._peek()) not in (None, ")", "-o", "-or", ","):
            if text in ("-a", "-and"):
                self.position += 1
            else:
                terms.append(self._term(depth))
        return terms[0] if len(terms) == 1 else Node(ALL, children=terms)

    def _term(self, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise LimitError(f"find's expression is nested more than {MAX_NESTING} deep")
        text = self._peek()
        if text is None:
            raise NotUnderstood("the expression is not complete", self.words[-1])
        word = self.words[self.position]
        self.position += 1
        if text in ("!", "-not", "-exclude"):
            return Node(NOT, children=[self._term(depth + 1)])
        if text != "(":
            self.primaries.append(self._primary(text, word))
            return self.primaries[-1]
        inner = self._either(depth + 1)
        if self._peek() != ")":
            raise NotUnderstood("a `(` has no `)`", word)
        self.position += 1
        return inner

    def _primary(self, name: str, word: Word) -> Node:
        if name in COMMANDS:
            return Node(name, [word, *self._command(word)])
        option = self.spec.option(name)
        if option is None:
            raise NotUnderstood(f"the option {name} is not listed", word)
        start, count = self.position, len(option.roles)
        if name == "-depth" and start < len(self.words):  # with a number, a test in BSD and bfs
            count = int(self.words[start].known.lstrip("+-").isdigit())
        values = self.words[start : start + count]
        if len(values) < count:
            raise NotUnderstood(f"{name} lacks a value", word)
        for value in values:
            if value.many and count > 1:
                raise NotUnderstood(f"a value of {name} could be several words", value)
            if value.many:
                self._root(value)
        self.position += count
        return Node(name, [word, *values], option)

    def _command(self, word: Word) -> Sequence[Word]:
        start, previous = self.position, word
        for current in self.words[start:]:
            self.position += 1
            if current.text == ";" or (current.text == "+" and previous.text == "{}"):
                return self.words[start : self.position]
            # The finds disagree on `x{} +`, and an unknown word could be `;`.
            may_end = current.text == "+" and (previous.text is None or "{}" in previous.text)
            if may_end or _may_be(current, ";") or _may_be(current, "+"):
                raise NotUnderstood(f"{current} could end the command of {word}", current)
            previous = current
        raise NotUnderstood(f"the command of {word} has no end", word)


def _may_be(word: Word, text: str) -> bool:
    if word.text is not None or word.shape in (shapes.NUMBER, shapes.PLACE):
        return False
    return (word.many and shapes.ANY in word.shape) or shapes.may_equal(word.shape, text)
