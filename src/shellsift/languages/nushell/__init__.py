"""Nushell, as `nu -c` reads it."""

from shellsift.languages.nushell.walk import judge

__all__ = ["judge"]
