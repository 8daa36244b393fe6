"""Where each agent keeps its hooks, and in what form."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from shellsift.context import Context
from shellsift.disk import native

TIMEOUT = 10  # seconds
TRUST_IN_CODEX = "Codex skips a new hook until you trust it: start `codex` and accept the hooks."
_UNTESTED = "This set-up is untested with the real client."


@dataclass(frozen=True, kw_only=True)
class Target:
    """One agent. A *handler* is the JSON object that registers one hook on one event."""

    name: str
    title: str
    program: str | None  # None if it is set up only when named
    folder: str  # in the home
    user_files: tuple[str, ...]  # in `folder`; we write to the first and look in all
    project_files: tuple[str, ...]
    events: tuple[str, ...] = ()
    matcher: str | None = None  # None if the handlers stand in no groups
    moved_by: tuple[str, str] = ("", "")  # a variable that moves `folder`, and the path below it
    root_variable: str | None = None  # in which it tells a hook the project's root
    line_keys: tuple[str, ...] = ("command",)  # the keys of a handler that hold a shell line
    handler: Mapping[str, Any] = field(
        default_factory=lambda: {"type": "command", "timeout": TIMEOUT}
    )
    required: Mapping[str, Any] = field(default_factory=dict)  # keys that the file needs
    has_comments: bool = False  # its JSON may
    notes: tuple[str, ...] = ()  # what `install` and `doctor` tell the user

    @property
    def tool(self) -> str:
        """The host's name for its shell tool; empty if it has no matchers."""
        return (self.matcher or "").partition("|")[0]

    def user_folder(self, context: Context) -> Path:
        variable, below = self.moved_by
        if moved := context.environ.get(variable):
            return Path(os.path.expanduser(moved), below).absolute()
        return Path(native(context.home), self.folder)

    def is_found(self, context: Context) -> bool:
        if self.program is None:
            return False
        on_path = shutil.which(self.program, path=context.environ.get("PATH", ""))
        return self.user_folder(context).is_dir() or on_path is not None

    def files(self, context: Context, *, in_project: bool) -> list[Path]:
        """The files that may hold our hook. The first is where it goes."""
        base = Path(native(context.project)) if in_project else self.user_folder(context)
        found = [base / name for name in (self.project_files if in_project else self.user_files)]
        # A new hooks.json would hide the hooks that the user keeps in Droid's settings.json.
        return found[::-1] if self.name == "droid" and not found[0].exists() else found


_ALL = (
    Target(
        name="claude-code",
        title="Claude Code",
        program="claude",
        folder=".claude",
        user_files=("settings.json",),
        project_files=(".claude/settings.local.json", ".claude/settings.json"),
        events=("PreToolUse",),
        matcher="Bash|PowerShell",
        moved_by=("CLAUDE_CONFIG_DIR", ""),
        root_variable="CLAUDE_PROJECT_DIR",
    ),
    Target(
        name="codex",
        title="Codex",
        program="codex",
        folder=".codex",
        user_files=("hooks.json",),
        project_files=(".codex/hooks.json",),
        events=("PreToolUse", "PermissionRequest"),
        matcher="Bash",
        moved_by=("CODEX_HOME", ""),
        notes=(
            TRUST_IN_CODEX,
            "An approval lifts Codex's sandbox, so your allow rules do not apply there.",
        ),
    ),
    Target(
        name="copilot",
        title="Copilot CLI",
        program="copilot",
        folder=".copilot",
        user_files=("hooks/shellsift.json",),
        project_files=(".github/hooks/shellsift.json",),
        events=("preToolUse",),
        moved_by=("COPILOT_HOME", ""),
        root_variable="COPILOT_PROJECT_DIR",
        line_keys=("bash", "powershell"),
        handler={"type": "command", "timeoutSec": TIMEOUT},
        required={"version": 1},
        notes=(
            "An approval beats Copilot's own denials. shellsift honours those that it can read, but"
            " not an organisation's, and --deny-tool and --deny-url only on Linux: repeat such"
            " denials in shellsift's settings.",
        ),
    ),
    Target(
        name="qwen",
        title="Qwen Code",
        program="qwen",
        folder=".qwen",
        user_files=("settings.json",),
        project_files=(".qwen/settings.json",),
        events=("PermissionRequest", "PreToolUse"),
        matcher="run_shell_command",
        moved_by=("QWEN_HOME", ""),
        root_variable="QWEN_PROJECT_DIR",
        has_comments=True,
    ),
    Target(
        name="opencode",
        title="OpenCode",
        program="opencode",
        folder=".config/opencode",
        user_files=("plugins/shellsift.js",),
        project_files=(".opencode/plugins/shellsift.js",),
        moved_by=("XDG_CONFIG_HOME", "opencode"),
        notes=(
            'OpenCode runs every command unasked until opencode.json has "permission":'
            ' {"bash": "ask"}; shellsift then answers the prompts for reads.',
        ),
    ),
    Target(
        name="gemini",
        title="Gemini CLI",
        program="gemini",
        folder=".gemini",
        user_files=("settings.json",),
        project_files=(".gemini/settings.json",),
        events=("BeforeTool",),
        matcher="run_shell_command",
        moved_by=("GEMINI_CLI_HOME", ".gemini"),
        root_variable="GEMINI_PROJECT_DIR",
        handler={"type": "command", "timeout": TIMEOUT * 1000},
        has_comments=True,
        notes=("A Gemini hook can only deny or ask: it cannot approve, so it saves no prompt.",),
    ),
    Target(
        name="droid",
        title="Factory Droid",
        program=None,
        folder=".factory",
        user_files=("hooks.json", "settings.json"),
        project_files=(".factory/hooks.json", ".factory/settings.json"),
        events=("PreToolUse",),
        matcher="Execute",
        root_variable="FACTORY_PROJECT_DIR",
        notes=(_UNTESTED,),
    ),
    Target(
        name="cursor",
        title="Cursor",
        program=None,
        folder=".cursor",
        user_files=("hooks.json",),
        project_files=(".cursor/hooks.json",),
        events=("beforeShellExecution",),
        handler={"timeout": TIMEOUT},
        required={"version": 1},
        notes=(_UNTESTED, "Cursor's CLI is reported to ignore approvals."),
    ),
)
TARGETS = {target.name: target for target in _ALL}
