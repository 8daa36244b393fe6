"""One adapter for each agent. Nothing here knows how a command is judged.

The host NAME is this package's module NAME, with `_` for `-`. Its `answer(request, engine)` takes
the request's JSON object and returns the reply's, or None to say nothing. Registering a hook
is the job of `setup/`, which no hook imports.
"""

from __future__ import annotations

import json

from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.engine import Engine

HOSTS = ("claude-code", "codex", "copilot", "qwen", "opencode", "gemini", "droid", "cursor")

_encode = json.JSONEncoder(separators=(",", ":")).encode


def reply(host: str, request: object, engine: Engine) -> str:
    """The text to send back for a parsed request; empty to say nothing."""
    if not isinstance(request, dict):
        return ""
    answer = imported(f"shellsift.hosts.{host.replace('-', '_')}", "answer")(request, engine)
    return "" if answer is None else _encode(answer)
