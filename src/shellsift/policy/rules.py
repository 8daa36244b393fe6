"""Applies the user's rules and the agent's to each part. They change decisions, never verdicts."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind
from shellsift.lazy import imported
from shellsift.policy.names import (
    UNPARSED,
    base_key,
    denial_keys,
    lacks,
    may_hide_a_run,
    searchable,
)
from shellsift.policy.result import UNMATCHED, Finding, Rule, ruling
from shellsift.policy.settings import COREUTILS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.effects import Part
    from shellsift.policy.agent_rules import AgentRules
    from shellsift.policy.coverage import Coverage
    from shellsift.policy.patterns import Budget
    from shellsift.policy.settings import Agent, Settings

_AGENT_RULES = "shellsift.policy.agent_rules"
_AS_ANOTHER_USER = ("sudo", "doas", "su", "pkexec", "runuser")
_BROKEN = Rule("default: approve nothing while the settings have a mistake")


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
        self.budgets: dict[bool, Budget] = {}  # for patterns, by whether their file is trusted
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
            if self.settings.denied and (part.program is not None or part.label in UNPARSED):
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
        if not may_hide_a_run(part) and not self._may_be_denied(part):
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
            # The shell opens the redirect in `sudo ls > f`, but `su -c '> f'` opens its own.
            is_outside = (
                finding.part.is_redirect and wrappers and wrappers[-1].program in ("sudo", "doas")
            )
            openers = wrappers[:-1] if is_outside else wrappers
            if not self._is_raised(openers):
                self.coverage.by_write_paths(finding, effect.target)


def _has_another_user(parts: tuple[Part, ...]) -> bool:
    return any(part.program in _AS_ANOTHER_USER for part in parts)


def _is_open(findings: list[Finding]) -> bool:
    """Whether a rule could still approve one of them."""
    return any(finding.decision == "pass" and not finding.is_secret for finding in findings)
