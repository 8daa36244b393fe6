"""Turns one of Claude Code's rules, such as `Bash(git log:*)` or `Read(./.env)`, into ours."""

from __future__ import annotations

import re

from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.policy.result import Decision, Rule
    from shellsift.policy.settings import Agent

_EDITS = ("edit", "write", "multiedit")


def _split(text: str) -> tuple[str, str]:
    """A rule's tool, and what it has in brackets."""
    name, opening, inside = text.strip().partition("(")
    pattern = inside.removesuffix(")") if opening else "*"
    return name, pattern.replace("\\(", "(").replace("\\)", ")") if "\\" in pattern else pattern


def _command_pattern(pattern: str) -> str:
    """`git log:*` is the older spelling of `git log *`."""
    return f"{pattern[:-2]} *" if pattern[-2:] == ":*" else pattern or "*"


def allow_pattern(text: str, tool: str) -> str | None:
    """The commands that an allow rule for `tool` covers. None for any other rule.

    An allow must reach no further than in Claude Code. That skips a rule whose brackets are empty
    or not closed, and takes `\\*`, or a `*` before the ending `:*`, for a plain star, which our
    patterns cannot say.
    """
    if text == tool:
        return "*"
    if not text.startswith(f"{tool}(") or text[-1] != ")":
        return None
    pattern = _split(text)[1] if "\\" in text else text[len(tool) + 1 : -1]
    has_plain_star = "\\*" in pattern or (pattern[-2:] == ":*" and "*" in pattern[:-2])
    return None if has_plain_star or pattern in ("", ":*") else _command_pattern(pattern)


def add_guard(
    agent: Agent,
    context: Context,
    tool: str,
    decision: Decision,
    rule: Rule,
    root: str,
    folders: list[str],
) -> None:
    """Add a deny or ask rule from the settings of the directory `root`. Slips are forgiven.

    A relative path may start in any of the project's `folders`.
    """
    name, pattern = _split(rule.name)
    name = name.strip().lower()
    if name in (tool.lower(), "*"):
        pattern = " ".join((pattern.lower() if tool == "PowerShell" else pattern).split())
        agent.commands.append((decision, _command_pattern(pattern), rule))
    elif name == "read" or name in _EDITS:
        rules = agent.reads if name == "read" else agent.writes
        paths = _path_patterns(context, pattern.strip(), root, folders)
        rules += [(decision, path, rule) for path in paths]


def _path_patterns(context: Context, pattern: str, root: str, folders: list[str]) -> set[str]:
    """Every place that a rule's path may mean, since a denial must not be missed."""
    if not pattern.isprintable():  # no path may hold some of these
        pattern = "".join(char if char.isprintable() else "?" for char in pattern)
    if pattern.startswith(("//", "~")):  # from the disk's root, or the home
        places = [(pattern.removeprefix("/"), root)]
    elif pattern.startswith("/"):  # from the settings' own root, though users mean the disk's too
        places = [(pattern, root), (f".{pattern}", root), (f".{pattern}", context.project)]
    else:
        places = [(pattern or "*", base) for base in {context.project, *folders}]
    if any(syntax in pattern for syntax in ("\\", "[^", "{")):
        places += [(ours, base) for text, base in places for ours in _in_our_syntax(text)]
    guarded = imported("shellsift.policy.paths", "guarded")
    anywhere = pattern[:1] not in ("/", "~")
    return {
        path for text, base in places for path in guarded(text, base, context, anywhere=anywhere)
    }


def _in_our_syntax(pattern: str) -> list[str]:
    """What a pattern with gitignore's escapes and `[^`, or with braces, may stand for."""
    pattern = re.sub(r"\\([][*?])|\\(.)", lambda m: m[2] or f"[{m[1]}]", pattern).replace(
        "[^", "[!"
    )
    before, *braces = re.split(r"\{([^{}]*)\}", pattern)
    after = "*".join(braces[1::2])  # further braces become stars, so that they cannot multiply
    return [before + choice + after for choice in braces[0].split(",")] if braces else [pattern]
