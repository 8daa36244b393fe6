"""Runs the command line in this process, for speed, or on a pseudo-terminal."""

import contextlib
import io
import json
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from shellsift.cli.main import main

CONFIG = "~/.config/shellsift/config.toml"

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
    line = [sys.executable, "-P", "-m", "shellsift", *map(str, arguments)]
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
    return output.replace("\n", "").isprintable()


def history(project, *lines, name="history.jsonl"):
    """Write JSON Lines, in which a string stands for that command. Returns the file's path."""
    objects = ({"command": line} if isinstance(line, str) else line for line in lines)
    path = project.root / name
    path.write_text("".join(f"{json.dumps(line)}\n" for line in objects), encoding="utf-8")
    return path


def replay(project, *arguments, **environ):
    done = run(project, "replay", "--json", *arguments, **environ)
    assert done.code == 0, done.err
    return json.loads(done.out)


def claude_call(command, outcome=None, call_id="call", **fields):
    """The two lines of a call in Claude Code's transcript. `outcome` goes on the second."""
    use = {"type": "tool_use", "id": call_id, "name": "Bash", "input": {"command": command}}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": ""}
    return [
        {"type": "assistant", "message": {"content": [use]}, **fields},
        {"type": "user", "message": {"content": [result]}, **(outcome or {})},
    ]


REFUSED = {"toolDenialKind": "user-rejected"}
