"""Finds the spec for a program's name, and loads no other."""

from __future__ import annotations

import os

from shellsift import tomlcache
from shellsift.lazy import imported
from shellsift.programs.spec import Spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.tomlcache import Table

SPECS = os.path.join(os.path.dirname(__file__), "specs")
_MAX_NAME = 64
_MAX_MISSES = 2000  # names remembered as having no spec, so a resident's memory stays flat
_NAME_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-._[")


class Catalog:
    """The built-in specs, `specs/FAMILY/NAME.toml`, and any `overrides` of the user's."""

    def __init__(self, cache: str | None = None, overrides: dict[str, Table] | None = None) -> None:
        self._overrides = overrides or {}
        # Like bytecode, the parsed form lives beside its source where that can be written.
        self._caches = (os.path.join(SPECS, "__pycache__"), *([cache] if cache else ()))
        self._families: list[str] = []
        self._specs: dict[str, Spec | None] = {}

    def spec(self, name: str) -> Spec | None:
        try:
            return self._specs[name]
        except KeyError:
            table = self.table(name)
        spec = None if table is None else Spec(table)
        if spec is not None or (len(self._specs) < _MAX_MISSES and len(name) <= _MAX_NAME):
            self._specs[name] = spec
        return spec

    def table(self, name: str) -> Table | None:
        """The TOML table for `name`, filled in from the program that it is `like`."""
        built_in = self._built_in(name)
        if name in self._overrides:
            merge = imported("shellsift.programs.overrides", "merged")
            table: Table = merge(built_in, self._overrides[name], self._built_in)
            return table
        stem, dot, minor = name.partition("3.")  # python3.12, pip3.12
        return self.table(f"{stem}3") if built_in is None and dot and minor.isdigit() else built_in

    def is_overridden(self, name: str) -> bool:
        return name in self._overrides

    def _built_in(self, name: str) -> Table | None:
        path = self.path(name)
        if path is None:
            return None
        table = self.load(path)
        if table["command"] != name:  # a disk that ignores case found another name
            return None
        return (self._built_in(table["like"]) or {}) | table if "like" in table else table

    def load(self, path: str) -> Table:
        """Any TOML file of this package."""
        return tomlcache.load(path, *self._caches)

    def path(self, name: str) -> str | None:
        if len(name) > _MAX_NAME or not _NAME_CHARACTERS.issuperset(name):
            return None
        for family in self._family_folders():
            path = f"{family}{os.sep}{name}.toml"
            if os.access(path, os.F_OK):
                return path
        return None

    def names(self) -> list[str]:
        files = (file for family in self._family_folders() for file in os.listdir(family))
        names = {file.removesuffix(".toml") for file in files if file.endswith(".toml")}
        return sorted(names | self._overrides.keys())

    def _family_folders(self) -> list[str]:
        if not self._families:
            self._families = [os.path.join(SPECS, f) for f in os.listdir(SPECS) if f.isalpha()]
        return self._families
