"""GitHub Copilot CLI: `preToolUse`, whose approval overrides the user's denials.

So they are applied here, as far as they can be read: those in settings files, and on Linux those
on Copilot's command line.
"""

from __future__ import annotations

import json
import os

from shellsift.disk import native
from shellsift.hosts import claude_rules, claude_settings, replies, requests, rule_files
from shellsift.policy.result import Rule
from shellsift.policy.sources import Watch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

    from shellsift.context import Context
    from shellsift.engine import Engine
    from shellsift.policy.result import Result


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    tool, given = request.get("toolName"), request.get("toolArgs")
    if isinstance(given, str):  # as older versions send it
        given = json.loads(given)
    if tool not in ("bash", "powershell") or not isinstance(given, dict):
        return None
    if not isinstance(given.get("command"), str):
        return None
    result = judge(engine, given, request.get("cwd"), tool, replies.ANY_DECISION)
    if result.decision == "pass":
        return None
    return {
        "permissionDecision": result.decision,
        "permissionDecisionReason": replies.reason(result),
    }


def judge(
    engine: Engine, given: dict[str, Any], cwd: object, shell: str, heeded: Container[str]
) -> Result:
    """Judge a call to a shell tool, whether it came through our hook or Claude Code's."""

    def rules(context: Context) -> requests.HostRules:
        agent = requests.HostRules(only_defaults=bool(given.get("requestSandboxBypass")))
        tool = "PowerShell" if shell == "powershell" else "Bash"
        claude_settings.add_rules(agent, context, Watch(), tool, allows=False)
        _add_denied_urls(agent, context)
        add_options(agent, context, _command_line())
        return agent

    root = engine.environ.get("COPILOT_PROJECT_DIR")
    return requests.judge(
        engine, given["command"], cwd, root=root, shell=shell, rules=rules, heeded=heeded
    )


def _add_denied_urls(agent: requests.HostRules, context: Context) -> None:
    user = context.environ.get("COPILOT_HOME") or f"{native(context.home)}/.copilot"
    project = f"{native(context.project)}/.github/copilot"
    for path in (
        f"{user}/config.json",
        f"{user}/settings.json",
        f"{project}/settings.json",
        f"{project}/settings.local.json",
    ):
        for address in rule_files.listed(path, agent, "deniedUrls", "denied_urls"):
            agent.hosts += requests.host_patterns(address)


def _command_line() -> list[str]:
    """Copilot's arguments, where `/proc` shows them. A shell may stand between it and us."""
    process = str(os.getppid())
    try:
        for _ in range(2):
            with open(f"/proc/{process}/cmdline", "rb") as file:
                words = os.fsdecode(file.read()).split("\0")
            if any("copilot" in word for word in words[:2]):
                return words
            with open(f"/proc/{process}/stat", "rb") as file:
                _state, parent, *_rest = file.read().rpartition(b")")[2].split()
            process = parent.decode()
    except OSError:
        pass
    return []


def add_options(agent: requests.HostRules, context: Context, words: list[str]) -> None:
    """Add the denials of `--deny-tool` and `--deny-url`, each of which takes several values."""
    option = ""
    for word in words:
        if word.startswith("-"):
            option, _, word = word.partition("=")
        if option == "--deny-url" and word:
            agent.hosts += [p for url in word.split(",") for p in requests.host_patterns(url)]
        elif option == "--deny-tool":
            for kind, argument in _patterns(word):
                if kind == "url":
                    agent.hosts += requests.host_patterns(argument)
                elif kind == "shell":
                    pattern = f"{argument.removesuffix(':*')} *".strip()
                    agent.commands.append(("deny", pattern, Rule(word, "--deny-tool")))
                elif kind == "write":
                    agent.only_defaults = True
                elif kind == "read":  # it is about Copilot's file tools, so a command only prompts
                    rule = Rule(f"read({argument or '//**'})", "--deny-tool")
                    folders = claude_settings.project_folders(context)
                    claude_rules.add_guard(
                        agent, context, "Bash", "ask", rule, context.project, folders
                    )


def _patterns(text: str) -> list[tuple[str, str]]:
    """Each `kind(argument)` or bare `kind` in a list with commas."""
    found = []
    for piece in text.split(")"):
        kinds, _, argument = piece.partition("(")
        *bare, last = kinds.split(",")
        found += [*((kind.strip(), "") for kind in bare), (last.strip(), argument.strip())]
    return found
