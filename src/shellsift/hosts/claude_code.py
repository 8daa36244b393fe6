"""Claude Code: `PreToolUse` and `PermissionRequest`, for its Bash and PowerShell tools."""

from __future__ import annotations

from shellsift.hosts import claude_settings, replies
from shellsift.lazy import imported
from shellsift.policy.settings import Agent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.context import Context
    from shellsift.engine import Engine
    from shellsift.policy.sources import Watch


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event = request.get("hook_event_name") or "PreToolUse"
    tool, given = request.get("tool_name"), request.get("tool_input")
    if event not in ("PreToolUse", "PermissionRequest") or tool not in claude_settings.TOOLS:
        return None
    if not isinstance(given, dict) or not isinstance(given.get("command"), str):
        return None
    cwd, shell, mode = request.get("cwd"), tool.lower(), request.get("permission_mode")
    heeded = replies.ANY_DECISION if event == "PreToolUse" else replies.YES_OR_NO
    if "COPILOT_PROJECT_DIR" in engine.environ:  # it runs the hooks in a project's `.claude` too
        result = imported("shellsift.hosts.copilot", "judge")(engine, given, cwd, shell, heeded)
        return replies.standard(event, result)
    context = engine.context(cwd)
    only_defaults = mode == "plan" or bool(given.get("dangerouslyDisableSandbox"))
    agent = own_rules(engine, context, tool, allows=mode != "auto", only_defaults=only_defaults)
    settings = engine.settings(context)
    result = engine.weigh(given["command"], context, shell, agent, settings)
    replies.limit(result, heeded)
    engine.record(result, context, settings)
    return replies.standard(event, result)


def own_rules(
    engine: Engine, context: Context, tool: str, *, allows: bool, only_defaults: bool
) -> Agent:
    """Claude Code's rules for `tool`, which the engine keeps until their files change."""

    def load(watch: Watch) -> Agent:
        agent = Agent(only_defaults=only_defaults)
        claude_settings.add_rules(agent, context, watch, tool, allows=allows)
        return agent

    return engine.kept(context, ("claude-code", tool, allows, only_defaults), load)
