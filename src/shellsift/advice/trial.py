"""Judges commands under the user's config as it would be after an edit. Nothing is saved."""

from __future__ import annotations

from shellsift.advice.config import config_path
from shellsift.context import Context
from shellsift.engine import Engine
from shellsift.policy.settings import Entry, Settings
from shellsift.policy.sources import Watch, find_settings

_MAX_KEPT = 256  # directories


class Trial:
    """The settings that each directory would have if the user's config held `config`."""

    def __init__(self, engine: Engine, config: str) -> None:
        self._engine = engine
        self._edited = {config_path(engine): config.encode()}
        self._kept: dict[str, Settings] = {}
        self.narrows = False  # somewhere, the edit takes away what a rule allowed

    def settings(self, context: Context) -> Settings:
        if context.cwd not in self._kept:
            if len(self._kept) >= _MAX_KEPT:
                self._kept.clear()
            after = self._kept[context.cwd] = find_settings(context, Watch(), self._edited)
            self.narrows |= narrows(self._engine.settings(context), after)
        return self._kept[context.cwd]


def narrows(before: Settings, after: Settings) -> bool:
    """The lists for one program are joined, so the first `sub` limits a table that had none."""
    return any(
        _is_unlimited(entries) and not _is_unlimited(after.entries.get(program, []))
        for program, entries in before.entries.items()
    )


def _is_unlimited(entries: list[Entry]) -> bool:
    allows = [entry for entry in entries if not entry.blocks]
    is_bare = any(e.may_allow and e.read_only is None and not any(e.table.values()) for e in allows)
    return is_bare and not any(entry.table.get("sub") for entry in allows)
