"""Codex's rollouts: a call of one of its shell tools, then that call's output."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator

from shellsift import moments
from shellsift.engine import shell_named
from shellsift.replay.records import Json, Outcome, Record, Waiting, child, text

TYPES = ("session_meta", "turn_context", "response_item", "function_call", "function_call_output")

_TOOLS = ("exec_command", "shell_command", "shell", "container.exec")
_SCRIPT_OPTIONS = ("-c", "-lc", "-command")


class Session:
    """The directory and the approval policy come from earlier lines than the commands."""

    def __init__(self) -> None:
        self._cwd: str | None = None
        self._policy: str | None = None

    def read(self, line: Json, waiting: Waiting) -> Iterator[Record]:
        item = child(line, "payload") or line  # the first versions had no envelope
        kind = item.get("type")
        if line["type"] in ("session_meta", "turn_context"):
            self._cwd = text(item, "cwd") or self._cwd
            self._policy = text(item, "approval_policy") or self._policy
        elif kind == "function_call_output" and (record := waiting.pop(item.get("call_id"))):
            if _is_refusal(text(item, "output") or ""):
                record.outcome = "refused"
            yield record
        elif (arguments := _arguments(item)) and (found := _command(arguments)):
            workdir = text(arguments, "workdir") or text(arguments, "working_directory")
            cwd = os.path.join(self._cwd or "", workdir) if workdir else self._cwd
            record = Record(found[0], cwd, found[1], "codex", only_defaults=True)
            record.time, record.id = moments.of_stamp(line.get("timestamp")), text(item, "call_id")
            record.outcome = self._outcome(arguments)
            yield from waiting.add(record)

    def _outcome(self, arguments: Json) -> Outcome | None:
        """Codex records no approval. It asks nothing, though, while it stays in its sandbox."""
        leaves = arguments.get("with_escalated_permissions") is True or (
            arguments.get("sandbox_permissions", "use_default") != "use_default"
        )
        is_quiet = self._policy == "never" or (self._policy == "on-request" and not leaves)
        return "unprompted" if is_quiet else None


def _is_refusal(output: str) -> bool:
    """What a command prints comes after a heading, on later lines."""
    return "rejected by user" in output[:500] and "\n" not in output.strip() and output[0] != "{"


def _arguments(item: Json) -> Json:
    if item.get("type") == "local_shell_call":
        return child(item, "action")
    if item.get("type") != "function_call" or item.get("name") not in _TOOLS:
        return {}
    arguments = json.loads(text(item, "arguments") or "{}")
    return arguments if isinstance(arguments, dict) else {}


def _command(arguments: Json) -> tuple[str, str] | None:
    """The command's text and its shell."""
    given = arguments.get("cmd") or arguments.get("command")
    if isinstance(given, str):
        return given, _shell(text(arguments, "shell") or "") or "bash"
    if not isinstance(given, list) or not all(isinstance(word, str) for word in given):
        return None
    shell = _shell(given[0]) if len(given) == 3 and given[1].lower() in _SCRIPT_OPTIONS else None
    return (given[2], shell) if shell else (shlex.join(given), "bash")


def _shell(path: str) -> str | None:
    try:
        return shell_named(path.replace("\\", "/").rpartition("/")[2])
    except ValueError:
        return None
