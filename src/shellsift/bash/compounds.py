"""The nodes of branches, loops, functions and tests, which few commands have."""

from __future__ import annotations

from shellsift.bash.nodes import Command

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.nodes import Text
    from shellsift.values import Span


class If(Command):
    """`if condition; then body; elif condition; then body; else otherwise; fi`"""

    __slots__ = ("branches", "otherwise")
    only_orders = True

    def __init__(self, branches: list[tuple[Command, Command]], otherwise: Command) -> None:
        self.branches = branches
        self.otherwise = otherwise


class For(Command):
    """`for name in items; do body; done`"""

    __slots__ = ("name", "span", "items", "body")

    def __init__(self, name: str, span: Span, items: list[Text], body: Command) -> None:
        self.name = name
        self.span = span  # of the name
        self.items = items
        self.body = body


class While(Command):
    """`while condition; do body; done`, and `for ((start; condition; step))`

    `until` is a `while` whose condition is negated.
    """

    __slots__ = ("condition", "body", "step")
    only_orders = True

    def __init__(self, condition: Command, body: Command, step: Command | None = None) -> None:
        self.condition = condition
        self.body = body
        self.step = step


class Case(Command):
    """`case subject in pattern | pattern) body ;; esac`"""

    __slots__ = ("subject", "arms", "falls_through")

    def __init__(
        self, subject: Text, arms: list[tuple[list[Text], Command]], falls_through: bool
    ) -> None:
        self.subject = subject
        self.arms = arms
        self.falls_through = falls_through  # some arm ends in `;&` or `;;&`


class Function(Command):
    """`name() body`"""

    __slots__ = ("name", "span", "body")

    def __init__(self, name: str, span: Span, body: Command) -> None:
        self.name = name
        self.span = span  # of the name
        self.body = body


class Test(Command):
    """`[[ -f operand && left == right ]]`, as each operator with its operands"""

    __slots__ = ("span", "conditions")

    def __init__(self, span: Span, conditions: list[tuple[str, list[Text]]]) -> None:
        self.span = span
        self.conditions = conditions


class Calculation(Command):
    """`(( expression ))`"""

    __slots__ = ("expression",)

    def __init__(self, expression: Text) -> None:
        self.expression = expression
