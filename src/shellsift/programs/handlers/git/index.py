"""Reads the names in git's index, versions 2 to 4, as gitformat-index(5) describes it."""

from __future__ import annotations

import os

from shellsift.programs.handlers.git import configuration

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.handlers.git.discovery import Repository

    Entry = tuple[str, int]
    """A path from the top of the working tree, and the type bits of its mode."""

DIRECTORY = 0o04  # in a sparse index, it stands for all that is below it
SUBMODULE = 0o16

_MAX_BYTES = 32_000_000
_MAX_NAME = 0xFFF
_STAT_BYTES = 40
_TYPE_BYTE = 26
_EXTENDED = 0x4000


def load(call: Call, repository: Repository) -> list[Entry] | None:
    """The tracked paths: none if there is no index, and None if it cannot be read."""
    path = f"{repository.private(call.disk)}/index"
    if not call.disk.exists(path):
        return []
    content = call.disk.read(path, _MAX_BYTES)
    settings = configuration.load(call, configuration.repository_files(call, repository)[:1])
    if content is None or settings is None:
        return None
    formats = {value for key, value in settings if key == "extensions.objectformat"} or {"sha1"}
    if formats not in ({"sha1"}, {"sha256"}):
        return None
    return parse(content, 20 if formats == {"sha1"} else 32)


def parse(content: bytes, id_size: int) -> list[Entry] | None:
    version = int.from_bytes(content[4:8])
    if not content.startswith(b"DIRC") or version not in (2, 3, 4):
        return None
    entries: list[Entry] = []
    position, name = 12, b""
    try:
        for _ in range(int.from_bytes(content[8:12])):
            start = position + _STAT_BYTES + id_size
            flags = content[start] << 8 | content[start + 1]
            start += 4 if flags & _EXTENDED else 2
            kept = b""
            if version == 4:  # a name shares its start with the one before
                dropped, start = _number(content, start)
                kept = name[: max(len(name) - dropped, 0)]
            end = content.index(b"\0", start)
            name = kept + content[start:end]
            if len(name) != flags & _MAX_NAME:
                return None
            entries.append((os.fsdecode(name), content[position + _TYPE_BYTE] >> 4))
            position = end + 1 if version == 4 else position + ((end - position + 8) & ~7)
    except (IndexError, ValueError):
        return None
    return entries if _is_complete(content[position:-id_size]) else None


def _number(content: bytes, position: int) -> tuple[int, int]:
    """A number of one or two bytes, which is enough for any name, and the position after it."""
    first, second = content[position], content[position + 1]
    if first < 0x80:
        return first, position + 1
    if second >= 0x80:
        raise ValueError("longer than any name")
    return ((first & 0x7F) + 1) << 7 | second, position + 2


def _is_complete(extensions: bytes) -> bool:
    """Whether the entries are all here: a split index keeps most in another file."""
    position = 0
    while position < len(extensions):
        signature = extensions[position : position + 4]
        if not signature[:1].isupper() and signature != b"sdir":
            return False
        position += 8 + int.from_bytes(extensions[position + 4 : position + 8])
    return True
