"""What the hosts' replies have in common, and the forms that several of them take."""

from __future__ import annotations

from shellsift.display import printable
from shellsift.policy.result import UNMATCHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

    from shellsift.policy.result import Result

# The decisions that an event acts on.
ANY_DECISION = ("allow", "ask", "deny")
YES_OR_NO = ("allow", "deny")


def withhold(result: Result, why: str) -> None:
    """Leave the command to the agent after all."""
    result.decision, result.rule, result.reason = "pass", UNMATCHED, f"{result.reason}; but {why}"


def limit(result: Result, heeded: Container[str]) -> None:
    """Withhold a decision that the host would ignore or misread."""
    if result.decision != "pass" and result.decision not in heeded:
        withhold(result, f'the agent takes no "{result.decision}" here')


def reason(result: Result) -> str:
    return f"shellsift: {printable(result.reason[:1000])}"


def _warning(result: Result) -> dict[str, Any]:
    """The field that shows mistakes in the settings to the user, if there are any."""
    if not result.problems:
        return {}
    return {"systemMessage": f"shellsift: {printable('; '.join(result.problems))}"}


def flat(result: Result) -> dict[str, Any] | None:
    """A reply with the decision and its reason at the top level."""
    reply = _warning(result)
    if result.decision != "pass":
        reply |= {"decision": result.decision, "reason": reason(result)}
    return reply or None


def standard(event: str, result: Result) -> dict[str, Any] | None:
    """The reply to `PreToolUse` or `PermissionRequest`, as Claude Code defined it."""
    reply = _warning(result)
    decision = result.decision
    output: dict[str, Any]
    if decision == "pass":
        return reply or None
    if event == "PreToolUse":
        output = {"permissionDecision": decision, "permissionDecisionReason": reason(result)}
    elif decision == "deny":
        output = {"decision": {"behavior": "deny", "message": reason(result)}}
    else:
        output = {"decision": {"behavior": decision}}
    return {"hookSpecificOutput": {"hookEventName": event, **output}, **reply}
