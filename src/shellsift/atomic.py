"""Replaces a file in one step, so that a crash or a reader never meets half of it."""

from __future__ import annotations

import os
import stat
import sys
import tempfile


def write(path: str | os.PathLike[str], content: bytes, mode: int = 0o600) -> None:
    """Write through any symbolic link. A file keeps its owner and mode; a new one gets `mode`."""
    target = os.path.realpath(path)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    old = os.stat(target) if os.path.exists(target) else None
    descriptor, temporary = tempfile.mkstemp(dir=os.path.dirname(target), prefix=".shellsift-")
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        os.chmod(temporary, mode if old is None else stat.S_IMODE(old.st_mode))
        if old is not None and sys.platform != "win32" and os.geteuid() == 0:
            os.chown(temporary, old.st_uid, old.st_gid)  # under sudo it stays the user's
        os.replace(temporary, target)
    except BaseException:
        os.unlink(temporary)
        raise
