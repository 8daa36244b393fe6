"""Finds, adds and removes our handlers in an agent's JSON file of hooks."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from shellsift.disk import WINDOWS
from shellsift.hosts.setup import lines, resident
from shellsift.hosts.setup.document import Keys
from shellsift.hosts.setup.files import File
from shellsift.hosts.setup.targets import Target


class Handler(NamedTuple):
    keys: Keys  # that lead to it in the file
    event: str
    matcher: object
    table: dict[str, Any]

    @property
    def line(self) -> str:
        """Its shell line. Copilot has one for each system."""
        line = self.table.get("command", self.table.get("powershell" if WINDOWS else "bash"))
        return line if isinstance(line, str) else ""

    @property
    def words(self) -> list[str]:
        arguments = self.table.get("args")
        if isinstance(arguments, list):
            return [self.line, *map(str, arguments)]
        return lines.split(self.line)

    @property
    def is_resident(self) -> bool:
        return self.table.get("type") == "mcp_tool" and self.table.get("server") == resident.SERVER

    @property
    def is_ours(self) -> bool:
        return self.is_resident or lines.is_ours(self.words)


class HookFile(File):
    def __init__(self, path: Path, target: Target) -> None:
        super().__init__(path)
        self.target = target
        self.document = self.parsed(comments=target.has_comments)
        # Droid's own file of hooks has the events at its top.
        is_bare = target.name == "droid" and path.name == "hooks.json"
        self._root = [] if is_bare and "hooks" not in self.document.data else ["hooks"]

    def handlers(self) -> Iterator[Handler]:
        """Everyone's handlers, for every event."""
        events = self.document.get(self._root)
        for event, entries in events.items() if isinstance(events, dict) else ():
            for index, entry in _tables(entries):
                keys = [*self._root, event, index]
                if self.target.matcher is None:
                    yield Handler(keys, event, None, entry)
                for inner, table in _tables(entry.get("hooks")):
                    yield Handler([*keys, "hooks", inner], event, entry.get("matcher"), table)

    def command_handler(self, *, is_shared: bool) -> dict[str, Any]:
        """The one-shot handler, with what the user added to an earlier one."""
        target = self.target
        earlier = next((h for h in self.handlers() if h.is_ours and not h.is_resident), None)
        table = {**target.handler, **(earlier.table if earlier else {})}
        table.pop("args", None)
        options = lines.log_option(earlier.words) if earlier else []
        for key in target.line_keys:
            table[key] = lines.hook(target.name, key, *options, is_shared=is_shared)
        return table

    def register(self, table: dict[str, Any]) -> None:
        """Leave exactly one handler of ours on each event, in the place of an earlier one."""
        target, document = self.target, self.document
        self.remove(lambda h: h.event not in target.events or h.matcher != target.matcher)
        try:
            for key, value in target.required.items():
                document.put([key], document.data.get(key, value))
            for event in target.events:
                ours = [h for h in self.handlers() if h.is_ours and h.event == event]
                for extra in reversed(ours[1:]):
                    self._remove(extra)
                if ours:
                    document.put(ours[0].keys, table)
                    continue
                entries = document.get([*self._root, event])
                entry = {"matcher": target.matcher, "hooks": [table]} if target.matcher else table
                end = len(entries) if isinstance(entries, list) else 0
                document.put([*self._root, event, end], entry)
        except ValueError as error:
            raise self.error(error) from None
        self.after = document.text

    def remove(self, is_meant: Callable[[Handler], bool]) -> None:
        for handler in reversed([h for h in self.handlers() if h.is_ours and is_meant(h)]):
            self._remove(handler)
            is_empty = self.document.data == self.target.required
            is_our_file = self.path.stem == "shellsift"
            self.after = None if is_empty and is_our_file else self.document.text

    def _remove(self, handler: Handler) -> None:
        """Take out a handler, with its group if it is alone there."""
        is_alone = handler.keys[-2] == "hooks" and len(self.document.get(handler.keys[:-1])) == 1
        self.document.prune(handler.keys[:-2] if is_alone else handler.keys)


def _tables(items: object) -> list[tuple[int, dict[str, Any]]]:
    listed = items if isinstance(items, list) else []
    return [(index, item) for index, item in enumerate(listed) if isinstance(item, dict)]
