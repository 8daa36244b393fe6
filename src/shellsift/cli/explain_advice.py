"""The end of `explain`: the rule that would approve the command, or why none is suggested."""

from __future__ import annotations

from rich.text import Text

from shellsift.advice.changes import Change, snippets
from shellsift.advice.config import config_path, read_config
from shellsift.advice.remedy import remedy
from shellsift.cli.screen import Screen, with_tilde
from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.policy.result import Result, Rule


def draw(screen: Screen, engine: Engine, result: Result, cwd: str | None, shell: str) -> None:
    if result.problems:
        screen.say("Nothing is approved until the mistake in the settings is mended.")
        return
    config = read_config(engine)
    settings = engine.settings(engine.context(cwd))
    if changes := remedy(engine, config, result, cwd, shell):
        _paste(screen, config_path(engine), config, changes)
    elif any(finding.is_secret for finding in result.findings):
        screen.say("No rule is suggested: an allow never covers a secret.")
    elif result.rule.file and not _is_fallback(result.rule):
        screen.say("To change the decision, edit that rule.")
    elif any(finding.part.label == "syntax" for finding in result.findings):
        screen.say("No rule is suggested: an allow never covers text that is not understood.")
    else:
        screen.say("No rule is suggested: none that is narrow and harmless covers it.")
    for directory in settings.untrusted:
        screen.say(f"The allows of {with_tilde(directory)} count only after `shellsift trust`.")


def _is_fallback(rule: Rule) -> bool:
    """These two settings apply only where no rule does."""
    return rule.name.startswith(("approve_safe", "unmatched"))


def _paste(screen: Screen, path: str, config: str, changes: list[Change]) -> None:
    screen.say(Text(f"To approve it, put this in {with_tilde(path)}", "bold"))
    for snippet in snippets(config, changes):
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
