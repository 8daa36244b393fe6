"""Cursor: `beforeShellExecution`. From accounts of its documentation; never run with it."""

from __future__ import annotations

from shellsift.hosts import replies, requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    command, roots = request.get("command"), request.get("workspace_roots")
    if request.get("hook_event_name") != "beforeShellExecution" or not isinstance(command, str):
        return None
    root = roots[0] if isinstance(roots, list) and len(roots) == 1 else None
    result = requests.judge(engine, command, request.get("cwd"), root=root)
    if result.decision == "pass":
        return None
    reason = replies.reason(result)
    return {"permission": result.decision, "user_message": reason, "agent_message": reason}
