"""Where settings are looked for, and whether the files found there have changed since."""

from __future__ import annotations

import os
import time

from shellsift.disk import WINDOWS, native
from shellsift.lazy import imported
from shellsift.policy.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from shellsift.context import Context

    Signature = tuple[int, int, int] | None


def folder(kind: str, home: str, environ: Mapping[str, str]) -> str:
    """Our "config", "state" or "cache" folder, as this system spells it."""
    base = environ.get(f"XDG_{kind.upper()}_HOME", "")
    if not base or not os.path.isabs(base):
        base = f"{native(home)}/.local/state" if kind == "state" else f"{native(home)}/.{kind}"
    return f"{base}/shellsift"


def project_directories(context: Context) -> list[str]:
    """Where a project's settings may be: the request's directory and those above, nearest first.

    The search ends below the home directory, or at the project's root if that is a checkout of
    its own, not a submodule.
    """
    found: list[str] = []
    disk = context.disk
    home = disk.resolve(context.home)
    for start in (context.cwd, context.project):
        directory = disk.resolve(start).rstrip("/") if start[0] == "/" else ""
        while directory and directory != home and directory not in found:
            found.append(directory)
            if directory == context.project and disk.is_directory(f"{directory}/.git"):
                break
            directory = directory.rpartition("/")[0]
    main = main_worktree(context)
    return [*found, main] if main and main not in found else found


class Watch:
    """The files that something was built from, to tell whether it must be built again."""

    __slots__ = ("missing", "present", "is_settled")

    def __init__(self) -> None:
        self.missing: list[str] = []
        self.present: dict[str, Signature] = {}
        self.is_settled = True

    def has(self, path: str) -> bool:
        """Whether `path` is there. If so, watching what is used below it is enough."""
        if any(path.startswith(f"{folder}/") for folder in self.missing):
            return False
        if os.access(path, os.F_OK, follow_symlinks=WINDOWS):  # a broken link counts
            return True
        if path not in self.missing:
            self.missing.append(path)
        return False

    def exists(self, path: str) -> bool:
        """Whether `path` is there, and from now on, whether it changes."""
        if path not in self.present:
            if not self.has(path):
                return False
            found = self.present[path] = signature(path)
            self.is_settled &= found is not None and _is_old(max(found[:2]))
        return True

    def is_current(self) -> bool:
        for path in self.missing:
            if os.access(path, os.F_OK, follow_symlinks=WINDOWS):
                return False
        for path, was in self.present.items():
            if signature(path) != was:
                return False
        return self.is_settled


def _is_old(changed: int) -> bool:
    """Whether another edit must give a file other times. Some disks keep only whole seconds."""
    return time.time_ns() - changed > (50_000_000 if changed % 1_000_000_000 else 2_000_000_000)


def signature(path: str | os.PathLike[str]) -> Signature:
    """What differs once a file has changed, or another has taken its place."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def find_settings(
    context: Context, watch: Watch, edited: dict[str, bytes] | None = None
) -> Settings:
    """The settings for a request. Few users have any, so the loader is imported when one does."""
    home = native(context.home)
    directories = project_directories(context)
    projects = [
        d for d in directories if _has_settings(native(d), f"{native(d)}/.shellsift", watch)
    ]
    is_own = _has_settings(home, folder("config", context.home, context.environ), watch)
    if not (projects or edited or is_own or watch.has(f"{home}/.kjell/db")):
        return Settings()
    load = imported("shellsift.policy.loader", "load")
    settings: Settings = load(context, projects, watch, edited)
    return settings


def _has_settings(directory: str, own: str, watch: Watch) -> bool:
    if watch.has(own):
        return True
    theirs = f"{directory}/.claude/cmd-guard"
    return watch.has(f"{directory}/.claude") and (watch.has(theirs) or watch.has(f"{theirs}.toml"))


def main_worktree(context: Context) -> str | None:
    """If the project is a linked git worktree, the checkout that it belongs to."""
    path = f"{context.project}/.git"
    is_file = context.project[0] == "/" and not context.disk.is_directory(path)
    pointer = context.disk.read(path, 4096) if is_file else None
    if not pointer or not pointer.startswith(b"gitdir:"):
        return None
    found: str | None = imported("shellsift.policy.trust", "checkout_of")(context, pointer)
    return found
