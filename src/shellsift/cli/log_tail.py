"""Follows the decision log as it grows."""

from __future__ import annotations

import os
from collections.abc import Iterator

from shellsift.disk import read_regular
from shellsift.policy import log


class Tail:
    """Reads each whole line once, though the log is renamed to `log.1` when it is full.

    No file stays open, since on Windows that would stop the renaming.
    """

    def __init__(self, path: str) -> None:
        self._paths = (f"{path}.1", path)
        self._read: dict[bytes, int] = {}  # bytes read of each file, known by its first line
        self._sizes: list[int | None] = []

    @property
    def is_found(self) -> bool:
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
            first_line = content[: content.find(b"\n") + 1]
            start, end = self._read.get(first_line, 0), content.rfind(b"\n") + 1
            self._read[first_line] = end
            yield from content[start:end].decode(errors="replace").split("\n")
