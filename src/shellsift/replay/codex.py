"""Codex's rollouts: a call of one of its shell tools, then that call's output."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator

from shellsift import moments
from shellsift.engine import shell_named
from shellsift.replay.records import Json, Outcome, Record, Waiting, child, text

TYPES = (
    "session_meta", "turn_context", "response_item", "event_msg", "function_call",
    "function_call_output",
)  # fmt: skip

_TOOLS = ("exec_command", "shell_command", "shell", "container.exec")
_SCRIPT_OPTIONS = ("-c", "-lc", "-command")


class Session:
    """The directory and the approval policy come from earlier lines than the commands."""

    def __init__(self) -> None:
        self._cwd: str | None = None
        self._policy: str | None = None
        self._reviewer = "user"

    def read(self, line: Json, waiting: Waiting) -> Iterator[Record]:
        item = child(line, "payload") or line  # the first versions had no envelope
        kind = item.get("type")
        if line["type"] in ("session_meta", "turn_context"):
            self._cwd = text(item, "cwd") or self._cwd
            self._policy = text(item, "approval_policy") or self._policy
            self._reviewer = text(item, "approvals_reviewer") or self._reviewer
        elif child(item, "item").get("status") == "declined":
            yield from _ended(waiting.pop(item["item"].get("id")), is_refused=True)
        elif kind == "function_call_output":
            is_refused = _is_refusal(text(item, "output") or "")
            yield from _ended(waiting.pop(item.get("call_id")), is_refused=is_refused)
        elif (arguments := _arguments(item)) and (found := _command(arguments)):
            command, shell = found
            workdir = text(arguments, "workdir") or text(arguments, "working_directory")
            cwd = os.path.join(self._cwd or "", workdir) if workdir else self._cwd
            record = Record(command, cwd, shell, "codex", only_defaults=True)
            record.time, record.id = moments.of_stamp(line.get("timestamp")), text(item, "call_id")
            record.outcome = self._outcome(arguments)
            yield from waiting.add(record)

    def _outcome(self, arguments: Json) -> Outcome | None:
        """Codex records no approval, but it asks before it leaves its sandbox, and only then."""
        if self._policy == "never" or self._reviewer != "user":
            return "unprompted"
        leaves = arguments.get("with_escalated_permissions") is True or (
            arguments.get("sandbox_permissions") not in (None, "use_default")
        )
        if leaves:
            return "accepted"  # until a later line says otherwise
        return "unprompted" if self._policy == "on-request" else None


def _ended(record: Record | None, *, is_refused: bool) -> Iterator[Record]:
    if record is not None:
        record.outcome = "refused" if is_refused else record.outcome
        yield record


def _is_refusal(output: str) -> bool:
    """Older versions say so only here. What a command prints would follow a line of heading."""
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
