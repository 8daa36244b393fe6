"""Walks branches and loops. A loop's body is walked until its state stops growing."""

from __future__ import annotations

from shellsift.bash import expansion, variables
from shellsift.bash.frame import Frame
from shellsift.bash.state import MAX_CHOICES, Value, any_of, merge, union, widened
from shellsift.values import NOTHING, UNKNOWN, in_turn, mixed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.bash import compounds
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Choices, Outcome, State
    from shellsift.call import Call
    from shellsift.values import Stream

_EXACT_PASSES = 2


def branch(shell: Shell, node: compounds.If, state: State, call: Call) -> Outcome:
    outcomes, tested = [], []
    for condition, body in node.branches:
        passed, state, output = shell.run(condition, state, call)
        tested.append(output)
        outcomes.append(shell.run(body, passed, call))
    passed, failed, output = any_of([*outcomes, shell.run(node.otherwise, state, call)])
    return passed, failed, in_turn([*tested, output])


def case(shell: Shell, node: compounds.Case, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    expansion.strings(frame, node.subject)
    outcomes = []
    for patterns, body in node.arms:
        for pattern in patterns:
            expansion.strings(frame, pattern)
        outcomes.append(shell.run(body, frame.state, call))
        if node.falls_through:
            frame.state = merge((frame.state, *outcomes[-1][:2]))
    passed, failed, output = any_of([(frame.state, frame.state, NOTHING), *outcomes])
    if node.falls_through:
        output = mixed(outcome[2] for outcome in outcomes)
    return passed, failed, UNKNOWN if frame.leaks else output


def for_loop(shell: Shell, node: compounds.For, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    items: Choices = tuple(
        dict.fromkeys(
            Value(word.known, inherited=word.inherited)
            for text in node.items
            for words in expansion.fields(frame, text)
            for word in words
        )
    )
    if len(items) > MAX_CHOICES or not items:
        items = widened(items)
    old = frame.state.choices(node.name)
    variables.assign(frame, node.name, union(old, items), node.span)

    def one_pass(state: State) -> tuple[State, Stream]:
        # Each item alone, so that two uses of the variable are known to agree.
        outcomes = [shell.run(node.body, state.with_scalar(node.name, (i,)), call) for i in items]
        passed, failed, output = any_of(outcomes)
        return passed.merged(failed), output

    passed, failed, output = _repeat(shell, one_pass, frame.state, call)
    return passed, failed, UNKNOWN if frame.leaks else output


def while_loop(shell: Shell, node: compounds.While, state: State, call: Call) -> Outcome:
    ends: list[State] = []

    def one_pass(state: State) -> tuple[State, Stream]:
        first_jump = len(shell.jumps)
        passed, ended, tested = shell.run(node.condition, state, call)
        ends.append(ended)
        passed, failed, output = shell.run(node.body, passed, call)
        state = merge((passed, failed, *shell.jumps[first_jump:]))
        if node.step is not None:
            state = merge(shell.run(node.step, state, call)[:2])
        return state, mixed((tested, output))

    state, _, output = _repeat(shell, one_pass, state, call)
    state = merge((state, *ends))
    return state, state, output


def _repeat(
    shell: Shell, one_pass: Callable[[State], tuple[State, Stream]], state: State, call: Call
) -> Outcome:
    outputs = []
    while True:
        first_jump, was_taken = len(shell.jumps), call.stdin.rest() is UNKNOWN
        integers = len(shell.integers)
        after, output = one_pass(state)
        outputs.append(output)
        grown = merge((state, after, *shell.jumps[first_jump:]))
        is_settled = was_taken == (call.stdin.rest() is UNKNOWN) and integers == len(shell.integers)
        if grown is state and is_settled:
            return state, state, mixed(outputs)
        state = grown if len(outputs) <= _EXACT_PASSES else grown.widened_since(state)
