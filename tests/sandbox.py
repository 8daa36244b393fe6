"""Runs our own commands under bubblewrap: no network, a read-only system, a scratch project."""

import hashlib
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

SYSTEM = (
    "/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/group", "/etc/passwd",
    "/etc/ld.so.cache", "/etc/localtime", "/etc/magic", "/etc/os-release", "/etc/zsh",
)  # fmt: skip


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    changed: list[str]


def snapshot(root):
    """Each path below `root`, with its mode and, for a file, its time and content."""
    found = {}
    for path in Path(root).rglob("*"):
        status = path.lstat()
        is_file = path.is_file() and not path.is_symlink()
        content = (
            (status.st_mtime_ns, hashlib.sha256(path.read_bytes()).digest()) if is_file else ()
        )
        found[str(path.relative_to(root))] = (status.st_mode, content)
    return found


def command_line(project, argv, tools=(), environ=None):
    """`argv` inside the sandbox. The project keeps its path; `tools` are prefixes with a `bin`."""
    line = ["bwrap", "--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000"]
    line += ["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--clearenv"]
    line += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/run", "--tmpfs", "/tmp"]
    for path in (*SYSTEM, *map(str, tools)):
        line += ["--ro-bind-try", path, path]
    line += ["--bind", str(project.root), str(project.root), "--chdir", str(project.work)]
    variables = {
        "HOME": str(project.home),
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


def run(project, argv, *, tools=(), environ=None, stdin="", timeout=60):
    """Run `argv` in `project`, which it may change, and report what did change."""
    before = snapshot(project.root)
    done = subprocess.run(
        command_line(project, argv, tools, environ),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        check=False,
    )
    after = snapshot(project.root)
    changed = sorted(name for name in before | after if before.get(name) != after.get(name))
    return Run(done.returncode, done.stdout, done.stderr, changed)


def prefix_of(program):
    """The directory to pass in `tools` for a program that is not under /usr."""
    return Path(program).parent.parent
