"""Imports by name, so that the hook loads only the code that a command needs."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from typing import Any


def imported(module: str, name: str) -> Any:
    """The attribute `name` of `module`. `importlib` itself is too slow to import."""
    try:
        return getattr(sys.modules[module], name)
    except (KeyError, AttributeError):  # also while another thread is still importing it
        __import__(module)
        return getattr(sys.modules[module], name)


class OwnModules:
    """Finds this package's modules by their names, where Python would list and search folders.

    A one-shot hook imports some fifty, so this saves a twentieth of its time.
    """

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not path or not name.startswith("shellsift."):
            return None
        folder = path[0] + os.sep + name.rpartition(".")[2]
        is_package = not os.access(f"{folder}.py", os.F_OK)
        file = f"{folder}{os.sep}__init__.py" if is_package else f"{folder}.py"
        if is_package and not os.access(file, os.F_OK):
            return None
        own: Any = __spec__  # its classes are importlib's, which is slow to import by name
        spec: ModuleSpec = type(own)(name, type(own.loader)(name, file), origin=file)
        spec.has_location = True
        spec.cached = ""  # the loader works the bytecode's path out for itself
        spec.submodule_search_locations = [folder] if is_package else None
        return spec
