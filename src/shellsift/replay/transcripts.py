"""Finds transcripts, and streams the commands in them. Each line says which format it is in."""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import IO

from shellsift import moments
from shellsift.context import home_of
from shellsift.disk import native
from shellsift.engine import shell_named
from shellsift.replay import claude_code, codex
from shellsift.replay.lines import bounded_lines
from shellsift.replay.records import Json, Record, Waiting, text

MAX_LINE = 4_000_000  # bytes; parsed, a line can take thirty times its size
_TELLING_KEYS = {"type", "command", "record_type"}  # a line of a format that we know has one


def default_folders(environ: Mapping[str, str]) -> list[str]:
    home = native(home_of(environ))
    claude_home = environ.get("CLAUDE_CONFIG_DIR") or f"{home}/.claude"
    codex_home = environ.get("CODEX_HOME") or f"{home}/.codex"
    return [f"{claude_home}/projects", f"{codex_home}/sessions", f"{codex_home}/archived_sessions"]


def files_in(folder: str) -> list[str]:
    paths = (os.path.join(top, name) for top, _, names in os.walk(folder) for name in names)
    return sorted(path for path in paths if path.endswith(".jsonl") and os.path.isfile(path))


def records(
    file: IO[bytes], skipped: Counter[str], advance: Callable[[int], None]
) -> Iterator[Record]:
    """The commands in `file`.

    It counts in `skipped` the lines that it cannot use, by why, and under "time" the times that
    it cannot read. It tells `advance` of the bytes that it has read.
    """
    waiting, session = Waiting(), codex.Session()
    for raw in _lines(file, skipped, advance):
        try:
            line = json.loads(raw.decode("utf-8-sig"))
            if not isinstance(line, dict) or not line.keys() & _TELLING_KEYS:
                skipped["foreign"] += 1
            elif line.get("type") in claude_code.TYPES:
                yield from claude_code.read(line, waiting)
            elif line.get("type") in codex.TYPES:
                yield from session.read(line, waiting)
            elif "command" in line and "sessionId" not in line:  # else Claude Code's bookkeeping
                if record := _plain(line, skipped):
                    yield record
                else:
                    skipped["foreign"] += 1
        except (ValueError, RecursionError):
            skipped["truncated" if raw.startswith(b"{") else "foreign"] += 1
    yield from waiting.rest()


def _lines(
    file: IO[bytes], skipped: Counter[str], advance: Callable[[int], None]
) -> Iterator[bytes]:
    for line in bounded_lines(file, MAX_LINE):
        advance(MAX_LINE if line is None else len(line))
        if line is None:
            skipped["too_long"] += 1
        elif not line.isspace():
            yield line


def _plain(line: Json, skipped: Counter[str]) -> Record | None:
    """A line as `check --batch` takes it, with an optional time."""
    command = text(line, "command")
    try:
        shell = shell_named(text(line, "shell"))
    except ValueError:
        return None
    if command is None:
        return None
    stamp = line.get("timestamp") or line.get("time")
    time = moments.of_stamp(stamp)
    skipped["time"] += bool(stamp) and time is None
    return Record(command, text(line, "cwd"), shell, time=time)
