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
    from collections.abc import Iterator
    from typing import Any

    from shellsift.context import Context
    from shellsift.policy.result import Decision
    from shellsift.policy.settings import Watch

PROJECT_FILES = (".claude/settings.json", ".claude/settings.local.json")
_MANAGED = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": "C:/Program Files/ClaudeCode",
}.get(sys.platform, "/etc/claude-code")
_HOLDING_BACK: tuple[Decision, ...] = ("deny", "ask")
_EDITS = ("edit", "write", "multiedit")


def user_folder(context: Context) -> str:
    return context.environ.get("CLAUDE_CONFIG_DIR") or f"{native(context.home)}/.claude"


def project_folders(context: Context) -> list[str]:
    """The directories whose `.claude` Claude Code may read for this request."""
    declared = context.environ.get("CLAUDE_PROJECT_DIR", "")
    found = [portable(declared) if os.path.isabs(declared) else "", context.cwd, context.project]
    found = [context.disk.resolve(d) for d in (*found, main_worktree(context)) if d and d[0] == "/"]
    return [d for d in dict.fromkeys(found) if d != context.disk.resolve(context.home)]


def _files(context: Context, watch: Watch) -> Iterator[tuple[str, str | None]]:
    """Each file that may be there, managed ones first, with its project's directory if any."""
    if watch.has(_MANAGED):
        yield f"{_MANAGED}/managed-settings.json", None
        if watch.exists(extra := f"{_MANAGED}/managed-settings.d"):
            names = sorted(name for name in os.listdir(extra) if name.endswith(".json"))
            yield from ((f"{extra}/{name}", None) for name in names)
    yield f"{user_folder(context)}/settings.json", None
    for directory in project_folders(context):
        if watch.has(f"{native(directory)}/.claude"):
            yield from ((f"{native(directory)}/{name}", directory) for name in PROJECT_FILES)


def load(context: Context, watch: Watch, tool: str, *, allows: bool) -> Agent:
    """The rules for `tool`, Bash or PowerShell. Without `allows`, only those that deny or ask."""
    agent = Agent()
    directories = [context.project]
    confining = None
    for path, project in _files(context, watch):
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
            name = path[len(native(project)) + 1 :]
            is_trusted = imported("shellsift.policy.trust", "is_trusted")
            may_allow = is_trusted(context, project, name, {name: content}, watch)
        root = project or portable(os.path.dirname(path))
        for kind in _HOLDING_BACK:
            for text in permissions.get(kind, ()):
                add_rule(agent, context, tool, kind, Rule(text, path), root)
        for text in permissions["allow"] if may_allow else ():
            name, pattern = _split(text)
            if name == tool:
                agent.commands.append(("allow", _command_pattern(pattern), Rule(text, path)))
        if path.startswith(_MANAGED) and settings.get("allowManagedPermissionRulesOnly"):
            allows = False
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


def _split(text: str) -> tuple[str, str]:
    """A rule's tool, and what it has in brackets."""
    name, opening, inside = text.strip().partition("(")
    pattern = inside.removesuffix(")") if opening else "*"
    return name, pattern.replace("\\(", "(").replace("\\)", ")") if "\\" in pattern else pattern


def _command_pattern(pattern: str) -> str:
    return f"{pattern[:-2]} *" if pattern[-2:] == ":*" else pattern or "*"


def add_rule(
    agent: Agent, context: Context, tool: str, kind: Decision, rule: Rule, root: str
) -> None:
    """Add a deny or ask rule from the settings of the directory `root`. Slips are forgiven."""
    name, pattern = _split(rule.name)
    name = name.strip().lower()
    if name in (tool.lower(), "*"):
        pattern = " ".join((pattern.lower() if tool == "PowerShell" else pattern).split())
        agent.commands.append((kind, _command_pattern(pattern), rule))
    elif name == "read" or name in _EDITS:
        rules = agent.reads if name == "read" else agent.writes
        rules += [(kind, found, rule) for found in _path_patterns(context, pattern.strip(), root)]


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
