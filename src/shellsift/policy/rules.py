"""Applies the user's rules and the agent's to each part. They change decisions, never verdicts."""

from __future__ import annotations

import time

from shellsift import shapes
from shellsift.effects import Kind
from shellsift.lazy import imported
from shellsift.policy.result import UNMATCHED, Finding, Rule
from shellsift.policy.settings import COREUTILS, program_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.effects import Part
    from shellsift.policy.agent_rules import AgentRules
    from shellsift.policy.coverage import Coverage
    from shellsift.policy.result import Decision
    from shellsift.policy.settings import Agent, Settings

_NPM = {"i": "install", "add": "install", "t": "test", "run-script": "run", "x": "exec"}
VERB_ALIASES = {
    "npm": _NPM | dict.fromkeys(("remove", "rm", "un"), "uninstall"),
    "pnpm": {"i": "install", "t": "test", "rm": "remove"},
    "bun": {"i": "install", "a": "add", "rm": "remove"},
    "cargo": {"b": "build", "c": "check", "d": "doc", "r": "run", "t": "test"},
}
_AGENT_RULES = "shellsift.policy.agent_rules"
_AS_ANOTHER_USER = ("sudo", "doas", "su", "pkexec", "runuser")
_BROKEN = Rule("default: approve nothing while the settings have a mistake")


def ruling(part: Part, reason: str, decision: Decision, rule: Rule) -> Finding:
    """A finding that is only a rule's word on a part."""
    finding = Finding(part, None, "safe", reason)
    finding.decision, finding.rule = decision, rule
    return finding


