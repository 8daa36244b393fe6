"""A language's table of modules: for each, its listed members by the role that they have."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.tomlcache import Table

_loaded: dict[str, Library] = {}


def beside(file: str, context: Context) -> Library:
    """The `library.toml` in the folder of a module's `file`. It is read once."""
    if file not in _loaded:
        path = os.path.join(os.path.dirname(file), "library.toml")
        _loaded[file] = Library(context.catalog.load(path))
    return _loaded[file]


class Library:
    __slots__ = ("modules", "_lists", "_roles", "_sets")

    def __init__(self, table: Table) -> None:
        self.modules: dict[str, dict[str, str]] = table["modules"]
        self._lists: dict[str, str] = table["lists"]
        self._roles: dict[str, dict[str, str]] = {}
        self._sets: dict[str, frozenset[str]] = {}

    def role(self, dotted: str) -> str | None:
        """The role of a member such as `os.path.join`. None if it is not listed."""
        module, _, member = dotted.rpartition(".")
        if module not in self.modules:
            return None
        if module not in self._roles:
            roles = self.modules[module]
            self._roles[module] = {name: role for role in roles for name in roles[role].split()}
        return self._roles[module].get(member)

    def listed(self, title: str) -> frozenset[str]:
        """The words of one of the table's lists."""
        if title not in self._sets:
            self._sets[title] = frozenset(self._lists[title].split())
        return self._sets[title]
