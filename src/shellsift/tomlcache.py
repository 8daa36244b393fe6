"""Reads TOML without importing `tomllib`, which would take half of the hook's time.

Parsed data is kept with the exact bytes it came from and used only for those same bytes, so it
cannot go stale. A cache that cannot be read or written costs time and nothing else.
"""

from __future__ import annotations

import marshal
import os

from shellsift import __version__
from shellsift.disk import read_regular
from shellsift.limits import MAX_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Table = dict[str, Any]


def load(path: str, *folders: str) -> Table:
    """Parse `path`, with the first of `folders` that works as the cache.

    Raises OSError, or ValueError for text that is not TOML.
    """
    return parse(read_regular(path, MAX_FILE), path, folders)


def parse(
    source: bytes, path: str, folders: Sequence[str], check: Callable[[Table], None] | None = None
) -> Table:
    """Parse the content of `path`. Only what `check` raises no error for is kept."""
    stable_hash = hash(int.from_bytes(os.fsencode(path)))
    name = f"{stable_hash:x}-{__version__}.toml.cache"  # another version checks in other ways
    for folder in folders:
        try:
            entry = read_regular(os.path.join(folder, name), 8 * MAX_FILE)
            cached, found = marshal.loads(entry)
        except (OSError, EOFError, TypeError, ValueError):
            continue
        if cached == source and isinstance(found, dict):
            return found
    import tomllib

    data = tomllib.loads(source.decode("utf-8-sig"))
    if check is not None:
        check(data)
    for folder in folders:
        if _store(folder, name, (source, data)):
            break
    return data


def _store(folder: str, name: str, entry: tuple[bytes, Table]) -> bool:
    # Renamed into place, so that a hook running beside this one never sees half a file.
    temporary = os.path.join(folder, f"{name}.{os.getpid()}")
    try:
        content = marshal.dumps(entry)
        os.makedirs(folder, exist_ok=True)
        with open(temporary, "xb") as file:
            file.write(content)
        os.replace(temporary, os.path.join(folder, name))
    except (OSError, ValueError):
        return False
    return True
