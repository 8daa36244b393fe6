"""A file that we may change, as it is on disk and as it should become."""

from __future__ import annotations

import difflib
import os
from pathlib import Path

from shellsift import atomic
from shellsift.disk import read_regular
from shellsift.hosts.setup.document import Document

_MAX_SIZE = 200_000_000  # Claude Code keeps its history beside its servers


class SetupError(Exception):
    """A file that cannot be used. The message names it."""


class File:
    """`before` and `after` are its text, or None where there is no file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.before: str | None = None
        try:
            self.before = read_regular(str(path), _MAX_SIZE).decode()
        except FileNotFoundError:
            pass
        except OSError as error:
            raise self.error(f"cannot be read: {error.strerror or error}") from None
        except UnicodeDecodeError:
            raise self.error("is not UTF-8 text; save it as UTF-8") from None
        self.after = self.before

    def error(self, text: object) -> SetupError:
        return SetupError(f"{self.path}: {text}")

    def parsed(self, *, comments: bool = False) -> Document:
        try:
            return Document(self.before or "", comments=comments)
        except ValueError as error:
            raise self.error(error) from None

    @property
    def is_changed(self) -> bool:
        return self.after != self.before

    def diff(self) -> list[str]:
        sides = (self.before, self.after)
        old, new = (text.replace("\r\n", "\n").splitlines() if text else [] for text in sides)
        old_name, new_name = ("/dev/null" if text is None else str(self.path) for text in sides)
        return list(difflib.unified_diff(old, new, old_name, new_name, lineterm=""))

    def save(self) -> None:
        if File(self.path).before != self.before:  # a running agent rewrites its own files
            raise self.error("was changed by another program just now; try again")
        try:
            if self.after is None:
                os.unlink(self.path)
            else:
                atomic.write(self.path, self.after.encode())
        except (OSError, UnicodeError) as error:
            raise self.error(f"cannot be written: {error}") from None
