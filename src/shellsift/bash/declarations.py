"""`export`, `local`, `declare` and their kin, and `unset`."""

from __future__ import annotations

from shellsift import environment
from shellsift.bash import expansion
from shellsift.bash.frame import Frame
from shellsift.bash.state import ANY_ARRAY, EMPTY, union
from shellsift.bash.variables import assign, assigned_value, is_name, may_be_set
from shellsift.effects import Part
from shellsift.shapes import ANY
from shellsift.values import NOTHING, UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash import nodes
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Choices, Outcome, State
    from shellsift.call import Call

_DECLARED_OPTIONS = frozenset("ax")


def declaration(shell: Shell, node: nodes.Declaration, state: State, call: Call) -> Outcome:
    frame = Frame(shell, state, call)
    words = [Word(expansion.literal(word) or ANY, word.span) for word in node.words]
    keyword = words[0].known
    own = call.inner(Part(keyword, node.span, keyword, words, call.place))
    if shell.depth:  # a local hides a value that comes back when the function returns
        shell.jumps.append(state)
    expansion.command_lines(frame, node.words, is_command=False)
    letters = "".join(word.known[1:] for word in words if word.known[0] == "-")
    names = [word for word in words[1:] if word.known[0] != "-"]
    exports = keyword == "export" or "x" in letters
    if "p" in letters or not (names or node.assignments):
        own.discloses("prints variables")
    elif keyword == "readonly" or not _DECLARED_OPTIONS.issuperset(letters):
        own.unknown("variables with attributes are not modelled")
    elif keyword == "export" and letters:
        own.unknown("shells disagree on the options of export")
    for assignment in node.assignments:
        call.dispatcher.spend(len(frame.state.variables) // 8)
        # Bash expands all the values before it assigns any; zsh takes one at a time.
        assigned, frame.state = frame.state, frame.state.merged(state)
        either_order = frame.state
        choices = assigned_value(frame, assignment)
        frame.state = assigned if frame.state is either_order else frame.state
        is_array = any(isinstance(old, tuple) for old in assigned.choices(assignment.name))
        if (is_array or "a" in letters) and not isinstance(assignment.value, list):
            own.unknown(f"{assignment.name} is an array, so the text given to it is evaluated")
        assign(frame, assignment.name, choices, assignment.span, exports)
    for word in names:
        _declare_name(frame, own, word, exports, "a" in letters)
    may_fail = not shell.depth if keyword == "local" else shell.portable and keyword != "export"
    state = frame.state.merged(state) if may_fail else frame.state
    return state, state, UNKNOWN if names or frame.leaks else NOTHING


def _declare_name(frame: Frame, own: Call, word: Word, exports: bool, is_array: bool) -> None:
    name = word.known
    own.dispatcher.spend(len(frame.state.variables) // 32)
    if not is_name(name):
        own.unknown(f"{word} is not a plain name", word)
    elif own.part.label == "export":
        frame.state = frame.state.exporting(frame.state.exported | {name})
    else:
        old = frame.state.variables.get(name, ())
        if may_be_set(name, own) or (name.isupper() and not frame.shell.depth):
            own.uses_variable(name, word)  # zsh prints a variable that exists
        empty: Choices = (EMPTY, ()) if is_array else (EMPTY,)
        assign(frame, name, union(old, empty), word.span, exports)


def unset(shell: Shell, state: State, call: Call) -> Outcome:
    words = call.words[2:] if call.words[1:] and call.words[1].text == "-v" else call.words[1:]
    call.dispatcher.spend(len(words) * (len(state.variables) // 32))
    for word in words:
        name = word.known
        if not is_name(name) or name in state.functions:
            call.unknown(f"{word} is not a plain variable's name", word)
        elif environment.is_acted_on(name):
            call.unknown(f"the shell or the loader acts on {name}", word)
        else:
            # In a function, it can uncover the caller's variable.
            choices: Choices = (ANY_ARRAY, (), None) if shell.depth else (EMPTY,)
            exported = state.exported if shell.depth else state.exported - {name}
            state = state.assigned(name, choices).exporting(exported)
    return state, state, NOTHING
