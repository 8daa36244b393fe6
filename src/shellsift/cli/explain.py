"""`shellsift explain`: shows which part of a command decides, and what would end the prompt."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from rich.text import Text

from shellsift.advice.changes import Change, snippets
from shellsift.advice.findings import deciding
from shellsift.advice.remedy import remedy
from shellsift.advice.trial import config_path, read_config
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
    verdict = result.classification
    reason = result.reason.removesuffix(f" ({result.rule})").removeprefix("…: ")
    reason = screen.clipped(with_tilde(reason), _MAX_LABEL)
    screen.hanging(
        Text(f"{verdict.upper()}  ", f"bold {STYLES[verdict]}"),
        reason if result.findings else "it changes nothing and prints no secret",
    )
    screen.say()
    excerpt.draw(screen, result.command, _marks(screen, result))
    tree.draw(screen, result)
    screen.say()
    _decision(screen, result)
    if result.decision != "allow":
        screen.say()
        _advice(screen, engine, result, arguments)
    return 0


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


def _advice(screen: Screen, engine: Engine, result: Result, arguments: Namespace) -> None:
    if result.problems:
        screen.say("Nothing is approved until the mistake in the settings is mended.")
        return
    config = read_config(engine)
    shell = shell_named(arguments.shell)
    if changes := remedy(engine, config, result, arguments.cwd, shell):
        _paste(screen, config_path(engine), config, changes)
    elif any(finding.is_secret for finding in result.findings):
        screen.say("No rule is suggested: an allow never covers a secret.")
    elif result.rule.file and not result.rule.name.startswith(("approve_safe", "unmatched")):
        screen.say("To change the decision, edit that rule.")
    elif any(finding.part.label == "syntax" for finding in result.findings):
        screen.say("No rule is suggested: an allow never covers text that is not understood.")
    else:
        screen.say("No rule is suggested: none that is narrow and harmless covers it.")
    for directory in engine.settings(engine.context(arguments.cwd)).untrusted:
        screen.say(f"The allows of {with_tilde(directory)} count only after `shellsift trust`.")


def _paste(screen: Screen, path: str, config: str, changes: list[Change]) -> None:
    found = list(snippets(config, changes))
    screen.say(Text(f"To approve it, put this in {with_tilde(path)}", "bold"))
    for snippet in found:
        screen.say()
        if config.strip():
            screen.say(Text(f"  # {snippet.place}:", "dim"))
        for line in snippet.text.splitlines():
            screen.print(Text(f"  {printable(line)}", "cyan"), soft_wrap=True)
    if any(change.key == "write_paths" for change in changes):
        screen.say("\nOther commands may then overwrite or remove that path too.")
    for name in dict.fromkeys(change.name for change in changes if change.is_unknown):
        screen.say()
        screen.say(f"shellsift does not know what {printable(name)} does: allow it only if you do.")
