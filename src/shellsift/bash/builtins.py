"""The table of builtins that change the shell or evaluate their arguments, and the commonest.

Builtins that do neither, such as `type`, have specs like any program.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash.state import Value
from shellsift.lazy import imported
from shellsift.limits import MAX_PATH
from shellsift.shapes import ANY, NUMBER
from shellsift.values import NOTHING, UNKNOWN, Lines, Stream, printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call
    from shellsift.values import Word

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


def _pwd(shell: Shell, state: State, call: Call) -> Outcome:
    directory = call.place.directory
    if len(call.words) > 1 or not call.from_shell:  # the program resolves links
        local = call.locate()
        lines = (ANY,) if local is None else (directory, call.disk.resolve(local))
        return state, state, Stream(lines=lines, single=True)
    if call.place.remote or not shapes.is_exact(directory):
        return state, state, Stream(lines=(directory,), single=True)
    return state, state, Stream(text=directory + "\n")


def _cd(shell: Shell, state: State, call: Call) -> Outcome:
    operands = list(call.words[1:])
    while operands and operands[0].text in ("-L", "-P"):
        del operands[0]
    if operands and operands[0].text == "--":
        del operands[0]
    targets = _targets(state, call, operands)
    previous = (Value(call.place.directory),)
    moved = state.moved(targets).assigned("OLDPWD", previous)
    output = UNKNOWN if targets == (ANY,) or (operands and operands[0].text == "-") else NOTHING
    # Shells refuse `missing/..`, although it is no part of where they would end up.
    detours = [word.shape for word in operands if ".." in word.shape]
    if (
        len(targets) == 1
        and _can_enter(call, targets[0])
        and all(_can_enter(call, d) for d in detours)
    ):
        return moved, moved, output
    return moved, state, output


def _can_enter(call: Call, directory: str) -> bool:
    path = call.locate(directory)
    return path is not None and call.disk.can_enter(path)


def _targets(state: State, call: Call, operands: list[Word]) -> tuple[str, ...]:
    """The directories that `cd` may move to."""
    if not operands:  # a shell that has no HOME stays where it is
        home = call.place.home
        return (home, call.place.directory) if "HOME" in state.variables else (home,)
    name = operands[0].shape
    if name == "-":
        known = state.choices("OLDPWD")
        return tuple(value.shape if isinstance(value, Value) else ANY for value in known)
    # Zsh reads two operands as a replacement in the current path, and +1 as a place on a stack.
    is_several = len(operands) > 1 or (operands[0].many and not _is_one_match(call, operands[0]))
    is_odd = is_several or name[:1] in ("-", "+") or operands[0].may_be_option
    is_searched = name[:1] not in ("/", ".", "") and call.context.environ.get("CDPATH")
    typed = call.place.path(name)
    if is_odd or is_searched or len(typed) > MAX_PATH or (ANY in typed and ".." in name):
        return (ANY,)
    call.dispatcher.spend(len(typed) // 64)
    logical = _logical(typed) if "/." in typed or "//" in typed or typed[-1] == "/" else typed
    is_physical = len(call.words) > 2 and any(word.text == "-P" for word in call.words)
    if ".." not in name and not is_physical:
        return (logical,)
    # After a symbolic link, `cd ..` goes back where `cd -P ..` goes up.
    path = call.locate(typed)
    if path is None:
        return logical, typed
    physical = call.disk.resolve(path)
    is_same = physical == (logical if is_physical else call.disk.resolve(logical))
    return (logical,) if is_same else (logical, physical)


def _is_one_match(call: Call, word: Word) -> bool:
    found = call.matches(word.shape) if shapes.has_names(word.shape) else None
    return found is not None and len(found) < 2


def _logical(path: str) -> str:
    parts: list[str] = []
    for part in path.split("/"):
        if part == ".." and parts[1:] and _is_one_name(parts[-1]):
            parts.pop()
        elif part not in ("", ".") or not parts:
            parts.append(part)
    return "/".join(parts) or "/"


def _is_one_name(part: str) -> bool:
    gaps = shapes.GAPS.intersection(part)
    is_shallow = all(map(shapes.has_names, gaps)) and not shapes.has_names(part, shapes.DEEP)
    return part != ".." and is_shallow


BUILTINS: dict[str, Builtin | str] = {
    "echo": _echo,
    "cd": _cd,
    "pwd": _pwd,
    **dict.fromkeys((":", "true", "false"), _nothing),
    **dict.fromkeys(("[", "test"), "conditions:test"),
    "printf": "printf:printf",
    "read": "reading:read",
    **dict.fromkeys(("mapfile", "readarray"), "reading:mapfile"),
    "unset": "variables:unset",
    "let": "arithmetic:let",
    **dict.fromkeys(("break", "continue", "return", "exit"), "special:jump"),
    **dict.fromkeys(("pushd", "popd"), "special:directory_stack"),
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
