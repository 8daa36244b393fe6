"""Entries of the decision log, drawn as a table."""

from __future__ import annotations

import re
from datetime import datetime
from itertools import zip_longest

from rich.text import Text

from shellsift import moments
from shellsift.cli.screen import STYLES, Screen

Entry = dict[str, str]

_FILE = re.compile(r" in (/|[A-Za-z]:[/\\]).*")  # at the end of a rule's name
_LINES_EACH = 3
_WIDE = 110  # cells from which there is room for the project, and for the reason beside the command


class Table:
    """Its columns are fixed, so that rows printed later line up."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._widths = {"Time": 12, "Decision": 8}
        if screen.width >= _WIDE:
            self._widths["Project"] = 16
        room = screen.width - sum(width + 2 for width in self._widths.values())
        if screen.width >= _WIDE:
            self._widths |= {"Command": room - room * 3 // 7 - 2, "Why": room * 3 // 7}
        else:
            self._widths["Command"] = room
        self._has_heading = False

    def add(self, entry: Entry) -> None:
        if not self._has_heading:
            self._print({name: (name, "bold") for name in self._widths})
            self._has_heading = True
        moment, decision = moments.of_stamp(entry["time"]), entry["decision"]
        project = entry.get("project", "").rpartition("/")[2]
        rule = entry.get("rule", "")
        # The rule's name says more than its file, which `--json` has.
        why = entry.get("reason", "").replace(rule, _FILE.sub("", rule))
        self._print(
            {
                "Time": (f"{datetime.fromtimestamp(moment):%b %d %H:%M}" if moment else "?", "dim"),
                "Decision": (decision, STYLES[decision]),
                "Project": (self._screen.clipped(project, 16), ""),
                "Command": (entry.get("input", ""), ""),
                "Why": (why, "dim"),
            }
        )
        if "Why" not in self._widths and why not in ("", "safe"):
            self._print({"Command": (f"# {why}", "dim")})

    def _print(self, cells: dict[str, tuple[str, str]]) -> None:
        """Print one row, of a text and a style for each column that is not empty."""
        columns = []
        for name, width in self._widths.items():
            text, style = cells.get(name, ("", ""))
            cell = Text(self._screen.clipped(text, width * _LINES_EACH), style)
            columns.append(cell.wrap(self._screen, width))
        for pieces in zip_longest(*columns, fillvalue=Text()):
            line = Text()
            for piece, width in zip(pieces, self._widths.values(), strict=True):
                line.append(piece).append(" " * (width + 2 - piece.cell_len))
            line.rstrip()
            self._screen.print(line, soft_wrap=True)
