"""The paths that a program's arguments may name, whatever its spec says of them.

A rule also covers programs and options that are not understood, so each word is suspected.
"""

from __future__ import annotations

from shellsift.effects import Kind
from shellsift.limits import MAX_PATH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.context import Context
    from shellsift.effects import Part
    from shellsift.values import Word

LAUNCHERS = frozenset((
    "bash", "sh", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd", "nu", "eval", "env",
    "xargs", "sudo", "doas", "timeout", "nice", "nohup", "watch", "ssh",
))  # fmt: skip
"""They do nothing but run another command, which a rule for them does not cover."""

_MAX_LENGTH = 2 * MAX_PATH  # of an option with a path
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_SEPARATORS = str.maketrans(dict.fromkeys("=,:'\"()", "\0"))
_TAKE_MESSAGES = ("git", "gh", "glab", "hg", "jj", "svn")
_ONLY_RECORD = ("git add", "git commit", "git fetch", "git push")


def may_change_them(part: Part) -> bool:
    """Whether the part may change a path that it names, or run it."""
    acts = any(effect.kind not in (Kind.READS, Kind.CONTACTS) for effect in part.effects)
    return acts and part.name not in _ONLY_RECORD


def named_paths(part: Part, context: Context) -> list[str]:
    """Absolute shapes for the arguments and their pieces. Messages and URLs are left out."""
    place = part.place
    if place is None or place.remote:
        return []
    found: dict[str, None] = {}
    for word in part.words[1:]:
        text = word.shape
        if part.name == "git clone" and "/" in text.rstrip("/"):  # it makes a folder of that name
            found[place.path(text.rstrip("/").rpartition("/")[2].removesuffix(".git"))] = None
        if len(text) > _MAX_LENGTH or text.startswith(("http://", "https://")):
            continue
        if _is_message(part, word) and not (word.text and context.disk.exists(place.path(text))):
            continue
        for name in _names(text):
            found[place.home + name[1:] if name[:2] in ("~", "~/") else place.path(name)] = None
    return list(found)


def _is_message(part: Part, word: Word) -> bool:
    """Whether it is several words for people to read: `git commit -m "Ignore .env"`."""
    return " " in word.shape and part.program in _TAKE_MESSAGES and word.shape[0] not in "/."


def _names(text: str) -> Iterator[str]:
    if text[:1] == "-" and "=" not in text:  # a value attached to a letter
        yield from filter(None, (text.lstrip("-")[1:], text.lstrip("-").lstrip(_LETTERS)))
        return
    if text[:1] not in ("", "-"):
        yield text
    for piece in text.translate(_SEPARATORS).split("\0"):
        if piece != text and piece[:1] not in ("", "-") and not piece.startswith("//"):
            yield piece
        if piece[:1] == "@" and piece[1:]:
            yield piece[1:]
