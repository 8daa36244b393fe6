"""Claude Code: `PreToolUse` and `PermissionRequest`, for its Bash and PowerShell tools."""

from __future__ import annotations

from shellsift.display import printable
from shellsift.hosts import claude_settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine
    from shellsift.policy.result import Result
    from shellsift.policy.settings import Agent, Watch


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event = request.get("hook_event_name") or "PreToolUse"
    tool, given = request.get("tool_name"), request.get("tool_input")
    if event not in ("PreToolUse", "PermissionRequest") or tool not in ("Bash", "PowerShell"):
        return None
    if not isinstance(given, dict) or not isinstance(given.get("command"), str):
        return None
    context = engine.context(request.get("cwd"))
    mode = request.get("permission_mode")
    only_defaults = mode == "plan" or bool(given.get("dangerouslyDisableSandbox"))
    allows = mode != "auto" and "COPILOT_PROJECT_DIR" not in engine.environ

    def load(watch: Watch) -> Agent:
        agent = claude_settings.load(context, watch, tool, allows=allows)
        agent.only_defaults = only_defaults
        return agent

    agent = engine.kept(context, ("claude-code", tool, allows, only_defaults), load)
    result = engine.judge(given["command"], context, tool.lower(), agent)
    reply: dict[str, Any] = {}
    if output := _output(event, result):
        reply["hookSpecificOutput"] = {"hookEventName": event, **output}
    if result.problems:
        reply["systemMessage"] = f"shellsift: {printable('; '.join(result.problems))}"
    return reply or None


def _output(event: str, result: Result) -> dict[str, Any] | None:
    reason = f"shellsift: {printable(result.reason[:1000])}"
    if result.decision == "pass":
        return None
    if event == "PreToolUse":
        return {"permissionDecision": result.decision, "permissionDecisionReason": reason}
    if result.decision == "deny":
        return {"decision": {"behavior": "deny", "message": reason}}
    return {"decision": {"behavior": "allow"}} if result.decision == "allow" else None
