"""Codex CLI: `PreToolUse` can only deny, and `PermissionRequest` approves.

An approval there runs the command outside the sandbox, so no rule can give one.
"""

from __future__ import annotations

from shellsift.hosts import replies, requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event, given = request.get("hook_event_name"), requests.tool_input(request, "Bash")
    if given is None or event not in ("PreToolUse", "PermissionRequest"):
        return None
    result = requests.judge(
        engine,
        given["command"],
        request.get("cwd"),
        rules=lambda context: requests.HostRules(only_defaults=True),
    )
    return replies.standard(
        event, result, ("deny",) if event == "PreToolUse" else ("allow", "deny")
    )
