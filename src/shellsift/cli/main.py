"""Parses the command line and runs the command that it names.

A command NAME is this package's module NAME, with `configure(parser)`, `run(arguments) -> int`
and an `EXAMPLE`. Only the one that is named is imported, and what only help or a mistake needs is
imported late, since scripts run `check` once for each command.
"""

from __future__ import annotations

import argparse
import importlib
import os
import sys
from functools import partial

from shellsift import __version__
from shellsift.cli.messages import UserError, warn
from shellsift.display import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection
    from typing import NoReturn

COMMANDS = {
    "install": "register the hook with the agents on this machine",
    "uninstall": "remove the hook from the agents",
    "doctor": "check that the hooks and the settings work",
    "check": "classify a command as safe, write or unknown",
    "explain": "show which part of a command decides, and why",
    "replay": "judge past sessions' commands, and suggest what to allow",
    "log": "review the decision log",
    "presets": "list the presets",
    "init": "write the built-in presets to the settings folder, to be edited",
    "trust": "let this project's settings loosen the rules",
    "db": "show and validate what is known about programs",
    "hook": "answer an agent's permission hook",
    "serve": "answer hooks from one resident process, as an MCP server",
    "completions": "print a completion script for bash, zsh or fish",
}

_HELP_WIDTH = 78
# Without a width, argparse would import `shutil` to ask the terminal, on every run.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=_HELP_WIDTH)
_EXAMPLES = """examples:
  shellsift replay                    see what it would have saved you
  shellsift install                   start using it
  shellsift explain 'sort -o out in'  see why a command prompts
  shellsift COMMAND --help            options and an example for each command"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # Never 2, which blocks Claude Code if this line is registered as its hook.
        self.print_usage(sys.stderr)
        self.exit(1, f"{self.prog}: error: {printable(message)}\n")


def build_parser(names: Collection[str]) -> argparse.ArgumentParser:
    """A parser for the commands `names`. With none, it only lists them all, for `--help`."""
    parser = _Parser(
        prog="shellsift",
        description="Lets AI coding agents run read-only shell commands without a prompt.",
        epilog=None if names else f"{_EXAMPLES}\n\npresets:\n{_preset_names()}",
        formatter_class=_FORMATTER,
    )
    parser.add_argument("-V", "--version", action="version", version=f"shellsift {__version__}")
    commands = parser.add_subparsers(
        title="commands", prog=parser.prog, dest="name", metavar="COMMAND"
    )
    for name in names or COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=_FORMATTER,
        )
        if names:
            module = importlib.import_module(f"shellsift.cli.{name}")
            module.configure(command)
            command.epilog = f"example:\n  {module.EXAMPLE}".replace("%", "%%")
            command.set_defaults(run=module.run)
    return parser


def _preset_names() -> str:
    import textwrap

    from shellsift.policy.loader import NO_COREUTILS, built_in_presets

    names = ", ".join([*built_in_presets(), NO_COREUTILS])
    return textwrap.indent(textwrap.fill(names, _HELP_WIDTH - 2, break_on_hyphens=False), "  ")


def _with_log_level(arguments: list[str]) -> list[str]:
    """As in kjell, `--log` may stand anywhere, and only `info` or `debug` after it is a level."""
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    if "--log" not in options:
        return arguments
    at = arguments.index("--log")
    has_level = arguments[at + 1 : at + 2] in (["info"], ["debug"])
    rest = arguments[:at] + arguments[at + 1 + has_level :]
    name, *others = rest or ["hook", "claude-code"]
    return [name, f"--log={arguments[at + 1] if has_level else 'info'}", *others]


def _no_such_command(name: str) -> UserError:
    import shlex

    from shellsift import spelling

    if " " in name.strip():
        return UserError(f"to judge a command, use `shellsift check {shlex.quote(name)}`")
    return UserError(next(spelling.choice(name, COMMANDS, "the command")))


def _run(arguments: list[str]) -> int:
    name = arguments[0]
    if name not in COMMANDS and not name.startswith("-"):
        raise _no_such_command(name)
    parser = build_parser([name] if name in COMMANDS else [])
    try:
        parsed, extra = parser.parse_known_args(arguments)
        if "run" not in parsed:
            parser.error("name a command first; --help lists them")
        if extra:
            hint = f"see `shellsift {parsed.name} --help`"
            hint = f"quote the whole command, or {hint}" if "command" in parsed else hint
            unexpected = printable(" ".join(extra))
            parser.exit(1, f"shellsift: unrecognized arguments: {unexpected}; {hint}\n")
    except SystemExit as stop:  # a mistake in a hook's line must not block the agent
        return 0 if name == "hook" else int(stop.code or 0)
    code: int = parsed.run(parsed)
    return code


def main(arguments: list[str]) -> int:
    arguments = _with_log_level(arguments)
    if arguments[:1] in ([], ["help"]):
        arguments = [*arguments[1:2], "--help"]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (UserError, OSError) as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return code
