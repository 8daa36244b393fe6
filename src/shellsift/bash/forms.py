"""Runs a simple command once in each form that its words, variables and redirects may take."""

from __future__ import annotations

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
    env = _environment(before, node) if before.exported else {}
    if node.assignments:
        if node.redirects:
            frame.call = imported(_REDIRECTS, "meanwhile")(call, node.redirects)
        env |= imported("shellsift.bash.variables", "assign_all")(frame, node, lines)
    after, opened = frame.state, None
    envs = [env]
    if env:
        call.dispatcher.spend(len(env) * len(lines))
        if len(certain := _certainly_set(env, after)) < len(env):
            envs.append(certain)
    if node.redirects:
        either_order = frame.state = before.merged(after)  # shells differ on which comes first
        opened = imported(_REDIRECTS, "open_all")(frame, call, node.redirects)
        if frame.state is not either_order:
            after = after.merged(frame.state)
            if env:
                frame.part("redirect", node.span).unknown("shells disagree on when it assigns")
    last = len(siblings)
    outcomes = []
    marks = shell.marks() if node.assignments else None
    place = opened.place if opened else call.place
    for stdin in (opened and opened.inputs) or [call.stdin.rest()]:
        for env in envs:
            for words in lines:
                if words:
                    inner = call.started(node.span, words, stdin, env, place)
                    outcomes.append(_run_form(shell, node, before, after, inner))
                    if opened and len(words) == 1 and inner.part.program == "exec":
                        opened.check_lasting(call.place, inner)
                else:
                    outcomes.append(_nothing_to_run(node, before, after, call))
    if first < last < len(siblings):  # substitutions and redirects go inside their command
        siblings[last].children += siblings[first:last]
        del siblings[first:last]
    passed, failed, output = any_of(outcomes)
    if marks:
        shell.unwind(marks, before)
    if frame.may_fail:
        output = either([output, NOTHING])
    if opened:
        failed = failed.merged(state) if opened.may_fail else failed
        output = opened.output(output)
    return passed, failed, UNKNOWN if frame.leaks else output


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
