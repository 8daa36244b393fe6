"""A language's table of modules: for each, its listed members by the role that they have."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context


class Library:
    __slots__ = ("modules", "_lists", "_roles", "_sets")

    def __init__(self, beside: str, context: Context) -> None:
        folder = os.path.dirname(beside)
        table = context.catalog.load(os.path.join(folder, "library.toml"))
        self.modules: dict[str, dict[str, str]] = table["modules"]
        self._lists: dict[str, str] = table["lists"]
        self._roles: dict[str, dict[str, str]] = {}
        self._sets: dict[str, frozenset[str]] = {}

    def role(self, dotted: str) -> str | None:
        """The role of a member such as `os.path.join`. None if it is not listed."""
        module, _, member = dotted.rpartition(".")
        if module not in self._roles:
            roles = self.modules.get(module, {})
            self._roles[module] = {name: role for role in roles for name in roles[role].split()}
        return self._roles[module].get(member)

    def listed(self, title: str) -> frozenset[str]:
        """The words of one of the table's lists."""
        if title not in self._sets:
            self._sets[title] = frozenset(self._lists[title].split())
        return self._sets[title]
