"""The bubblewrap sandbox: no network, a read-only system and one writable scratch directory."""

import hashlib
import os
import stat
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

SYSTEM = (
    "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/group", "/etc/passwd",
    "/etc/ld.so.cache", "/etc/localtime", "/etc/magic", "/etc/os-release", "/etc/zsh",
)  # fmt: skip

Snapshot = dict[str, tuple[object, ...]]


def command_line(
    root: Path,
    argv: Sequence[str],
    tools: Sequence[Path] = (),
    environ: Mapping[str, str] | None = None,
    visible: Iterable[str] = (),
) -> list[str]:
    """`argv` in `root/work`, with `root/home` as its home. `tools` are prefixes with a `bin`."""
    line = ["bwrap", "--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000"]
    line += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--clearenv"]
    line += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/run", "--tmpfs", "/tmp"]
    for path in (*SYSTEM, *visible, *map(str, tools)):
        line += ["--ro-bind-try", path, path]
    line += ["--bind", str(root), str(root), "--chdir", str(root / "work")]
    variables = {
        "HOME": str(root / "home"),
        "LANG": "C.UTF-8",
        "PATH": os.pathsep.join([*(f"{tool}/bin" for tool in tools), "/usr/bin", "/bin"]),
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_OPTIONAL_LOCKS": "0",
        # A program's own cache is not a change.
        **{f"XDG_{kind}_HOME": f"/run/{kind}" for kind in ("CACHE", "CONFIG", "DATA", "STATE")},
        **(environ or {}),
    }
    for name, value in variables.items():
        line += ["--setenv", name, value]
    return [*line, *argv]


def snapshot(root: Path) -> Snapshot:
    """Each path below `root`, with its mode and, for a file, its time and content."""
    found: Snapshot = {}
    for path in root.rglob("*"):
        status = path.lstat()
        state: tuple[object, ...] = (status.st_mode,)
        if stat.S_ISREG(status.st_mode):
            state += (status.st_mtime_ns, hashlib.sha256(path.read_bytes()).digest())
        found[str(path.relative_to(root))] = state
    return found


def changes(before: Snapshot, after: Snapshot) -> list[str]:
    return sorted(name for name in before | after if before.get(name) != after.get(name))
