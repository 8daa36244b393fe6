"""A real shell that stays in its sandbox, and forks a subshell for each command."""

from __future__ import annotations

import os
import select
import shlex
import subprocess
import time
from typing import NamedTuple

from tools.fuzz.scratch import Scratch

_ARGV = {"bash": ["bash", "--norc"], "zsh": ["zsh", "-f"], "dash": ["dash"]}
_PATIENCE = 1.0  # seconds; a mutation can make a loop endless
_MAX_OUTPUT = 300_000
_END = b"\3end\3"
# `show` reports its arguments on a descriptor that no generated command redirects.
# Bash's own printf writes line by line, so that jobs which run at once would mix their words.
_START = r"""exec 7>&1; ulimit -v 2000000
show() { ${BASH_VERSION:+/usr/bin/}printf '%s\1' '<show>' "$@" '</show>' >&7; }"""
# Descriptor 9 keeps the substitution open until background jobs have ended too.
_RUN = "_=$( {{ eval {}; }} 9>&1 >&7 2>&7 </dev/null ); printf '\\3end\\3'\n"


class Run(NamedTuple):
    output: str
    changed: bool
    finished: bool

    @property
    def shown(self) -> list[list[str]]:
        """The arguments of each call of `show`."""
        calls = (call.partition("</show>") for call in self.output.split("<show>\1")[1:])
        return [arguments.split("\1")[:-1] for arguments, closed, _ in calls if closed]


class RealShell:
    def __init__(self, name: str, scratch: Scratch) -> None:
        self.name = name
        self._scratch = scratch
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, command: str) -> Run:
        """If the project has `changed`, close every shell in it and restore it."""
        if self._process is None:
            self._process = subprocess.Popen(
                self._scratch.sandboxed(_ARGV[self.name]),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                bufsize=0,
            )
            greeting = self._exchange(f"{_START}\n{_RUN.format(':')}", patience=30)
            if greeting != _END:
                raise RuntimeError(f"{self.name} did not start in the sandbox: {greeting!r}")
        output = self._exchange(_RUN.format(shlex.quote(command)), _PATIENCE)
        finished = output.endswith(_END)
        if not finished:
            self.close()
        text = output.removesuffix(_END).decode(errors="replace")
        return Run(text, self._scratch.has_changed(), finished)

    def _exchange(self, script: str, patience: float) -> bytes:
        assert self._process and self._process.stdin and self._process.stdout
        self._process.stdin.write(script.encode())
        output, deadline = b"", time.monotonic() + patience
        while not output.endswith(_END) and len(output) < _MAX_OUTPUT:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._process.stdout], [], [], left)[0]:
                break
            if not (more := os.read(self._process.stdout.fileno(), 65536)):
                break
            output += more
        return output

    def close(self) -> None:
        if self._process is not None:
            with self._process as process:
                process.kill()
            self._process = None
