"""Starts a native program on behalf of PowerShell, Nushell or cmd.

These shells may or may not expand a wildcard, and on Windows the program may do it itself, so a
command is judged both ways. Windows also has programs that share a Unix name and little else.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Part
from shellsift.languages import other_shells, windows
from shellsift.programs.identity import program_name
from shellsift.shapes import ANY, PLAIN, WHOLE
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Sequence

    from shellsift.call import Call
    from shellsift.values import Place, Stream

_RUNNABLE_EXTENSIONS = "com exe bat cmd vbs vbe js jse wsf wsh msc cpl py pyw ps1 lnk"
# Typed in full where the execution policy blocks npm.ps1.
_NODE_SHIMS = ("npm.cmd", "npx.cmd", "pnpm.cmd", "yarn.cmd")
_CMD_SYNTAX = frozenset('&|<>^%!"\n\r' + ANY)


def run(
    call: Call, words: Sequence[Word], stdin: Stream, place: Place, globs: Container[int] = ()
) -> Stream:
    """Judge a program. The shell expands wildcards in the words at the indexes `globs`."""
    here = call.inner(Part(str(words[0]), (words[0].span[0], words[-1].span[1])))
    here.place = place
    if place.windows:
        _check_on_windows(here, words)
        words = _as_in_specs(words)
        globs = {index for index, word in enumerate(words) if " " not in word.shape}
    expanded = [
        _expanded(here, word) if index and index in globs else word
        for index, word in enumerate(words)
    ]
    if not here.part.effects:  # it is there only to hold what Windows adds to the program's own
        call.part.children.pop()
    output = call.run(words, stdin=stdin, place=place)
    if expanded == list(words):
        return output
    call.run(expanded, stdin=stdin, place=place)
    return UNKNOWN


def _as_in_specs(words: Sequence[Word]) -> list[Word]:
    """A Windows command with `npm` for `npm.cmd`, and with /dev/null for curl's `-o NUL`."""
    name, arguments = words[0].shape, list(words[1:])
    if name.lower() in _NODE_SHIMS:
        name = name.partition(".")[0]
    # Other programs may come from Git Bash, where NUL is a name like any other.
    for index, before in enumerate(words[:-1] if name.lower() in ("curl", "curl.exe") else ()):
        if before.shape in ("-o", "--output") and arguments[index].shape.lower() == "nul":
            arguments[index] = arguments[index].with_shape("/dev/null")
    return [windows.ProgramWord(name, words[0].span, words[0].many), *arguments]


def _expanded(call: Call, word: Word) -> Word:
    """The files that `word` may stand for; the word itself if there are none."""
    if not any(char in word.shape for char in "*?["):
        return word
    pattern = word.shape.replace("\\", "/")
    shape = other_shells.glob_shape(pattern)
    path = call.place.path(shape)
    if other_shells.beyond_links(call, path):  # Nushell's `**` follows them
        return Word(ANY, word.span, many=True)
    is_local = not call.place.remote and shapes.prefix(path)[:1] == "/" and path[:2] != "//"
    found = call.disk.matches(path) if is_local and word.text is not None else None
    if found is None:
        return Word(shape, word.span, many=True, inherited=word.inherited)
    start = len(path) - len(shape) if path.endswith(shape) else 0
    names = [name[start:] for name, _, _ in found if not name.endswith("/..")]
    if not names:
        return word
    if all(map(shapes.is_plain, names)):
        listing = PLAIN
    else:
        listing = 0 if any(name[0] == "-" for name in names) else WHOLE
    return Word(shapes.with_listing(shape, listing), word.span, many=True, inherited=word.inherited)


def _check_on_windows(call: Call, words: Sequence[Word]) -> None:
    name = program_name(str(words[0]), call)
    for word in words[1:]:
        path = word.shape.rpartition("=")[2].replace("\\", "/")
        # A pattern such as `//todo` or `\\n` names no share.
        if windows.share_host(path) and "/" in path[2:]:
            windows.check_local(call, word.with_shape(path))
    risky = next((word for word in words[1:] if not _CMD_SYNTAX.isdisjoint(word.shape)), None)
    if risky is not None and _may_be_batch_file(call, name):
        call.unknown(f"may be a batch file, which reads {risky} as cmd code", risky)
    operands = [word for word in words[1:] if word.shape[:1] != "/" or word.text is None]
    if name == "find":  # find.exe prints lines from files, and its pattern may stand anywhere
        for word in operands:
            call.reads(word.with_shape(windows.wildcard_shape(word.shape)))
    elif name == "sort":
        for word in words[1:]:
            if word.shape[:2].lower() in ("/o", "/t") or word.shape[:2] == "/" + ANY:
                call.changes(f"{word}: writes a file", word)
    elif name == "expand" and operands:
        call.changes("on Windows, unpacks files")


def _may_be_batch_file(call: Call, name: str) -> bool:
    if call.place.remote or not shapes.is_exact(name) or name.endswith(".cmd"):
        return name != "cmd"
    separator = ";" if call.context.windows else ":"
    folders = call.context.environ.get("PATH", "").split(separator)
    return any(
        call.disk.exists(call.place.path(f"{folder}/{name}.{extension}"))
        for folder in filter(None, folders)
        for extension in ("cmd", "bat")
    )


def check_current_directory(call: Call, name: Word, place: Place) -> None:
    """Record that a file here may run in place of the program: cmd looks here before PATH."""
    typed = name.shape.lower()
    if "/" in typed or "\\" in typed:
        return
    is_known = not place.remote and shapes.is_exact(place.directory)
    entries = call.disk.entries(place.directory) if is_known else None
    names = {f"{typed}.{extension}" for extension in _RUNNABLE_EXTENSIONS.split()}
    if "." in typed:
        names.add(typed)
    if entries is None or any(entry[0].lower() in names for entry in entries):
        call.inner(Part(str(name), name.span)).runs("may be a file in the current directory")
