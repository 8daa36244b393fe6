"""Factory Droid: `PreToolUse` for its Execute tool. From its documentation; never run with it."""

from __future__ import annotations

from shellsift.hosts import replies, requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    given = requests.tool_input(request, "Execute")
    if given is None or request.get("hook_event_name") != "PreToolUse":
        return None
    is_planning = request.get("permission_mode") == "spec"
    result = requests.judge(
        engine,
        given["command"],
        request.get("cwd"),
        root=engine.environ.get("FACTORY_PROJECT_DIR"),
        rules=lambda context: requests.HostRules(only_defaults=is_planning),
    )
    return replies.standard("PreToolUse", result)
