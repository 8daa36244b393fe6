"""The options that narrow a list of past commands by time and by project."""

from __future__ import annotations

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from shellsift import moments
from shellsift.cli.messages import warn
from shellsift.context import directory_of, is_within


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--since", type=_moment, metavar="TIME", help="such as 12h, 7d, yesterday or 2026-03-01"
    )
    parser.add_argument("--until", type=_moment, metavar="TIME", help="only what came before it")
    parser.add_argument("--project", metavar="DIR", help="only commands run in or below DIR")


def positive(given: str) -> int:
    if not given.isdecimal() or not 0 < int(given) < 10**9:
        raise ArgumentTypeError(f"`{given}` is not a number from 1 up")
    return int(given)


def _moment(given: str) -> float:
    try:
        return moments.of_argument(given)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


class Filter:
    """What has no time, or no directory, does not pass a filter on it."""

    def __init__(self, arguments: Namespace) -> None:
        self.since: float | None = arguments.since
        self._until: float | None = arguments.until
        project = arguments.project
        if project and not os.path.isdir(project):  # it may have been removed since
            warn(f"--project takes a folder's path, and {project} is not one now")
        spellings = (project, os.path.realpath(project)) if project else ()
        self._projects = {directory_of(spelling) for spelling in spellings}
        self.is_set = bool(project) or self.since is not None or self._until is not None

    def admits(self, time: float | None, cwd: str | None) -> bool:
        if self.since is not None and (time is None or time < self.since):
            return False
        if self._until is not None and (time is None or time >= self._until):
            return False
        return not self._projects or any(
            cwd and is_within(directory_of(cwd), project) for project in self._projects
        )
