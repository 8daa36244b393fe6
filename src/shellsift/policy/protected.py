"""The paths that no rule may write to."""

from __future__ import annotations

import os

from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.policy.sources import folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context

# Our settings, the agents', and git's and the shell's, which name programs that a read then starts.
_PROTECTED = frozenset((
    ".shellsift", ".kjell", ".claude", ".claude.json", ".mcp.json", ".codex", ".copilot", ".gemini",
    ".qwen", ".factory", ".cursor", ".opencode", "opencode.json", "opencode.jsonc", ".git",
    ".gitconfig", ".husky", ".vscode", ".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv",
    ".zprofile",
))  # fmt: skip
_PROTECTED_PLACES = (
    "/.github/hooks", "/.github/copilot", "/.config/opencode", "/.config/git", "/bin/shellsift",
)  # fmt: skip
_LINKED = (
    ".claude", ".claude/settings.json", ".claude/settings.local.json", ".shellsift", ".kjell",
    ".codex", ".gemini", ".gitconfig",
)  # fmt: skip
_MOVE_SETTINGS = (
    "CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "QWEN_HOME", "OPENCODE_CONFIG",
    "OPENCODE_CONFIG_DIR", "QWEN_CODE_SYSTEM_DEFAULTS_PATH", "QWEN_CODE_SYSTEM_SETTINGS_PATH",
)  # fmt: skip
_MANAGED = ("/etc/claude-code", "/Library/Application Support/ClaudeCode")
_PACKAGE = portable(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


class Protected:
    """Our settings, the agents' and git's, wherever their links lead."""

    def __init__(self, context: Context, files: list[str]) -> None:
        environ, self._project = context.environ, context.project.lower()
        ours = [folder(kind, context.home, environ) for kind in ("config", "state", "cache")]
        moved = [environ[name] for name in _MOVE_SETTINGS if environ.get(name)]
        if config := environ.get("XDG_CONFIG_HOME"):
            moved += [f"{config}/opencode", f"{config}/git"]
        # People keep these in a repository of dotfiles, and link to them.
        linked = (f"{root}/{name}" for root in (context.home, context.project) for name in _LINKED)
        places = (*ours, *moved, *linked, *files, *_MANAGED, _PACKAGE)
        self._places = [context.disk.resolve(portable(place)).lower() for place in places]

    def holds(self, path: str) -> bool:
        """Whether the resolved `path` is one of them, or inside one."""
        lowered = path.lower()
        # A checkout may itself lie in an agent's folder, as its worktrees do.
        above, found, below = lowered.partition("/worktrees/")
        is_worktree = bool(found) and "/.git/" not in f"{above}/"
        is_worktree = is_worktree and above.rpartition("/")[2] in _PROTECTED
        if not _PROTECTED.isdisjoint((below if is_worktree else lowered).split("/")):
            return True
        if any(f"{place}/" in f"{lowered}/" for place in _PROTECTED_PLACES):
            return True
        return any(
            is_within(lowered, place) and not (is_worktree and is_within(above, place))
            for place in filter(lowered.startswith, self._places)
        )

    def is_below(self, path: str) -> bool:
        """Whether the resolved `path` is a directory with one of them below it."""
        lowered = path.lower()
        is_above = any(is_within(place, lowered) for place in self._places)
        return is_above or lowered == f"{self._project}/.github"
