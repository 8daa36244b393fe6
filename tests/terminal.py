"""Runs the command line in this process, for speed, or on a pseudo-terminal."""

import contextlib
import io
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest
from project import PROGRAM

from shellsift.cli.main import main

# An escape sequence, a bell, a bidirectional override, rich markup, an emoji code and HTML.
HOSTILE = "\x1b[2J\x1b]0;x\x07\u202e\x9b[bold red]:smile:[/]<script>alert(1)</script>"
HOSTILE_SHOWN = r"\x1b[2J\x1b]0;x\x07\u202e\x9b[bold red]:smile:[/]<script>alert(1)</script>"


def run(project, *arguments, stdin="", **environ):
    out, err = io.StringIO(), io.StringIO()
    with (
        mock.patch.dict(os.environ, project.environ | {"COLUMNS": "80"} | environ, clear=True),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        contextlib.chdir(project.work),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        code = main([str(argument) for argument in arguments])
    return SimpleNamespace(code=code, out=out.getvalue(), err=err.getvalue())


def start(project, *arguments, environ=None, **streams):
    line = [*PROGRAM, *map(str, arguments)]
    return subprocess.Popen(
        line, cwd=project.work, env=project.environ | (environ or {}), **streams
    )


def on_terminal(project, *arguments, **environ):
    """All that the program writes to a terminal."""
    pty = pytest.importorskip("pty", reason="needs a pseudo-terminal")
    ours, theirs = pty.openpty()
    environ = {"TERM": "xterm", **environ}
    with start(project, *arguments, environ=environ, stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    return shown.decode()


def is_inert(output):
    """Whether a terminal would only show it, and obey nothing in it."""
    return output.replace("\n", "").isprintable()
