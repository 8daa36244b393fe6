"""Audits one program: each harmless option's arity, and what each approved command does."""

import re
import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from shellsift.effects import Kind
from shellsift.engine import Engine
from shellsift.programs.arguments import parse
from shellsift.programs.spec import Option, Spec
from shellsift.shapes import matches_any
from shellsift.values import Word
from tools.audit import samples
from tools.audit.arity import AbsentError, Arity, UndecidedError
from tools.audit.session import Outcome, Session

_MAX_BASES = 3
_MAX_TRIES = 8
_VERSION = re.compile(r"(?<![\d.])(?!127\.0\.0\.1)\d+(\.\d+)+|(?<=less )\d+")
_HELP_OPTION = re.compile(r"(?<![\w-])(--[a-zA-Z][\w-]+|-[a-zA-Z]\w*)(=|\[=| <| [A-Z]+\b)?")


@dataclass
class Report:
    program: str
    version: str = ""
    options: int = 0  # the harmless ones, counted at each level that has them
    agreed: int = 0  # those whose arity the program confirmed
    ran: int = 0  # those with which it did its work
    commands: int = 0  # approved commands that did their work, --help and --version aside
    findings: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)


class Auditor:
    def __init__(
        self, spec: Spec, session: Session, engine: Engine, notes: samples.Notes, seconds: float
    ) -> None:
        name = spec.table["command"]
        self._spec = spec
        self._help = f"{spec.table.get('info', '')} {spec.table.get('help', '')}".split()
        self._ran: set[Option] = set()
        self._reported: set[str] = set()  # each file and program is reported once
        self.report = Report(name)
        self._name = name
        self._session = session
        self._engine = engine
        self._notes = notes
        self._seconds = seconds / 2  # for the arities, and again for the effects
        self._deadline = time.monotonic() + self._seconds
        self._outcomes: dict[tuple[str, ...], Outcome | None] = {}
        self._arities: dict[tuple[str, ...], Arity] = {}
        self._bases: dict[tuple[str, ...], tuple[list[list[str]], bool]] = {}
        self._examples = [[name, *shlex.split(words)] for words in notes.runs]

    def audit(self, tested: list[list[str]]) -> Report:
        spec = self._spec
        self._find_version()
        self._examples += tested
        every_level = list(levels(spec, [self._name]))
        options = _in_turn(every_level)
        self.report.options = len(options)
        present = [entry for entry in options if self._check_arity(*entry[1:])]
        for word in self._help:
            self._try([self._name, word])
        self._deadline = time.monotonic() + self._seconds
        for words in self._examples:
            if self._has_time():
                self._try(words)
        for level, lead, option in present:
            self._check_effects(level, lead, option)
        for level, lead in every_level:
            if self._has_time() and _is_approvable(level):
                self._bases_for(level, lead)
        self._try_unlisted(spec)
        return self.report

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _unchecked(self, lead: Sequence[str], option: Option, why: str) -> None:
        self.report.unchecked.append(f"{' '.join(lead)} {option.name}: {why}")

    def _find_version(self) -> None:
        start = time.monotonic()
        outcome = self._session.run([self._name, *self._notes.version.split()])
        self._session.timeout = min(self._session.timeout, 1 + 5 * (time.monotonic() - start))
        match = _VERSION.search(outcome.stdout) or _VERSION.search(outcome.stderr)
        self.report.version = match[0] if match else ""

    def _check_arity(self, lead: list[str], option: Option) -> bool:
        """False if there is no point in running the option."""
        if not self._has_time():
            self._unchecked(lead, option, "out of time")
            return False
        key = tuple(lead)
        if key not in self._arities:
            self._arities[key] = Arity(self._session.ask, lead)
        count = 0 if option.optional else len(option.roles)
        name = "-1" if option.name == "-NUM" else option.name
        try:
            agrees = self._arities[key].agrees(name, count)
        except AbsentError:
            self._unchecked(lead, option, "not in this version")
            return False
        except UndecidedError as why:
            self._unchecked(lead, option, f"arity: {why}")
            return True
        spelt = " ".join([*lead[1:], name])
        accepted = (why for names, why in self._notes.differs.items() if _fits(spelt, names))
        if agrees:
            self.report.agreed += 1
        elif reason := next(accepted, None):
            self._unchecked(lead, option, f"arity: {reason}")
        else:
            self.report.findings.append(
                f"{self._name} {spelt}: takes {count} in the spec, but not in the program"
            )
        return True

    def _check_effects(self, level: Spec, lead: list[str], option: Option) -> None:
        if not self._has_time():
            self._unchecked(lead, option, "effects: out of time")
            return
        bases, works = self._bases_for(level, lead)
        spellings = [[option.name]] * option.optional + samples.spellings(option)
        pending = [(words, base) for words in spellings for base in bases]
        pending.sort(key=lambda attempt: bases.index(attempt[1]) + spellings.index(attempt[0]))
        tries, why = 0, "no sample is approved"
        while pending and tries < (_MAX_TRIES if works else 1):
            words, base = pending.pop(0)
            outcome = self._try([*lead, *words, *base])
            if "raw" in level.style and not (outcome and outcome.completed):
                outcome = self._try([*lead, *base, *words]) or outcome  # as for find
            if outcome is None:
                continue
            tries += 1
            if outcome.completed:
                self._ran.add(option)
                if option.optional:  # the bare form has run, and a value may do more
                    self._try([*lead, *spellings[1], *base])
                break
            why = "it does not end" if outcome.status is None else _first_line(outcome)
            if outcome.status is None:
                break
            if option.roles and (value := samples.suggested_value(outcome.output)):
                pending.insert(0, (samples.with_value(option, value), base))
            if option in self._ran:  # in one of the examples
                break
        if option in self._ran:
            self.report.ran += 1
        else:
            self._unchecked(lead, option, f"effects: {why}")

    def _bases_for(self, level: Spec, lead: list[str]) -> tuple[list[list[str]], bool]:
        """Arguments to put after an option, and whether the program does its work with them."""
        key = tuple(lead)
        if key not in self._bases:
            examples = [words[len(lead) :] for words in self._examples if words[: len(key)] == lead]
            given = len(self._notes.runs) if len(lead) == 1 else 0
            guesses = [*examples[given:], *samples.operands(level)]
            guesses.sort(key=lambda words: (sum(w[:1] == "-" for w in words), not words))
            working: list[list[str]] = []
            failing = []
            for words in [*examples[:given], *guesses]:
                if len(working) < _MAX_BASES and words not in working:
                    outcome = self._try([*lead, *words])
                    if outcome is not None and outcome.completed:
                        working.append(words)
                    elif outcome is not None and outcome.status is not None:
                        failing.append(words)
            if working and not any(all(w[:1] != "-" for w in words) for words in working):
                working.append([word for word in working[0] if word[:1] != "-"])  # for other modes
            self._bases[key] = (working or failing[:1], bool(working))
        return self._bases[key]

    def _try_unlisted(self, spec: Spec) -> None:
        """Run the options in the program's own help that pass without being listed."""
        if not spec.style & {"open", "raw", "abbreviate"} or not self._has_time():
            return
        bases, _ = self._bases_for(spec, [self._name])
        text = self._session.ask([self._name, "--help"]).output
        for name, takes_value in dict(_HELP_OPTION.findall(text)).items():
            if spec.option(name) is None and self._has_time():
                words = [name, "1"] if takes_value and takes_value != "[=" else [name]
                self._try([self._name, *words, *(bases[0] if bases else ())])

    def _try(self, argv: list[str]) -> Outcome | None:
        """Run a command if it is approved, and report what it does beyond reading."""
        key = tuple(argv)
        if key not in self._outcomes:
            expected = self._programs_if_approved(argv)
            outcome = self._outcomes[key] = None if expected is None else self._session.run(argv)
            if expected is not None and outcome is not None:
                self._examine(argv, outcome, [*expected, *self._notes.starts])
        return self._outcomes[key]

    def _programs_if_approved(self, argv: list[str]) -> list[str] | None:
        context = self._engine.context(self._session.root / "work")
        result = self._engine.judge(shlex.join(argv), context)
        parts = list(result.root.walk())
        hosts = [e.target or "" for part in parts for e in part.effects if e.kind is Kind.CONTACTS]
        stays_inside = all(host.startswith(("127.0.0.1", "localhost")) for host in hosts)
        if result.classification != "safe" or not stays_inside:
            return None
        return [part.program for part in parts if part.program]

    def _examine(self, argv: list[str], outcome: Outcome, expected: list[str]) -> None:
        if outcome.completed:
            self.report.commands += argv[-1] not in (*self._help, "--help", "--version")
            parsed = parse(self._spec, [Word(text) for text in argv[1:]])
            self._ran.update(given.option for given in parsed.options)
        unexpected = [name for name in outcome.started if not matches_any(name, expected)]
        changed = [] if matches_any(" ".join(argv[1:]), self._notes.touches) else outcome.changed
        for verb, names in (("changes", changed), ("starts", unexpected)):
            if new := [name for name in names if name not in self._reported]:
                self._reported.update(new)
                self.report.findings.append(f"{shlex.join(argv)}: {verb} {' '.join(new[:8])}")


