"""Claude Code: `PreToolUse` and `PermissionRequest`, for its Bash and PowerShell tools."""

from __future__ import annotations

from shellsift.hosts import claude_settings, replies
from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine
    from shellsift.policy.settings import Agent, Watch


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event = request.get("hook_event_name") or "PreToolUse"
    tool, given = request.get("tool_name"), request.get("tool_input")
    if event not in ("PreToolUse", "PermissionRequest") or tool not in ("Bash", "PowerShell"):
        return None
    if not isinstance(given, dict) or not isinstance(given.get("command"), str):
        return None
    heeded = replies.ANY_DECISION if event == "PreToolUse" else replies.YES_OR_NO
    if "COPILOT_PROJECT_DIR" in engine.environ:  # it runs the hooks in a project's `.claude` too
        judge = imported("shellsift.hosts.copilot", "judge")
        return replies.standard(
            event, judge(engine, given, request.get("cwd"), tool.lower(), heeded)
        )
    context = engine.context(request.get("cwd"))
    mode = request.get("permission_mode")
    only_defaults = mode == "plan" or bool(given.get("dangerouslyDisableSandbox"))
    allows = mode != "auto"

    def load(watch: Watch) -> Agent:
        agent = claude_settings.load(context, watch, tool, allows=allows)
        agent.only_defaults = only_defaults
        return agent

    agent = engine.kept(context, ("claude-code", tool, allows, only_defaults), load)
    settings = engine.settings(context)
    result = engine.weigh(given["command"], context, tool.lower(), agent, settings)
    replies.limit(result, heeded)
    engine.record(result, context, settings)
    return replies.standard(event, result)
