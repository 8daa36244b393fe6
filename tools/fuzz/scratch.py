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
        self._tmp = directory / "tmp"  # the sandbox's /tmp
        self.engine = Engine(self._project.environ | _INHERITED)
        self.work: Path = self._project.work
        self._settings = self.engine.settings(self.engine.context(self.work))
        self._remember()

    def judge(self, command: str, shell: str = "bash") -> Result:
        context = self.engine.context(self.work)
        return self.engine.judge(command, context, shell, settings=self._settings)

    def sandboxed(self, argv: list[str]) -> list[str]:
        line: list[str] = _sandbox.command_line(self._project, argv, environ=_INHERITED)
        at = line.index("/tmp")
        return [*line[: at - 1], "--bind", str(self._tmp), *line[at:]]

    def has_changed(self) -> bool:
        return self._stamps() != self._expected

    def restore(self) -> None:
        shutil.rmtree(self._project.root)
        shutil.rmtree(self._tmp)
        shutil.copytree(self._spare, self._project.root, symlinks=True)
        self._remember()

    def _remember(self) -> None:
        self._tmp.mkdir()
        if self._project.root.is_relative_to("/tmp"):  # bwrap would add this mount point
            (self._tmp / self._project.root.relative_to("/tmp")).mkdir(parents=True)
        paths = map(str, (self._project.root, *self._project.root.rglob("*")))
        self._paths = [path for path in paths if not path.endswith("/.git/index")]
        for path in self._paths:  # so that a change shows even within one tick of the clock
            os.utime(path, (1e9, 1e9), follow_symlinks=False)
        self._expected = self._stamps()

    def _stamps(self) -> list[object] | None:
        try:
            # Shells and `sort` keep files in /tmp while they run, so only what is left counts.
            return [*map(_stamp, self._paths), sorted(os.listdir(self._tmp))]
        except OSError:
            return None


def _stamp(path: str) -> object:
    if path.endswith(("/.git", "/.git/objects")):  # git may keep files here while it runs
        return sorted(os.listdir(path))
    status = os.lstat(path)
    return status.st_mtime_ns, status.st_mode
