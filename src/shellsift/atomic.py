"""Replaces a file in one step, so that a crash or a reader never meets half of it."""

from __future__ import annotations

import os
import stat
import tempfile


def write(path: str | os.PathLike[str], content: bytes, mode: int = 0o600) -> None:
    """Write through any symbolic link. A file keeps its permissions; a new one gets `mode`."""
    target = os.path.realpath(path)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    if os.path.exists(target):
        mode = stat.S_IMODE(os.stat(target).st_mode)
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(target), prefix=".shellsift-")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        os.chmod(temporary, mode)
        os.replace(temporary, target)
    except BaseException:
        os.unlink(temporary)
        raise