def levels(level: Spec, lead: list[str]) -> Iterator[tuple[Spec, list[str]]]:
    """Each level that has a name, with the words that reach it."""
    yield level, lead
    for key in level.subcommands:
        if name := next((name for name in key.split("|") if "*" not in name), None):
            yield from levels(level.level(key), [*lead, name])


def _is_approvable(level: Spec) -> bool:
    return level.default == "safe" or any(samples.is_mode(f) for _, f in level.tokens.values())


def _in_turn(every_level: list[tuple[Spec, list[str]]]) -> list[tuple[Spec, list[str], Option]]:
    """The harmless options of approved commands. Repeats come last, in case time runs out."""
    found = []
    seen: dict[str, int] = {}
    approvable = [lead for level, lead in every_level if _is_approvable(level)]
    for level, lead in every_level:
        if any(other[: len(lead)] == lead for other in approvable):
            for name, (token, _) in level.tokens.items():
                if (option := level.option(name)) and samples.is_harmless(option):
                    seen[token] = seen.get(token, 0) + 1
                    found.append((seen[token] > 1, level, lead, option))
    found.sort(key=lambda entry: entry[0])
    return [entry[1:] for entry in found]


def _fits(spelt: str, names: str) -> bool:
    return matches_any(spelt, names.split("|"))


def _first_line(outcome: Outcome) -> str:
    return outcome.output.strip().partition("\n")[0][:100] or f"exit status {outcome.status}"
