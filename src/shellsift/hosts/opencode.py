"""OpenCode has no hook that runs a program, so our plugin, `setup/opencode.js`, sends the request.

It has `command`, the session's `cwd`, the call's `workdir`, whether the `plan` agent is calling,
and as `guarded` the user's own patterns that ask or deny, whose prompts the plugin would answer.
"""

from __future__ import annotations

from shellsift.hosts import replies, requests
from shellsift.policy.result import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.engine import Engine


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    command, cwd, guarded = request.get("command"), request.get("cwd"), request.get("guarded", [])
    if not isinstance(command, str) or not isinstance(guarded, list):
        return None
    rules = requests.HostRules(only_defaults=bool(request.get("plan")))
    for pattern in map(str, guarded):
        rules.commands.append(("ask", pattern.replace("?", "*"), Rule(pattern, "opencode.json")))
    result = requests.judge(
        engine,
        command,
        cwd,
        directory=request.get("workdir"),
        root=cwd,
        rules=lambda _: rules,
        heeded=replies.YES_OR_NO,
    )
    return replies.flat(result)
