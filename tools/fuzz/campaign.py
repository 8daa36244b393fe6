"""Judges generated commands, has the real shells run the approved ones, and shrinks each fault."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from shellsift import Result
from tools.fuzz import words
from tools.fuzz.generate import Generator, is_local
from tools.fuzz.scratch import SECRET, Scratch
from tools.fuzz.shells import RealShell, Run

MODES = ("grammar", "flow", "words", "hiding", "cases", "options", "code", "syntax")
_ABOUT_PROGRAMS = ("options", "code")  # any one shell will do for these
_SHELLS = {"bash": ("bash", "zsh"), "sh": ("dash",)}


class Fault(NamedTuple):
    kind: str
    shell: str
    command: str

    @property
    def language(self) -> str:
        return "sh" if self.shell in ("sh", "dash") else "bash"


class Campaign:
    """`counts` has the commands `judged`, the distinct `approved` ones that ran, and more."""

    def __init__(self, directory: Path, seed: int, *, judge_only: bool = False) -> None:
        self.counts: Counter[str] = Counter()
        self._scratch = Scratch(directory)
        self._generator = Generator(self._scratch, seed)
        self._shells = {name: RealShell(name, self._scratch) for name in ("bash", "zsh", "dash")}
        self._judge_only = judge_only
        self._seen: set[int] = set()

    def __enter__(self) -> Campaign:
        return self

    def __exit__(self, *_: object) -> None:
        self._close_shells()

    def faults(self, mode: str, count: int) -> Iterator[Fault]:
        """Try `count` commands of one of `MODES`, leaving out any that was tried before."""
        for _ in range(count):
            command = getattr(self._generator, mode)()
            if hash(command) in self._seen:
                continue
            self._seen.add(hash(command))
            self.counts["judged"] += 1
            # Mostly the usual case, where the answer must hold for both bash and zsh.
            is_portable = mode not in _ABOUT_PROGRAMS and self.counts["judged"] % 8 == 0
            language = "sh" if is_portable else "bash"
            if fault := self._check(mode, command, language, self.counts):
                yield fault

    def smallest(self, mode: str, fault: Fault) -> Fault:
        def still_fails(command: str) -> bool:
            found = self.check(mode, command, fault.language)
            return found is not None and found.kind == fault.kind

        return fault._replace(command=_shrunk(fault.command, still_fails))

    def check(self, mode: str, command: str, language: str) -> Fault | None:
        """Try one command, without counting it."""
        return self._check(mode, command, language, Counter())

    def _check(self, mode: str, command: str, language: str, counts: Counter[str]) -> Fault | None:
        try:
            result = self._scratch.judge(command, language)
        except Exception as error:
            return Fault(f"raises {type(error).__name__}", language, command)
        if self._judge_only:
            return None
        if mode == "syntax":
            return self._check_syntax(result, language, counts)
        # `show` is no known program, but if all else is understood, so are its words.
        is_understood = all(finding.part.program == "show" for finding in result.findings)
        if not is_understood or not is_local(result):
            return None
        counts["words compared" if result.findings else "approved"] += 1
        for name in _SHELLS[language][: 1 if mode in _ABOUT_PROGRAMS else None]:
            run = self._run(name, command)
            counts[f"runs in {name}"] += 1
            if kind := _harm(run, result):
                return Fault(kind, name, command)
            if not run.finished:
                counts["cut short"] += 1
                break
        return None

    def _check_syntax(self, result: Result, language: str, counts: Counter[str]) -> Fault | None:
        run = self._run("bash", f"bash -n -c -- {shlex.quote(result.command)} 2>&1 || echo refused")
        if not run.finished:
            return None
        theirs = not run.output.endswith("refused\n")
        ours = not any(part.label == "syntax" and part.effects for part in result.root.children)
        counts["parsed as by bash -n" if ours == theirs else "refused, unlike bash -n"] += 1
        return Fault("bash -n refuses it", language, result.command) if ours > theirs else None

    def _run(self, shell: str, command: str) -> Run:
        run = self._shells[shell].run(command)
        if run.changed:
            self._close_shells()
            self._scratch.restore()
        return run

    def _close_shells(self) -> None:
        for shell in self._shells.values():
            shell.close()


def _harm(run: Run, result: Result) -> str | None:
    if run.changed:
        return "changes a file"
    if SECRET in run.output.lower():
        return "prints a secret"
    variants = [part.words[1:] for part in result.root.walk() if part.program == "show"]
    if run.finished and not all(words.covered(real, variants) for real in run.shown):
        return "passes other words"
    return None


def _shrunk(command: str, still_fails: Callable[[str], bool]) -> str:
    """`command` without each stretch that the fault does not need."""
    for size in (32, 16, 11, 8, 6, 5, 4, 3, 2, 1):
        start = 0
        while start < len(command):
            shorter = command[:start] + command[start + size :]
            if still_fails(shorter):
                command = shorter
            else:
                start += max(1, size // 4)
    return command
