"""The path functions of Python and Node, on shapes. What cannot be worked out is ANY."""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import ANY, DEEP, HIDDEN, PLACE, REF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call

ENTRY = shapes.names(HIDDEN)
"""The name of any entry in a directory."""
DESCENDANT = shapes.names(DEEP | HIDDEN)
"""The path of any entry at any depth below a directory."""


def join(parts: Sequence[str]) -> str:
    """As `os.path.join`: an absolute part starts afresh."""
    path = ""
    for part in parts:
        if part.startswith(("/", ANY, PLACE)):
            path = part
        else:
            path += part if path[-1:] in ("", "/") else f"/{part}"
    return folded(path)


def folded(path: str) -> str:
    """`path` with trailing entries of entries as one gap, so that a recursive walk settles."""
    head, _, last = path.rpartition("/")
    if last == ENTRY and head.rpartition("/")[2] in (ENTRY, DESCENDANT):
        return head[:-1] + DESCENDANT
    return path


def tidy(path: str) -> str:
    """Without `.` parts and spare slashes, as `pathlib` spells it."""
    if path.startswith("//"):  # Python keeps just two, Node one, and Windows takes it for a host
        return ANY
    parts = [part for part in path.split("/") if part not in ("", ".")]
    return ("/" if path[:1] == "/" else "") + "/".join(parts) or "."


def normal(path: str) -> str:
    """With `..` resolved as text."""
    kept: list[str] = []
    for part in tidy(path).split("/"):
        if part != ".." or not kept or kept[-1] == "..":
            kept.append(part)
        elif _spans_directories(kept[-1]):
            return ANY
        elif kept != [""]:
            kept.pop()
    return "/" if kept == [""] else folded("/".join(kept)) or "."


def absolute(call: Call, path: str) -> str:
    """As `os.path.abspath`, which starts from the directory without its links."""
    return normal(join((real(call, "."), path)))


def real(call: Call, path: str) -> str:
    located = call.locate(path)
    return ANY if located is None else call.disk.resolve(located)


def expand_home(call: Call, path: str) -> str:
    if path == "~" or path.startswith("~/"):
        return call.place.home + path[1:]
    return ANY if path[:1] == "~" or path[:1] in shapes.GAPS else path


def parents(path: str) -> list[str]:
    """As `os.path.dirname`."""
    if "//" in path:  # Python and Node keep different ones
        return [ANY]
    head, slash, name = path.rpartition("/")
    parent = head.rstrip("/") or slash
    if not _spans_directories(name):
        return [parent]
    if not shapes.has_names(name[0], DEEP) or _spans_directories(name[1:]):
        return [ANY]
    return [parent, head + slash + name[0]]


def last_name(path: str) -> str:
    """As `os.path.basename`."""
    return "" if path.endswith("/") else shapes.base_name(path)


def split_ending(path: str) -> tuple[str, str]:
    """As `os.path.splitext`, where all versions of it and of `pathlib` agree."""
    stem, dot, ending = path.rpartition(".")
    name = path.rpartition("/")[2]
    if shapes.is_exact(name) and "." not in name:
        return path, ""
    # Without its ending, a name that starts with a dot could be `..`.
    may_be_hidden = name[:1] in (".", ANY) or shapes.has_names(name, HIDDEN)
    if may_be_hidden or not dot or not ending or "/" in ending or not shapes.is_exact(ending):
        return ANY, ANY
    return stem, dot + ending


def trimmed(path: str, count: int) -> str:
    """`path` without its last characters. What is left of a hidden name could be `..`."""
    kept, removed = path[:-count], path[-count:]
    if count > len(path) or not shapes.is_exact(removed) or shapes.has_names(path, HIDDEN):
        return ANY
    if "//" in path:  # a glob may yield it with one slash
        return ANY
    # A gap may be empty, and then nothing but dots is left of the name. Not so the stem of a
    # name that has no dot first.
    is_stem = removed[0] == "." and not kept.rpartition("/")[2].startswith(".")
    return kept if is_stem or shapes.is_exact(kept.rstrip(".")[-1:]) else ANY


def with_ending(path: str, ending: str) -> str:
    """`path`, given that it ends with `ending`."""
    name = path.rpartition("/")[2]
    is_open = len(name) == 1 and shapes.has_names(name)
    return path + ending if is_open and "/" not in ending and "\\" not in ending else path


def globbed(pattern: str, *, hidden: bool) -> list[str]:
    """Shapes for what a glob yields. Without `hidden`, a wildcard skips names with a dot first."""
    flags = HIDDEN if hidden else 0
    found = [""]
    parts = pattern.split("/")
    if any(gap in pattern for gap in (ANY, REF)) or parts.count("**") > 2:
        return [ANY]
    for index, part in enumerate(parts):
        if part == "**":
            deep = shapes.names(flags | DEEP) + ("/" if index < len(parts) - 1 else "")
            found += [start + deep for start in found]
            continue
        if _spans_directories(part) and part != PLACE:
            return [ANY]
        if any(char in part for char in "*?[") or shapes.has_names(part):
            part = shapes.from_glob(part, flags | (HIDDEN if shapes.has_names(part, HIDDEN) else 0))
        found = [start + part + ("/" if index < len(parts) - 1 else "") for start in found]
    return found


def _spans_directories(part: str) -> bool:
    return ANY in part or REF in part or PLACE in part or shapes.has_names(part, DEEP)
