"""What the walks of PowerShell, Nushell and cmd share in judging the shell's own commands."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.context import is_within
from shellsift.effects import Part
from shellsift.limits import LimitError
from shellsift.shapes import ANY, DEEP, HIDDEN, PLACE, REF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.values import Place, Span, Word

MAX_TEXT = 50_000  # characters
SEARCH_DEPTH = 2  # as far as a search is checked for secrets


def check_length(text: str, limit: int = MAX_TEXT) -> None:
    if len(text) > limit:
        raise LimitError(f"the code is longer than {limit:,} characters")


def builtin(call: Call, name: str, words: Sequence[Word], span: Span, place: Place) -> Call:
    """Add a part for one of the shell's own commands, and return the call that records on it."""
    call.dispatcher.spend(len(words))
    inner = call.inner(Part(name, span, name, words, place))
    inner.words, inner.place = words, place
    return inner


def resolutions(path: str) -> list[str]:
    """An absolute path with `..` left to the system, which follows links, and resolved as text."""
    return list(dict.fromkeys((path, posixpath.normpath(path))))


def links_out(call: Call, root: str) -> list[str]:
    """The links near `root` to directories outside it, which a recursive listing may enter."""
    start = shapes.prefix(root + "/").rpartition("/")[0]
    if start[:1] != "/" or start[:2] == "//" or call.place.remote:
        return []
    disk = call.disk
    found = disk.matches(f"{start}/{shapes.names(HIDDEN | DEEP)}", SEARCH_DEPTH)
    links = (path for path, _, is_link in found or () if is_link and disk.is_directory(path))
    return [link for link in links if not is_within(disk.resolve(link), disk.resolve(start))]


def beyond_links(call: Call, path: str) -> list[str]:
    """Shapes for what a deep gap in the absolute `path` reaches only if it follows links."""
    links = links_out(call, path) if shapes.has_names(path, DEEP) else []
    return [f"{link}/{shapes.names(HIDDEN | DEEP)}" for link in links]


def glob_shape(pattern: str) -> str:
    """A shape for at least the paths that a pattern matches, where `**` may span directories."""
    parts = pattern.split("/")
    deep = next((index for index, part in enumerate(parts) if _may_span(part)), None)
    if deep is None:
        return "/".join(map(_part_shape, parts))
    if ANY in "".join(parts[deep:]):  # it may hold `..`
        return ANY
    # One gap stands for all from there on, but for the ending of a simple last part.
    has_ending = "{" not in pattern and "[" not in pattern and "**" not in parts[-1]
    ending = _part_shape(parts[-1]).removeprefix(shapes.names(HIDDEN)) if has_ending else ""
    return "/".join([*map(_part_shape, parts[:deep]), shapes.names(HIDDEN | DEEP)]) + ending


def _may_span(part: str) -> bool:
    """Whether it holds `**`, or a brace or bracket that may go on past a slash."""
    return "**" in part or part.count("{") != part.count("}") or part.count("[") > part.count("]")


def _part_shape(part: str) -> str:
    if not any(char in part for char in "*?[{"):
        return part
    # Beside a wildcard, text that is not known exactly may still hold slashes.
    if ANY in part or PLACE in part:
        return ANY
    is_deep = REF in part or shapes.has_names(part, DEEP)
    return shapes.from_glob(part, HIDDEN | DEEP if is_deep else HIDDEN)
