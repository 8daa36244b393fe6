"""Runs our own commands in the audit's sandbox, where only a scratch project can change."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools.audit import sandbox
from tools.audit.sandbox import changes, snapshot


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str
    changed: list[str]


def command_line(project, argv, tools=(), environ=None):
    return sandbox.command_line(project.root, argv, tools, environ)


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
    return Run(done.returncode, done.stdout, done.stderr, changes(before, snapshot(project.root)))


def prefix_of(program):
    """The directory to pass in `tools` for a program that is not under /usr."""
    return Path(program).parent.parent
