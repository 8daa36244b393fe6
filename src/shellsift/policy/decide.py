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
    rules = None
    if settings.has_rules or agent.has_rules:  # before the checks below look at more of the disk
        rules = imported("shellsift.policy.rules", "Rules")(command, root, context, settings, agent)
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
    if rules:
        findings = rules.apply(findings)
    result = Result(command, root, findings)
    result.problems, result.notices = [*settings.problems, *agent.problems], settings.notices
    return result


def _finding(part: Part, effect: Effect, context: Context, settings: Settings) -> Finding | None:
    if effect.kind is Kind.READS:
        secrets = imported("shellsift.policy.secrets", "Secrets")(context, settings)
        why = secrets.objection(effect)
        return Finding(part, effect, "unknown", f"{effect.reason}, {why}", True) if why else None
    if effect.kind is Kind.CONTACTS:
        why, is_secret = imported("shellsift.policy.network", "objection")(effect.target)
        return Finding(part, effect, "safe", f"{effect.reason}, {why}", is_secret) if why else None
    if effect.kind is Kind.WRITES:
        return Finding(part, effect, "write", effect.reason)
    return Finding(part, effect, "unknown", effect.reason, effect.kind is Kind.DISCLOSES)
