"""What cmd's own commands do."""

from __future__ import annotations

from shellsift.languages import windows
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Place, Word

_PRINTS = ("echo", "echo.", "ver", "vol", "cls", "exit")
_MOVES = ("cd", "chdir", "pushd")
_WRITES = ("copy", "del", "erase", "md", "mkdir", "mklink", "move", "rd", "ren", "rename", "rmdir")
_SHOWS_OR_SETS = ("date", "time", "path", "assoc", "ftype", "set")
_OTHERS = (
    "break", "call", "color", "dpath", "endlocal", "for", "goto", "if", "keys", "pause", "popd",
    "prompt", "rem", "setlocal", "shift", "start", "title", "verify",
)  # fmt: skip
NAMES = ("dir", "type", *_PRINTS, *_MOVES, *_WRITES, *_SHOWS_OR_SETS, *_OTHERS)


def judge(call: Call, *, assigns: bool) -> list[Place]:
    """Record a builtin's effects, and return the places that it may leave the shell in.

    `assigns` says whether its text holds `=`, which splits words and so is in none of them.
    """
    name, words = call.part.label, list(call.words[1:])
    if name in _MOVES:
        return _move(call, words)
    if name in ("dir", "type"):
        for word in words:
            _check_path(call, word, prints=name == "type")
    elif name in _WRITES:
        call.changes("changes files")
    elif name in ("date", "time"):
        if [word.shape.lower() for word in words] != ["/t"]:
            call.changes("sets the clock")
    elif name == "set" and not assigns:
        _check_set(call, words)
    elif name in ("call", "start"):
        call.runs("runs a script or program that is not in the command")
    elif name in _OTHERS or name == "set":
        call.unknown("is not known to only read")
    elif name in _SHOWS_OR_SETS and (
        assigns or (name == "path" and words) or any(word.text is None for word in words)
    ):
        call.changes("changes a setting")
    return [call.place]


def _check_path(call: Call, word: Word, *, prints: bool) -> None:
    path = word.with_shape(windows.rooted(word.shape, call.place))
    windows.check_local(call, path)
    if not prints:
        return
    call.reads(path.with_shape(windows.wildcard_shape(path.shape)))
    if "/" in word.shape[1:] and word.text is not None:  # it may start a switch, and end the name
        call.reads(word.with_shape(windows.wildcard_shape(word.shape.partition("/")[0])))


def _check_set(call: Call, words: list[Word]) -> None:
    """`set NAME` prints every variable whose name starts with NAME."""
    if len(words) != 1 or not words[0].text or call.place.remote:
        call.discloses("may print the whole environment")
        return
    start = words[0].text.upper()
    for name in sorted({start, *map(str.upper, (*call.context.environ, *call.env))}):
        if name.startswith(start):
            call.uses_variable(name, words[0])


def _move(call: Call, words: list[Word]) -> list[Place]:
    changes_drive = call.part.label == "pushd"
    if words and words[0].shape.lower() == "/d" and not changes_drive:
        words, changes_drive = words[1:], True
    if not words:
        return [call.place]
    name = windows.wildcard_shape(windows.rooted(words[0].shape, call.place))
    name = name if len(words) == 1 else ANY
    windows.check_local(call, words[0].with_shape(name))
    path = call.locate(name)
    # One that starts with a slash may be a switch, and `/c/x` is not `C:/x` to cmd.
    may_move = (changes_drive or ":" not in name) and words[0].shape[:1] not in "/\\"
    if may_move and path and path[:2] != "//" and call.disk.is_directory(path):
        return [call.place.moved(name)]
    return [call.place, call.place.moved(name)]
