"""How a command tells the user that something is wrong."""

from __future__ import annotations

import sys

from shellsift.display import printable


class UserError(Exception):
    """A mistake that the user can mend. It ends the command with its message and exit code 1."""


def warn(*messages: str) -> None:
    for message in messages:
        print(f"shellsift: {printable(message)}", file=sys.stderr)
