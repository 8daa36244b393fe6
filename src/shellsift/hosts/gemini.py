"""Gemini CLI: `BeforeTool` can deny or ask. It ignores an approval, so none is sent."""

from __future__ import annotations

from shellsift.hosts import replies, requests

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    given = requests.tool_input(request, "run_shell_command")
    if given is None or request.get("hook_event_name") != "BeforeTool":
        return None
    result = requests.judge(
        engine,
        given["command"],
        request.get("cwd"),
        directory=given.get("dir_path"),
        root=engine.environ.get("GEMINI_PROJECT_DIR") or request.get("cwd"),
        heeded=("ask", "deny"),
    )
    return replies.flat(result)
