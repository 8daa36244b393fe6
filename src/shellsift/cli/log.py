"""`shellsift log`: reviews the decision log."""

from __future__ import annotations

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator

from rich.text import Text

from shellsift import moments
from shellsift.advice.config import config_path
from shellsift.cli import filters
from shellsift.cli.log_table import Entry, Table
from shellsift.cli.log_tail import Tail
from shellsift.cli.messages import warn
from shellsift.cli.screen import Screen, with_tilde
from shellsift.context import home_of
from shellsift.engine import Engine
from shellsift.policy import log
from shellsift.policy.result import STRICTNESS

EXAMPLE = "shellsift log --decision allow --since 12h"

_POLL = 0.25  # seconds
_RECENT = 20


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
        help=f"the last N entries (default: {_RECENT}, or with --since, all)",
    )
    parser.add_argument("-f", "--follow", action="store_true", help="keep printing new entries")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(arguments: Namespace) -> int:
    path, wanted = log.path_of(home_of(os.environ), os.environ), filters.Filter(arguments)
    tail, screen = Tail(path), Screen()
    show = _print_json if arguments.json else Table(screen).add

    def entries() -> Iterator[Entry]:
        for entry in filter(None, map(log.parse, tail.new_lines())):
            is_chosen = entry.get("decision") in (arguments.decision or STRICTNESS)
            if is_chosen and wanted.admits(moments.of_stamp(entry["time"]), entry.get("cwd")):
                yield entry

    matching = list(entries())
    recent = deque(matching, arguments.limit or (_RECENT if wanted.since is None else None))
    for entry in recent:
        show(entry)
    if not tail.is_found:
        warn(_why_no_log(Engine()))
    elif not matching and not arguments.follow:
        warn("no entry of the log matches")
    elif len(recent) < len(matching) and not arguments.json and not arguments.follow:
        screen.say(Text(f"The last {len(recent):,} of {len(matching):,}; -n shows more.", "dim"))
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
