"""A result as data: the JSON of `check`, which keeps kjell's fields, and its flat components."""

from __future__ import annotations

from shellsift import shapes
from shellsift.policy.result import SEVERITY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from shellsift.effects import Part
    from shellsift.policy.result import Finding, Result, Verdict

    Component = tuple[str, Verdict, str]
    """A command, its verdict, and the reason."""


class Components:
    """The parts of a result as kjell lists them: a wrapper is one component."""

    def __init__(self, result: Result) -> None:
        self._root = result.root
        self._findings: dict[Part, list[Finding]] = {}
        for finding in result.findings:
            self._findings.setdefault(finding.part, []).append(finding)

    def __iter__(self) -> Iterator[Component]:
        """Commands first, then those in substitutions, then redirects."""
        commands: list[Component] = []
        substituted: list[Component] = []
        redirects: list[Component] = []
        pending = [(self._root, "")]
        while pending:
            part, prefix = pending.pop()
            if part.program is None and part.label.endswith("substitution"):
                prefix = f"{part.label}: "
            if part.program is not None or part in self._findings:
                verdict, reason = self.summary(part)
                group = redirects if part.is_redirect else substituted if prefix else commands
                group.append((command_of(part), verdict, prefix + reason))
            for child in reversed(part.children):
                if not _is_wrapped(part, child):
                    pending.append((child, prefix))
        return iter(dict.fromkeys(commands + substituted + redirects))

    def summary(self, part: Part) -> tuple[Verdict, str]:
        """A part's verdict and reason, which for a wrapper are those of the worst that it runs."""
        own = []
        for finding in self._findings.get(part, ()):
            own.append((finding.verdict, str(finding)))
        for child in part.children:
            if _is_wrapped(part, child):
                verdict, reason = self.summary(child)
                own.append((verdict, f"{part.name} wraps: {reason}"))
        if not own:
            return "safe", f"{part.name}: {'safe' if part.subcommand else 'default safe'}"
        return max(own, key=lambda found: SEVERITY[found[0]])


def _is_wrapped(parent: Part, child: Part) -> bool:
    return parent.program is not None and child.program is not None


def command_of(part: Part) -> str:
    """The program with its subcommand or first operand; for a redirect, `> file`."""
    if part.subcommand:
        return part.name
    for word in part.words if part.is_redirect else part.words[1:]:
        if word.known[:1] != "-":
            return f"{part.label} {word}".strip()
    return part.label.strip()


def as_json(result: Result) -> dict[str, Any]:
    components = [
        {"command": command, "classification": verdict, "reason": reason}
        for command, verdict, reason in Components(result)
    ]
    effects = dict.fromkeys(
        (effect.kind.value, part.name, effect.target, effect.reason, effect.span)
        for part in result.root.walk()
        for effect in part.effects
    )
    return {
        "input": result.command,
        "classification": result.classification,
        "components": components or None,
        "decision": result.decision,
        "reason": result.reason,
        "rule": {"name": result.rule.name, "file": result.rule.file},
        "effects": [
            {
                "kind": kind,
                "part": name,
                "target": target and shapes.show(target),
                "reason": reason,
                "span": span,
            }
            for kind, name, target, reason, span in effects
        ],
    }
