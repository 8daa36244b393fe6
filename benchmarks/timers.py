"""Times each interface. Every timing is taken in turn with its baseline, so drift hits both."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter
from unittest import mock

from shellsift import classify
from shellsift.hosts import launcher

PROGRAM = shutil.which("shellsift", path=sysconfig.get_path("scripts")) or "shellsift"
REGISTERED = [sys.executable, "-I", "-S", launcher.__file__]  # what `install` writes
PYTHON = [sys.executable, "-c", "import json"]
TRUE = [shutil.which("true") or "/bin/true"]

Timings = tuple[list[float], list[float]]
"""Seconds for each call of an interface, and for each run of its baseline."""


def timed(action: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    action(*arguments)
    return perf_counter() - start


class Timer:
    def __init__(self, directory: Path, environ: dict[str, str]) -> None:
        self.directory = directory
        self.environ = environ

    def run(self, argv: list[str], stdin: bytes = b"") -> bytes:
        done = subprocess.run(
            argv, input=stdin, cwd=self.directory, env=self.environ, capture_output=True, check=True
        )
        return done.stdout

    def _lines(self, commands: list[str]) -> bytes:
        cases = ({"command": command, "cwd": str(self.directory)} for command in commands)
        return "".join(json.dumps(case) + "\n" for case in cases).encode()

    def _against_python(self, calls: list[tuple[list[str], bytes]]) -> Timings:
        pairs = [(timed(self.run, *call), timed(self.run, PYTHON)) for call in calls]
        return [own for own, _ in pairs], [baseline for _, baseline in pairs]

    def _against_true(self, calls: list[Callable[[], object]]) -> Timings:
        for call in calls:  # as in a process that has been running for a while
            call()
        own, baseline = [], []
        for start in range(0, len(calls), 100):
            own += [timed(call) for call in calls[start : start + 100]]
            baseline += [timed(subprocess.run, TRUE) for _ in range(20)]
        return own, baseline

    def warm(self, commands: list[str]) -> None:
        """Fill the caches of bytecode and specs, as a few minutes of use would."""
        self.run([PROGRAM, "check", "--batch"], self._lines(commands))

    def hook(self, commands: list[str], program: Sequence[str] = (PROGRAM,)) -> Timings:
        self.warm(commands)
        requests = (
            {"tool_name": "Bash", "cwd": str(self.directory), "tool_input": {"command": command}}
            for command in commands
        )
        argv = [*program, "hook", "claude-code"]
        return self._against_python([(argv, json.dumps(request).encode()) for request in requests])

    def command_line(self, name: str, commands: list[str]) -> Timings:
        self.warm(commands)
        return self._against_python(
            [([PROGRAM, name, "--", c], b"") for c in commands if c.strip()]
        )

    def library(self, commands: list[str]) -> Timings:
        directory = str(self.directory)
        with mock.patch.dict(os.environ, self.environ, clear=True):
            return self._against_true([partial(classify, c, directory) for c in commands])

    def resident(self, commands: list[str]) -> Timings:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(
            [PROGRAM, "serve"], cwd=self.directory, env=self.environ, **pipes
        ) as server:

            def round_trip(command: str) -> Callable[[], object]:
                arguments = {"command": command, "cwd": str(self.directory)}
                call = {"name": "judge", "arguments": arguments}
                message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
                line = json.dumps(message).encode() + b"\n"
                return lambda: (
                    server.stdin.write(line),
                    server.stdin.flush(),
                    server.stdout.readline(),
                )

            return self._against_true([round_trip(command) for command in commands])

    def stream(self, arguments: list[str], commands: list[str]) -> Timings:
        """The mean for each command of one run over them all, less that of a run over one."""
        self.warm(commands)
        file = self.directory.parent / "commands.jsonl"
        argv = [PROGRAM, *(str(file) if word == "FILE" else word for word in arguments)]
        seconds = []
        for part in (commands[:1], commands):
            file.write_bytes(self._lines(part))
            seconds.append(timed(self.run, argv, file.read_bytes()))
        baseline = [timed(subprocess.run, TRUE) for _ in range(200)]
        return [(seconds[1] - seconds[0]) / len(commands)], baseline
