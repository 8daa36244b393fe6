"""Arithmetic evaluates the text of variables, and a subscript in that text can run a command.

So an expression passes only if it holds nothing but operators, numbers, and names whose values
are known to be numbers.
"""

from __future__ import annotations

from shellsift.bash import expansion, parameters, variables
from shellsift.bash.frame import Frame
from shellsift.bash.state import A_NEGATIVE, A_NUMBER, Value, is_count, is_number, union
from shellsift.shapes import NUMBER
from shellsift.values import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash import compounds, nodes
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call
    from shellsift.values import Span

_OPERATORS = " \t\n+-*/%<>=!&|^~?:,()"
_TO_BLANKS = str.maketrans(_OPERATORS, " " * len(_OPERATORS))
_ADDING_TO_BLANKS = str.maketrans("+/%()=", " " * 6)
_IN_NUMBERS = f"0123456789abcdefABCDEFxX#.{NUMBER}"


def check(frame: Frame, expression: nodes.Text) -> tuple[Value, ...]:
    """Judge an expression, and return the values that it may have."""
    if expression.plain is not None:
        return check_text(frame, expression.plain, expression.span)
    results: list[Value] = []
    for option in expansion.chunks(frame, expression.pieces):
        # Several lines of numbers are a syntax error, and no worse.
        shapes = (
            v.shape if is_number(v.shape) or not v.many else f" {v.shape} " for v, _ in option
        )
        separator = " " if any(mode == expansion.ELEMENT for _, mode in option) else ""
        results += check_text(frame, separator.join(shapes), expression.span)
    return tuple(dict.fromkeys(results))


def check_text(frame: Frame, text: str, span: Span) -> tuple[Value, ...]:
    frame.call.dispatcher.spend(len(text) // 16)
    results = (A_NUMBER,) if _has_no_sign(frame, text, span) else (A_NUMBER, A_NEGATIVE)
    tested = text.replace("==", "").replace("!=", "").replace(" <=", "").replace(" >=", "")
    steps = "++" in text or "--" in text or f"-{NUMBER}" in text
    assigns = "=" in tested or steps
    for clause in text.split(","):
        target, equals, rest = (part.strip() for part in clause.partition("="))
        if equals and variables.is_name(target) and rest[:1] != "=":
            _check_names(frame, rest, span, results if "=" in rest or steps else ())
            _assign(frame, target, span, results)
        else:
            _check_names(frame, clause, span, results if assigns else ())
    return results


def _has_no_sign(frame: Frame, text: str, span: Span) -> bool:
    """Whether it only adds to one count, or divides it. Other sums can overflow in a loop."""
    target, equals, rest = text.partition("=")
    if equals and variables.is_name(target.strip()):
        text = rest
    tokens = text.translate(_ADDING_TO_BLANKS).split()
    names = [token for token in tokens if variables.is_name(token)]
    if len(names) + text.count(NUMBER) > 1 or not all(is_count(t) or t in names for t in tokens):
        return False
    values = parameters.held(frame, names[0], span, is_shown=False) if names else []
    return all(isinstance(value, Value) and is_count(value.shape.strip()) for value in values)


def _check_names(frame: Frame, text: str, span: Span, assigned: tuple[Value, ...]) -> None:
    """Check each name in `text`, any of which may be `assigned` one of these values."""
    for token in dict.fromkeys(text.translate(_TO_BLANKS).split(" ")):
        if is_number(token) or (_is_based(token) and not token.strip(_IN_NUMBERS)):
            continue
        values = parameters.held(frame, token, span) if variables.is_name(token) else [()]
        if not all(isinstance(value, Value) and is_number(value.shape) for value in values):
            reason = "is evaluated, and is not known to hold only numbers"
            frame.part("arithmetic", span).unknown(reason)
        elif assigned and token in frame.state.variables:
            _assign(frame, token, span, assigned)
        elif assigned and "=" in text.replace("==", ""):
            frame.part("arithmetic", span).unknown(f"may assign to {token}")


def _is_based(token: str) -> bool:
    return token.startswith(("0x", "0X", "2#", "8#", "10#", "16#"))


def _assign(frame: Frame, name: str, span: Span, results: tuple[Value, ...]) -> None:
    """The old values stay possible, since the expression may fail or skip the assignment."""
    variables.assign(frame, name, union(frame.state.choices(name), results), span)
    frame.shell.integers.add(name)


def calculation(shell: Shell, node: compounds.Calculation, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    check(frame, node.expression)
    return frame.state, frame.state, NOTHING


def let(shell: Shell, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    for word in call.words[1:]:
        check_text(frame, word.shape, word.span)
    return frame.state, frame.state, NOTHING
