"""`shellsift hook HOST`: answers one request, and exits 0 whatever happens."""

from __future__ import annotations

import json
import sys

from shellsift import hosts
from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.limits import MAX_REQUEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace

EXAMPLE = (
    """echo '{"tool_name": "Bash", "tool_input": {"command": "ls"}}' | shellsift hook claude-code"""
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("host", choices=hosts.HOSTS, help="the agent that is asking")
    add_log_option(parser)


def add_log_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--log",
        nargs="?",
        const="info",
        choices=("info", "debug"),
        metavar="LEVEL",
        help="append the decision to the log; LEVEL is info (the default) or debug",
    )


def run(arguments: Namespace) -> int:
    serve_once(arguments.host, arguments.log)
    return 0


def serve_once(host: str, log: str | None = None) -> None:
    try:
        if host not in hosts.HOSTS:
            raise ValueError(f"unknown host {host!r}; use one of {', '.join(hosts.HOSTS)}")
        request = sys.stdin.buffer.read(MAX_REQUEST + 1)
        if len(request) > MAX_REQUEST:
            raise ValueError(f"the request is larger than {MAX_REQUEST:,} bytes")
        engine = Engine(log=log)
        text = hosts.reply(host, json.loads(request), engine)
        if text:
            sys.stdout.buffer.write(text.encode() + b"\n")
            sys.stdout.flush()
        for message in engine.messages:
            _complain(message)
    except BaseException as error:  # any other exit code would block the agent
        _complain(f"no answer: {type(error).__name__}: {error}")


def _complain(message: str) -> None:
    try:
        print(f"shellsift: {printable(message[:2000])}", file=sys.stderr, flush=True)
    except (OSError, ValueError):
        pass
