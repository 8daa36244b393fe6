"""Claude Code's own permission rules, from its managed, user, project and local settings."""

from __future__ import annotations

import json
import os
import sys

from shellsift.disk import native, portable, read_regular
from shellsift.lazy import imported
from shellsift.limits import MAX_FILE
from shellsift.policy.result import Rule
from shellsift.policy.settings import Agent
from shellsift.policy.sources import main_worktree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from shellsift.context import Context
    from shellsift.policy.result import Decision
    from shellsift.policy.sources import Watch

TOOLS = ("Bash", "PowerShell")
PROJECT_FILES = (".claude/settings.json", ".claude/settings.local.json")
_MANAGED = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}.get(sys.platform, "/etc/claude-code")
_HOLDING_BACK: tuple[Decision, ...] = ("deny", "ask")
_RULES = "shellsift.hosts.claude_rules"


def project_folders(context: Context) -> list[str]:
    """The directories in which an agent may look for the project's settings, for this request."""
    declared = context.environ.get("CLAUDE_PROJECT_DIR", "")
    found = [portable(declared) if os.path.isabs(declared) else "", context.cwd, context.project]
    found = [context.disk.resolve(d) for d in (*found, main_worktree(context)) if d and d[0] == "/"]
    return [d for d in dict.fromkeys(found) if d != context.disk.resolve(context.home)]


def files(context: Context, watch: Watch) -> Iterator[tuple[str, str | None]]:
    """Each file that may be there, managed ones first, with its project's directory if any."""
    if watch.has(_MANAGED):
        yield f"{_MANAGED}/managed-settings.json", None
        if watch.exists(extra := f"{_MANAGED}/managed-settings.d"):
            names = sorted(name for name in os.listdir(extra) if name.endswith(".json"))
            yield from ((f"{extra}/{name}", None) for name in names)
    user = context.environ.get("CLAUDE_CONFIG_DIR") or f"{native(context.home)}/.claude"
    yield f"{user}/settings.json", None
    for directory in project_folders(context):
        if watch.has(f"{native(directory)}/.claude"):
            yield from ((f"{native(directory)}/{name}", directory) for name in PROJECT_FILES)


def add_rules(agent: Agent, context: Context, watch: Watch, tool: str, *, allows: bool) -> None:
    """Add the rules for `tool`, Bash or PowerShell. Without `allows`, only denials and asks."""
    directories = [context.project]
    confining = None
    for path, project in files(context, watch):
        if not watch.exists(path):
            continue
        try:
            content = read_regular(path, MAX_FILE)
            settings = parse(content)
        except (OSError, ValueError, RecursionError) as error:
            agent.problems.append(f"{path}: {error}")
            continue
        permissions = settings.get("permissions", {})
        if not permissions and not settings.get("allowManagedPermissionRulesOnly"):
            continue
        add_guard, allow_pattern = imported(_RULES, "add_guard"), imported(_RULES, "allow_pattern")
        root, folders = project or portable(os.path.dirname(path)), project_folders(context)
        for decision in _HOLDING_BACK:
            for text in permissions.get(decision, ()):
                add_guard(agent, context, tool, decision, Rule(text, path), root, folders)
        allowed = permissions.get("allow") if allows else None
        if allowed and is_trusted(context, watch, path, project, content):
            for text in allowed:
                if pattern := allow_pattern(text, tool):
                    agent.commands.append(("allow", pattern, Rule(text, path)))
        if path.startswith(_MANAGED) and settings.get("allowManagedPermissionRulesOnly"):
            allows = False
        if permissions.get("blockReadsOutsideWorkingDirectories"):
            confining = Rule("blockReadsOutsideWorkingDirectories", path)
        if project is None:  # a checkout cannot widen them
            directories += permissions.get("additionalDirectories", ())
    if confining:
        anchored = imported("shellsift.policy.paths", "anchored")
        places = (anchored(d, context.project, context, anywhere=False) for d in directories)
        agent.stays_within = [(place, confining) for place in places]


def is_trusted(
    context: Context, watch: Watch, path: str, project: str | None, content: bytes
) -> bool:
    """Whether the allows in one of `files` count. A project's do once trusted, and until edited."""
    if project is None:
        return True
    name = path.removeprefix(f"{native(project)}/")
    has_record = imported("shellsift.policy.trust", "is_trusted")
    return bool(has_record(context, project, name, {name: content}, watch))


def parse(content: bytes) -> dict[str, Any]:
    """A settings file. Raises ValueError for one that could hide a denial."""
    try:
        settings = json.loads(content) if content.strip() else {}
    except ValueError as error:
        problem = imported("shellsift.policy.validate", "syntax_problem")(error, content)
        raise ValueError(
            f"is not JSON, which has no comments or trailing commas: {problem}"
        ) from None
    permissions = settings.get("permissions", {}) if isinstance(settings, dict) else None
    if not isinstance(permissions, dict):
        raise ValueError("must be an object whose `permissions` is an object")
    for table, keys in ((settings, ("permissions",)), (permissions, ("allow", "ask", "deny"))):
        for key in table:
            if key not in keys and key.strip().lower() in keys:
                raise ValueError(
                    f"the key `{key}` is not known; did you mean `{key.strip().lower()}`?"
                )
    for key in ("allow", "ask", "deny", "additionalDirectories"):
        rules = permissions.get(key, [])
        if not isinstance(rules, list) or not all(isinstance(rule, str) for rule in rules):
            raise ValueError(f"`permissions.{key}` must be a list of strings")
    found: dict[str, Any] = settings
    return found
