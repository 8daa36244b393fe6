"""Everything that one request is judged against. The analysis reads no global state."""

from __future__ import annotations

import os

from shellsift.disk import WINDOWS, Disk, portable
from shellsift.shapes import ANY
from shellsift.values import Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from shellsift.programs.catalog import Catalog


class Context:
    """One request's directory, home, environment, specs and view of the disk."""

    __slots__ = ("cwd", "home", "environ", "catalog", "windows", "disk", "place", "project")

    def __init__(
        self,
        cwd: str,
        home: str,
        environ: Mapping[str, str],
        catalog: Catalog,
        windows: bool = WINDOWS,
    ) -> None:
        self.cwd = cwd
        self.home = home
        self.environ = environ
        self.catalog = catalog
        self.windows = windows
        self.disk = Disk({})
        self.place = Place(cwd, home, windows=windows)  # where the command starts
        # The resolved root of the checkout that the request comes from, else its directory.
        self.project = self._find_project()
        self.disk = Disk(self.disk.resolved)  # no answer rests on that search

    def renewed(self) -> Context:
        """A context for another request from here. It keeps only where the directories lead."""
        context = Context.__new__(Context)
        context.cwd, context.home, context.environ = self.cwd, self.home, self.environ
        context.catalog, context.windows = self.catalog, self.windows
        context.place, context.project = self.place, self.project
        context.disk = Disk(self.disk.resolved.copy())
        return context

    def _find_project(self) -> str:
        if self.cwd == ANY:
            return ANY
        start = self.disk.resolve(self.cwd)
        # The directory follows the agent's earlier `cd`s; the host knows where it began.
        declared = self.environ.get("CLAUDE_PROJECT_DIR")
        if declared and os.path.isabs(declared):
            start = self.disk.resolve(portable(declared))
        # A repository of dotfiles does not make the whole home a project.
        too_wide = (self.disk.resolve(self.home), "")
        directory = start.rstrip("/")
        while directory not in too_wide:
            if self.disk.exists(f"{directory}/.git"):
                return directory
            directory = directory.rpartition("/")[0]
        return start


def home_of(environ: Mapping[str, str]) -> str:
    """The user's home directory, as the analysis spells it."""
    return portable(environ.get("HOME") or os.path.expanduser("~")).rstrip("/") or "/"


def directory_of(cwd: str | os.PathLike[str] | None) -> str:
    """`cwd`, or the process's directory, as the analysis spells it."""
    try:
        directory = os.path.abspath(cwd or os.curdir)
        return ANY if b"\0" in os.fsencode(directory) else portable(directory)
    except (OSError, ValueError):  # the process's directory was deleted, or no file has this name
        return ANY


def is_within(path: str, directory: str) -> bool:
    """Whether `path` is `directory` or below it, by their text."""
    if not path.startswith(directory):
        return False
    return path[len(directory) :][:1] in "/" or directory[-1:] == "/"
