"""The syntax tree. Quoting survives in it, and each docstring shows the text a node stands for.

The rarer commands are in `compounds`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.values import Span, Word


class Piece:
    """A stretch of a word."""

    __slots__ = ("quoted",)
    quoted: bool


class Literal(Piece):
    """`abc`, `'abc'`, `\\a`, `$'abc'`"""

    __slots__ = ("text",)

    def __init__(self, text: str, quoted: bool) -> None:
        self.text = text
        self.quoted = quoted


class Parameter(Piece):
    """`$name`, `${name[subscript]}`, `${#name}`, `${name:-operand}`"""

    __slots__ = ("name", "span", "braced", "subscript", "operator", "operands", "zsh_differs")

    def __init__(self, name: str, span: Span, quoted: bool, braced: bool) -> None:
        self.name = name
        self.span = span
        self.quoted = quoted
        self.braced = braced
        self.subscript: Text | None = None
        self.operator = ""  # as typed; "length" for `${#name}` and "keys" for `${!name[@]}`
        self.operands: list[Text] = []
        self.zsh_differs = False  # zsh takes what follows as part of it: `$file:h`, `$list[1]`

    @property
    def is_spread(self) -> bool:
        """Whether each element is a word of its own, even in quotes."""
        return self.name == "@" or (self.subscript is not None and self.subscript.plain == "@")


class Substitution(Piece):
    """`$(body)` or backquotes, and with a direction, `<(body)` and `>(body)`"""

    __slots__ = ("body", "span", "direction")

    def __init__(self, body: Command, span: Span, quoted: bool, direction: str = "") -> None:
        self.body = body
        self.span = span
        self.quoted = quoted
        self.direction = direction


class Arithmetic(Piece):
    """`$((expression))`"""

    __slots__ = ("expression",)

    def __init__(self, expression: Text) -> None:
        self.expression = expression
        self.quoted = True  # a number is neither split nor a pattern


class Text:
    """A word as typed. If nothing in it expands, `plain` is its value and it needs no pieces."""

    __slots__ = ("span", "plain", "pieces")

    def __init__(self, span: Span, plain: str | None, pieces: Sequence[Piece] = ()) -> None:
        self.span = span
        self.plain = plain
        self.pieces = pieces


class Assignment:
    """`name=value`, `name+=value`, `name[subscript]=value`, `name=(values)`"""

    __slots__ = ("name", "span", "value", "appends", "subscript")

    def __init__(
        self, name: str, span: Span, value: Text | list[Text], appends: bool, subscript: Text | None
    ) -> None:
        self.name = name
        self.span = span
        self.value = value
        self.appends = appends
        self.subscript = subscript

    @property
    def pieces(self) -> list[Piece]:
        """Those of its value, or of all its elements."""
        texts = self.value if isinstance(self.value, list) else [self.value]
        return [piece for text in texts for piece in text.pieces]


class Redirect:
    """`2> target`. The target of a here-document is its body."""

    __slots__ = ("descriptor", "operator", "target", "span")

    def __init__(self, descriptor: str, operator: str, target: Text, span: Span) -> None:
        self.descriptor = descriptor
        self.operator = operator
        self.target = target
        self.span = span


class Command:
    """Anything that can be run."""

    __slots__ = ()
    only_orders = False  # it does nothing but run others, so its own directory does not matter


class Simple(Command):
    """`A=b program arguments > target`. A word in which nothing expands is its value already."""

    __slots__ = ("span", "assignments", "words", "redirects", "expands")

    def __init__(
        self,
        span: Span,
        assignments: list[Assignment],
        words: list[Word | Text],
        redirects: list[Redirect],
        expands: bool,
    ) -> None:
        self.span = span
        self.assignments = assignments
        self.words = words
        self.redirects = redirects
        self.expands = expands  # some word is a Text


class Declaration(Command):
    """`export -n A=b C`, and likewise `local`, `declare`, `typeset` and `readonly`"""

    __slots__ = ("span", "words", "assignments")

    def __init__(self, span: Span, words: list[Word | Text], assignments: list[Assignment]) -> None:
        self.span = span
        self.words = words  # the keyword, options and bare names
        self.assignments = assignments


class Pipeline(Command):
    """`! time stage | stage`"""

    __slots__ = ("stages", "negated")

    def __init__(self, stages: list[Command], negated: bool) -> None:
        self.stages = stages
        self.negated = negated


class Chain(Command):
    """`first && next || next`"""

    __slots__ = ("first", "rest")
    only_orders = True

    def __init__(self, first: Command, rest: list[tuple[str, Command]]) -> None:
        self.first = first
        self.rest = rest


class List(Command):
    """`item; item`, also in `{ }`"""

    __slots__ = ("items",)
    only_orders = True

    def __init__(self, items: list[Command]) -> None:
        self.items = items


class Subshell(Command):
    """`(body)`, or in the background, `body &`"""

    __slots__ = ("body", "background")

    def __init__(self, body: Command, background: bool = False) -> None:
        self.body = body
        self.background = background


class Redirected(Command):
    """`compound > target`"""

    __slots__ = ("body", "redirects")

    def __init__(self, body: Command, redirects: list[Redirect]) -> None:
        self.body = body
        self.redirects = redirects
