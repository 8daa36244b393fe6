"""For each part that keeps a command from approval, the changes worth proposing.

A known change of state gets a built-in preset or a single path at most. A destructive program, a
shell, an interpreter or a secret gets nothing.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import takewhile

from shellsift import shapes
from shellsift.advice import words
from shellsift.advice.changes import Change
from shellsift.advice.findings import host_of
from shellsift.advice.trial import Trial
from shellsift.context import Context, is_within
from shellsift.disk import native
from shellsift.effects import Kind, Part
from shellsift.engine import Engine
from shellsift.policy.allows import allowing
from shellsift.policy.loader import built_in_presets
from shellsift.policy.masking import secrets_in
from shellsift.policy.names import base_key
from shellsift.policy.network import is_loopback
from shellsift.policy.result import Finding, Result
from shellsift.policy.settings import READING, Entry
from shellsift.programs.catalog import Catalog

_NEVER_PROPOSED = ("bun",)  # its `run` takes any file, as an interpreter does
_BUILD_FAMILIES = ("checkers", "packages", "toolchains")
_SERVICE_FAMILIES = ("cloud", "containers", "vcs")
# With these, the word after `run` names one of the project's own tasks, not a file or a package.
_TASK_RUNNERS = ("bun", "composer", "deno", "hatch", "mise", "npm", "pdm", "pixi", "pnpm", "yarn")
_FILE_MAKERS = ("mkdir", "tee", "touch")
_PRIVATE_ENDINGS = ("arpa", "corp", "home", "internal", "lan", "local", "localdomain", "svc")
_NAMES_A_MACHINE = re.compile(r"^metadata|\d+[.-]\d+[.-]\d+[.-]\d+")
_MAX_VERBS = 3
_MAX_KEPT = 4096  # programs whose family is remembered


@dataclass(frozen=True, slots=True)
class Needs:
    """What it would take to approve a command."""

    # One change from each is needed; the narrowest comes first. An empty one cannot be met.
    choices: tuple[tuple[Change, ...], ...]
    is_risky: bool  # a change that approves this command goes too far


class Candidates:
    """Knows what each built-in preset covers, and which programs have a spec."""

    def __init__(self, engine: Engine) -> None:
        self._family = lru_cache(_MAX_KEPT)(partial(_family, engine.catalog))
        names = [name for name in built_in_presets() if name not in _NEVER_PROPOSED]
        config = f"presets = {json.dumps(names)}"
        settings = Trial(engine, config).settings(engine.context(os.sep))
        self._presets: dict[str, dict[str, list[Entry]]] = {}  # by program, then by preset
        for program, entries in settings.entries.items():
            for entry in entries:
                if entry.preset in names:
                    self._presets.setdefault(program, {}).setdefault(entry.preset, []).append(entry)

    def needs(self, result: Result, context: Context) -> Needs:
        by_part: dict[int, list[Finding]] = {}
        for finding in result.findings:
            if finding.decision != "allow":
                by_part.setdefault(id(finding.part), []).append(finding)
        secrets = [secret.lower() for secret in secrets_in(result.command)]
        choices, is_risky = [], False
        for findings in by_part.values():
            part = findings[0].part
            if any(finding.is_secret for finding in findings) or self._is_risky(part):
                choices.append(tuple[Change, ...]())
                is_risky = True
            else:
                choices += (
                    tuple(change for change in choice if not _holds_secret(change, secrets))
                    for choice in self._choices(part, findings, context)
                )
        return Needs(tuple(dict.fromkeys(choices)), is_risky)

    def subjects(self, change: Change) -> Iterator[tuple[str, bool]]:
        """Each program or host that a change is about, and whether it denies some of its uses."""
        if change.key != "presets":
            yield base_key(change.name), False
            return
        for program, presets in self._presets.items():
            if entries := presets.get(change.name):
                yield program, any(e.blocks or e.table.keys() - {"sub"} for e in entries)

    def _choices(
        self, part: Part, findings: list[Finding], context: Context
    ) -> list[tuple[Change, ...]]:
        """One part's share of `Needs.choices`."""
        listed = [_list_item(finding, context) for finding in findings]
        rules = list(self._covering_presets(part, findings, context))
        if not rules and all(listed):
            return [(change,) for change in listed if change]
        if rule := self._rule(part, findings, context):
            # A preset stops short of odd options, but one with `run` allows every script.
            rules.insert(0 if rule.verbs.startswith("run ") else len(rules), rule)
        return [tuple(rules)]

    def _covering_presets(
        self, part: Part, findings: list[Finding], context: Context
    ) -> Iterator[Change]:
        # Under `approve_safe = false`, a safe program lacks only a rule that names it.
        is_only_unnamed = all(finding.effect is None for finding in findings)
        for name, entries in self._presets.get(base_key(part.program or ""), {}).items():
            if found := allowing(entries, part, context):
                reach, _ = found
                if reach > READING or is_only_unnamed:
                    yield Change("presets", name)

    def _is_risky(self, part: Part) -> bool:
        if part.program is None:
            return False
        if self._family(part.program) is not None:
            # What `pnpm exec` runs is a part of its own, and answers for itself.
            wraps = any(child.program for child in part.children)
            return any(words.is_risky(v) for v in _verbs(part) if not (wraps and v == "exec"))
        arguments = [word.known for word in part.words[1:]]
        plain = (text for text in arguments if words.is_plain(text.lstrip("-")))
        # One that is handed a known program, as in `launcher git status`, is a wrapper.
        wraps = any(self._family(t) and not words.is_chore(t) for t in _verbs(part)[:1])
        return wraps or words.is_risky_program(part.program) or any(map(words.is_risky, plain))

    def _rule(self, part: Part, findings: list[Finding], context: Context) -> Change | None:
        """A rule for this program with these verbs."""
        program = part.program
        if (
            not program
            or not part.words
            or part.words[0].text is None
            or not words.is_program(program)
        ):
            return None
        verbs, family = _verbs(part), self._family(program)
        # A rule would also cover an option that the spec does not know, so it must be no cause.
        named = {part.span, *(w.span for w in part.words if w.text in (part.words[0].text, *verbs))}
        if any(f.verdict == "write" or f.span not in named for f in findings):
            return None
        is_build_tool = family in (None, *_BUILD_FAMILIES)  # `./git` is only named like git
        if "/" in program and not (is_build_tool and _is_projects_own(part, context)):
            return None
        if family is None:
            is_fit = _suits_unknown(part, verbs)
        elif family == "checkers":
            verbs, is_fit = list(part.subcommand), base_key(program) != "coverage"
        elif family in _SERVICE_FAMILIES:
            # A service's `get` that the spec does not list may well print a credential.
            is_listed = all(f.effect is None or f.effect.kind is Kind.RUNS for f in findings)
            is_fit = is_listed and _names_a_task(verbs) and words.is_chore(verbs[-1])
        else:
            is_fit = is_build_tool and _names_a_task(verbs) and _suits_build_tool(part, verbs)
        change = Change("allow", program, " ".join(verbs), is_unknown=family is None)
        return change if is_fit else None


