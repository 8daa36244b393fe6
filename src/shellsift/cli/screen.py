"""The terminal, for the commands that draw on it. Strings are never read as markup."""

from __future__ import annotations

import os
import shutil
import sys
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from shellsift.context import home_of
from shellsift.disk import native
from shellsift.display import printable

STYLES = {
    "safe": "green", "unknown": "yellow", "write": "red",
    "allow": "green", "pass": "yellow", "ask": "magenta", "deny": "red",
}  # fmt: skip

_PIPE_WIDTH = 100
_MIN_WIDTH = 40


class Screen(Console):
    def __init__(self, stream: TextIO | None = None) -> None:
        stream = stream or sys.stdout
        is_terminal = stream.isatty()
        has_colour = is_terminal and not os.environ.get("NO_COLOR")
        super().__init__(
            file=stream,
            force_terminal=is_terminal,
            color_system="auto" if has_colour else None,
            width=max(shutil.get_terminal_size((_PIPE_WIDTH, 0)).columns, _MIN_WIDTH),
            markup=False,
            emoji=False,
            highlight=False,
        )

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError

    def hanging(self, first: Text | str, text: Text | str, later: Text | str | None = None) -> None:
        """Print `text` wrapped, with one prefix on its first line and another on the others."""
        size = cell_len(str(first))
        text = Text.assemble(text)
        for number, line in enumerate(text.wrap(self, max(self.width - size, 10))):
            line = Text.assemble((later or " " * size) if number else first, line)
            line.rstrip()
            self.print(line, soft_wrap=True)

    def say(self, text: Text | str = "") -> None:
        self.hanging("", text)

    def heading(self, text: str) -> None:
        self.say()
        self.say(Text(text, "bold"))

    def clipped(self, untrusted: str, width: int) -> str:
        """Text made printable, on one line of at most `width` cells."""
        text = Text(printable(untrusted[: 4 * width + 1]))
        if text.cell_len <= width and len(untrusted) <= 4 * width:
            return text.plain
        dots = "..." if self.options.ascii_only else "…"
        text.truncate(max(width - len(dots), 0))
        return text.plain.rstrip() + dots


def with_tilde(text: str) -> str:
    """Text that names paths, made printable and with `~` for the home directory."""
    home = native(home_of(os.environ))
    return printable(f" {text}".replace(f" {home}/", " ~/")[1:])
