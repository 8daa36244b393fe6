"""Parses the command line and runs the command that it names.

A command NAME is this package's module NAME, with `configure(parser)`, `run(arguments) -> int`
and an `EXAMPLE`. Only the one that is named is imported.
"""

from __future__ import annotations

import argparse
import importlib
import os
import shlex
import sys
import textwrap
from collections.abc import Collection
from typing import NoReturn

from shellsift import __version__, spelling
from shellsift.display import printable
from shellsift.policy.loader import NO_COREUTILS, built_in_presets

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

_EXAMPLES = """examples:
  shellsift replay                    see what it would have saved you
  shellsift install                   start using it
  shellsift explain 'sort -o out in'  see why a command prompts
  shellsift COMMAND --help            options and an example for each command"""


class UserError(Exception):
    """A mistake that the user can mend. It ends the command with its message and exit code 1."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # Never 2, which blocks Claude Code if this line is registered as its hook.
        self.print_usage(sys.stderr)
        self.exit(1, f"{self.prog}: error: {printable(message)}\n")


def build_parser(configured: Collection[str] = COMMANDS) -> argparse.ArgumentParser:
    """The parser, with the options of the commands in `configured`."""
    parser = _Parser(
        prog="shellsift",
        description="Lets AI coding agents run read-only shell commands without a prompt.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    if not set(configured) & COMMANDS.keys():
        names = ", ".join([*built_in_presets(), NO_COREUTILS])
        wrapped = textwrap.fill(
            names, 78, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
        )
        parser.epilog = f"{_EXAMPLES}\n\npresets:\n{wrapped}"
    parser.add_argument("-V", "--version", action="version", version=f"shellsift {__version__}")
    commands = parser.add_subparsers(title="commands", dest="name", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if name in configured:
            module = importlib.import_module(f"shellsift.cli.{name}")
            module.configure(command)
            command.epilog = f"example:\n  {module.EXAMPLE}".replace("%", "%%")
            command.set_defaults(run=module.run)
    return parser


def _with_log_level(arguments: list[str]) -> list[str]:
    """As in kjell, `--log` may stand anywhere, and only `info` or `debug` after it is a level."""
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    if "--log" not in options:
        return arguments
    at = arguments.index("--log")
    has_level = arguments[at + 1 : at + 2] in (["info"], ["debug"])
    rest = arguments[:at] + arguments[at + 1 + has_level :]
    if not rest:
        rest = ["hook", "claude-code"]
    return [rest[0], f"--log={arguments[at + 1] if has_level else 'info'}", *rest[1:]]


def _check_name(name: str) -> None:
    if name in COMMANDS:
        return
    if " " in name.strip():
        raise UserError(f"to judge a command, use `shellsift check {shlex.quote(name)}`")
    raise UserError(next(spelling.choice(name, COMMANDS, "the command")))


def _run(arguments: list[str]) -> int:
    if arguments and not arguments[0].startswith("-"):
        _check_name(arguments[0])
    parser = build_parser(arguments[:1])
    try:
        parsed, extra = parser.parse_known_args(arguments or ["--help"])
        if "run" not in parsed:
            parser.error("name a command first; --help lists them")
        if extra:
            hint = f"see `shellsift {parsed.name} --help`"
            hint = f"quote the whole command, or {hint}" if "command" in parsed else hint
            unexpected = printable(" ".join(extra))
            parser.exit(1, f"shellsift: unrecognized arguments: {unexpected}; {hint}\n")
    except SystemExit as stop:  # a mistake in a hook's line must not block the agent
        return 0 if arguments[:1] == ["hook"] else int(stop.code or 0)
    code: int = parsed.run(parsed)
    return code


def main(arguments: list[str]) -> int:
    arguments = _with_log_level(arguments)
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = _run(arguments)
        sys.stdout.flush()
    except UserError as error:
        print(f"shellsift: {printable(str(error))}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"shellsift: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return code
