"""Our plugin for OpenCode: a copy of `opencode.js` with the command filled in."""

from __future__ import annotations

import json
import re
from pathlib import Path

from shellsift.hosts.setup.files import File

_MARK = "// Written by `shellsift install`"
_COMMAND = re.compile(r"^const COMMAND = (\[.*\])", re.MULTILINE)


class PluginFile(File):
    @property
    def is_ours(self) -> bool:
        return (self.before or "").startswith(_MARK)

    def words(self) -> list[str]:
        """What the plugin runs; empty if that cannot be told."""
        found = _COMMAND.search(self.before or "")
        try:
            return [str(word) for word in json.loads(found[1])] if found else []
        except ValueError:
            return []

    def register(self, words: list[str]) -> None:
        if self.before and not self.is_ours:
            raise self.error("was not written by shellsift; move it away")
        template = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        self.after = _COMMAND.sub(lambda _: f"const COMMAND = {json.dumps(words)}", template)

    def remove(self) -> None:
        if self.is_ours:
            self.after = None
