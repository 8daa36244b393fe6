"""OpenCode has no hook that runs a program, so our plugin, `setup/opencode.js`, sends the request.

It has `command`, the session's `cwd`, the call's `workdir`, and as `guarded` the user's own
patterns that ask or deny, since the plugin would answer the prompts that they raise.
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
    rules = requests.HostRules()
    for pattern in map(str, guarded):
        rules.commands.append(("ask", pattern.replace("?", "*"), Rule(pattern, "opencode.json")))
    result = requests.judge(
        engine, command, cwd, directory=request.get("workdir"), root=cwd, rules=lambda _: rules
    )
    reply = replies.warning(result)
    if result.decision in ("allow", "deny"):
        reply |= {"decision": result.decision, "reason": replies.reason(result)}
    return reply or None
