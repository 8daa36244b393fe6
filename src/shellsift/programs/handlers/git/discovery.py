"""Finds the repository that git would use, and tells the project's own from any other.

git starts the programs that a repository's configuration names, and a repository can arrive as
ordinary files. The project's own is trusted and costs a few system calls. Any other is examined
by `trust`, which is imported only then.
"""

from __future__ import annotations

import os

from shellsift import shapes
from shellsift.disk import leads_into_a_process, portable
from shellsift.effects import Part
from shellsift.lazy import imported
from shellsift.limits import MAX_VARIANTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.disk import Disk
    from shellsift.programs.arguments import Arguments


class Repository:
    """`entry` is a git directory, or a file that names one. `top` is the working tree, if any."""

    __slots__ = ("entry", "top")

    def __init__(self, entry: str, top: str | None) -> None:
        self.entry = entry
        self.top = top

    def private(self, disk: Disk) -> str:
        """The directory with this working tree's HEAD and index."""
        content = disk.read(self.entry) or b""
        if not content.startswith(b"gitdir: "):
            return disk.resolve(self.entry)
        return follow(disk, self.entry.rpartition("/")[0], content.removeprefix(b"gitdir: "))

    def common(self, disk: Disk) -> str:
        """The directory with what all working trees share: configuration, hooks and refs."""
        private = self.private(disk)
        content = disk.read(f"{private}/commondir")
        return private if content is None else follow(disk, private, content)


def joined(directory: str, name: str) -> str:
    """The path `name`, as git's own files spell one, seen from `directory`."""
    name = portable(name)
    return name if name.startswith("/") else f"{directory}/{name}"


def follow(disk: Disk, directory: str, content: bytes) -> str:
    """The resolved path that a file in `directory` holds."""
    name = content.rstrip(b"\r\n").partition(b"\0")[0]
    return disk.resolve(joined(directory, os.fsdecode(name)))


def _named_places(call: Call, arguments: Arguments) -> tuple[str, str]:
    """The git directory and the working tree, as options or variables name them, or else ""."""
    environ = call.context.environ
    entry, top = environ.get("GIT_DIR", ""), environ.get("GIT_WORK_TREE", "")
    for given in arguments.options:
        if given.spec.parent is not None:  # a verb may have options of these names
            break
        if given.name == "--git-dir" and given.values:
            entry = given.values[0].known
        elif given.name == "--work-tree" and given.values:
            top = given.values[0].known
        elif given.name == "--bare":  # the directory that git is in at this point, whatever it is
            entry = entry or shapes.ANY
    return entry, top


def verb_options(arguments: Arguments) -> set[str]:
    """The names of the options that stand after the verb."""
    return {given.name for given in arguments.options if given.spec.parent is not None}


def find(call: Call, arguments: Arguments) -> list[Repository] | None:
    """Each repository that git could use. None if that cannot be told."""
    directories = _directories(call)
    named_entry, named_top = _named_places(call, arguments)
    if directories is None or not shapes.is_exact(named_entry + named_top):
        return None
    disk, found = call.disk, []
    for directory in directories:
        here = disk.resolve(directory).rstrip("/")
        if here != call.context.project and not disk.is_directory(here or "/"):
            continue
        if named_entry:
            candidates = [Repository(disk.resolve(joined(here, named_entry)), here)]
        else:
            candidates = _discover(call, here)
        if named_top:
            top = disk.resolve(joined(here, named_top))
            candidates = [Repository(each.entry, top) for each in candidates]
        found += candidates
    for each in found:
        if leads_into_a_process(each.entry) or leads_into_a_process(each.top or ""):
            return None
    return found


def _directories(call: Call) -> list[str] | None:
    """The directories that the call may run in: several, as in `git -C "$d"` for `d in */`."""
    exact, shape = call.locate(), call.place.directory
    if exact is not None:
        return [exact]
    gaps = shapes.GAPS.intersection(shape)
    if call.place.remote or shapes.has_names(shape, shapes.DEEP):
        return None
    matches = call.disk.matches(shape) if all(map(shapes.has_names, gaps)) else None
    if matches is None:
        return None
    directories = [path for path, is_directory, _ in matches if is_directory]
    directories.append("".join(shapes.literals(shape)))  # a listing may have been empty
    return directories if len(directories) <= MAX_VARIANTS else None


def _discover(call: Call, directory: str) -> list[Repository]:
    """Go up as git does. It skips a broken repository, so stop only at one that is surely whole."""
    disk, found = call.disk, []
    while True:
        if disk.exists(f"{directory}/.git"):
            found.append(Repository(f"{directory}/.git", directory))
            if directory == call.context.project or is_whole(disk, found[-1]):
                return found
        if _may_be_bare(disk, directory):
            found.append(Repository(directory, None))
            if is_whole(disk, found[-1]):
                return found
        if "/" not in directory:
            return found
        directory = directory.rpartition("/")[0]


def _may_be_bare(disk: Disk, directory: str) -> bool:
    if not (disk.exists(f"{directory}/refs") or disk.exists(f"{directory}/commondir")):
        return False
    entries = disk.entries(directory or "/")  # HEAD may be a link that leads nowhere
    return entries is None or any(name.upper() == "HEAD" for name, _, _ in entries)


def is_whole(disk: Disk, repository: Repository) -> bool:
    path, common = f"{repository.private(disk)}/HEAD", repository.common(disk)
    head = disk.read(path) or b""
    is_id = len(head) >= 40 and not head[:40].strip(b"0123456789abcdef")
    return (
        (is_id or head.startswith(b"ref: refs/"))
        and disk.resolve(path) == path
        and disk.is_directory(f"{common}/objects")
        and disk.is_directory(f"{common}/refs")
    )


def own_repository(call: Call) -> Repository:
    """The project's own repository, which need not exist."""
    context = call.context
    top = directory = context.project
    # Unless the host names the project, the agent may have moved into a repository inside it.
    if not context.environ.get("CLAUDE_PROJECT_DIR"):
        home = call.disk.resolve(context.home)
        while directory != home and (directory := directory.rpartition("/")[0]):
            if directory != home and call.disk.exists(f"{directory}/.git"):
                top = directory
    return Repository(f"{top}/.git", top)


def check(call: Call, arguments: Arguments) -> None:
    """Record it if git could start a program that someone else's repository names."""
    repositories = find(call, arguments)
    if repositories is None:
        refuse(call, "cannot be checked, as its directory is not known here")
    elif repositories:
        own = own_repository(call)
        for repository in repositories:
            if (repository.entry, repository.top) != (own.entry, own.top):
                examine = imported("shellsift.programs.handlers.git.trust", "examine")
                examine(call, repository, own, arguments)


def refuse(call: Call, reason: str) -> None:
    # A part of its own: a rule that allows the verb does not allow this.
    call.inner(Part("the git repository", call.part.span)).runs(reason)
