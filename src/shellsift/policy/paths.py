"""Users' path patterns, and the paths that no rule may write to."""

from __future__ import annotations

import os
import posixpath

from shellsift import shapes
from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.lazy import imported
from shellsift.policy.settings import folder
from shellsift.shapes import ANY, PLACE, REF

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.policy.secrets import Secrets

# Our settings, the agents', and git's, which name programs that a read then starts.
_PROTECTED = frozenset((
    ".shellsift", ".kjell", ".claude", ".claude.json", ".mcp.json", ".codex", ".copilot", ".gemini",
    ".qwen", ".factory", ".cursor", ".opencode", "opencode.json", "opencode.jsonc", ".git",
    ".gitconfig",
))  # fmt: skip
_PROTECTED_PLACES = ("/.github/hooks", "/.config/opencode", "/.config/git")
_PACKAGE = portable(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


def anchored(pattern: str, base: str, context: Context, *, anywhere: bool) -> str:
    """`pattern` as an absolute one. With `anywhere`, a bare name matches in every directory."""
    pattern = portable(pattern.strip())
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
    exceptions = {
        rule.file
        for pattern, rule in settings.not_secret_paths
        if shapes.is_exact(path) and matches(pattern, path)
    }
    lowered = path.lower()
    for pattern, rule in settings.secret_paths:
        if rule.file not in exceptions and matches(pattern.lower(), lowered):
            return True
    return False if exceptions else None


def resolved(context: Context, shape: str) -> list[str] | None:
    """Where a written path may lead. None if that is not known."""
    if shapes.is_exact(shape):
        return [context.disk.resolve(shape)]
    directory = shapes.prefix(shape).rpartition("/")[0]
    rest = shape[len(directory) :]
    if any(gap in shape for gap in (ANY, PLACE, REF)) or "/.." in rest:
        return None
    found = context.disk.matches(shape)
    if found is None:
        return None
    new = context.disk.resolve(directory or "/").rstrip("/") + rest
    return [new, *(context.disk.resolve(path) for path, _, _ in found)]


def is_protected(context: Context, path: str, *, or_above: bool = True) -> bool:
    """Whether a change to the resolved `path` could change our settings or an agent's."""
    lowered, project = path.lower(), context.project.lower()
    # A checkout may itself lie in an agent's folder, as its worktrees do.
    inside = (
        lowered[len(project) :]
        if is_within(lowered, project) and "/worktrees/" in project
        else lowered
    )
    if not _PROTECTED.isdisjoint(inside.split("/")):
        return True
    if any(f"{place}/" in f"{lowered}/" for place in _PROTECTED_PLACES):
        return True
    ours = [folder(kind, context.home, context.environ) for kind in ("config", "state", "cache")]
    moved = [context.environ.get(name) for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME")]
    managed = ("/etc/claude-code", "/Library/Application Support/ClaudeCode")
    for place in (*ours, *filter(None, moved), *managed, _PACKAGE):
        place = context.disk.resolve(portable(place)).lower()
        if is_within(lowered, place) or (or_above and is_within(place, lowered)):
            return True
    return or_above and (is_within(project, lowered) or lowered == f"{project}/.github")
