"""Reads git's configuration files, with everything that they include.

The reader is stricter than git: a file that the two could read differently gives None.
"""

from __future__ import annotations

import os

from shellsift.programs.handlers.git.discovery import joined

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from shellsift.call import Call
    from shellsift.programs.handlers.git.discovery import Repository

    Setting = tuple[str, str]
    """A key as `section.subsection.name`, all in lower case, and its value."""

_MAX_FILES = 64
_BLANKS = " \t"
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
_ESCAPES = {"n": "\n", "t": "\t", "b": "\b", "\\": "\\", '"': '"'}


def repository_files(call: Call, repository: Repository) -> list[str]:
    """The shared file, then the working tree's own."""
    disk = call.disk
    return [f"{repository.common(disk)}/config", f"{repository.private(disk)}/config.worktree"]


def has_setting(call: Call, repository: Repository, key: str) -> bool:
    return any(key == name for name, _ in load(call, repository_files(call, repository)) or ())


def load(call: Call, paths: Iterable[str]) -> list[Setting] | None:
    """The settings in these files. Each include is followed, whatever its condition."""
    settings: list[Setting] = []
    pending = list(paths)
    for count, path in enumerate(pending):
        if not call.disk.exists(path):
            continue
        content = call.disk.read(path)
        found = None if content is None or count > _MAX_FILES else parse(content)
        if found is None:
            return None
        for key, value in found:
            if key == "include.path" or (key.startswith("includeif.") and key.endswith(".path")):
                included = expand(call, path.rpartition("/")[0], value)
                if included is None:
                    return None
                pending.append(included)
            else:
                settings.append((key, value))
    return settings


def expand(call: Call, directory: str, value: str) -> str | None:
    """The file that a setting names. None if that depends on a user, a process or git's build."""
    if value.startswith("~/"):
        value = call.context.home + value[1:]
    return None if value.startswith(("~", "%(", ":(")) else call.locate(joined(directory, value))


def parse(content: bytes) -> list[Setting] | None:
    text = os.fsdecode(content).removeprefix("\ufeff").replace("\r\n", "\n")
    if "\r" in text or "\0" in text:
        return None
    settings: list[Setting] = []
    section = ""
    lines = iter(text.split("\n"))
    try:
        for line in lines:
            line = line.lstrip(_BLANKS)
            if line.startswith("["):
                section, line = _header(line)
            if line[:1] not in ("", "#", ";"):
                name, value = _setting(line, lines)
                settings.append((f"{section}.{name}".lower(), value))
    except ValueError:
        return None
    return settings


def _header(line: str) -> tuple[str, str]:
    """The section that `[name]` or `[name "subsection"]` opens, and the rest of the line."""
    rest = line[1:].lstrip(_NAME_CHARACTERS + ".")
    section = line[1 : len(line) - len(rest)]
    if rest.startswith(' "'):
        subsection, _, rest = rest[2:].partition('"')
        if "\\" in subsection and (subsection.endswith("\\") or "\\\\" not in subsection):
            raise ValueError("an escape that could hide the subsection's end")
        section += f".{subsection}"
    if not rest.startswith("]"):
        raise ValueError("an unclosed header")
    return section, rest[1:].lstrip(_BLANKS)


def _setting(line: str, lines: Iterator[str]) -> Setting:
    rest = line.lstrip(_NAME_CHARACTERS)
    name = line[: len(line) - len(rest)]
    rest = rest.lstrip(_BLANKS)
    if not name or rest[:1] not in ("", "="):
        raise ValueError("not a setting")
    return name, _value(rest[1:], lines) if rest else "true"


def _value(line: str, lines: Iterator[str]) -> str:
    """Undo quotes and escapes, and take further lines after a backslash."""
    value: list[str] = []
    blanks: list[str] = []  # unquoted ones count only between other characters
    quoted = False
    characters = iter(line)
    while (char := next(characters, "")) and (quoted or char not in "#;"):
        if char in _BLANKS and not quoted:
            blanks += char if value else ""
            continue
        value += blanks
        blanks = []
        if char == '"':
            quoted = not quoted
        elif char != "\\":
            value.append(char)
        elif not (escape := next(characters, "")):
            characters = iter(next(lines, ""))
        elif escape in _ESCAPES:
            value.append(_ESCAPES[escape])
        else:
            raise ValueError("an unknown escape")
    if quoted:
        raise ValueError("an unclosed quote")
    return "".join(value)