def _family(catalog: Catalog, program: str) -> str | None:
    """The folder of the program's spec, under whatever path it is run. None without one."""
    table = catalog.table(base_key(program))
    path = table and catalog.path(table["command"])
    return os.path.basename(os.path.dirname(path)) if path else None


def _holds_secret(change: Change, secrets: list[str]) -> bool:
    """A suggestion cannot be masked, as it must be ready to paste.

    `secrets` are in lower case, as a host is.
    """
    if change.key == "presets":
        return False
    text = f"{change.name} {change.verbs}".lower()
    return any(secret in text for secret in secrets)


def _verbs(part: Part) -> list[str]:
    """The subcommand and the plain words after it, as far as the one that says what is done."""
    texts = ["" if word.many else word.text or "" for word in part.words[1:]]
    verbs = list(part.subcommand)
    if not verbs and texts in (["--help"], ["--version"]):
        return texts
    if verbs:
        texts = texts[texts.index(verbs[-1]) + 1 :] if verbs[-1] in texts else []
        if words.is_chore(verbs[-1]):
            return verbs
    for text in takewhile(words.is_plain, texts[: _MAX_VERBS - len(verbs)]):
        verbs.append(text)
        if words.is_chore(text) or any(child.program == text for child in part.children):
            return verbs
    # With no such word, what follows the first is most likely an operand.
    count = len(part.subcommand) or 1
    return verbs[: count + 1] if verbs and words.is_open_ended(verbs[count - 1]) else verbs[:count]


