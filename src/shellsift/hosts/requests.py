"""Judges a request from a host that tells less than Claude Code does."""

from __future__ import annotations

import os

from shellsift import shapes
from shellsift.context import Context, directory_of, home_of
from shellsift.disk import WINDOWS
from shellsift.effects import Kind
from shellsift.hosts import replies
from shellsift.policy.settings import Agent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from typing import Any

    from shellsift.engine import Engine
    from shellsift.policy.result import Result

# On Windows a host that does not name its shell may use any of these.
_POSSIBLE_SHELLS = ("powershell", "cmd", "bash") if WINDOWS else ("bash",)


class HostRules(Agent):
    """An agent's own rules, with the network hosts that they guard."""

    def __init__(self, *, only_defaults: bool = False) -> None:
        super().__init__(only_defaults=only_defaults)
        self.hosts: list[str] = []  # patterns in which `*` is any text


def tool_input(request: dict[str, Any], tool: str) -> dict[str, Any] | None:
    """The arguments of a call to `tool`, if they hold a command."""
    given = request.get("tool_input")
    is_call = request.get("tool_name") == tool and isinstance(given, dict)
    return given if is_call and given and isinstance(given.get("command"), str) else None


def judge(
    engine: Engine,
    command: str,
    cwd: object,
    *,
    directory: object = None,
    root: object = None,
    shell: str | None = None,
    rules: Callable[[Context], HostRules] = lambda context: HostRules(),
    heeded: Container[str] = replies.ANY_DECISION,
    logs_pass: bool = True,
) -> Result:
    """Judge `command` in `directory`, which may be relative to `cwd`, in the project at `root`.

    The result is what the agent is told, and is logged as such. Where the directory is not known,
    denials hold but nothing is approved. `heeded` are the decisions that the host acts on. A host
    that asks about one command on two events turns `logs_pass` off for one of them.
    """
    start, is_known = _directory(cwd, directory)
    root = root if isinstance(root, str) and os.path.isabs(root) else None
    # A context takes the project's root from this variable, whatever the host.
    environ = {**engine.environ, "CLAUDE_PROJECT_DIR": root} if root else engine.environ
    results = []
    for possible in (shell,) if shell else _POSSIBLE_SHELLS:
        context = Context(directory_of(start or root), home_of(environ), environ, engine.catalog)
        agent = rules(context)
        settings = engine.settings(context)
        result = engine.weigh(command, context, possible, agent, settings)
        if result.decision == "allow" and not is_known:
            replies.withhold(result, "its directory is not certain")
        elif result.decision == "allow" and _contacts(result, agent.hosts):
            replies.withhold(result, "the agent's own rules guard a host that it contacts")
        results.append(result)
    result = results.pop()
    for other in results:
        result = result.or_stricter(other)
    replies.limit(result, heeded)
    if logs_pass or result.decision != "pass":
        engine.record(result, context, settings)
    return result


def _directory(cwd: object, directory: object) -> tuple[str | None, bool]:
    """The best guess at where the command starts, and whether it is certain."""
    start = cwd if isinstance(cwd, str) and os.path.isabs(cwd) else None
    if directory in (None, ""):
        return start, start is not None
    # Hosts differ on whether they expand `~`, and on whether `..` leaves a link or its target.
    if not isinstance(directory, str) or directory[0] == "~" or "\0" in directory:
        return start, False
    path = os.path.join(start or "", directory)
    if not os.path.isabs(path):
        return None, False
    return path, os.path.realpath(path) == os.path.realpath(os.path.normpath(path))


def _contacts(result: Result, guarded: list[str]) -> bool:
    for part in result.root.walk() if guarded else ():
        for effect in part.effects:
            if effect.kind is Kind.CONTACTS:
                host = (effect.target or shapes.ANY).partition("/")[0].lower()
                if not shapes.is_exact(host) or shapes.matches_any(host, guarded):
                    return True
    return False


def host_patterns(address: str) -> list[str]:
    """The hosts that a rule's domain or URL may mean. Its scheme, port and path are ignored."""
    host = address.rpartition("://")[2].partition("/")[0].removeprefix("domain:").lower()
    host = host.rpartition(":")[0] if host.count(":") == 1 else host
    return [host, f"*.{host}"] if host.strip() and "[" not in host else ["*"]
