"""Which known program, if any, a command's first word names."""

from __future__ import annotations

import os

from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.values import from_windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call

_SYSTEM_DIRECTORIES = (
    "/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin", "/usr/local/sbin", "/usr/libexec",
    "/opt/homebrew/bin", "/opt/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/snap/bin",
    "/run/current-system/sw/bin",
)  # fmt: skip
_WINDOWS_DIRECTORIES = (
    "/c/windows/system32", "/c/windows/system32/windowspowershell/v1.0",
    "/c/program files/powershell/7", "/c/program files/git/cmd", "/c/program files/git/bin",
)  # fmt: skip


def program_name(typed: str, call: Call) -> str:
    """The name to look up: without a trusted directory or `.exe`. Any other path stays whole."""
    name = from_windows(typed) if call.place.windows else typed
    if "/" in name:
        directory, _, name = name.rpartition("/")
        if not _is_trusted(directory, call):
            return typed
    if name[-4:].lower() == ".exe":
        return name[:-4].lower()
    return name.lower() if call.place.windows else name


def _is_trusted(directory: str, call: Call) -> bool:
    if directory in _SYSTEM_DIRECTORIES:
        return True
    if directory.lower().removeprefix("/mnt") in _WINDOWS_DIRECTORIES:
        return True
    if call.place.remote or not directory.startswith("/"):
        return False
    entries = call.context.environ.get("PATH", "").split(os.pathsep)
    if directory not in (portable(entry).rstrip("/") for entry in entries):
        return False
    project = call.context.project
    return not is_within(directory, project) and not is_within(
        call.disk.resolve(directory), project
    )
