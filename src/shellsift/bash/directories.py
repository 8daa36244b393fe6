"""The builtins that move the shell or say where it is: `cd`, `pushd`, `popd` and `pwd`."""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash.state import Value, union
from shellsift.limits import MAX_PATH
from shellsift.shapes import ANY
from shellsift.values import NOTHING, UNKNOWN, Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call
    from shellsift.values import Word


def pwd(shell: Shell, state: State, call: Call) -> Outcome:
    directory = call.place.directory
    if len(call.words) > 1 or not call.from_shell:  # the program resolves links
        local = call.locate()
        lines = (ANY,) if local is None else (directory, call.disk.resolve(local))
        return state, state, Stream(lines=lines, single=True)
    if call.place.remote or not shapes.is_exact(directory):
        return state, state, Stream(lines=(directory,), single=True)
    return state, state, Stream(text=directory + "\n")


def cd(shell: Shell, state: State, call: Call) -> Outcome:
    operands = list(call.words[1:])
    while operands and operands[0].text in ("-L", "-P") and not operands[0].many:
        del operands[0]
    if operands and operands[0].text == "--" and not operands[0].many:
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
    is_several = len(operands) > 1 or (operands[0].many and not _is_one_match(call, operands[0]))
    if name == "-" and not is_several:
        known = state.choices("OLDPWD")
        return tuple(value.shape if isinstance(value, Value) else ANY for value in known)
    # Zsh reads two operands as a replacement in the current path, and +1 as a place on a stack.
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


def stack(shell: Shell, state: State, call: Call) -> Outcome:
    """`pushd` and `popd`. The stack is kept as every directory that was ever on it."""
    entries = state.variables.get("DIRSTACK", ())
    state = state.assigned("DIRSTACK", union(entries, (Value(call.place.directory),)))
    if call.part.label == "pushd" and len(call.words) == 2 and call.words[1].known[:1] != "-":
        passed, failed, _ = cd(shell, state, call)
        return passed, failed.merged(state) if shell.portable else failed, UNKNOWN
    places = [value.shape for value in entries if isinstance(value, Value)]
    if call.part.label == "pushd":  # with nothing on the stack, zsh goes home
        places.append(call.place.home)
    state = state.merged(state.moved(tuple(places) if len(call.words) == 1 else (ANY,)))
    state = state.assigned("OLDPWD", (Value(ANY),))
    return state, state, UNKNOWN
