"""Imports by name, so that the hook loads only the code that a command needs."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def imported(module: str, name: str) -> Any:
    """The attribute `name` of `module`. `importlib` itself is too slow to import."""
    try:
        return getattr(sys.modules[module], name)
    except (KeyError, AttributeError):  # also while another thread is still importing it
        __import__(module)
        return getattr(sys.modules[module], name)
