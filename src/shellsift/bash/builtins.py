"""The table of builtins that change the shell or evaluate their arguments, and `echo`.

Builtins that do neither, such as `type`, have specs like any program.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.shapes import NUMBER
from shellsift.values import NOTHING, UNKNOWN, Lines, Stream, printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call

    Builtin = Callable[[Shell, State, Call], Outcome]


def _nothing(shell: Shell, state: State, call: Call) -> Outcome:
    return state, state, NOTHING


def _echo(shell: Shell, state: State, call: Call) -> Outcome:
    words = call.words[1:]
    inherited = many = False
    for word in words:
        inherited, many = inherited or word.inherited, many or word.many
    if len(words) == 1 and isinstance(words[0], Lines):
        words, single = [words[0].with_shape(words[0].line)], False
    else:
        single = True
    line = " ".join([word.known for word in words])
    # Shells differ on options and on backslashes.
    if "\\" in line or many:
        return state, state, UNKNOWN
    if words and (words[0].may_be_option or (line[:1] == "-" and line[1:2] not in ("-", NUMBER))):
        return state, state, UNKNOWN
    if single and shapes.is_exact(line):
        span = (words[0].span[0], words[-1].span[1]) if words else None
        return state, state, Stream(text=line + "\n", span=span, inherited=inherited)
    return state, state, printed([line], once=single, inherited=inherited)


BUILTINS: dict[str, Builtin | str] = {
    "echo": _echo,
    "cd": "directories:cd",
    "pwd": "directories:pwd",
    **dict.fromkeys((":", "true", "false"), _nothing),
    **dict.fromkeys(("[", "test"), "conditions:test"),
    "printf": "printf:printf",
    "read": "reading:read",
    **dict.fromkeys(("mapfile", "readarray"), "reading:mapfile"),
    "unset": "declarations:unset",
    "let": "arithmetic:let",
    **dict.fromkeys(("break", "continue", "return", "exit"), "special:jump"),
    **dict.fromkeys(("pushd", "popd"), "directories:stack"),
    **dict.fromkeys(("export", "local", "declare", "typeset", "readonly"), "special:unmodelled"),
    "set": "special:set_options",
    "shift": "special:shift",
    "eval": "special:evaluate",
    "exec": "special:execute",
    "command": "special:command",
    "builtin": "special:builtin",
}


def handler(name: str) -> Builtin:
    """The handler for one of `BUILTINS`."""
    builtin = BUILTINS[name]
    if isinstance(builtin, str):
        module, _, function = builtin.partition(":")
        found: Builtin = imported(f"shellsift.bash.{module}", function)
        return found
    return builtin


def names() -> list[str]:
    return sorted(BUILTINS)
