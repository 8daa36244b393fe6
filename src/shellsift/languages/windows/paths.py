"""What Windows makes of a path: drives, shares, wildcards, and a file's other names."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.addresses import host_of
from shellsift.effects import Effect, Kind
from shellsift.shapes import ANY, PLACE
from shellsift.values import Place, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call

# A share or device, and the ways from Git Bash to the drives and the registry.
_OTHER_ROOTS = ("//", "/proc/cygdrive", "/proc/registry", "/proc/sys/")
_UNDER_HOME = {"USERPROFILE": "", "APPDATA": "/AppData/Roaming", "LOCALAPPDATA": "/AppData/Local"}
_FOLDERS = {
    "SYSTEMDRIVE": "C:", "SYSTEMROOT": "C:/Windows", "WINDIR": "C:/Windows",
    "PROGRAMFILES": "C:/Program Files", "PROGRAMFILES(X86)": "C:/Program Files (x86)",
    "PROGRAMDATA": "C:/ProgramData", "TEMP": PLACE, "TMP": PLACE,
}  # fmt: skip


def windows_place(place: Place) -> Place:
    """The same place, as a Windows program sees it."""
    return Place(place.directory, place.home, place.remote, windows=True, outputs=frozenset())


def spelt(path: str, place: Place) -> str:
    """An absolute path of the analysis, with its drive as a Windows program would print it."""
    if place.windows and path[:1] == "/" and path[1:2].isalpha() and path[2:3] in ("", "/"):
        return f"{path[1].upper()}:/{path[3:]}"
    return path


def folder(name: str, place: Place) -> str | None:
    """The usual value of `name`, if it is a variable in which Windows keeps a folder."""
    if name in _UNDER_HOME:
        return spelt(place.home, place) + _UNDER_HOME[name]
    return _FOLDERS.get(name)


def rooted(name: str, place: Place) -> str:
    """`name` with slashes, and with the current drive if it starts at a root.

    `/c/x` stays, as Git Bash makes it `C:/x`.
    """
    name = name.replace("\\", "/")
    directory = spelt(place.directory, place)
    if name[:1] == "/" and "/" not in name[1:3] and directory[1:2] == ":":
        return directory[:2] + name
    return name


def share_host(name: str) -> str | None:
    """The text in the host's position, if `name` has the form `\\\\host\\share`."""
    name = name.replace("\\", "/")
    if name.startswith("/??/"):
        return "?"
    return name[2:].partition("/")[0] if name[:2] == "//" else None


def check_local(call: Call, word: Word) -> None:
    """Record that using this path may reach another machine, and send it the user's password."""
    if not call.place.windows:
        return
    host = share_host(word.shape)
    if word.shape.lstrip("/\\")[:1] == ANY:
        call.unknown(f"the path {word} is not known, and could be on another machine", word)
    elif host is not None and (word.inherited or host_of(host) != host.lower()):
        call.unknown(f"the network or device path {word} is not understood", word)
    elif host is not None:
        call.contacts(host, word)


def refuse_other_names(call: Call) -> None:
    """Refuse each read, below `call`, of a path that Windows may take for a different name."""
    for part in call.part.walk():
        for effect in part.effects[:]:
            if effect.kind is not Kind.READS or effect.target is None:
                continue
            path = effect.target.removeprefix(call.context.cwd).removeprefix(call.context.home)
            path = posixpath.normpath(path) if "/proc/" in path.lower() else path
            if part.program == "git" and "~" in path and _is_missing(call, effect):
                continue  # a revision such as HEAD~3
            if path.lower().startswith(_OTHER_ROOTS) or any(map(_is_other_name, path.split("/"))):
                reason = f"{shapes.show(effect.target)} may be another file's name on Windows"
                part.effects.append(Effect(Kind.UNKNOWN, reason, effect.span))


def check_git_bash(call: Call) -> None:
    """Record what Windows makes of the paths in a command that was judged as bash."""
    refuse_other_names(call)
    for part in list(call.part.walk()):
        if part.place is None or part.place.remote or part.program in ("echo", "printf"):
            continue
        for word in part.words[1:]:
            path = word.shape.rpartition("=")[2].replace("\\", "/")
            host = share_host(path) or ""
            # `//c` is a switch, and `// see a/b` a pattern.
            if host and "/" in path[2:] and all(c.isalnum() or c in ".-_$?@" for c in host):
                check_local(call, word.with_shape(path))


def _is_missing(call: Call, effect: Effect) -> bool:
    """Whether the effect's target is known not to exist."""
    path = effect.target or ANY
    is_plain = shapes.is_exact(path) and path[:2] != "//" and not set(path) & set(':<>"')
    return is_plain and not effect.remote and not call.disk.exists(path)


def _is_other_name(name: str) -> bool:
    """`.env.`, `.env::$DATA`, the short name `ENV~1` and the pattern `.en>` all open `.env`."""
    is_short = any(piece[:1].isdigit() for piece in name.split("~")[1:])
    is_padded = name[-1:] in (".", " ") and name not in (".", "..")
    return is_short or is_padded or any(char in name for char in ':<>"')


def wildcard_shape(pattern: str) -> str:
    """A shape for the names that Windows matches with `*` and `?`, short names included."""
    directory, slash, name = pattern.replace("\\", "/").rpartition("/")
    if "*" not in pattern and "?" not in pattern:
        return pattern
    stem, dot, extension = name.rpartition(".")
    if "~" in name or not (dot and extension.isalnum()):
        # `*1` matches ENV~1, and `a.*` matches `a`. Only a short name's start is sure.
        start = name.replace("?", "*").partition("*")[0].partition("~")[0].rstrip(".")
        name = name if "*" not in name and "?" not in name else f"*{start[:2]}*"
    elif len(extension) == 3:  # a short name keeps three letters of a longer extension
        name = f"{stem}.{extension}*"
    gap = shapes.names(shapes.HIDDEN)
    shape = f"{directory}{slash}{name}".replace("?", gap).replace("*", gap)
    return shape.replace(gap * 2, gap)


def writes_file(call: Call, word: Word) -> None:
    """As `call.writes_file`, but on Windows the null device is `nul`, and /dev is a directory."""
    if not call.place.windows:
        call.writes_file(word)
    elif word.shape.startswith("/dev/"):
        call.changes(f"writes to {word}", word)
    elif word.shape.lower() not in ("nul", call.place.path("nul").lower()):
        call.writes_file(word)
