"""Claude Code's own permission rules, from its managed, user, project and local settings."""

from __future__ import annotations

import json
import os
import sys

from shellsift.disk import native, portable, read_regular
from shellsift.lazy import imported
from shellsift.limits import MAX_FILE
from shellsift.policy.result import Rule
from shellsift.policy.settings import Agent, main_worktree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.context import Context
    from shellsift.policy.result import Decision
    from shellsift.policy.settings import Watch

PROJECT_FILES = (".claude/settings.json", ".claude/settings.local.json")
_MANAGED = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}.get(sys.platform, "/etc/claude-code")
_EDITS = ("Edit", "Write", "MultiEdit")


def user_folder(context: Context) -> str:
    return context.environ.get("CLAUDE_CONFIG_DIR") or f"{native(context.home)}/.claude"


def project_folders(context: Context) -> list[str]:
    """The directories whose `.claude` Claude Code may read for this request."""
    declared = context.environ.get("CLAUDE_PROJECT_DIR", "")
    found = [portable(declared) if os.path.isabs(declared) else "", context.cwd, context.project]
    found = [context.disk.resolve(d) for d in (*found, main_worktree(context)) if d and d[0] == "/"]
    return [d for d in dict.fromkeys(found) if d != context.disk.resolve(context.home)]


def load(context: Context, watch: Watch, tool: str, *, allows: bool) -> Agent:
    """The rules for `tool`, Bash or PowerShell. Without `allows`, only those that deny or ask."""
    agent = Agent()
    managed = [f"{_MANAGED}/managed-settings.json"] if watch.has(_MANAGED) else []
    if managed and watch.exists(extra := f"{_MANAGED}/managed-settings.d"):
        managed += [
            f"{extra}/{name}" for name in sorted(os.listdir(extra)) if name.endswith(".json")
        ]
    files: list[tuple[str, tuple[str, str] | None]]
    files = [(path, None) for path in (*managed, f"{user_folder(context)}/settings.json")]
    files += [
        (f"{native(directory)}/{name}", (directory, name))
        for directory in project_folders(context)
        if watch.has(f"{native(directory)}/.claude")
        for name in PROJECT_FILES
    ]
    directories = [context.project]
    confining = None
    for path, project in files:
        if not watch.exists(path):
            continue
        try:
            content = read_regular(path, MAX_FILE)
            settings = parse(content)
        except (OSError, ValueError, RecursionError) as error:
            agent.problems.append(f"{path}: {error}")
            continue
        permissions = settings.get("permissions", {})
        may_allow = allows and bool(permissions.get("allow"))
        if may_allow and project:
            is_trusted = imported("shellsift.policy.trust", "is_trusted")
            may_allow = is_trusted(context, project[0], project[1], {project[1]: content}, watch)
        root = project[0] if project else portable(os.path.dirname(path))
        kinds: tuple[Decision, ...] = ("deny", "ask", "allow") if may_allow else ("deny", "ask")
        for kind in kinds:
            for text in permissions.get(kind, ()):
                _add(agent, context, tool, kind, Rule(text, path), root)
        allows = allows and not (
            path in managed and settings.get("allowManagedPermissionRulesOnly")
        )
        if permissions.get("blockReadsOutsideWorkingDirectories"):
            confining = Rule("blockReadsOutsideWorkingDirectories", path)
        directories += [] if project else permissions.get("additionalDirectories", ())
    if confining:
        anchored = imported("shellsift.policy.paths", "anchored")
        places = (anchored(d, context.project, context, anywhere=False) for d in directories)
        agent.stays_within = [(place, confining) for place in places]
    return agent


def parse(content: bytes) -> dict[str, Any]:
    """A settings file. Raises ValueError for one that could hide a denial."""
    try:
        settings = json.loads(content) if content.strip() else {}
    except ValueError as error:
        raise ValueError(f"is not valid JSON: {error}") from None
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


def _add(agent: Agent, context: Context, tool: str, kind: Decision, rule: Rule, root: str) -> None:
    name, opening, inside = rule.name.strip().partition("(")
    pattern = inside.removesuffix(")").replace("\\(", "(").replace("\\)", ")") if opening else "*"
    if kind != "allow":
        name, pattern = name.strip().title().replace("shell", "Shell"), pattern.strip()
    if name == tool or (name == "*" and kind != "allow"):
        if kind != "allow" and tool == "PowerShell":
            pattern = pattern.lower()
        pattern = f"{pattern[:-2]} *" if pattern.endswith(":*") else pattern
        agent.commands.append((kind, pattern or "*", rule))
    elif kind != "allow" and (name == "Read" or name in _EDITS):
        rules = agent.reads if name == "Read" else agent.writes
        rules += [(kind, found, rule) for found in _path_patterns(context, pattern, root)]


def _path_patterns(context: Context, pattern: str, root: str) -> set[str]:
    """Every place that a rule's path may mean, since a denial must not be missed."""
    anchored = imported("shellsift.policy.paths", "anchored")
    if pattern.startswith(("//", "~")):
        return {anchored(pattern.removeprefix("/"), root, context, anywhere=False)}
    bases = {context.project, root}
    if pattern.startswith("/"):
        found = {anchored(pattern, root, context, anywhere=False)}
        return found | {anchored(f".{pattern}", base, context, anywhere=False) for base in bases}
    bases = {context.project, *project_folders(context)}
    return {anchored(pattern or "*", base, context, anywhere=True) for base in bases}
