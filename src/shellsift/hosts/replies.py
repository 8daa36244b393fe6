"""The reply that Claude Code defined and most hosts adopted."""

from __future__ import annotations

from shellsift.display import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

    from shellsift.policy.result import Result


def reason(result: Result) -> str:
    return f"shellsift: {printable(result.reason[:1000])}"


def warning(result: Result) -> dict[str, Any]:
    """The field that shows mistakes in the settings to the user, if there are any."""
    if not result.problems:
        return {}
    return {"systemMessage": f"shellsift: {printable('; '.join(result.problems))}"}


def standard(
    event: str, result: Result, heeded: Container[str] = ("allow", "ask", "deny")
) -> dict[str, Any] | None:
    """The reply to `PreToolUse` or `PermissionRequest`. Only a `heeded` decision is told."""
    reply = warning(result)
    decision = result.decision
    output: dict[str, Any]
    if decision not in heeded or (decision == "ask" and event != "PreToolUse"):
        return reply or None
    if event == "PreToolUse":
        output = {"permissionDecision": decision, "permissionDecisionReason": reason(result)}
    elif decision == "deny":
        output = {"decision": {"behavior": "deny", "message": reason(result)}}
    else:
        output = {"decision": {"behavior": "allow"}}
    return {"hookSpecificOutput": {"hookEventName": event, **output}, **reply}
