"""Walks a script: routes each node to its handler, and follows lists and pipelines.

The walk never prunes. It goes on after `exit`, and enters a branch whatever its condition, so it
visits every command with a state that covers all the ways of getting there.
"""

from __future__ import annotations

from shellsift.bash import nodes
from shellsift.bash.commands import simple
from shellsift.bash.parser import ParseError, Parser
from shellsift.bash.state import ANY_ARRAY, ANYTHING, EMPTY, State, any_of, array_of, value_of
from shellsift.effects import Part
from shellsift.lazy import imported
from shellsift.values import NOTHING, UNKNOWN, Stream, in_turn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from shellsift.bash.compounds import Function
    from shellsift.bash.state import Choices, Outcome
    from shellsift.call import Call

    Handler = Callable[["Shell", Any, State, Call], Outcome]


def judge(text: str, call: Call, *, portable: bool = False) -> Stream:
    """Judge `text` so that the answer holds for both bash and zsh."""
    shell = Shell(portable)
    state, _, output = shell.run_text(text, _first_state(call), call)
    while shell.uncalled:
        imported("shellsift.bash.functions", "walk_uncalled")(shell, state, call)
    if shell.traces and shell.only_tested:
        call.discloses(f"`set -x` or `$_` may print the inherited variable {shell.only_tested}")
    return output


def judge_portable(text: str, call: Call) -> Stream:
    """Judge `text` for an `sh`, which may also be dash."""
    return judge(text, call, portable=True)


def _first_state(call: Call) -> State:
    variables: dict[str, Choices] = {"0": (ANYTHING,), "@": (ANY_ARRAY, ())}
    if call.words and not call.words[0].many:
        zero, *arguments = map(value_of, call.words)
        variables = {"0": (zero,), "@": (array_of(arguments),)}
    for name, word in call.env.items():
        variables[name] = (value_of(word), EMPTY)  # a wrapper such as sudo may drop it
        if imported("shellsift.environment", "is_acted_on")(name):
            call.unknown(f"the shell acts on {name}", word)
    directories = [call.place.directory]
    if call.part.label:  # another program starts it, perhaps with no HOME or a stale PWD
        variables.setdefault("HOME", (None, EMPTY))
        if (path := call.locate()) and (real := call.disk.resolve(path)) != path:
            directories.append(real)
    return State(variables, frozenset(call.env), tuple(directories), {})


