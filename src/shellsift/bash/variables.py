"""Assigns to variables, and follows how long an assignment lasts."""

from __future__ import annotations

from shellsift import environment
from shellsift.bash import expansion
from shellsift.bash.frame import Frame
from shellsift.bash.nodes import Arithmetic, Parameter
from shellsift.bash.state import (
    A_NEGATIVE,
    A_NUMBER,
    ANY_ARRAY,
    ANYTHING,
    EMPTY,
    MAX_CHOICES,
    State,
    Value,
    array_of,
    is_number,
    union,
    value_of,
    widened,
)
from shellsift.lazy import imported
from shellsift.shapes import ANY
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash import nodes
    from shellsift.bash.state import Choices
    from shellsift.call import Call
    from shellsift.values import Span

_KEEPS_PREFIX = (
    ":", "eval", "exec", "set", "shift", "unset", "break", "continue", "return", "exit", "times",
    "let", "command", "builtin", "trap", "alias", "hash",
)  # fmt: skip


def is_name(text: str | None) -> bool:
    """Whether `text` is a variable's name, with no subscript to evaluate."""
    return text is not None and text.isidentifier() and text.isascii()


def assign(frame: Frame, name: str, choices: Choices, span: Span, exported: bool = False) -> None:
    """Give `name` these possible values, and record what that alone does."""
    frame.call.dispatcher.spend(2 + len(frame.state.variables) // 32)
    values = [choice.shape if isinstance(choice, Value) else ANY for choice in choices if choice]
    if environment.is_acted_on(name) or not environment.suits_the_shell(name, values):
        frame.part(f"{name}=", span).unknown(f"the shell or the loader acts on {name}")
    elif name in frame.shell.integers and not all(map(is_number, values)):
        frame.part(f"{name}=", span).unknown(f"zsh evaluates what the integer {name} is given")
    elif name in frame.shell.integers:  # so it holds the result, and not the text
        is_signed = any("-" in value for value in values)
        choices = union(choices, (A_NUMBER, A_NEGATIVE) if is_signed else (A_NUMBER,))
    frame.may_fail |= name in ("status", "ARGC")  # read-only in zsh
    if len(choices) > MAX_CHOICES:
        choices = widened(choices)
    frame.state = frame.state.with_scalar(name, choices, exported or may_be_set(name, frame.call))


def may_be_set(name: str, call: Call) -> bool:
    """Whether the agent's shell may export `name` already."""
    return name in call.context.environ or environment.is_often_exported(name)


def assign_all(frame: Frame, node: nodes.Simple, lines: list[list[Word]]) -> dict[str, Word]:
    """Make a command's assignments. Returns those that it gives to a program."""
    env = {}
    only_reads = all(words and words[0].text == "read" for words in lines)
    # Bash splits with the new IFS in whatever it expands after it.
    only_reads = only_reads and all(map(_is_literal, node.assignments[1:]))
    for assignment in node.assignments:
        name, choices = assignment.name, assigned_value(frame, assignment)
        if name == "IFS" and only_reads:
            frame.state = frame.state.assigned(name, choices)
        else:
            assign(frame, name, choices, assignment.span, exported=bool(node.words))
        value = choices[0] if len(choices) == 1 else None
        if not isinstance(value, Value) or value.many:
            value = ANYTHING
        env[name] = Word(value.shape, assignment.span, inherited=value.inherited)
    return env


def _is_literal(node: nodes.Assignment) -> bool:
    return not isinstance(node.value, list) and node.value.plain is not None and not node.subscript


def after_prefix(node: nodes.Simple, before: State, state: State) -> State:
    """The state after `name=value command`. In `sh` the value outlasts some builtins."""
    exported = state.exported
    first = expansion.literal(node.words[0])
    lasts = first is None or first in before.functions or first in _KEEPS_PREFIX
    inner: Choices = (ANYTHING,) if any(map(_may_assign_inside, node.assignments)) else ()
    for assignment in node.assignments:
        name, old = assignment.name, before.choices(assignment.name)
        may_be_target = first in ("read", "printf", "mapfile", "readarray") and name != "IFS"
        if lasts or may_be_target or inner:
            state = state.assigned(name, union(union(state.choices(name), old), inner))
        else:
            state = state.assigned(name, old)
            exported = exported if name in before.exported else exported - {name}
    return state.exporting(exported)


def _may_assign_inside(node: nodes.Assignment) -> bool:
    """Whether expanding its value may assign too, as `${x:=1}` does, and for good."""
    return node.subscript is not None or any(
        isinstance(piece, Arithmetic)
        or (isinstance(piece, Parameter) and (piece.operator or piece.subscript))
        for piece in node.pieces
    )


def after_abort(state: State, aborted: State, call: Call) -> State:
    """Bash goes on with the next line after an error in an expansion, skipping assignments."""
    skipped: dict[str, Choices] = {
        name: (EMPTY,)
        for name in state.variables
        if name not in aborted.variables and not may_be_set(name, call)
    }
    variables = aborted.variables | skipped
    return state.merged(State(variables, aborted.exported, aborted.directories, aborted.functions))


def _may_explode(state: State, node: nodes.Assignment) -> bool:
    """Whether it doubles a value that a loop has widened, so that its size is not followed."""
    copies = sum(
        isinstance(piece, Parameter) and piece.name == node.name and not piece.operator
        for piece in node.pieces
    )
    is_widened = not {ANYTHING, A_NUMBER, ANY_ARRAY}.isdisjoint(state.choices(node.name))
    return copies + node.appends > 1 and is_widened


def assigned_value(frame: Frame, node: nodes.Assignment) -> Choices:
    if _may_explode(frame.state, node):
        frame.part(f"{node.name}=", node.span).unknown("may double in size without limit")
    if isinstance(node.value, list):
        arrays = [
            array_of(map(value_of, words))
            for words in expansion.command_lines(frame, node.value, is_command=False)
        ]
        if not node.appends and node.subscript is None:
            return tuple(dict.fromkeys(arrays))
        held = imported("shellsift.bash.parameters", "held")(frame, node.name, node.span)
        olds = [old if isinstance(old, tuple) else (old,) for old in held]
        if node.subscript is None and len(olds) * len(arrays) <= MAX_CHOICES:
            return tuple(dict.fromkeys(array_of(old + new) for old in olds for new in arrays))
    elif node.subscript is None:
        return tuple(expansion.strings(frame, node.value, node.name if node.appends else None))
    else:
        expansion.strings(frame, node.value)
    if node.subscript is not None:
        imported("shellsift.bash.arithmetic", "check")(frame, node.subscript)
        frame.may_abort()
    return union((ANY_ARRAY, ()), frame.state.choices(node.name))
