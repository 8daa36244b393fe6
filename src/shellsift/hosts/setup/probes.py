"""Runs a registered hook as its host would, on a read and on a write. Neither command is run."""

from __future__ import annotations

import json
import os
import subprocess
from typing import Any

from shellsift import hosts
from shellsift.context import Context
from shellsift.disk import WINDOWS, native
from shellsift.engine import Engine
from shellsift.hosts.setup.targets import TIMEOUT, Target

READ, WRITE = "ls", "touch shellsift-doctor"


def request(target: Target, event: str, command: str, cwd: str) -> dict[str, Any]:
    """What the host sends for a command."""
    if target.name == "copilot":
        return {"cwd": cwd, "toolName": "bash", "toolArgs": {"command": command}}
    if target.matcher is None:
        return {"hook_event_name": event, "cwd": cwd, "command": command}
    given = {"command": command}
    return {"hook_event_name": event, "cwd": cwd, "tool_name": target.tool, "tool_input": given}


def through_shell(line: str) -> list[str]:
    if not WINDOWS:
        return ["/bin/sh", "-c", line]
    # By its full path, since Windows looks for a bare name in the project's directory first.
    folder = os.environ.get("SYSTEMROOT", "C:\\Windows") + "\\System32\\WindowsPowerShell\\v1.0"
    return [f"{folder}\\powershell.exe", "-NoProfile", "-Command", line]


def _environ(target: Target, context: Context) -> dict[str, str]:
    root = {target.root_variable: native(context.project)} if target.root_variable else {}
    return {**context.environ, **root}


def messages(target: Target, context: Context) -> set[str]:
    """What the host's hooks would say about the settings, the host's own included."""
    engine = Engine(_environ(target, context), log="off")
    found: set[str] = set()
    for event in target.events:
        hosts.reply(target.name, request(target, event, READ, native(context.cwd)), engine)
        found.update(engine.messages)
    return found


def fault(target: Target, event: str, words: list[str], context: Context) -> str | None:
    """What is wrong with the hook or server that `words` start. None if it answers as we do."""
    cwd, environ = native(context.cwd), _environ(target, context)
    for command in (READ, WRITE):
        asked = request(target, event, command, cwd)
        expected = hosts.reply(target.name, asked, Engine(environ, log="off"))
        try:
            if "serve" in words:
                reply = _served(words, {"command": command, "cwd": cwd, "event": event}, environ)
            else:
                reply = _output(words, json.dumps(asked), environ)
        except subprocess.TimeoutExpired:
            return f"gives no answer within {TIMEOUT} seconds"
        except (OSError, ValueError) as error:
            return f"does not run: {error}"
        if reply != expected:
            return f"answers `{command}` with {reply or 'nothing'}, not {expected or 'nothing'}"
    return None


def _output(words: list[str], text: str, environ: dict[str, str]) -> str:
    done = subprocess.run(
        words, input=text.encode(), env=environ, capture_output=True, timeout=TIMEOUT, check=False
    )
    # A registered line hides its exit code, so a failure shows only on standard error.
    for line in reversed(done.stderr.decode(errors="replace").splitlines()):
        if line.strip() and not done.stdout and not line.startswith("shellsift: "):
            raise ValueError(line.strip())
    if done.returncode:
        raise ValueError(f"it exits with {done.returncode}")
    return done.stdout.decode(errors="replace").strip()


def _served(words: list[str], arguments: dict[str, str], environ: dict[str, str]) -> str:
    calls = [("initialize", {}), ("tools/call", {"name": "judge", "arguments": arguments})]
    text = "".join(
        json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}) + "\n"
        for number, (method, params) in enumerate(calls)
    )
    last = _output(words, text, environ).rpartition("\n")[2]
    try:
        return str(json.loads(last)["result"]["content"][0]["text"])
    except (LookupError, TypeError, ValueError):
        raise ValueError("it does not answer as an MCP server") from None
