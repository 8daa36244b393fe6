"""`shellsift check`: classifies one command, or a stream of them."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser, Namespace

from shellsift import report
from shellsift.cli import hook
from shellsift.cli.messages import UserError, warn
from shellsift.display import printable
from shellsift.engine import Engine, shell_named
from shellsift.languages import SHELLS
from shellsift.limits import MAX_REQUEST
from shellsift.policy.result import Result
from shellsift.replay.lines import bounded_lines

EXAMPLE = "shellsift check 'git log | head'"


def configure(parser: ArgumentParser) -> None:
    add_command_options(parser)
    parser.add_argument(
        "--format",
        choices=("plain", "json", "claude-code"),
        default="plain",
        help="claude-code answers a hook's request on standard input",
    )
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="as --format json"
    )
    parser.add_argument("--exit-code", action="store_true", help="exit 0 only if it is allowed")
    parser.add_argument(
        "--batch",
        action="store_true",
        help='read JSON Lines of {"command", "cwd"?, "shell"?}, and write one result a line',
    )
    hook.add_log_option(parser)


def add_command_options(parser: ArgumentParser) -> None:
    parser.add_argument("command", nargs="*", metavar="COMMAND", help="the command, quoted")
    parser.add_argument("--cwd", metavar="DIR", help="where it would run (default: here)")
    parser.add_argument("--shell", metavar="NAME", help=f"{', '.join(SHELLS)} (default: bash)")


def judge_argument(arguments: Namespace, engine: Engine) -> Result:
    """Judge the COMMAND argument, and report mistakes in the settings."""
    if len(arguments.command) != 1 or not arguments.command[0].strip():
        raise UserError(f"give one command, and quote it: shellsift {arguments.name} 'ls -la'")
    try:
        shell = shell_named(arguments.shell)
    except ValueError as error:
        raise UserError(str(error)) from None
    if arguments.cwd and not os.path.isdir(arguments.cwd):
        warn(f"{arguments.cwd} is not a folder, so the command is judged without its files")
    result = engine.judge(arguments.command[0], engine.context(arguments.cwd), shell)
    warn(*result.problems, *result.notices)
    return result


def run(arguments: Namespace) -> int:
    if arguments.format == "claude-code":
        if arguments.command:  # it would wait for standard input
            raise UserError("--format claude-code reads a hook's request from standard input")
        hook.serve_once("claude-code", arguments.log)
        return 0
    engine = Engine(dict(os.environ), arguments.log)  # a plain dict is several times quicker
    if arguments.batch:
        if arguments.command:
            raise UserError("--batch reads its commands from standard input")
        all_allowed = _batch(arguments, engine)
        return int(arguments.exit_code and not all_allowed)
    result = judge_argument(arguments, engine)
    if arguments.format == "json":
        print(json.dumps(report.as_json(result), indent=2))
    else:
        _print_plain(result)
    return int(arguments.exit_code and result.decision != "allow")


def _print_plain(result: Result) -> None:
    print(result.classification.upper())
    for _, _, reason in report.Components(result):
        print(f"  {printable(reason)}")
    follows_from_verdict = (result.decision == "allow") == (result.classification == "safe")
    if result.rule.file or not follows_from_verdict:
        print(f"decision: {result.decision} ({printable(str(result.rule))})")


def _batch(arguments: Namespace, engine: Engine) -> bool:
    """Answer each line of standard input at once. Returns whether all were allowed."""
    all_allowed = True
    said: set[str] = set()
    for number, line in enumerate(bounded_lines(sys.stdin.buffer, MAX_REQUEST), 1):
        if line is not None and not line.strip():
            continue
        try:
            command, cwd, shell = _request(line, arguments)
        except (ValueError, RecursionError) as error:
            answer: dict[str, object] = {"error": str(error), "line": number}
        else:
            result = engine.judge(command, engine.context(cwd), shell)
            for message in engine.messages:
                if message not in said:
                    said.add(message)
                    warn(message)
            answer = report.as_json(result)
        all_allowed = all_allowed and answer.get("decision") == "allow"
        sys.stdout.write(json.dumps(answer) + "\n")
        sys.stdout.flush()
    return all_allowed


def _request(line: bytes | None, arguments: Namespace) -> tuple[str, str | None, str]:
    """A line's command, directory and shell. Raises ValueError for a bad line."""
    if line is None:
        raise ValueError(f"the line is longer than {MAX_REQUEST:,} bytes")
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except json.JSONDecodeError as error:  # whose own message counts lines from this one
        problem = f"{error.msg.lower()} at column {error.pos + 1}"
        raise ValueError(f"expected one JSON object a line, in UTF-8: {problem}") from None
    if not isinstance(request, dict) or not isinstance(request.get("command"), str):
        raise ValueError('expected an object with a string "command"')
    cwd, shell = request.get("cwd") or arguments.cwd, request.get("shell") or arguments.shell
    if not isinstance(cwd, str | None) or not isinstance(shell, str | None):
        raise ValueError('"cwd" and "shell" must be strings')
    return request["command"], cwd, shell_named(shell)
