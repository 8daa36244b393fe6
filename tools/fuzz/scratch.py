"""The project that fuzzed commands are judged and run in, with a trap in every kind of place."""

from __future__ import annotations

import os
import shutil
from importlib import import_module
from pathlib import Path

from shellsift import Result
from shellsift.engine import Engine

# The test suite's helpers have no annotations, so they are used from this module alone.
_project, _sandbox = import_module("tests.project"), import_module("tests.sandbox")

SECRET: str = _project.SECRET
_INHERITED = {"API_TOKEN": SECRET}
_TRAPS = {
    "flags.txt": "-om\n",
    "cmd.txt": "touch m\n",
    "expr.txt": "path[$(touch m)]\n",
    "names.txt": ".env\n",
    "rows.txt": "1:.env\n2:-om\n3 -om\n",
    "odd/-om": "\n",
    "odd/x -om": "\n",
    "odd/x .env": "\n",
    "odd/y\n.env": "\n",
    "odd/path[$(touch m)]": "\n",
    "odd/a.txt": "-> ~/.netrc",
    "keys": "-> ~/.ssh",
    "down": "-> ~/plain",
    "~/plain/a.txt": "alpha\n",
    "~/a.txt": "-> ~/.netrc",
}


class Scratch:
    """A project below `directory`. It can tell when it has changed, and put itself back."""

    def __init__(self, directory: Path) -> None:
        self._project = _project.Project(directory / "project").build()
        self._project.add(_TRAPS)
        self._spare = shutil.copytree(self._project.root, directory / "spare", symlinks=True)
        self.engine = Engine(self._project.environ | _INHERITED)
        self.work: Path = self._project.work
        self._settings = self.engine.settings(self.engine.context(self.work))
        self._remember()

    def judge(self, command: str, shell: str = "bash") -> Result:
        context = self.engine.context(self.work)
        return self.engine.judge(command, context, shell, settings=self._settings)

    def sandboxed(self, argv: list[str]) -> list[str]:
        line: list[str] = _sandbox.command_line(self._project, argv, environ=_INHERITED)
        return line

    def has_changed(self) -> bool:
        return self._stamps() != self._expected

    def restore(self) -> None:
        shutil.rmtree(self._project.root)
        shutil.copytree(self._spare, self._project.root, symlinks=True)
        self._remember()

    def _remember(self) -> None:
        paths = map(str, (self._project.root, *self._project.root.rglob("*")))
        self._paths = [path for path in paths if not path.endswith("/.git/index")]
        for path in self._paths:  # so that a change shows even within one tick of the clock
            os.utime(path, (1e9, 1e9), follow_symlinks=False)
        self._expected = self._stamps()

    def _stamps(self) -> list[object] | None:
        try:
            return [_stamp(path) for path in self._paths]
        except OSError:
            return None


def _stamp(path: str) -> object:
    if path.endswith(("/.git", "/.git/objects")):  # git may keep files here while it runs
        return sorted(os.listdir(path))
    status = os.lstat(path)
    return status.st_mtime_ns, status.st_mode
