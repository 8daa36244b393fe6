"""`shellsift serve`: the resident hook, an MCP server on standard input and output.

Claude Code starts it, calls its tool `judge` for each command, and stops it by closing the pipe.
The tool is left out of `tools/list`, so the model never sees it.
"""

from __future__ import annotations

import gc
import json
import os
from collections.abc import Iterator

from shellsift import __version__, hosts
from shellsift.cli.hook import add_log_option
from shellsift.engine import Engine
from shellsift.limits import MAX_REQUEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from typing import Any

EXAMPLE = "shellsift install claude-code --resident    # Claude Code then starts it"

_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
_PARSE_ERROR, _INVALID_REQUEST, _NO_METHOD, _INVALID_PARAMS = -32700, -32600, -32601, -32602
_decode = json.JSONDecoder().decode
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def configure(parser: ArgumentParser) -> None:
    add_log_option(parser)


def run(arguments: Namespace) -> int:
    engine = Engine(dict(os.environ), arguments.log)  # a plain dict is several times quicker
    gc.freeze()
    for line in _lines():
        response = respond(line, engine).encode()
        while response:
            response = response[os.write(1, response) :]
    return 0


def _lines() -> Iterator[bytes]:
    """The lines of standard input. One that is too long is cut just past the limit."""
    pending = b""
    while chunk := os.read(0, 65536):
        *whole, rest = chunk.split(b"\n")
        for line in whole:
            yield pending + line
            pending = b""
        if len(pending) <= MAX_REQUEST:
            pending += rest
    yield pending


def respond(line: bytes, engine: Engine) -> str:
    """The line to send back; empty for a message that takes no response."""
    if len(line) > MAX_REQUEST:
        return _error(None, _INVALID_REQUEST, f"the request is larger than {MAX_REQUEST:,} bytes")
    try:
        message = _decode(line.decode())
    except (ValueError, RecursionError) as error:
        return _error(None, _PARSE_ERROR, f"not JSON: {error}") if line.strip() else ""
    if not isinstance(message, dict):
        return _error(None, _INVALID_REQUEST, "a request is a JSON object")
    if "id" not in message or "result" in message or "error" in message:
        return ""
    name, method, params = message["id"], message.get("method"), message.get("params")
    if type(name) not in (int, str):
        return _error(None, _INVALID_REQUEST, "an id is a string or an integer")
    params = params if isinstance(params, dict) else {}
    if method == "tools/call":
        if params.get("name") != "judge":
            return _error(name, _INVALID_PARAMS, "the only tool is `judge`")
        result = _judge(params.get("arguments"), engine)
    elif method == "initialize":
        asked = params.get("protocolVersion")
        result = _encode(
            {
                "protocolVersion": asked if asked in _VERSIONS else _VERSIONS[-1],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": "shellsift", "version": __version__},
            }
        )
    elif method in ("tools/list", "ping"):
        result = "{}" if method == "ping" else '{"tools":[]}'
    else:
        return _error(name, _NO_METHOD, "no such method")
    spelt = name if type(name) is int else _encode(name)
    return f'{{"jsonrpc":"2.0","id":{spelt},"result":{result}}}\n'


def _judge(given: Any, engine: Engine) -> str:
    """The tool's result. Claude Code fills each argument with text, empty for an absent field."""
    try:
        if not isinstance(given, dict) or not isinstance(given.get("command"), str):
            raise ValueError("`command` must be a string")
        # The server's own directory says nothing of where the command would run.
        if not isinstance(given.get("cwd"), str) or not os.path.isabs(given["cwd"]):
            raise ValueError("`cwd` must be an absolute path")
        leaves_sandbox = given.get("unsandboxed") not in (None, False, "", "false")
        request = {
            "hook_event_name": given.get("event"),
            "tool_name": given.get("tool") or "Bash",
            "permission_mode": given.get("mode"),
            "cwd": given["cwd"],
            "tool_input": {
                "command": given["command"],
                "dangerouslyDisableSandbox": leaves_sandbox,
            },
        }
        text, flag = hosts.reply("claude-code", request, engine), ""
    except Exception as error:  # the host logs it and decides by itself; the next call is served
        text, flag = f"shellsift: no answer: {type(error).__name__}: {error}", ',"isError":true'
    return f'{{"content":[{{"type":"text","text":{_encode(text)}}}]{flag}}}'


def _error(name: object, code: int, text: str) -> str:
    return _encode({"jsonrpc": "2.0", "id": name, "error": {"code": code, "message": text}}) + "\n"
