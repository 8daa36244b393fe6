"""What a result's findings are about."""

from __future__ import annotations

from shellsift.effects import Kind
from shellsift.policy.result import Finding, Result


def deciding(result: Result) -> Finding | None:
    """The finding that gave the result its rule and its reason."""
    ruling = (f for f in result.findings if f.rule is result.rule and f.decision == result.decision)
    return next((finding for finding in ruling if result.reason.startswith(str(finding))), None)


def host_of(finding: Finding) -> str | None:
    effect = finding.effect
    is_contact = effect is not None and effect.kind is Kind.CONTACTS
    return effect.target.partition("/")[0] if effect and effect.target and is_contact else None
