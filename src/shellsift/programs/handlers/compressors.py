"""Compressors and their comparing scripts."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def last_mode(call: Call, arguments: Arguments) -> None:
    """A later -d undoes -l or -t."""
    call.take_input()
    inspects = arguments.has("-l", "--list", "-t", "--test")
    if inspects and arguments.has("-d", "--decompress"):
        call.changes("may decompress its operands")


def two_files(call: Call, arguments: Arguments) -> None:
    if len(arguments.operands) != 2:
        call.unknown("also reads a file that the command does not name")
