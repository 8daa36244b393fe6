"""Shell functions: each call is walked in place, with the caller's state and arguments."""

from __future__ import annotations

from shellsift.bash import builtins
from shellsift.bash.commands import run_words
from shellsift.bash.state import (
    ANY_ARRAY,
    ANYTHING,
    State,
    Value,
    any_of,
    array_of,
    merge,
    union,
    value_of,
)
from shellsift.effects import Part
from shellsift.limits import MAX_NESTING, LimitError
from shellsift.shapes import matches_any
from shellsift.values import NOTHING, UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash import compounds
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Choices, Outcome
    from shellsift.call import Call

# The shell calls these by itself.
_HOOKS = ("command_not_found_handle*", "chpwd", "zsh*", "TRAP*", "precmd", "preexec", "periodic")
_SPECIAL = (
    ".",
    "source",
    "times",
    "trap",
    "time",
    "repeat",
    "noglob",
    "nocorrect",
    "foreach",
    "end",
    "float",
    "integer",
)


def define(shell: Shell, node: compounds.Function, state: State, call: Call) -> Outcome:
    name = node.name
    is_plain = name.replace("-", "_").isidentifier() and name[0] != "-"
    if not is_plain or name in _SPECIAL or name in builtins.BUILTINS or matches_any(name, _HOOKS):
        call.inner(Part(f"{name}()", node.span)).unknown("the shell gives this name a meaning")
    shell.uncalled[id(node)] = node
    functions = state.functions | {name: (node,)}
    state = State(state.variables, state.exported, state.directories, functions)
    return state, state, NOTHING


def run(shell: Shell, state: State, call: Call) -> Outcome:
    name = call.words[0].known
    arguments = array_of(map(value_of, call.words[1:]))
    call.dispatcher.spend(len(call.words))
    definitions = state.functions[name]
    if None in definitions:  # it may not have been defined
        outcomes = [run_words(shell, state, call, functions=False)]
        call = call.inner(Part("", call.part.span))
    else:
        outcomes = []
    call.part.label = f"{name}()"
    outcomes += [_walk(shell, found, (arguments,), state, call) for found in definitions if found]
    return any_of(outcomes)


def _walk(
    shell: Shell, function: compounds.Function, arguments: Choices, state: State, call: Call
) -> Outcome:
    shell.uncalled.pop(id(function), None)
    shell.depth += 1
    if shell.depth > MAX_NESTING // 4:
        raise LimitError(f"functions call each other more than {MAX_NESTING // 4} deep")
    marks = shell.marks()
    zero = union(state.choices("0"), (Value(function.name),))  # zsh sets it to the name
    inside = state.assigned("@", arguments).assigned("0", zero)
    passed, failed, output = shell.run(function.body, inside, call)
    shell.depth -= 1
    # Merging with the state before covers the variables that were local.
    after = merge((state, passed, failed, *shell.jumps[marks[0] :]))
    after = after.assigned("@", state.choices("@")).assigned("0", state.choices("0"))
    shell.unwind(marks, after)
    return after, after, output


def walk_uncalled(shell: Shell, state: State, call: Call) -> None:
    """Judge a function that nothing calls, in case something that is not modelled does."""
    _, function = shell.uncalled.popitem()
    inner = call.inner(Part(f"{function.name}()", function.span))
    inner.stdin = UNKNOWN
    _walk(shell, function, (ANY_ARRAY, ()), state.assigned("0", (ANYTHING,)), inner)
