"""Runs a simple command once in each form that its words, variables and redirects may take."""

from __future__ import annotations

from itertools import product

from shellsift.bash.commands import run_words
from shellsift.bash.frame import Frame
from shellsift.bash.state import Value, any_of
from shellsift.effects import Part
from shellsift.lazy import imported
from shellsift.shapes import ANY
from shellsift.values import NOTHING, UNKNOWN, Word, either

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.bash import nodes
    from shellsift.bash.redirects import Opened
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call

_REDIRECTS = "shellsift.bash.redirects"


def run(shell: Shell, node: nodes.Simple, state: State, call: Call) -> Outcome:
    siblings = call.part.children
    first = len(siblings)
    frame = Frame(shell, state, call)
    lines: list[Any] = [node.words]
    if node.expands:
        lines = imported("shellsift.bash.expansion", "command_lines")(frame, node.words)
    before = frame.state
    envs = _assign(frame, node, lines)
    opened = (
        _open(frame, node, before, call, has_variables=bool(envs[0])) if node.redirects else None
    )
    after, last, marks = frame.state, len(siblings), shell.marks()

    outcomes = []
    place = opened.place if opened else call.place
    inputs = (opened and opened.inputs) or [call.stdin.rest()]
    for stdin, env, words in product(inputs, envs, lines):
        if not words:
            outcomes.append(_nothing_to_run(node, before, after, call))
            continue
        inner = call.started(node.span, words, stdin, env, place)
        outcomes.append(_run_form(shell, node, before, after, inner))
        if opened and len(words) == 1 and inner.part.program == "exec":
            opened.check_lasting(call.place, inner)
    if first < last < len(siblings):  # substitutions and redirects go inside their command
        siblings[last].children += siblings[first:last]
        del siblings[first:last]

    passed, failed, output = any_of(outcomes)
    if node.assignments:
        shell.unwind(marks, before)
    if frame.may_fail:
        output = either([output, NOTHING])
    if opened:
        failed = failed.merged(state) if opened.may_fail else failed
        output = opened.output(output)
    return passed, failed, UNKNOWN if frame.leaks else output


def _assign(frame: Frame, node: nodes.Simple, lines: list[list[Word]]) -> list[dict[str, Word]]:
    """Make the command's assignments. Returns each set of variables that a program may get."""
    env = _environment(frame.state, node) if frame.state.exported else {}
    if node.assignments:
        if node.redirects:
            frame.call = imported(_REDIRECTS, "meanwhile")(frame.call, node.redirects)
        env |= imported("shellsift.bash.variables", "assign_all")(frame, node, lines)
    if not env:
        return [env]
    frame.call.dispatcher.spend(len(env) * len(lines))
    certain = _certainly_set(env, frame.state)
    return [env] if len(certain) == len(env) else [env, certain]


def _open(
    frame: Frame, node: nodes.Simple, before: State, call: Call, *, has_variables: bool
) -> Opened:
    """Open the redirects, which some shells do `before` the assignments and some after."""
    assigned = frame.state
    either_order = frame.state = before.merged(assigned)
    opened: Opened = imported(_REDIRECTS, "open_all")(frame, call, node.redirects)
    has_assigned_too = frame.state is not either_order
    if has_assigned_too and has_variables:
        frame.part("redirect", node.span).unknown("shells disagree on when it assigns")
    frame.state = assigned.merged(frame.state) if has_assigned_too else assigned
    return opened


def _run_form(shell: Shell, node: nodes.Simple, before: State, after: State, call: Call) -> Outcome:
    """`before` and `after` are the states around the command's assignments."""
    passed, failed, output = run_words(shell, after, call)
    if node.assignments:  # they outlast the command only in some shells
        restored = imported("shellsift.bash.variables", "after_prefix")
        passed, failed = restored(node, before, passed), restored(node, before, failed)
    return passed, failed, output


def _environment(state: State, node: nodes.Simple) -> dict[str, Word]:
    env = {}
    for name in sorted(state.exported):
        if name not in state.variables:  # it is still as it was inherited
            continue
        value, *others = state.choices(name)
        if others or not isinstance(value, Value) or value.many:
            value = Value(ANY)
        env[name] = Word(value.shape, node.span, inherited=value.inherited)
    return env


def _certainly_set(env: dict[str, Word], state: State) -> dict[str, Word]:
    """Without the variables whose inherited values a program may get. Arrays are not exported."""
    return {
        name: word
        for name, word in env.items()
        if all(isinstance(choice, Value) for choice in state.choices(name))
    }


def _nothing_to_run(node: nodes.Simple, before: State, after: State, call: Call) -> Outcome:
    if node.redirects and not node.assignments:  # zsh runs `cat`
        call.take_input()
        if not after.functions.keys().isdisjoint(("cat", "more", "less", "pager")):
            call.inner(Part("redirect", node.span)).unknown("zsh may call a function for it")
        return after, after, UNKNOWN
    if node.words:
        after = before.merged(after)
    return after, after, NOTHING
