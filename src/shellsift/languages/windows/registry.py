"""Which keys of the registry may be printed."""

from __future__ import annotations

from shellsift import shapes

_REGISTRY_ROOTS = {"hkey_local_machine": "hklm", "hkey_current_user": "hkcu"}
# The registry also holds passwords and the environment, so only these keys may be printed.
# `*` is the Software key, whether the machine's or the user's.
_PRINTABLE_KEYS = (
    "hklm/hardware/description",
    "hklm/software/microsoft/net framework setup",
    "hklm/software/microsoft/windows kits",
    "hklm/software/microsoft/powershellcore",
    "hklm/system/currentcontrolset/control/filesystem",
    "hklm/system/currentcontrolset/control/nls",
    "hklm/software/microsoft/windows/currentversion/appmodelunlock",
    "*/microsoft/windows/currentversion/uninstall",
    "*/microsoft/windows/currentversion/app paths",
    "*/python/pythoncore",
    "*/gitforwindows",
)
_VERSION_KEY = "hklm/software/microsoft/windows nt/currentversion"  # Winlogon is below it


def is_printable_key(key: str, *, recursive: bool) -> bool:
    """Whether `key`, and with `recursive` all below it, is known to hold no secret."""
    root, _, rest = key.lower().replace("\\", "/").rstrip("/").partition("/")
    root = root.removesuffix(":")
    path = f"{_REGISTRY_ROOTS.get(root, root)}/{rest}"
    if not shapes.is_exact(path) or ".." in path:
        return False
    start, software, rest = path.replace("/wow6432node/", "/").partition("/software/")
    names = [path, f"*/{rest}"] if software and start in ("hklm", "hkcu") else [path]
    if any(f"{name}/".startswith(f"{known}/") for name in names for known in _PRINTABLE_KEYS):
        return True
    return path == _VERSION_KEY and not recursive
