"""Qwen Code: `PermissionRequest` approves, and `PreToolUse`, which comes after any prompt, blocks.

An approval overrides Qwen's own ask rules, so they are read here.
"""

from __future__ import annotations

import os
import sys

from shellsift.disk import native
from shellsift.hosts import claude_rules, claude_settings, replies, requests, rule_files
from shellsift.policy.result import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shellsift.context import Context
    from shellsift.engine import Engine


_SYSTEM = {
    "darwin": "/Library/Application Support/QwenCode",
    "win32": "C:/ProgramData/qwen-code",
}.get(sys.platform, "/etc/qwen-code")
_GUARDS = ("permissions.deny", "permissions.ask", "tools.exclude")
# Qwen has several names for each tool. Here they are in lower case, without `_` or a last "tool".
_SHELLS = ("bash", "shell", "runshellcommand", "*")
_READERS = (
    "read", "readfile", "grep", "grepsearch", "searchfiles", "searchfilecontent", "glob",
    "findfiles", "listfiles", "listdirectory", "readfolder",
)  # fmt: skip
_EDITORS = ("edit", "editfile", "write", "writefile")
_TOOLS = {  # Claude Code's name for each
    **dict.fromkeys(_SHELLS, "Bash"),
    **dict.fromkeys(_READERS, "Read"),
    **dict.fromkeys(_EDITORS, "Edit"),
}


def answer(request: dict[str, Any], engine: Engine) -> dict[str, Any] | None:
    event, given = request.get("hook_event_name"), requests.tool_input(request, "run_shell_command")
    if given is None or event not in ("PreToolUse", "PermissionRequest"):
        return None
    approves = event == "PermissionRequest"

    def rules(context: Context) -> requests.HostRules:
        agent = requests.HostRules(only_defaults=request.get("permission_mode") == "plan")
        if approves:
            folders = claude_settings.project_folders(context)
            for path in _files(context, folders):
                _add_rules(agent, context, path, folders)
        return agent

    result = requests.judge(
        engine,
        given["command"],
        request.get("cwd"),
        directory=given.get("directory"),
        root=engine.environ.get("QWEN_PROJECT_DIR") or request.get("cwd"),
        rules=rules,
        heeded=replies.YES_OR_NO if approves else ("ask", "deny"),
        logs_pass=approves,
    )
    return replies.standard(event, result)


def _files(context: Context, folders: list[str]) -> list[str]:
    environ = context.environ
    user = os.path.expanduser(environ.get("QWEN_HOME") or f"{native(context.home)}/.qwen")
    return [
        environ.get("QWEN_CODE_SYSTEM_DEFAULTS_PATH") or f"{_SYSTEM}/system-defaults.json",
        environ.get("QWEN_CODE_SYSTEM_SETTINGS_PATH") or f"{_SYSTEM}/settings.json",
        f"{user}/settings.json",
        *(f"{native(d)}/.qwen/settings.json" for d in folders),
    ]


def _add_rules(agent: requests.HostRules, context: Context, path: str, folders: list[str]) -> None:
    for text in rule_files.listed(path, agent, *_GUARDS):
        name, opening, inside = text.strip().partition("(")
        name = name.strip().lower().replace("_", "").removesuffix("tool")
        inside = inside.removesuffix(")")
        if name == "webfetch":
            agent.hosts += requests.host_patterns(inside)
        elif name in _TOOLS:
            if _TOOLS[name] == "Bash" and inside and "*" not in inside:
                inside += " *"  # in Qwen, a command without a wildcard is a prefix
            rule = Rule(f"{_TOOLS[name]}({inside})" if opening else _TOOLS[name], path)
            # Qwen applies its denials itself. Here they only hold an approval back.
            claude_rules.add_guard(agent, context, "Bash", "ask", rule, context.project, folders)
