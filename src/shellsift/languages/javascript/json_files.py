"""Finds the file behind `require("x.json")`, which can also be a script."""

from __future__ import annotations

import json

from shellsift import shapes
from shellsift.languages.inline import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call

_SCRIPTS = (".json.js", ".json.node")  # what Node tries when the file is missing


def located(call: Call, specifier: str) -> str | None:
    """The file's path, if it can only be read as JSON."""
    if specifier.startswith(("./", "../", "/")):
        path: str | None = paths.absolute(call, specifier)
    else:
        path = _in_package(call, specifier)
    found = None if path is None else call.matches(path + paths.ENTRY)
    if found is None:
        return None
    for match, is_directory, _ in found:
        # The loader is chosen by the name that links lead to, and `.json` has no ending.
        name = call.disk.resolve(match).rpartition("/")[2]
        is_script = is_directory or not name.endswith(".json") or name == ".json"
        if match.lower().endswith(_SCRIPTS) or (match.lower().endswith(".json") and is_script):
            return None
    return path


def _in_package(call: Call, specifier: str) -> str | None:
    """The manifest of an installed package, unless an `exports` map could redirect it."""
    package, _, file = specifier.rpartition("/")
    directory = call.locate()
    is_name = package.count("/") == package.startswith("@") and package[:1] not in "#."
    if file != "package.json" or directory is None or not is_name or not shapes.is_exact(package):
        return None
    installed = call.disk.find_above(directory, f"node_modules/{package}")
    manifest = _manifest(call, f"{installed[0]}/package.json") if installed else None
    if manifest is None or "/node_modules/node_modules/" in installed[0]:
        return None
    for path in call.disk.find_above(directory, "package.json")[:1]:
        own = _manifest(call, path)
        if own is None or own.get("name") == package:  # a package can import itself by name
            return None
    exports = manifest.get("exports")
    if exports is not None and not (
        isinstance(exports, dict) and exports.get("./package.json") == "./package.json"
    ):
        return None
    return f"{installed[0]}/package.json"


def _manifest(call: Call, path: str) -> dict[str, object] | None:
    try:
        found = json.loads(call.disk.read(path) or b"")
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
