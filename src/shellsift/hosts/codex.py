"""Codex CLI: `PreToolUse` can only deny, and `PermissionRequest` approves.

An approval there runs the command outside the sandbox, so no rule can give one. It also answers
the prompts that Codex's own rules raise, and Codex misses a forbidden command in a line that it
cannot split, so those rules are read here.
"""

from __future__ import annotations

import os

from shellsift.context import Context, directory_of
from shellsift.disk import native, read_regular
from shellsift.hosts import replies, requests
from shellsift.lazy import imported
from shellsift.limits import MAX_FILE
from shellsift.policy.result import Rule
from shellsift.policy.sources import project_directories

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event, given = request.get("hook_event_name"), requests.tool_input(request, "Bash")
    if given is None or event not in ("PreToolUse", "PermissionRequest"):
        return None
    approves = event == "PermissionRequest"
    result = requests.judge(
        engine,
        given["command"],
        request.get("cwd"),  # the model chooses this one; the hook starts in the session's
        root=os.getcwd(),
        rules=_rules if approves else lambda context: requests.HostRules(),
        heeded=replies.YES_OR_NO if approves else ("deny",),
        logs_pass=approves,
    )
    return replies.standard(event, result)


def _rules(context: Context) -> requests.HostRules:
    agent = requests.HostRules(only_defaults=True)
    for path in _rule_files(context):
        try:
            text = read_regular(path, MAX_FILE)
            if b"prompt" in text or b"forbidden" in text:  # most files only allow
                for pattern in imported("shellsift.hosts.codex_rules", "guarded")(text):
                    agent.commands.append(("ask", pattern, Rule(pattern, path)))
        except (OSError, SyntaxError, ValueError, RecursionError) as error:
            agent.problems.append(f"{path}: {error}")
    return agent


def _rule_files(context: Context) -> list[str]:
    """The user's, and those from the session's directory up to the project's root."""
    user = context.environ.get("CODEX_HOME") or f"{native(context.home)}/.codex"
    session = Context(directory_of(None), context.home, context.environ, context.catalog)
    homes = [user, *(f"{native(d)}/.codex" for d in project_directories(session))]
    folders = filter(os.path.isdir, (f"{home}/rules" for home in homes))
    paths = (f"{folder}/{name}" for folder in folders for name in sorted(os.listdir(folder)))
    return [path for path in paths if path.endswith(".rules")]
