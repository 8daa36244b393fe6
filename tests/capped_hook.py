"""Runs the one-shot hook under a cap on memory."""

import subprocess
import sys

import pytest
from project import PROGRAM

resource = pytest.importorskip("resource", reason="needs POSIX limits and special files")

MEMORY = 500 * 2**20
HOOK = [*PROGRAM, "hook", "claude-code"]


def cap_memory():
    if sys.platform == "linux":  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def start(project, argv=HOOK, before=cap_memory, **environ):
    """`before` runs in the new process. A variable that is None is unset."""
    merged = {name: v for name, v in (project.environ | environ).items() if v is not None}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        argv, cwd=project.work, env=merged, preexec_fn=before, text=True, **pipes
    )


def approves(process, data=None):
    """Whether the hook approves. It must end by itself, and without a fault."""
    try:
        output, errors = process.communicate(data, timeout=60)
    finally:
        process.kill()
    assert process.returncode == 0
    assert "Traceback" not in errors
    assert "MemoryError" not in errors
    return '"allow"' in output