class Rules:
    """The rules, applied to one command. Most have few that apply, so little is imported."""

    def __init__(
        self, command: str, root: Part, context: Context, settings: Settings, agent: Agent
    ) -> None:
        self.command = command
        self.root = root
        self.context = context
        self.settings = settings
        self.agent = agent
        # What the analysis took from the disk as it is now. Later checks look at more of it.
        self.relied_on = frozenset(context.disk.observed)
        self.started = time.monotonic()
        self._coverage: Coverage | None = None

    @property
    def coverage(self) -> Coverage:
        if self._coverage is None:
            self._coverage = imported("shellsift.policy.coverage", "Coverage")(self)
        return self._coverage

    def apply(self, findings: list[Finding]) -> list[Finding]:
        own: dict[Part, list[Finding]] = {}
        for finding in findings:
            own.setdefault(finding.part, []).append(finding)
        agents = imported(_AGENT_RULES, "AgentRules")(self) if self.agent.has_rules else None
        added: list[Finding] = []
        pending: list[tuple[Part, tuple[Part, ...]]] = [(self.root, ())]
        while pending:
            part, wrappers = pending.pop()
            found = own.get(part, [])
            for finding in found:
                self._apply_lists(finding, wrappers)
            if self.settings.denied and (part.program is not None or part.label == "syntax"):
                added += self._denials(part)
            if part.program is not None:
                added += self._allows(part, found, wrappers, agents)
                wrappers = (*wrappers, part)
            if agents:
                added += agents.objections(part)
            for child in reversed(part.children):
                pending.append((child, wrappers))
        findings = [*added, *findings, *self._on_the_whole()]
        if agents and all(finding.decision == "allow" for finding in findings):
            for part in self.root.walk():
                findings += agents.doubts(part)
        if asks := self.settings.asks:
            for finding in findings:
                if finding.decision == "pass":
                    finding.decision = "ask"
                    finding.rule = asks if finding.rule is UNMATCHED else finding.rule
        return findings

    def _on_the_whole(self) -> list[Finding]:
        root, only_named = self.root, self.settings.only_named
        problems = (*self.settings.problems, *self.agent.problems)
        found = [ruling(root, problem, "pass", _BROKEN) for problem in problems[:1]]
        if only_named and not any(part.program for part in root.walk()):
            found.append(ruling(root, "no rule names anything in it", "pass", only_named))
        return found

    def _allows(
        self, part: Part, own: list[Finding], wrappers: tuple[Part, ...], agents: AgentRules | None
    ) -> list[Finding]:
        """Approve those of a part's findings that a rule covers. Returns the rules' own."""
        withheld = self.settings.only_named
        if not withheld and part.program in COREUTILS:
            withheld = self.settings.no_coreutils
        if not withheld and not (own and _is_open(own)):
            return []
        rule = None
        if allow := self._allow(part):
            rule = allow[1]
            if _is_open(own) and not self._is_raised(wrappers):
                self.coverage.by_allow(part, own, *allow)
        if agents and (_is_open(own) or self.settings.only_named):
            allowed = agents.allowing(part, wrappers)
            if allowed and _is_open(own) and not _has_another_user((*wrappers, part)):
                self.coverage.by_agent(part, own, allowed)
            rule = rule or allowed
        if withheld and not rule:
            return [ruling(part, "no rule names it", "pass", withheld)]
        return [ruling(part, "safe", "allow", rule)] if withheld and rule and not own else []

    def _is_raised(self, wrappers: tuple[Part, ...]) -> bool:
        """Whether it runs as another user, which needs a rule of its own."""
        return any(w.program in _AS_ANOTHER_USER and not self._allow(w) for w in wrappers)

    def _allow(self, part: Part) -> tuple[int, Rule] | None:
        entries = self.settings.entries.get(base_key(part.program or ""))
        if not entries:
            return None
        allowing = imported("shellsift.policy.allows", "allowing")
        found: tuple[int, Rule] | None = allowing(entries, part, self.context)
        return found

    def _denials(self, part: Part) -> list[Finding]:
        if is_understood(part) and not self._may_be_denied(part):
            return []
        found: list[Finding] = imported("shellsift.policy.denials", "rulings")(self, part)
        return found

    def _may_be_denied(self, part: Part) -> bool:
        """A quick test that spares most parts the full one."""
        for key in denial_keys(part.program or ""):
            for entry in self.settings.denied.get(key, ()):
                if entry.blocks or "deny_pattern" in entry.table:
                    return True
                text = searchable(part)
                if not all(lacks(text, verbs.split()[0]) for verbs in entry.table["deny_sub"]):
                    return True
        return False

    def _apply_lists(self, finding: Finding, wrappers: tuple[Part, ...]) -> None:
        effect = finding.effect
        if effect is None or effect.target is None:
            return
        if effect.kind is Kind.CONTACTS:
            host = effect.target.partition("/")[0]
            for pattern, rule in self.settings.hosts:
                if shapes.matches_any(host, [pattern]):
                    finding.decision, finding.rule, finding.reason = "allow", rule, effect.reason
        elif effect.kind is Kind.WRITES and self.settings.write_paths:
            # The shell opens a command's redirect, not the command.
            openers = wrappers[:-1] if finding.part.is_redirect else wrappers
            if not self._is_raised(openers):
                self.coverage.by_write_paths(finding, effect.target)


def _has_another_user(parts: tuple[Part, ...]) -> bool:
    return any(part.program in _AS_ANOTHER_USER for part in parts)


def _is_open(findings: list[Finding]) -> bool:
    """Whether a rule could still approve one of them."""
    return any(finding.decision == "pass" and not finding.is_secret for finding in findings)


def base_key(program: str) -> str:
    return program_key(program).rpartition("/")[2]


def denial_keys(program: str) -> list[str]:
    """The names whose denials hold for `program`: under any path, and `pip` for `pip3.12`."""
    keys = [base_key(program)]
    stem, dot, minor = keys[0].partition("3.")
    if dot and minor.isdigit():
        keys.append(f"{stem}3")
    return [*keys, "pip"] if keys[-1] == "pip3" else keys


def is_understood(part: Part) -> bool:
    return not part.effects or all(effect.kind is not Kind.UNKNOWN for effect in part.effects)


def searchable(part: Part) -> str | None:
    """The part's words in lower case. None if they could hold a verb without spelling it."""
    texts = [word.text for word in part.words if word.text is not None]
    is_spelt = len(texts) == len(part.words) and base_key(part.program or "") not in VERB_ALIASES
    return " ".join(texts).lower() if is_spelt else None


def lacks(text: str | None, verb: str) -> bool:
    """Whether `verb` is certainly in no word of a `searchable` text."""
    return text is not None and verb.isalnum() and verb.lower() not in text
