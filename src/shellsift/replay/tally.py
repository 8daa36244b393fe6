"""Judges each command once, and keeps the counts and as little else as judging again needs.

The commands' texts stay in the spool, a private temporary file, so that memory does not grow with
their length.
"""

from __future__ import annotations

import hashlib
import marshal
import os
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import IO

from shellsift.advice.candidates import Candidates, Needs
from shellsift.advice.findings import deciding, host_of
from shellsift.advice.trial import Trial
from shellsift.context import Context
from shellsift.effects import Part
from shellsift.engine import Engine
from shellsift.hosts import claude_code
from shellsift.policy.names import base_key
from shellsift.policy.result import Finding, Result
from shellsift.policy.settings import Agent
from shellsift.replay.records import Record

QUARTER_HOUR = 900  # every time zone is a whole number of these from UTC
_MAX_CAUSES = 10_000
_MAX_REASON = 300


@dataclass(slots=True, eq=False)
class Cause:
    """What decided against some commands: one part's name, and one kind of objection to it."""

    name: str
    kind: str
    reason: str | None  # None once two of them differ
    example: int  # where the shortest of them is in the spool
    example_size: int
    count: int = 0


@dataclass(slots=True, eq=False)
class Case:
    """One distinct command in one directory."""

    offset: int  # where its record is in the spool
    is_approved: bool
    cause: Cause | None = None
    needs: Needs | None = None
    count: int = 0
    refusals: int = 0


class Tally:
    def __init__(self, engine: Engine, spool: IO[bytes]) -> None:
        self.engine = engine
        self.candidates = Candidates(engine)
        self.cases: dict[bytes, Case] = {}
        self.causes: dict[tuple[str, str], Cause] = {}
        self.agents: Counter[str | None] = Counter()
        self.outcomes: Counter[tuple[str | None, bool]] = Counter()  # with whether we approve
        self.times: Counter[tuple[int, bool]] = Counter()  # by quarter hour, likewise
        self.messages: dict[str, None] = {}
        self.in_lost_directories = 0
        # By program or host: the cases in which rules decide about it, and those where it is safe.
        self.ruled: defaultdict[str, list[Case]] = defaultdict(list)
        self.unruled: defaultdict[str, list[Case]] = defaultdict(list)
        self._spool = spool
        self._seen: set[bytes] = set()  # the calls counted so far
        self._needs: dict[Needs, Needs] = {}  # one object for equal needs, to save memory

    def add(self, record: Record) -> None:
        fields = (record.command, record.cwd, record.shell, record.agent, record.only_defaults)
        key = _digest(fields)
        if record.id is not None and record.time is not None:
            call = _digest((key, record.id, record.time))
            if call in self._seen:  # a resumed session starts with a copy of the earlier one
                return
            self._seen.add(call)
        case = self.cases.get(key)
        if case is None:
            offset = self._spool.seek(0, os.SEEK_END)
            marshal.dump(fields, self._spool)
            case = self.cases[key] = self._new_case(record, offset)
        case.count += 1
        case.refusals += record.outcome == "refused"
        if case.cause:
            case.cause.count += 1
        self.agents[record.agent] += 1
        self.outcomes[record.outcome, case.is_approved] += 1
        self.in_lost_directories += bool(record.cwd and not os.path.isdir(record.cwd))
        if record.time is not None:
            self.times[int(record.time // QUARTER_HOUR), case.is_approved] += 1

    def record_at(self, offset: int) -> Record:
        self._spool.seek(offset)
        return Record(*marshal.load(self._spool))

    def approves(self, case: Case, trial: Trial) -> bool:
        record = self.record_at(case.offset)
        return self._judge(record, self.engine.context(record.cwd), trial).decision == "allow"

    def _judge(self, record: Record, context: Context, trial: Trial | None = None) -> Result:
        agent = Agent(only_defaults=record.only_defaults)
        if record.agent == "claude-code":  # its own rules count, as they do in the hook
            tool = "PowerShell" if record.shell == "powershell" else "Bash"
            agent = claude_code.own_rules(
                self.engine, context, tool, allows=True, only_defaults=record.only_defaults
            )
        settings = trial.settings(context) if trial else None
        try:
            return self.engine.judge(record.command, context, record.shell, agent, settings)
        except Exception as error:  # the hook would give no answer; the others still count
            self.messages[f"a command could not be judged: {type(error).__name__}"] = None
            root = Part("", (0, len(record.command)))
            return Result(record.command, root, [Finding(root, None, "unknown", "was not judged")])

    def _new_case(self, record: Record, offset: int) -> Case:
        context = self.engine.context(record.cwd)
        result = self._judge(record, context)
        self.messages |= dict.fromkeys(self.engine.messages)
        case = Case(offset, result.decision == "allow")
        if not case.is_approved:
            case.cause = self._cause(result, offset)
            if record.only_defaults or any(map(_is_beyond_rules, result.findings)):
                return case
            needs = self.candidates.needs(result, context)
            case.needs = self._needs.setdefault(needs, needs)
        ruled = {base_key(f.part.program) for f in result.findings if f.part.program}
        ruled.update(filter(None, map(host_of, result.findings)))
        for subject in ruled:
            self.ruled[subject].append(case)
        for subject in {base_key(p.program) for p in result.root.walk() if p.program} - ruled:
            self.unruled[subject].append(case)
        return case

    def _cause(self, result: Result, offset: int) -> Cause | None:
        finding = deciding(result)
        if finding is None:
            return None
        part, kind, size = finding.part, _kind(finding), len(result.command)
        name = f"redirect {part.name}" if part.is_redirect else part.name
        name = name if 0 < len(name) <= _MAX_REASON else "the command"
        reason = finding.reason if len(finding.reason) <= _MAX_REASON else None
        cause = self.causes.get((name, kind))
        if cause is None and len(self.causes) < _MAX_CAUSES:
            cause = self.causes[name, kind] = Cause(name, kind, reason, offset, size)
        elif cause is not None:
            cause.reason = reason if cause.reason == reason else None
            if size < cause.example_size:
                cause.example, cause.example_size = offset, size
        return cause


def _digest(fields: tuple[object, ...]) -> bytes:
    return hashlib.blake2b(ascii(fields).encode(), digest_size=12).digest()


def _is_beyond_rules(finding: Finding) -> bool:
    """No preset, rule or host covers a secret, or what the shell itself does."""
    is_the_shells = finding.part.program is None and not host_of(finding)
    return finding.decision != "allow" and (finding.is_secret or is_the_shells)


def _kind(finding: Finding) -> str:
    if finding.is_secret:
        return "secret"
    return "rule" if finding.effect is None else finding.effect.kind.value
