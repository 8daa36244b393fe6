"""The command lines that we register, and how to know one again."""

from __future__ import annotations

import re
import shlex
import sys
from pathlib import Path

from shellsift.disk import WINDOWS

_LAUNCHER = "/shellsift/hosts/launcher.py"
# Python exits 2 for a script that is gone, which blocks Claude Code, and any failure blocks
# Copilot. Windows PowerShell has no `||`.
_POSIX_ENDING, _WINDOWS_ENDING = " || true", "; exit 0"
_NO_PYTHONPATH = "PYTHONPATH= "  # which may name the project's directory
_PROGRAM = re.compile(r"(.*[/\\])?shellsift(\.exe)?")
_PYTHON = re.compile(r"(.*[/\\])?python[^/\\]*")
_PREDECESSOR = re.compile(r"(?<![\w.-])(kjell|cmd-guard)(\.exe)?(?![\w./-])")


def words(*arguments: str, is_shared: bool = False) -> list[str]:
    """What runs this installation; or, for a file that others share, the one on their `PATH`."""
    if is_shared:
        return ["shellsift", *arguments]
    launcher = Path(__file__).absolute().parents[1] / "launcher.py"
    return [Path(sys.executable).as_posix(), "-I", "-S", launcher.as_posix(), *arguments]


def hook(host: str, key: str = "command", *options: str, is_shared: bool) -> str:
    """The shell line for `key` of a host's handler. It exits 0 even when shellsift is gone."""
    line = words("hook", host, *options, is_shared=is_shared)
    if key == "bash" or (key == "command" and not WINDOWS):
        return (_NO_PYTHONPATH if is_shared else "") + shlex.join(line) + _POSIX_ENDING
    # PowerShell takes a line that starts with a quote for a string, so the drive stays outside.
    drive, program = line[0][: len("C:/")], line[0][len("C:/") :]
    return drive + shlex.join([program, *line[1:]]) + _WINDOWS_ENDING


def split(line: str) -> list[str]:
    """The program and arguments of a registered line; empty if it does anything more."""
    line = line.removeprefix(_NO_PYTHONPATH)
    line = line.removesuffix(_POSIX_ENDING).removesuffix(_WINDOWS_ENDING)
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        found = list(lexer)
    except ValueError:
        return []
    has_operator = "\n" in line or any(not word.strip("();<>|&") for word in found)
    return [] if has_operator else found


def is_ours(line: list[str]) -> bool:
    """Whether these words run our hook or server, as `install` or a person would write it."""
    if line and _PROGRAM.fullmatch(line[0]):
        arguments = line[1:]
    elif line[1:3] == ["-I", "-S"] and "".join(line[3:4]).endswith(_LAUNCHER):
        arguments = line[4:]
    elif line and _PYTHON.fullmatch(line[0]) and line[1:3] == ["-m", "shellsift"]:
        arguments = line[3:]
    else:
        return False
    if arguments[:1] == ["check"]:  # kjell's form of the hook
        return "claude-code" in arguments or "--format=claude-code" in arguments
    return arguments[:1] in ([], ["hook"], ["serve"], ["--log"])


def log_option(line: list[str]) -> list[str]:
    """The `--log` that the user added to our line, which a new line keeps."""
    if not any(word.partition("=")[0] == "--log" for word in line):
        return []
    return ["--log=debug" if {"debug", "--log=debug"} & set(line) else "--log=info"]


def predecessor(line: str) -> str | None:
    """kjell or cmd-guard, if the line runs one."""
    found = _PREDECESSOR.search(line)
    return found[1] if found else None
