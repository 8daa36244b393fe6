"""What was decided about a command, and why."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal

    from shellsift.effects import Effect, Part
    from shellsift.values import Span

    Verdict = Literal["safe", "unknown", "write"]
    Decision = Literal["allow", "pass", "ask", "deny"]

SEVERITY = {"safe": 0, "unknown": 1, "write": 2}
STRICTNESS = {"allow": 0, "pass": 1, "ask": 2, "deny": 3}


class Rule:
    """What made a decision: a rule as its file spells it, or a default, which has no file."""

    __slots__ = ("name", "file")

    def __init__(self, name: str, file: str | None = None) -> None:
        self.name = name
        self.file = file

    def __str__(self) -> str:
        return self.name if self.file is None else f"{self.name} in {self.file}"


APPROVE_SAFE = Rule("default: approve what is safe")
UNMATCHED = Rule("default: leave the rest to the agent")


class Finding:
    """An effect or a part that is not simply safe and approved."""

    __slots__ = ("part", "effect", "verdict", "reason", "decision", "rule", "is_secret")

    def __init__(
        self,
        part: Part,
        effect: Effect | None,
        verdict: Verdict,
        reason: str,
        is_secret: bool = False,
    ) -> None:
        self.part = part
        self.effect = effect  # None if a rule is about the part as a whole
        self.verdict = verdict
        self.reason = reason  # a phrase that follows the part's name
        self.decision: Decision = "pass"
        self.rule = UNMATCHED
        self.is_secret = is_secret  # no rule can approve it

    @property
    def span(self) -> Span:
        return self.part.span if self.effect is None else self.effect.span

    def __str__(self) -> str:
        name = self.part.name
        if self.part.is_redirect:
            return f"redirect {name} {self.reason}"
        separator = " " if self.reason.startswith("-") else ": "
        return f"{name}{separator}{self.reason}" if name else self.reason


def ruling(part: Part, reason: str, decision: Decision, rule: Rule) -> Finding:
    """A finding that is only a rule's word on a part."""
    finding = Finding(part, None, "safe", reason)
    finding.decision, finding.rule = decision, rule
    return finding


class Result:
    """The answer for one command.

    `classification` is "safe", "write" or "unknown". `decision` is "allow", "ask", "deny" or
    "pass". `reason` and `rule` say what made the decision, `root` is the tree of parts, and
    `findings` has each part's objections. `problems` are mistakes in the settings.
    """

    __slots__ = (
        "command", "root", "findings", "classification", "decision", "reason", "rule", "problems",
        "notices",
    )  # fmt: skip

    def __init__(self, command: str, root: Part, findings: list[Finding]) -> None:
        self.command = command
        self.root = root
        self.findings = findings
        self.classification: Verdict = "safe"
        self.decision: Decision = "allow"
        self.reason = "safe"
        self.rule = APPROVE_SAFE
        self.problems: Sequence[str] = ()
        self.notices: Sequence[str] = ()  # for standard error; they change no answer
        if findings:
            self.classification = max((f.verdict for f in findings), key=SEVERITY.__getitem__)
            deciding = max(findings, key=_weight)
            self.decision, self.rule, self.reason = deciding.decision, deciding.rule, str(deciding)
            if self.rule.file is not None:
                self.reason += f" ({self.rule})"

    def or_stricter(self, other: Result) -> Result:
        """Of two results for one command, the stricter, with the worse verdict."""
        verdict = max(self.classification, other.classification, key=SEVERITY.__getitem__)
        result = max(
            self, other, key=lambda r: (STRICTNESS[r.decision], SEVERITY[r.classification])
        )
        result.classification, result.problems = verdict, self.problems
        return result

    def __repr__(self) -> str:
        return f"Result({self.classification!r}, {self.decision!r}, {self.reason!r})"


def _weight(finding: Finding) -> tuple[int, int]:
    return STRICTNESS[finding.decision], SEVERITY[finding.verdict]
