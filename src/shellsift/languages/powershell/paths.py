"""Turns a cmdlet's path argument into the files, variables or registry keys that it names."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.languages import other_shells, windows
from shellsift.languages.powershell import variables
from shellsift.shapes import ANY, DEEP, HIDDEN, PLACE
from shellsift.values import Word, from_windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.powershell.scope import Scope
    from shellsift.values import Place

_REGISTRY_DRIVES = ("hklm", "hkcu")


def resolve(
    call: Call, word: Word, places: Sequence[Place], *, shows: bool, literal: bool = False
) -> list[str] | None:
    """The absolute shapes of the files that `word` names; None if it is on another kind of drive.

    If the cmdlet `shows` the items that it finds, one outside the file system may be a secret.
    """
    name = word.shape.replace("\\", "/")
    drive, colon, rest = name.partition(":")
    if colon and "/" not in drive and (len(drive) != 1 or not drive.isalpha()):
        _other_drive(call, word, drive.lower(), rest.removeprefix("/"), shows)
        return None
    windows.check_local(call, word)
    if "::" in name:
        call.unknown(f"the path {word} names a provider", word)
    if name[:1] == "~":
        name = call.place.home + name[1:] if name[1:2] in ("", "/") else ANY
    if not literal:
        name = _with_wildcards(name)
    found = [_absolute(name, place) for place in places]
    # What follows a name from a recursive listing may go through a link, as a deep gap does not.
    for path in [path for path in found if shapes.has_names(path.rpartition("/")[0], DEEP)]:
        found += other_shells.beyond_links(call, path)
    if shows and (ANY in found or ANY in name.partition("/")[0]):
        call.unknown(f"the path {word} is not known, and could be Env: or the registry", word)
    return found


def _with_wildcards(name: str) -> str:
    if "`" in name:  # it escapes a wildcard, and versions differ on how often
        return ANY
    # Neither `**` nor braces mean more here than they say.
    parts = (part.replace("**", "*?").replace("{", "?") for part in name.split("/"))
    return "/".join(other_shells.glob_shape(part.replace("**", "*")) for part in parts)


def _absolute(name: str, place: Place) -> str:
    name = from_windows(windows.rooted(name, place))
    path = name if name[:1] in ("/", ANY, PLACE) else f"{place.directory.rstrip('/')}/{name}"
    # PowerShell resolves `..` by the text, which a gap may not allow.
    parts = path.split("/")
    gap = next((n for n, part in enumerate(parts) if not shapes.is_exact(part)), len(parts))
    return ANY if ".." in parts[gap:] or path[0] == ANY else posixpath.normpath(path)


def other_cases(call: Call, path: str) -> list[str]:
    """The files beside the absolute `path` whose names differ from it only in letter case."""
    folder, _, leaf = path.rpartition("/")
    directory = None if call.place.windows else call.locate(folder or "/")
    entries = call.disk.entries(directory) if directory else None
    names = (name for name, _, _ in entries or () if name.lower() == leaf.lower())
    return [f"{folder}/{name}" for name in names if name != leaf]


def leads_elsewhere(path: str, *, is_first: bool = True) -> bool:
    r"""Whether a real path has a part such as `~`, `env:TOKEN` or `..\x`, which is read as more."""
    return "\\" in path or "`" in path or (is_first and (":" in path or "/~/" in f"/{path}/"))


def reread(scope: Scope, shape: str) -> str:
    """What `shape` may name, as a listed file can be called `[.]env`, which is a pattern."""
    call = scope.call
    # Windows allows few such names, and its listings are taken to hold hidden ones anyway.
    if not shapes.has_names(shape[:1] if call.place.windows else shape):
        return shape
    depth = other_shells.SEARCH_DEPTH if call.place.windows else 1000
    for listed in scope.listed:
        start = shapes.prefix(listed).rfind("/")
        is_local = start >= 0 and listed[:2] != "//" and not call.place.remote
        found = call.disk.matches(listed, depth) if is_local else None
        call.dispatcher.spend(1 + len(found or ()) // 256)
        names = "/".join(path[start:] for path, _, _ in found or ())
        if found is None or leads_elsewhere(names, is_first=shape[0] != "/"):
            return ANY
        if any(char in names for char in "*?["):
            shape = "".join(_with_hidden(char) for char in shape)
    return shape


def bare_names(scope: Scope, shape: str) -> list[str]:
    """Shapes for the last part of the files in `shape`, where it may name a file here."""
    call, places = scope.call, scope.places
    is_flat = shapes.has_names(shape) and not shapes.has_names(shape, DEEP) and shape[:2] != "//"
    found = call.matches(shape) if is_flat and len(places) == 1 else None
    here = call.locate(places[0].directory)
    entries = call.disk.entries(here) if found is not None and here and here[:2] != "//" else None
    names = {path.rpartition("/")[2].lower() for path, _, _ in found or ()}
    if entries is None or any("[" in name or "~" in name for name in names):
        return [shapes.base_name(shape)]
    return [entry[0] for entry in entries if entry[0].lower() in names]


def _with_hidden(char: str) -> str:
    depth = DEEP if shapes.has_names(char, DEEP) else 0
    return shapes.names(HIDDEN | depth) if shapes.has_names(char) else char


def _other_drive(call: Call, word: Word, drive: str, rest: str, shows: bool) -> None:
    is_one = shapes.is_exact(rest) and rest and not any(char in rest for char in "*?[`/")
    if drive == "env" and shows and is_one:
        variables.read_environment(call, rest)
    elif drive == "env" and shows:
        call.discloses("may print the whole environment", word)
    elif drive in _REGISTRY_DRIVES and shows:
        if not windows.is_printable_key(word.shape, recursive=call.part.label == "Get-ChildItem"):
            call.discloses(f"the key {word} is not known to hold no secret", word)
    elif drive not in ("env", *_REGISTRY_DRIVES):
        call.unknown(f"the drive of {word} is not understood", word)


def children(
    call: Call, path: str, names: Sequence[str], *, deep: bool, hidden: bool, enters: bool
) -> list[str]:
    """Shapes for what `Get-ChildItem` finds at `path`, given shapes for the `names` it keeps.

    If it `enters` the directories that `path` stands for, it lists what they hold as well.
    """
    flags = HIDDEN if hidden or call.place.windows else 0
    gap = shapes.names(flags | (DEEP if deep else 0))
    folder, _, leaf = path.rpartition("/")
    is_local = shapes.is_exact(path) and not call.place.remote and path[:2] != "//"

    def below(directory: str, name: str) -> list[str]:
        if not name or (deep and name[:1] in shapes.GAPS):
            return [f"{directory}/{gap}{name[1:]}"]
        return [f"{directory}/{name}", *([f"{directory}/{gap}/{name}"] if deep else [])]

    found = [shape for name in names or [""] for shape in below(path.rstrip("/"), name)]
    if is_local and call.disk.is_directory(path):
        return found
    if names and leaf == shapes.names(HIDDEN):  # `src/* -Include *.py`
        return found + [shape for name in names for shape in below(folder, name)]
    # With -Recurse, a last part that is no directory is looked for at every depth.
    return [
        *below(folder, leaf),
        *(found if deep or names or enters or shapes.is_exact(path) else []),
    ]
