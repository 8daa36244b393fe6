"""Whether a pattern or a recursive search may reach a secret file, by looking at the disk."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.context import is_within
from shellsift.effects import Search
from shellsift.lazy import imported
from shellsift.policy.secrets import SYSTEM, is_open, may_be_named, without_mount
from shellsift.shapes import ANY, DEEP, NUMBER, PLACE, REF, TOKEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from shellsift.context import Context
    from shellsift.disk import Entry
    from shellsift.effects import Effect
    from shellsift.policy.secrets import Secrets

    Guard = Callable[[str], bool]

_SECRET_PLACES = (*SYSTEM, "/dev", "/etc/ssh")
_ANY_DEPTH = 1000
PROJECT_DEPTH = 2  # levels looked at below a search's start, in the project or a toolchain
OTHER_DEPTH = 4  # and anywhere else, where whole projects may lie below
_INSTALLED = ("node_modules", "site-packages", ".git/objects", "__pycache__")
_TOOLCHAINS = ("/usr/", "/opt/", "/nix/", "/go/pkg/", "/applications/", "/node_modules/")
_TO_NAMES = str.maketrans({NUMBER: shapes.names(), TOKEN: shapes.names(), REF: shapes.names(DEEP)})
_EVERY_LINE = Search(recursive=False)


class UnseenError(Exception):
    """The files that a read reaches cannot be listed."""


def objection(secrets: Secrets, effect: Effect) -> str | None:
    search = effect.search or _EVERY_LINE
    path = (effect.target or ANY).translate(_TO_NAMES)
    before_gap = shapes.prefix(path)
    if ANY in path or "/../" in path[len(before_gap) :] + "/" or PLACE in path[1:]:
        return "a file whose name is not known"
    if path.startswith(PLACE):
        is_secret = secrets.named(f"/opt/tool{path[1:]}", remote=True)
        return "which may hold a secret" if is_secret else None
    if secrets.named(path, effect.remote):
        return "which may hold a secret"
    if effect.remote:
        is_log = posixpath.normpath(path).startswith("/var/log/") and not search.follows
        return None if is_log else "which cannot be checked for secrets there"
    is_deep = search.recursive or shapes.has_names(path, DEEP)
    start = path if before_gap == path else before_gap.rpartition("/")[0] or "/"
    is_one_start = shapes.has_names(path, DEEP) == (start != path)  # else each match is a start
    if is_deep and is_one_start and _is_above_secrets(secrets, start):
        return "which starts above a place that holds secrets"
    try:
        found = _reached(secrets, path, search, secrets.covers, _may_be_secret(secrets))
        listed = [pattern for pattern, _ in secrets.settings.secret_paths]
        found = found or _listed_below(secrets, path, search, listed, secrets.covers)
    except UnseenError as error:
        return str(error)
    if found is None:
        return None
    return f"which reaches {found.removeprefix(secrets.context.cwd + '/')}, a possible secret"


def _may_be_secret(secrets: Secrets) -> Guard | None:
    """A quick test that spares most of a directory's files the full one."""
    if secrets.settings.secret_paths:
        return None

    def test(relative: str) -> bool:
        return may_be_named(relative) or (relative[0] == "." and "/" in relative)

    return test


def _is_above_secrets(secrets: Secrets, directory: str) -> bool:
    disk = secrets.context.disk
    for spelt in dict.fromkeys((posixpath.normpath(directory), disk.resolve(directory))):
        path = "/" + spelt.lower().strip("/")
        if secrets.is_in_project(path):
            continue
        if secrets.below_home(path) == "" or is_within(secrets.context.home.lower(), path):
            return True
        if without_mount(path) in ("", "/home", "/users", "/run") or path.startswith("/proc/"):
            return path != "/usr" and not path.startswith("/proc/sys")
        start = path.removeprefix("/private")
        if any(place.startswith(start) and is_within(place, start) for place in _SECRET_PLACES):
            return True
    return False


def guarded_file(
    secrets: Secrets, shape: str, search: Search, patterns: list[str], is_guarded: Guard
) -> str | None:
    """A file under one of `patterns` of which this read may print a line; ANY if unsure."""
    path = shape.translate(_TO_NAMES)
    if ANY in path or PLACE in path:
        return ANY if ANY in path else None
    try:
        found = _reached(secrets, path, search, is_guarded)
        return found or _listed_below(secrets, path, search, patterns, is_guarded)
    except UnseenError:
        return ANY


