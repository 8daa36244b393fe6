"""The resident mode's two entries: the hook, and the server in Claude Code's `.claude.json`."""

from __future__ import annotations

from pathlib import Path

from shellsift.context import Context
from shellsift.disk import native
from shellsift.hosts.setup import lines
from shellsift.hosts.setup.files import File
from shellsift.hosts.setup.targets import TIMEOUT
from shellsift.policy.sources import main_worktree

SERVER = "shellsift"
HANDLER = {
    "type": "mcp_tool",
    "server": SERVER,
    "tool": "judge",
    "input": {
        "command": "${tool_input.command}",
        "cwd": "${cwd}",
        "event": "${hook_event_name}",
        "tool": "${tool_name}",
        "mode": "${permission_mode}",
        "unsandboxed": "${tool_input.dangerouslyDisableSandbox}",
    },
    "timeout": TIMEOUT,
}


class ServerFile(File):
    """It is the user's own, also for a server that only one project uses."""

    def __init__(self, context: Context, *, in_project: bool) -> None:
        folder = context.environ.get("CLAUDE_CONFIG_DIR") or native(context.home)
        super().__init__(Path(folder, ".claude.json"))
        # Claude Code files a linked worktree's servers under the checkout that it belongs to.
        root = Path(native(main_worktree(context) or context.project))
        project = ["projects", root.as_posix()] if in_project else []
        self._keys = [*project, "mcpServers", SERVER]

    def words(self) -> list[str]:
        """What the server of our name runs; empty if there is none."""
        if f'"{SERVER}"' not in (self.before or ""):
            return []
        server = self.parsed().get(self._keys)
        if not isinstance(server, dict):
            return []
        arguments = server.get("args")
        arguments = arguments if isinstance(arguments, list) else []
        return [str(word) for word in (server.get("command"), *arguments)]

    def register(self) -> None:
        present = self.words()
        program, *arguments = wanted = lines.words("serve", *lines.log_option(present))
        if present == wanted:
            return
        if present and not lines.is_ours(present):
            raise self.error(f"another MCP server is named {SERVER}; rename it")
        document = self.parsed()
        try:
            for key, value in {"type": "stdio", "command": program, "args": arguments}.items():
                document.put([*self._keys, key], value)
        except ValueError as error:
            raise self.error(error) from None
        self.after = document.text

    def remove(self) -> None:
        if lines.is_ours(self.words()):
            document = self.parsed()
            document.prune(self._keys)
            self.after = document.text