class Shell:
    """One shell process and its subshells."""

    __slots__ = (
        "portable", "jumps", "aborts", "uncalled", "depth", "integers", "traces", "only_tested",
        "may_skip",
    )  # fmt: skip

    def __init__(self, portable: bool) -> None:
        self.portable = portable
        self.jumps: list[State] = []  # the state at each `break`, `continue` or `return` so far
        self.aborts: list[State] = []  # the states at which an error may end the current line
        self.uncalled: dict[int, Function] = {}
        self.depth = 0  # of function calls and `eval`s
        self.integers: set[str] = set()  # set by arithmetic, so zsh evaluates what they get later
        self.traces = False  # `set -x` or `$_` may show the words of a command
        self.only_tested = ""  # an inherited variable that is tested but never printed
        self.may_skip = False  # any command may leave the state as it was

    def marks(self) -> tuple[int, int]:
        return len(self.jumps), len(self.aborts)

    def unwind(self, marks: tuple[int, int], state: State) -> None:
        """A jump or an abort since `marks` also ends a temporary scope, which leaves `state`."""
        if len(self.jumps) > marks[0]:
            self.jumps.append(state)
        if len(self.aborts) > marks[1]:
            self.aborts.append(state)

    def run_text(self, text: str, state: State, call: Call) -> Outcome:
        parser = Parser(text, self.portable)
        try:
            lines = parser.script()
        except ParseError as error:
            span = (min(error.span[0], max(len(text) - 1, 0)), min(error.span[1], len(text)))
            line, column = text.count("\n", 0, span[0]) + 1, span[0] - text.rfind("\n", 0, span[0])
            reason = f"cannot parse line {line}, column {column}: {error}"
            call.inner(Part("syntax", span)).unknown(reason)
            return state, state, UNKNOWN
        for reason, span in parser.doubts:
            call.inner(Part("syntax", span)).unknown(reason)
        # To dash, `&>` sends the commands before it to the background.
        self.may_skip |= self.portable and "&>" in text
        outputs = []
        for line_node in lines:
            first_abort = len(self.aborts)
            passed, failed, output = self.run(line_node, state, call)
            state = passed.merged(failed)
            for aborted in self.aborts[first_abort:]:
                state = imported("shellsift.bash.variables", "after_abort")(state, aborted, call)
            outputs.append(output)
        return state, state, in_turn(outputs)

    def run(self, node: nodes.Command, state: State, call: Call) -> Outcome:
        """Record on `call` what `node` does, starting in `state`."""
        call.dispatcher.spend(1 + (len(state.variables) + len(state.functions)) // 16)
        handler = _HANDLERS.get(type(node)) or _rarer_handler(type(node))
        if len(state.directories) > 1 and not node.only_orders:
            return any_of([self.run(node, state.moved((d,)), call) for d in state.directories])
        if call.place.directory != state.directories[0]:
            call = call.redirected(call.stdin, call.place.moved(state.directories[0]))
        if not self.may_skip:
            return handler(self, node, state, call)
        passed, failed, output = handler(self, node, state, call)
        return passed.merged(state), failed.merged(state), output


def _list(shell: Shell, node: nodes.List, state: State, call: Call) -> Outcome:
    passed = failed = state
    outputs = []
    for item in node.items:
        passed, failed, output = shell.run(item, passed.merged(failed), call)
        outputs.append(output)
    return passed, failed, in_turn(outputs)


def _chain(shell: Shell, node: nodes.Chain, state: State, call: Call) -> Outcome:
    passed, failed, output = shell.run(node.first, state, call)
    outputs = [output]
    for operator, command in node.rest:
        if operator == "&&":
            passed, also_failed, output = shell.run(command, passed, call)
            failed = failed.merged(also_failed)
        else:
            also_passed, failed, output = shell.run(command, failed, call)
            passed = passed.merged(also_passed)
        outputs.append(output)
    return passed, failed, in_turn(outputs)


def _pipeline(shell: Shell, node: nodes.Pipeline, state: State, call: Call) -> Outcome:
    passed, failed, output = shell.run(node.stages[0], state, call)
    for stage in node.stages[1:]:
        stdin = output.copy()
        stdin.piped = True
        passed, failed, output = shell.run(stage, state, call.redirected(stdin, call.place))
    if len(node.stages) == 1 and node.negated:
        return failed, passed, output
    # The last stage keeps its changes in zsh but not in bash.
    state = state.merged(passed).merged(failed)
    return state, state, output


def _subshell(shell: Shell, node: nodes.Subshell, state: State, call: Call) -> Outcome:
    if not node.background:
        return state, state, shell.run(node.body, state, call)[2]
    stdin = Stream()  # some shells give it /dev/null, which is no pipe
    passed, failed, output = shell.run(node.body, state, call.redirected(stdin, call.place))
    if stdin.taken:
        call.take_input()
    if isinstance(node.body, nodes.Chain):  # zsh detaches only the last link
        state = state.merged(passed).merged(failed)
    return state, state, output if output is NOTHING else UNKNOWN


_HANDLERS: dict[type[nodes.Command], Handler] = {
    nodes.Simple: simple,
    nodes.List: _list,
    nodes.Chain: _chain,
    nodes.Pipeline: _pipeline,
    nodes.Subshell: _subshell,
}
_RARER_HANDLERS: dict[str, tuple[str, str]] = {
    "Redirected": ("redirects", "redirected"),
    "Declaration": ("declarations", "declaration"),
    "If": ("control", "branch"),
    "Case": ("control", "case"),
    "For": ("control", "for_loop"),
    "While": ("control", "while_loop"),
    "Function": ("functions", "define"),
    "Test": ("conditions", "double_brackets"),
    "Calculation": ("arithmetic", "calculation"),
}


def _rarer_handler(kind: type[nodes.Command]) -> Handler:
    module, function = _RARER_HANDLERS[kind.__name__]
    handler: Handler = imported(f"shellsift.bash.{module}", function)
    return handler
