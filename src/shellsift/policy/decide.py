"""Gives each effect its verdict, then lets the rules change the decisions."""

from __future__ import annotations

from shellsift.effects import Kind
from shellsift.lazy import imported
from shellsift.policy.result import Finding, Result

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.effects import Effect, Part
    from shellsift.policy.settings import Agent, Settings


def decide(command: str, root: Part, context: Context, settings: Settings, agent: Agent) -> Result:
    has_rules = settings.has_rules or agent.has_rules
    # What the analysis took from the disk, before the checks below look at more of it.
    relied_on = frozenset(context.disk.observed) if has_rules else frozenset()
    findings = []
    pending = [root]
    for part in pending:
        pending += part.children
        for effect in part.effects:
            if finding := _finding(part, effect, context, settings):
                findings.append(finding)
    if len(findings) > 1:
        findings.sort(key=lambda finding: finding.span[0])
    if not root.children and not root.effects and not command.strip():
        findings.append(Finding(root, None, "unknown", "the command is empty"))
    if has_rules:
        rules = imported("shellsift.policy.rules", "Rules")(context, settings, agent, relied_on)
        findings = rules.apply(command, root, findings)
    result = Result(command, root, findings)
    result.problems, result.notices = [*settings.problems, *agent.problems], settings.notices
    return result


def _finding(part: Part, effect: Effect, context: Context, settings: Settings) -> Finding | None:
    if effect.kind is Kind.READS:
        secrets = imported("shellsift.policy.secrets", "Secrets")(context, settings)
        why = secrets.objection(effect)
        return Finding(part, effect, "unknown", f"{effect.reason}, {why}", True) if why else None
    if effect.kind is Kind.CONTACTS:
        why = imported("shellsift.policy.network", "objection")(effect.target)
        return Finding(part, effect, "safe", f"{effect.reason}, {why}") if why else None
    if effect.kind is Kind.WRITES:
        return Finding(part, effect, "write", effect.reason)
    return Finding(part, effect, "unknown", effect.reason, effect.kind is Kind.DISCLOSES)
