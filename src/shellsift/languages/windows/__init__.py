"""What Windows makes of paths, command lines and registry keys."""

from shellsift.languages.windows.command_line import ProgramWord, quote, split_command_line, switch
from shellsift.languages.windows.paths import (
    check_git_bash,
    check_local,
    folder,
    refuse_other_names,
    rooted,
    share_host,
    spelt,
    wildcard_shape,
    windows_place,
    writes_file,
)
from shellsift.languages.windows.registry import is_printable_key

__all__ = [
    "ProgramWord", "check_git_bash", "check_local", "folder", "is_printable_key", "quote",
    "refuse_other_names", "rooted", "share_host", "spelt", "split_command_line", "switch",
    "wildcard_shape", "windows_place", "writes_file",
]  # fmt: skip
