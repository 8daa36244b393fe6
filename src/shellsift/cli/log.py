"""`shellsift log`: reviews the decision log."""

from __future__ import annotations

import json
import os
import re
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from datetime import datetime
from itertools import zip_longest

from rich.text import Text

from shellsift import moments
from shellsift.advice.trial import config_path
from shellsift.cli import filters
from shellsift.cli.screen import STYLES, Screen, warn, with_tilde
from shellsift.context import home_of
from shellsift.disk import read_regular
from shellsift.engine import Engine
from shellsift.policy import log
from shellsift.policy.result import STRICTNESS

EXAMPLE = "shellsift log --decision allow --since 12h"

Entry = dict[str, str]

_FILE = re.compile(r" in (/|[A-Za-z]:[/\\]).*")
_POLL = 0.25  # seconds
_LINES_EACH = 3
_WIDE = 110  # cells from which there is room for the project, and for the reason beside the command


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--decision",
        action="append",
        choices=tuple(STRICTNESS),
        help="only entries with this decision; may be repeated",
    )
    filters.configure(parser)
    parser.add_argument(
        "-n",
        "--limit",
        type=filters.positive,
        metavar="N",
        help="the last N entries (default: 20, or with --since, all)",
    )
    parser.add_argument("-f", "--follow", action="store_true", help="keep printing new entries")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    path, wanted = log.path_of(home_of(os.environ), os.environ), filters.Filter(arguments)
    tail, table = _Tail(path), _Table(Screen())
    show = _print_json if arguments.json else table.add

    def entries() -> Iterator[Entry]:
        for entry in filter(None, map(log.parse, tail.new_lines())):
            is_chosen = entry.get("decision") in (arguments.decision or STRICTNESS)
            if is_chosen and wanted.admits(moments.of_stamp(entry["time"]), entry.get("cwd")):
                yield entry

    matching = list(entries())
    recent = deque(matching, arguments.limit or (20 if wanted.since is None else None))
    for entry in recent:
        show(entry)
    if not tail.has_read:
        warn([_why_no_log(Engine())])
    elif not matching and not arguments.follow:
        warn(["no entry of the log matches"])
    elif len(recent) < len(matching) and not arguments.json and not arguments.follow:
        table.screen.say(
            Text(f"The last {len(recent):,} of {len(matching):,}; -n shows more.", "dim")
        )
    while arguments.follow:
        sys.stdout.flush()
        time.sleep(_POLL)
        for entry in entries():
            show(entry)
    return 0


def _why_no_log(engine: Engine) -> str:
    if engine.settings(engine.context()).log:
        return "the log is on, but no command has been judged since; see `shellsift doctor`"
    config = with_tilde(config_path(engine))
    return f"there is no log yet; to keep one, put `log = true` at the top of {config}"


def _print_json(entry: Entry) -> None:
    print(json.dumps(entry))


class _Tail:
    """Reads each whole line once, though the log is renamed to `log.1` when it is full.

    No file stays open, since on Windows that would stop the renaming.
    """

    def __init__(self, path: str) -> None:
        self._paths = (f"{path}.1", path)
        self._read: dict[bytes, int] = {}  # how much of each file, which its first line tells apart
        self._sizes: list[int | None] = []

    @property
    def has_read(self) -> bool:
        return any(size is not None for size in self._sizes)

    def new_lines(self) -> Iterator[str]:
        sizes = [os.path.getsize(path) if os.path.isfile(path) else None for path in self._paths]
        if sizes == self._sizes:
            return
        self._sizes = sizes
        for path in self._paths:
            try:
                content = read_regular(path, 4 * log.MAX_SIZE)
            except FileNotFoundError:
                continue
            first, end = content[: content.find(b"\n") + 1], content.rfind(b"\n") + 1
            start, self._read[first] = self._read.get(first, 0), end
            yield from content[start:end].decode(errors="replace").split("\n")


class _Table:
    """Its columns are fixed, so that rows printed later line up."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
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
                "Project": (self.screen.clipped(project, 16), ""),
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
            cell = Text(self.screen.clipped(text, width * _LINES_EACH), style)
            columns.append(cell.wrap(self.screen, width))
        for pieces in zip_longest(*columns, fillvalue=Text()):
            line = Text()
            for piece, width in zip(pieces, self._widths.values(), strict=True):
                line.append(piece).append(" " * (width + 2 - piece.cell_len))
            line.rstrip()
            self.screen.print(line, soft_wrap=True)
