"""Reads a stream line by line in bounded memory, for `replay` and for `check --batch`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO


def bounded_lines(file: IO[bytes], limit: int) -> Iterator[bytes | None]:
    """The lines of `file`, with None in place of each that is longer than `limit` bytes."""
    while line := file.readline(limit):
        is_whole = True
        while len(line) == limit and not line.endswith(b"\n"):
            line, is_whole = file.readline(limit), False
        yield line if is_whole else None
