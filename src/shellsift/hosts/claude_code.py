"""Claude Code: `PreToolUse` and `PermissionRequest`, for its Bash and PowerShell tools."""

from __future__ import annotations

from shellsift.display import printable
from shellsift.policy.settings import Agent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine

_SHELLS = {"Bash": "bash", "PowerShell": "powershell"}


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event = request.get("hook_event_name") or "PreToolUse"
    shell, given = _SHELLS.get(request.get("tool_name", "")), request.get("tool_input")
    command = given.get("command") if isinstance(given, dict) else None
    if (
        event not in ("PreToolUse", "PermissionRequest")
        or not shell
        or not isinstance(command, str)
    ):
        return None
    result = engine.judge(command, engine.context(request.get("cwd")), shell, Agent())
    if result.decision == "pass":
        return None
    reason = f"shellsift: {printable(result.reason)}"
    output: dict[str, Any] = {"hookEventName": event}
    if event == "PreToolUse":
        output |= {"permissionDecision": result.decision, "permissionDecisionReason": reason}
    elif result.decision == "allow":
        output["decision"] = {"behavior": "allow"}
    else:
        return None
    return {"hookSpecificOutput": output}
