"""`shellsift replay`: judges past sessions' commands, and suggests what to allow next."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from shellsift import atomic
from shellsift.advice.config import read_config
from shellsift.cli import filters, replay_apply, replay_report
from shellsift.cli.messages import UserError, warn
from shellsift.cli.screen import Screen, with_tilde
from shellsift.engine import Engine
from shellsift.replay import page, transcripts
from shellsift.replay.records import Record
from shellsift.replay.suggestions import suggest
from shellsift.replay.summary import summarise
from shellsift.replay.tally import Tally

EXAMPLE = "shellsift replay --since 7d --html report.html"

_STDIN = "-"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help='transcripts, folders of them, or JSON Lines of {"command", "cwd"?, "shell"?}; '
        "- is standard input (default: all of Claude Code's and Codex's transcripts)",
    )
    filters.configure(parser)
    parser.add_argument(
        "--top",
        type=filters.positive,
        default=8,
        metavar="N",
        help="how many causes and suggestions to list (default: 8)",
    )
    parser.add_argument("--html", metavar="FILE", help="also write the report as one web page")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the report as JSON")
    output.add_argument(
        "--apply", action="store_true", help="ask which suggestions to add to your config"
    )


def run(arguments: Namespace) -> int:
    if arguments.apply and _STDIN in arguments.paths:
        raise UserError("--apply reads your answer from standard input, so name a file to replay")
    # Run by an agent, this names that session's project, not those of the commands replayed.
    environ = {name: value for name, value in os.environ.items() if name != "CLAUDE_PROJECT_DIR"}
    engine, wanted = Engine(environ, log="off"), filters.Filter(arguments)
    files = _files(arguments.paths, wanted)
    if arguments.html:
        _check_page(arguments.html, files)
    if problems := engine.settings(engine.context(os.sep)).problems:  # the user's, in no project
        raise UserError(f"{problems[0]} (nothing is approved until that is mended)")
    config, skipped = read_config(engine), Counter[str]()
    with tempfile.TemporaryFile() as spool:
        tally = Tally(engine, spool)
        with _progress() as progress:
            task = progress.add_task("Judging", total=sum(files.values()) or None)
            for record in _records(files, skipped, partial(progress.advance, task)):
                if wanted.admits(record.time, record.cwd):
                    tally.add(record)
            progress.remove_task(task)
            progress.add_task("Trying rules", total=None)
            suggestions = suggest(tally, config, arguments.top)
        summary = summarise(tally, suggestions, config, len(files), skipped, arguments.top)
        warn(*tally.messages)
        if arguments.html:
            _write_page(arguments.html, page.render(summary))
        if arguments.json:
            print(json.dumps(summary, indent=2))
            return 0
        screen = Screen()
        replay_report.draw(screen, summary, is_filtered=wanted.is_set)
        if arguments.html:
            screen.print(f"\nWrote {with_tilde(arguments.html)}", soft_wrap=True)
        if suggestions and arguments.apply:
            replay_apply.offer(screen, tally, suggestions)
        elif suggestions:
            screen.say("\nTo pick some and add them to your config, run this again with --apply.")
    return 0


def _files(paths: list[str], wanted: filters.Filter) -> dict[str, int]:
    """Each file to read, once, with its size."""
    folders = transcripts.default_folders(os.environ)
    found: dict[str, None] = {}
    for path in paths or filter(os.path.isdir, folders):
        if path != _STDIN and not os.path.exists(path):
            raise UserError(f"{path}: no such file or folder")
        names = transcripts.files_in(path) if os.path.isdir(path) else [path]
        found |= {os.path.realpath(name) if os.path.isfile(name) else name: None for name in names}
    if not found and not paths:
        places = " or ".join(map(with_tilde, folders[:2]))
        warn(f"found no transcripts in {places}; name a file or a folder to replay")
    statuses = {path: os.stat(path) if os.path.isfile(path) else None for path in found}
    return {
        path: status.st_size if status else 0
        for path, status in statuses.items()
        # A file holds nothing later than its last change.
        if not status or wanted.since is None or status.st_mtime >= wanted.since
    }


def _records(
    files: dict[str, int], skipped: Counter[str], advance: Callable[[int], None]
) -> Iterator[Record]:
    for path in files:
        try:
            with nullcontext(sys.stdin.buffer) if path == _STDIN else open(path, "rb") as file:
                yield from transcripts.records(file, skipped, advance)
        except OSError as error:
            warn(f"skipped {path}: {error.strerror}")


def _progress() -> Progress:
    screen = Screen(sys.stderr)
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=screen,
        transient=True,
        disable=not screen.is_interactive,
    )


def _check_page(path: str, files: dict[str, int]) -> None:
    """Before the long work, and so that `--html *.jsonl` destroys no transcript."""
    if path.endswith(".jsonl") or os.path.realpath(path) in files:
        raise UserError(f"--html would replace {path}; give it a name such as report.html")
    if os.path.isdir(path):
        raise UserError(f"--html needs a file's name, and {path} is a folder")
    if not os.path.isdir(os.path.dirname(path) or os.curdir):
        raise UserError(f"cannot write {path}: its folder does not exist")


def _write_page(path: str, content: str) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe stays one
            with open(path, "wb") as file:
                file.write(content.encode())
        else:
            atomic.write(path, content.encode())
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
