"""Applies the user's rules and the agent's to each part. They change decisions, never verdicts."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind
from shellsift.lazy import imported
from shellsift.policy.result import UNMATCHED, Finding, Rule
from shellsift.policy.settings import COREUTILS, READING, program_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.effects import Part
    from shellsift.policy.result import Decision
    from shellsift.policy.settings import Agent, Settings

_AS_ANOTHER_USER = ("sudo", "doas", "su", "pkexec", "runuser")
_BROKEN = Rule("default: approve nothing while the settings have a mistake")


def ruling(part: Part, reason: str, decision: Decision, rule: Rule) -> Finding:
    """A finding that is only a rule's word on a part."""
    finding = Finding(part, None, "safe", reason)
    finding.decision, finding.rule = decision, rule
    return finding


class Rules:
    def __init__(
        self, context: Context, settings: Settings, agent: Agent, relied_on: frozenset[str]
    ) -> None:
        self.context = context
        self.settings = settings
        self.agent = agent
        self.relied_on = relied_on  # the paths on disk that the analysis took as they are now

    def apply(self, command: str, root: Part, findings: list[Finding]) -> list[Finding]:
        own: dict[int, list[Finding]] = {}
        for finding in findings:
            own.setdefault(id(finding.part), []).append(finding)
        added: list[Finding] = []
        pending: list[tuple[Part, tuple[Part, ...]]] = [(root, ())]
        while pending:
            part, wrappers = pending.pop()
            added += self._judge(part, own.get(id(part), []), wrappers)
            if self.agent.has_rules:
                check = imported("shellsift.policy.agent_rules", "objections")
                added += check(self, command, part, part is root)
            inside = wrappers if part.program is None else (*wrappers, part)
            pending += [(child, inside) for child in reversed(part.children)]
        findings = [*added, *findings]
        only_named = self.settings.only_named
        if only_named and not any(part.program for part in root.walk()):
            findings.append(ruling(root, "no rule names anything in it", "pass", only_named))
        for problem in (*self.settings.problems, *self.agent.problems)[:1]:
            findings.append(ruling(root, problem, "pass", _BROKEN))
        if self.settings.asks:
            for finding in findings:
                if finding.decision == "pass":
                    finding.decision = "ask"
                    finding.rule = self.settings.asks if finding.rule is UNMATCHED else finding.rule
        return findings

    def _judge(self, part: Part, own: list[Finding], wrappers: tuple[Part, ...]) -> list[Finding]:
        """Approve those of a part's findings that a rule covers. Returns the rules' own."""
        for finding in own:
            self._apply_lists(finding)
        if part.program is None:
            return []
        allow = self._allow(part)
        added = self._denials(part)
        is_open = any(finding.decision == "pass" and not finding.is_secret for finding in own)
        is_raised = any(w.program in _AS_ANOTHER_USER and not self._allow(w) for w in wrappers)
        if is_open and allow and not is_raised:
            imported("shellsift.policy.coverage", "cover")(self, part, own, *allow)
        if self.agent.commands and (is_open or self.settings.only_named):
            rule = imported("shellsift.policy.agent_rules", "allowing")(self, part, wrappers)
            if rule and is_open:
                imported("shellsift.policy.coverage", "cover_in_project")(self, part, own, rule)
            allow = allow or (rule and (READING, rule))
        withheld = self.settings.only_named
        if self.settings.no_coreutils and part.program in COREUTILS:
            withheld = withheld or self.settings.no_coreutils
        if withheld and not allow:
            added.append(ruling(part, "no rule names it", "pass", withheld))
        elif withheld and allow and not own:
            added.append(ruling(part, "safe", "allow", allow[1]))
        return added

    def _allow(self, part: Part) -> tuple[int, Rule] | None:
        entries = self.settings.entries.get(_key(part))
        if not entries:
            return None
        allowing = imported("shellsift.policy.allows", "allowing")
        found: tuple[int, Rule] | None = allowing(entries, part, self.context)
        return found

    def _denials(self, part: Part) -> list[Finding]:
        is_known = not part.words or part.words[0].text is not None
        names = [_key(part)]
        if not is_known:
            shape = shapes.base_name(part.words[0].shape).lower()
            names = [name for name in self.settings.entries if shapes.may_equal(shape, name)]
        found = []
        for entry in (e for name in names for e in self.settings.entries.get(name, ())):
            if (
                not entry.blocks
                and "deny_sub" not in entry.table
                and "deny_pattern" not in entry.table
            ):
                continue
            for rule, matches in imported("shellsift.policy.denials", "matching")(entry, part):
                is_certain = matches and is_known
                reason = "is denied" if is_certain else "could match a denial"
                if "message" in entry.table:
                    reason += f": {entry.table['message']}"
                decision: Decision = "deny" if entry.blocks and is_certain else "ask"
                found.append(ruling(part, reason, decision, rule))
        return found

    def _apply_lists(self, finding: Finding) -> None:
        effect = finding.effect
        if effect is None or effect.target is None:
            return
        if effect.kind is Kind.CONTACTS:
            host = effect.target.partition("/")[0]
            for pattern, rule in self.settings.hosts:
                if shapes.matches_any(host, [pattern]):
                    finding.decision, finding.rule, finding.reason = "allow", rule, effect.reason
        elif effect.kind is Kind.WRITES and self.settings.write_paths:
            imported("shellsift.policy.coverage", "cover_listed_path")(self, finding, effect.target)


def _key(part: Part) -> str:
    """Denials match the base name under any path."""
    return program_key(part.program or "").rpartition("/")[2]
