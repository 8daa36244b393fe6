"""Users' path patterns, and where the paths in a command lead."""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.disk import portable
from shellsift.lazy import imported
from shellsift.shapes import ANY, PLACE, REF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.policy.secrets import Secrets


def anchored(pattern: str, base: str, context: Context, *, anywhere: bool) -> str:
    """`pattern` as an absolute one. With `anywhere`, a bare name matches in every directory."""
    pattern = portable(pattern.strip())
    if pattern.partition("/")[0] in ("$HOME", "${HOME}"):
        pattern = "~/" + pattern.partition("/")[2]
    if pattern == "~" or pattern.startswith("~/"):
        pattern = context.disk.resolve(context.home) + pattern[1:]
    elif pattern.startswith("/"):  # on macOS /tmp is a link
        top, slash, rest = pattern[1:].partition("/")
        pattern = (context.disk.resolve(f"/{top}") if top.isalpha() else f"/{top}") + slash + rest
    elif anywhere and ("/" not in pattern.rstrip("/") or pattern.startswith("**/")):
        pattern = f"/**/{pattern}"
    else:
        pattern = f"{base}/{pattern}"
    return posixpath.normpath(pattern)


def guarded(pattern: str, base: str, context: Context, *, anywhere: bool) -> set[str]:
    """As `anchored`, for files to keep from a command: also in its worktree, and behind links."""
    bases = [base]
    if base == context.project and context.cwd not in (base, ANY):
        checkouts = context.disk.find_above(context.cwd, ".git")
        bases += [path.removesuffix("/.git") for path in checkouts[:1]]
    found = {anchored(pattern, each, context, anywhere=anywhere) for each in bases}
    for spelt in list(found):
        start = fixed_start(spelt)
        found.add(context.disk.resolve(start or "/").rstrip("/") + spelt[len(start) :])
    return found


def fixed_start(pattern: str) -> str:
    """The file or folder in which every match of an absolute pattern lies; "" for the root."""
    literal = pattern.replace("?", "*").replace("[", "*").partition("*")[0]
    return literal if literal == pattern else literal.rpartition("/")[0]


def matches(pattern: str, path: str, *, or_below: bool = True) -> bool:
    """Whether `path` fits `pattern`, where `**` is any directories and `*` stays in one name."""
    wanted, names = pattern.split("/"), path.split("/")
    reached = {0}  # how many of the names the pattern so far may have used
    for index, part in enumerate(wanted):
        if part == "**":
            is_last = index == len(wanted) - 1
            reached = set(range(min(reached) + is_last, len(names) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(names) and _fits(part, names[n])}
        if not reached:
            return False
    return or_below or len(names) in reached


def _fits(part: str, name: str) -> bool:
    if part == name:
        return True
    if "?" in part or "[" in part:
        return bool(imported("fnmatch", "fnmatchcase")(name, part))
    return "*" in part and shapes.fits(part.split("*"), name)


def listed_as_secret(secrets: Secrets, path: str) -> bool | None:
    """What the user's lists say of `path`; an exception beats an addition from the same file."""
    settings = secrets.settings
    # A glob or a search is excepted with its directory; each file that it reaches is asked about.
    known = path if shapes.is_exact(path) else shapes.prefix(path).rpartition("/")[0]
    exceptions = {
        rule.file
        for pattern, rule in settings.not_secret_paths
        if matches(pattern, known) or pattern == f"{known}/**"
    }
    lowered = path.lower()
    for pattern, rule in settings.secret_paths:
        if rule.file not in exceptions and matches(pattern.lower(), lowered):
            return True
    return False if exceptions else None


def resolved(context: Context, shape: str) -> list[str] | None:
    """Where a path may lead, and any link that it names: `rm` changes that. None if not known."""
    if shapes.is_exact(shape):
        return _ends(context, shape)
    directory = shapes.prefix(shape).rpartition("/")[0]
    rest = shape[len(directory) :]
    if any(gap in shape for gap in (ANY, PLACE, REF)) or "/.." in rest:
        return None
    found = context.disk.matches(shape)
    if found is None:
        return None
    new = context.disk.resolve(directory or "/").rstrip("/") + rest
    return [new, *(end for path, _, _ in found for end in _ends(context, path))]


def written(context: Context, shape: str) -> list[str] | None:
    """The same for a write. `mkdir -p` also makes a folder that a `..` then leaves."""
    detour = f"{shape}/".rpartition("/../")[0]
    if detour and not (shapes.is_exact(detour) and context.disk.is_directory(detour)):
        return None
    return resolved(context, shape)


def _ends(context: Context, path: str) -> list[str]:
    target = context.disk.resolve(path)
    directory, _, name = path.rpartition("/")
    if name in ("", ".", "..") or not directory:  # on macOS /tmp is a link
        return [target]
    itself = f"{context.disk.resolve(directory).rstrip('/')}/{name}"
    return [target] if itself == target else [target, itself]
