"""Turns a cmdlet's path argument into the files, variables or registry keys that it names."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.languages import native, windows
from shellsift.languages.powershell import variables
from shellsift.shapes import ANY, DEEP, HIDDEN, PLACE
from shellsift.values import Word, from_windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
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
    if shows and any(_may_be_drive(call, name, path) for path in found):
        call.unknown(f"the path {word} is not known, and could be Env: or the registry", word)
    return found


def _with_wildcards(name: str) -> str:
    if "`" in name:  # it escapes a wildcard, and versions differ on how often
        return ANY
    # Neither `**` nor braces mean more here than they say.
    parts = (part.replace("**", "*?").replace("{", "?") for part in name.split("/"))
    return "/".join(native.glob_shape(part.replace("**", "*"), HIDDEN) for part in parts)


def _absolute(name: str, place: Place) -> str:
    name = from_windows(windows.rooted(name, place))
    path = name if name[:1] in ("/", ANY, PLACE) else f"{place.directory.rstrip('/')}/{name}"
    # PowerShell resolves `..` by the text, which a gap may not allow.
    parts = path.split("/")
    gap = next((n for n, part in enumerate(parts) if not shapes.is_exact(part)), len(parts))
    return ANY if ".." in parts[gap:] or path[0] == ANY else posixpath.normpath(path)


def _may_be_drive(call: Call, name: str, path: str) -> bool:
    first = name.partition("/")[0]
    if path == ANY or ANY in first:
        return True
    if call.place.windows or not shapes.has_names(first):
        return False
    # Elsewhere a file may be called `env:TOKEN`.
    folder = shapes.prefix(path).rpartition("/")[0] or "/"
    entries = None if call.place.remote else call.disk.entries(folder)
    return entries is None or any(":" in entry[0] for entry in entries)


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


def children(call: Call, path: str, names: Sequence[str], *, deep: bool, hidden: bool) -> list[str]:
    """Shapes for what `Get-ChildItem` finds at `path`, given shapes for the `names` it keeps."""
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
    return [*below(folder, leaf), *(found if deep or names or is_local else [])]