def _listed_below(
    secrets: Secrets, path: str, search: Search, patterns: list[str], is_guarded: Guard
) -> str | None:
    """What a user has listed is looked for at any depth."""
    if not patterns or not (search.recursive or shapes.has_names(path, DEEP)):
        return None
    disk = secrets.context.disk
    before_gap = shapes.prefix(path)
    root = disk.resolve(path if before_gap == path else before_gap.rpartition("/")[0] or "/")
    starts = set()
    for fixed in map(imported("shellsift.policy.paths", "fixed_start"), patterns):
        if is_within(fixed, root) or is_within(root, fixed or "/"):
            starts.add(max(fixed, root, key=len))
    ending = shapes.literals(path)[-1].rpartition("/")[2] if not search.recursive else ""
    skip = [name for name in _INSTALLED if not any(name in pattern for pattern in patterns)]
    for start in starts:
        if not search.hidden and "/." in start[len(root) :]:
            continue
        below = _files_below(secrets, start, search, None, _ANY_DEPTH, skip)
        for file in below if disk.is_directory(start) else [start] * disk.exists(start):
            if (
                file.endswith(ending)
                and is_guarded(file)
                and _may_show(secrets.context, file, search)
            ):
                return file
    return None


def _reached(
    secrets: Secrets,
    path: str,
    search: Search,
    is_guarded: Guard,
    is_candidate: Guard | None = None,
) -> str | None:
    """A guarded file of which this read may print a line. Raises UnseenError if unsure."""
    context = secrets.context
    is_pattern = not shapes.is_exact(path)
    starts: list[Entry] = []
    # Some programs, such as git, take `missing/..` out of a path by its text.
    for spelt in (path, posixpath.normpath(path)) if "/.." in path else (path,):
        found = context.disk.matches(spelt, _depth(secrets, shapes.prefix(spelt)))
        if found is None:
            raise UnseenError("which covers too many files to check for secrets")
        starts += found
    for start, is_directory, _ in starts:
        if not is_directory:
            if is_guarded(start) and (not is_pattern or _may_show(context, start, search)):
                return start
        elif search.recursive:
            if is_guarded(start) or (is_pattern and _is_above_secrets(secrets, start)):
                return start
            for file in _files_below(secrets, start.rstrip("/"), search, is_candidate):
                if is_guarded(file) and _may_show(context, file, search):
                    return file
    return None


def _depth(secrets: Secrets, directory: str) -> int:
    path = secrets.context.disk.resolve(directory).lower() + "/"
    is_known = secrets.is_in_project(path) or is_open(secrets.below_home(path) or "/")
    return PROJECT_DEPTH if is_known or any(part in path for part in _TOOLCHAINS) else OTHER_DEPTH


def _files_below(
    secrets: Secrets,
    root: str,
    search: Search,
    is_candidate: Guard | None,
    depth: int = 0,
    skip: Sequence[str] = _INSTALLED,
) -> Iterator[str]:
    context = secrets.context
    resolved = context.disk.resolve(root)
    if resolved != context.project and is_within(context.project, resolved):
        yield from _files_below(secrets, context.project, search, is_candidate)
    excluded = list(search.exclude)
    depth = _ANY_DEPTH if search.follows else depth or _depth(secrets, root)
    skip = () if search.follows else skip
    entries = context.disk.tree(root, depth, hidden=search.hidden, skip=skip)
    if entries is None:
        raise UnseenError("which covers too many files to check for secrets")
    included = [shapes.literals(shape.lower()) for shape in search.include]
    for relative, is_directory, is_link in entries:
        if is_link:
            is_wanted = search.follows
        else:
            is_wanted = not is_directory and (is_candidate is None or is_candidate(relative))
        if not is_wanted or not (is_directory or _is_selected(relative, included, excluded)):
            continue
        file = f"{root}/{relative}"
        target = context.disk.resolve(file) if is_link else file
        if is_link and is_directory:
            is_skipped = not search.hidden and "/." in target[len(resolved) :]
            if is_skipped or not is_within(target, resolved):
                raise UnseenError(f"which follows the link {relative} out of it")
        elif is_link and not is_within(target, resolved) and not is_within(target, context.project):
            raise UnseenError(f"which follows the link {relative} out of the project")
        else:
            yield file


def _is_selected(relative: str, included: list[list[str]], excluded: list[str]) -> bool:
    name = relative.rpartition("/")[2]
    if excluded and shapes.matches_any(name, excluded):
        return False
    return not included or any(shapes.fits(pieces, name.lower()) for pieces in included)


def _may_show(context: Context, file: str, search: Search) -> bool:
    needles = search.needles
    if not needles:
        return needles is None
    content = context.disk.read(file)
    if content is None or b"\0" in content:  # it may be in an encoding that the program converts
        return True
    text = content.decode(errors="replace").casefold()
    return any(needle.casefold() in text for needle in needles)
