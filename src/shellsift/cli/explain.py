"""`shellsift explain`: shows which part of a command decides, and what would end the prompt."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from rich.text import Text

from shellsift.advice.findings import deciding
from shellsift.cli import check, excerpt, tree
from shellsift.cli.screen import STYLES, Screen, with_tilde
from shellsift.display import printable
from shellsift.engine import Engine, shell_named
from shellsift.policy.result import Finding, Result

EXAMPLE = "shellsift explain 'ls && sort -ro out in'"

_DECISIONS = {
    "allow": "it runs without a prompt",
    "pass": "the agent's own rules and prompt apply",
    "ask": "the agent must ask you",
    "deny": "it is blocked",
}
_MAX_MARKS = 8
_MAX_LABEL = 200  # cells


def configure(parser: ArgumentParser) -> None:
    check.add_command_options(parser)


def run(arguments: Namespace) -> int:
    engine, screen = Engine(log="off"), Screen()
    result = check.judge_argument(arguments, engine)
    _verdict(screen, result)
    screen.say()
    excerpt.draw(screen, result.command, _marks(screen, result))
    tree.draw(screen, result)
    screen.say()
    _decision(screen, result)
    if result.decision != "allow":
        from shellsift.cli import explain_advice  # slow to import, as it edits TOML

        screen.say()
        explain_advice.draw(screen, engine, result, arguments.cwd, shell_named(arguments.shell))
    return 0


def _verdict(screen: Screen, result: Result) -> None:
    verdict = result.classification
    # The rule has a line of its own below, and dots stand for a program whose name is not known.
    reason = result.reason.removesuffix(f" ({result.rule})").removeprefix("…: ")
    reason = screen.clipped(with_tilde(reason), _MAX_LABEL)
    screen.hanging(
        Text(f"{verdict.upper()}  ", f"bold {STYLES[verdict]}"),
        reason if result.findings else "it changes nothing and prints no secret",
    )


def _marks(screen: Screen, result: Result) -> list[excerpt.Mark]:
    """What decided is underlined with `^`, and what else stands in the way with `-`."""
    is_allowed = result.decision == "allow"
    findings = [f for f in result.findings if is_allowed or f.decision != "allow"]
    first = deciding(result)
    by_span: dict[tuple[int, int], Finding] = {}
    for finding in sorted(findings, key=lambda finding: finding is not first):
        start, end = finding.span  # empty for the words that `xargs` adds
        by_span.setdefault(finding.span if start < end else finding.part.span, finding)
    marks = [
        excerpt.Mark(
            span,
            screen.clipped(with_tilde(finding.reason), _MAX_LABEL),
            tree.style_of(finding),
            "^" if finding is first else "-",
        )
        for span, finding in list(by_span.items())[:_MAX_MARKS]
    ]
    return sorted(marks, key=lambda mark: mark.span)


def _decision(screen: Screen, result: Result) -> None:
    decision = (result.decision, STYLES[result.decision])
    screen.hanging(
        Text("Decision  ", "bold"), Text.assemble(decision, f": {_DECISIONS[result.decision]}")
    )
    screen.hanging(Text("Rule      ", "bold"), printable(result.rule.name))
    if result.rule.file:  # not wrapped, so that it can be copied
        path = with_tilde(result.rule.file)
        screen.print(Text.assemble(("File      ", "bold"), path), soft_wrap=True)
