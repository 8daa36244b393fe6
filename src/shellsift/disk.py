"""The analysis's only view of the disk: read-only, bounded, and new for each request.

Paths are absolute and spelt as in `values.Place`. Each answer is None where it is not known.
"""

from __future__ import annotations

import os
import stat

from shellsift import shapes
from shellsift.limits import MAX_ENTRIES, MAX_FILE
from shellsift.values import from_windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Entry = tuple[str, bool, bool]
    """A name or path, whether it leads to a directory, and whether it is a symbolic link."""

WINDOWS = os.name == "nt"
_MAX_LINKS = 64  # more than any kernel follows
_PROCESS_LINKS = frozenset(("cwd", "root", "fd", "map_files"))
_LONG_PATH = 300  # characters; resolving a longer one a name at a time could exhaust the stack


def native(path: str) -> str:
    """`path` as this system spells it."""
    if WINDOWS and path[:1] == "/" and path[1:2].isalpha() and path[2:3] in ("", "/"):
        return f"{path[1]}:/{path[3:]}"
    return path


def portable(path: str) -> str:
    """A path of this system as the analysis spells it."""
    return from_windows(path) if WINDOWS else path


def read_regular(path: str, limit: int) -> bytes:
    """The content of a regular file. Raises OSError for anything else, and never waits."""
    flags = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
    descriptor = os.open(path, flags)
    try:
        status = os.fstat(descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise OSError("not a regular file")
        if status.st_size > limit:
            raise OSError(f"larger than {limit:,} bytes")
        content = os.read(descriptor, status.st_size + 1)
        if len(content) > status.st_size:  # as the files in /proc are
            raise OSError("longer than its size")
        return content
    finally:
        os.close(descriptor)


class Disk:
    __slots__ = ("observed", "entered", "resolved", "_listings", "_above", "_budget", "_visits")

    def __init__(self, resolved: dict[str, str]) -> None:
        # Paths whose entries, content or absence an answer rests on. If the command may itself
        # write to one, that answer does not hold.
        self.observed: set[str] = set()
        self.entered: set[str] = set()  # directories that a `cd` is taken to reach
        self._listings: dict[str, list[Entry] | None] = {}
        self._above: dict[tuple[str, str], list[str]] = {}
        self.resolved = resolved  # where each path leads, as far as that is known yet
        self._budget = MAX_ENTRIES
        self._visits = 6 * MAX_ENTRIES  # going through a listing again is cheaper, but not free

    def exists(self, path: str) -> bool:
        self.observed.add(path)
        return os.access(native(path), os.F_OK)

    def is_directory(self, path: str, *, is_relied_on: bool = True) -> bool:
        if is_relied_on:
            self.observed.add(path)
        return os.path.isdir(native(path))

    def can_enter(self, path: str) -> bool:
        self.entered.add(path)
        return os.access(native(path) + "/.", os.X_OK) and (not WINDOWS or self.is_directory(path))

    def resolve(self, path: str) -> str:
        """`path` without symbolic links, `.` or `..`, unless it `leads_into_a_process`."""
        resolved = self.resolved.get(path)
        if resolved is None:
            resolved = self.resolved[path] = self._resolve(path)
        return resolved

    def _resolve(self, path: str) -> str:
        if WINDOWS:
            return portable(os.path.realpath(native(path)))
        # The paths of one command share their directories, so each is looked at once.
        parent, _, name = path.rpartition("/") if len(path) < _LONG_PATH else ("", "", path)
        return _follow(self.resolve(parent).rstrip("/") if parent else "", name)

    def read(self, path: str, limit: int = MAX_FILE) -> bytes | None:
        """A regular file's content. None if it is missing, unreadable or larger than `limit`."""
        self.observed.add(path)
        try:
            return read_regular(native(path), limit)
        except OSError:
            return None

    def find_above(self, directory: str, name: str) -> list[str]:
        """Each existing `name` in `directory` and in the directories above it, nearest first."""
        if (directory, name) not in self._above:
            self._above[directory, name] = self._look_above(directory, name)
        return self._above[directory, name].copy()

    def _look_above(self, directory: str, name: str) -> list[str]:
        found = []
        directory = self.resolve(directory).rstrip("/")
        while True:
            if self.exists(f"{directory}/{name}"):
                found.append(f"{directory}/{name}")
            if "/" not in directory:
                return found
            directory = directory.rpartition("/")[0]

    def entries(self, directory: str) -> list[Entry] | None:
        """What a directory holds; nothing if it is not there."""
        if directory not in self._listings:
            self.observed.add(directory)
            self._listings[directory] = self._list(directory)
        return self._listings[directory]

    def was_listed(self, directory: str) -> bool:
        """Whether the entries of this resolved directory have been asked for."""
        return any(self.resolve(listed) == directory for listed in self._listings)

    def _list(self, directory: str) -> list[Entry] | None:
        entries: list[Entry] = []
        self._budget -= 1
        if self._budget < 0 or leads_into_a_process(self.resolve(directory)):
            return None
        try:
            with os.scandir(native(directory)) as listing:
                for entry in listing:
                    self._budget -= 1
                    if self._budget < 0:
                        return None
                    is_link = entry.is_symlink() or (WINDOWS and _is_junction(entry))
                    is_directory = self._may_be_folder(entry) if is_link else entry.is_dir()
                    entries.append((entry.name, is_directory, is_link))
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError:
            return None
        return entries

    def _may_be_folder(self, link: os.DirEntry[str]) -> bool:
        return os.path.isdir(link) or leads_into_a_process(self.resolve(portable(link.path)))

    def tree(
        self, root: str, depth: int = 1000, *, hidden: bool = True, skip: Iterable[str] = ()
    ) -> list[Entry] | None:
        """All entries down to `depth` levels below `root`, by their paths relative to it.

        Links are not followed, and directories whose paths end as one of `skip` are not entered.
        """
        found: list[Entry] = []
        level = [""]
        root = root.rstrip("/")
        endings = tuple([f"/{ending}" for ending in skip])
        while level and depth > 0:
            below = []
            for parent in level:
                entries = self.entries(f"{root}/{parent}".rstrip("/") or "/")
                self._visits -= 1 + len(entries or ())
                if entries is None or self._visits < 0:
                    return None
                for name, is_directory, is_link in entries:
                    if hidden or name[0] != ".":
                        found.append((parent + name, is_directory, is_link))
                        if (
                            is_directory
                            and not is_link
                            and not f"/{parent}{name}".endswith(endings)
                        ):
                            below.append(f"{parent}{name}/")
            level, depth = below, depth - 1
        return found

    def matches(self, pattern: str, depth: int = 1000) -> list[Entry] | None:
        """The entries that fit an absolute shape, in any letter case.

        A deep gap is followed for `depth` levels.
        """
        parts = pattern.split("/")
        first = next((n for n, part in enumerate(parts) if not shapes.is_exact(part)), None)
        if first is None:
            return [(pattern, self.is_directory(pattern), False)] if self.exists(pattern) else []
        found: list[Entry] = [("/".join(parts[:first]), True, False)]
        for index in range(first, len(parts)):
            deep = shapes.has_names(parts[index], shapes.DEEP)
            part = "/".join(parts[index:]) if deep else parts[index]
            parents, found = found, []
            for parent, is_directory, via_link in parents:
                inside = self._fitting(parent, part, depth if deep else 1) if is_directory else []
                if inside is None:
                    return None
                found += [(f"{parent}/{n}", kind, link or via_link) for n, kind, link in inside]
            if deep:
                break
        return found

    def _fitting(self, directory: str, part: str, depth: int) -> list[Entry] | None:
        if part in ("", ".", ".."):
            return [(part, True, False)]
        dotted = part[0] == "." or shapes.has_names(part, shapes.HIDDEN) or "/." in part
        entries = self.tree(directory or "/", depth, hidden=dotted)
        if entries is None:
            return None
        if part[0] == ".":  # before bash 5.2, `.*` matches the parent too
            entries = [*entries, ("..", True, False)]
        pieces = shapes.literals(part.rstrip("/").lower())
        return [entry for entry in entries if shapes.fits(pieces, entry[0].lower())]


def leads_into_a_process(resolved: str) -> bool:
    """Whether a path goes by way of some process's directory or descriptors.

    What the hook finds there is its own, or may be gone: it says nothing of the command's.
    """
    return resolved.startswith("/proc/") and not _PROCESS_LINKS.isdisjoint(resolved.split("/")[3:])


def _follow(directory: str, path: str) -> str:
    """Where `path` leads from a resolved directory, which is "" for the root."""
    pending, links = path.split("/")[::-1], 0
    while pending:
        name = pending.pop()
        entry = f"{directory}/{name}"
        if name in ("", "."):
            continue
        if entry == "/proc/self" or leads_into_a_process(entry) or links > _MAX_LINKS:
            directory = entry
        elif name == "..":
            directory = directory.rpartition("/")[0]
        else:
            try:
                target = os.readlink(entry)
            except OSError:  # it is no link
                directory = entry
            else:
                directory = "" if target[0] == "/" else directory
                pending += target.split("/")[::-1]
                links += 1
    return directory or "/"


def _is_junction(entry: os.DirEntry[str]) -> bool:
    return bool(getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0))