def _suits_unknown(part: Part, verbs: list[str]) -> bool:
    """No list has every interpreter or destructive program, so the words must speak for it."""
    if verbs:
        return words.is_chore(verbs[-1]) and "run" not in verbs
    # With no verb the rule allows anything, so the program must seem to take no code or verb.
    texts = [word.text for word in part.words[1:]]
    takes_more = any(text is None or " " in text or words.is_plain(text) for text in texts)
    # On the PATH, a bare `test` or `format` is more likely a system's own command.
    is_bare_verb = "/" not in part.label and words.is_chore(part.label)
    return words.is_checker(part.label) and not takes_more and not is_bare_verb


def _names_a_task(verbs: list[str]) -> bool:
    return bool(verbs) and all(map(words.is_plain, verbs)) and not words.is_open_ended(verbs[-1])


def _suits_build_tool(part: Part, verbs: list[str]) -> bool:
    if "install" in verbs[-1]:  # writes outside the project
        return False
    if words.is_open_ended(verbs[0]):
        return part.program in _TASK_RUNNERS
    names_its_program = any(child.program == verbs[-1] for child in part.children)
    return names_its_program or words.is_chore(verbs[-1]) or part.program in ("make", "just")


def _is_projects_own(part: Part, context: Context) -> bool:
    path = part.place.path(part.words[0].known) if part.place else shapes.ANY
    return shapes.is_exact(path) and is_within(context.disk.resolve(path), context.project)


def _list_item(finding: Finding, context: Context) -> Change | None:
    """The entry in `hosts` or `write_paths` for a finding."""
    if host := host_of(finding):
        return Change("hosts", host) if _is_public(host) else None
    path = _output_path(finding, context)
    return Change("write_paths", native(path)) if path else None


def _is_public(host: str) -> bool:
    """An address, or a name that only this network knows, may be a metadata service."""
    ending = host.rpartition(".")[2]
    is_domain = "." in host and ending.isalpha() and ending not in _PRIVATE_ENDINGS
    return is_domain and not is_loopback(host) and not _NAMES_A_MACHINE.search(host)


def _output_path(finding: Finding, context: Context) -> str | None:
    """The plain file in the project or in /tmp that a finding writes, if that is what it does."""
    effect, part = finding.effect, finding.part
    if effect is None or effect.kind is not Kind.WRITES or effect.target is None:
        return None
    is_output = part.is_redirect or part.program in _FILE_MAKERS or effect.reason.startswith("-o ")
    if not is_output or not shapes.is_exact(effect.target) or "*" in effect.target:
        return None
    path = context.disk.resolve(effect.target)
    places = [context.project]
    if not is_within(path, context.disk.resolve(context.home)):  # a home may be below /tmp
        places.append(context.disk.resolve("/tmp"))
    # A hidden file is a secret or a setting, such as `.env` and `.envrc`, and not an output.
    is_near = any(is_within(path, place) and "/." not in path[len(place) :] for place in places)
    is_fit = is_near and path.isprintable() and not os.path.isdir(native(path))
    return path if is_fit else None
