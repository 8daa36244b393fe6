"""Runs a simple command as a function, a builtin or a program."""

from __future__ import annotations

from shellsift.bash import builtins
from shellsift.effects import Part
from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from shellsift.bash import nodes
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call
    from shellsift.values import Word


def simple(shell: Shell, node: nodes.Simple, state: State, call: Call) -> Outcome:
    if node.expands or node.assignments or node.redirects or state.exported:
        outcome: Outcome = imported("shellsift.bash.forms", "run")(shell, node, state, call)
        return outcome
    words: Any = node.words  # all are values
    return run_words(
        shell, state, call.started(node.span, words, call.stdin.rest(), {}, call.place)
    )


def run_words(shell: Shell, state: State, call: Call, *, functions: bool = True) -> Outcome:
    """Run `call.words` as a function, a builtin or a program."""
    first = call.words[0]
    name = None if first.many else first.text
    if functions and name in state.functions:
        outcome: Outcome = imported("shellsift.bash.functions", "run")(shell, state, call)
        return outcome
    if name not in builtins.BUILTINS:
        return state, state, call.dispatcher.program(call)
    call.dispatcher.spend(len(call.words))
    part = call.part
    part.label = part.program = name
    part.words, part.place = call.words, call.place
    if call.context.catalog.is_overridden(name):  # the user's spec may be stricter
        call.run(call.words)
    return builtins.handler(name)(shell, state, call)


def inside(call: Call, words: Sequence[Word]) -> Call:
    """A call for the words that a builtin such as `command` runs."""
    inner = call.inner(Part("", (words[0].span[0], call.part.span[1])))
    inner.words = words
    return inner
