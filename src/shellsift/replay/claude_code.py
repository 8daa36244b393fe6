"""Claude Code's transcripts: a `tool_use` block, then the `tool_result` that answers it."""

from __future__ import annotations

from collections.abc import Iterator

from shellsift import moments
from shellsift.replay.records import Json, Outcome, Record, Waiting, child, text

TYPES = ("assistant", "user")

_SHELLS = {"Bash": "bash", "PowerShell": "powershell"}
_REFUSAL = "The user doesn't want to"


def read(line: Json, waiting: Waiting) -> Iterator[Record]:
    content = child(line, "message").get("content")
    for block in content if isinstance(content, list) else ():
        kind = block.get("type") if isinstance(block, dict) else None
        if kind == "tool_use":
            shell = _SHELLS.get(text(block, "name") or "")
            given = child(block, "input")
            if shell and (command := text(given, "command")):
                record = Record(command, text(line, "cwd"), shell, "claude-code")
                record.only_defaults = bool(given.get("dangerouslyDisableSandbox"))
                record.time, record.id = moments.of_stamp(line.get("timestamp")), text(block, "id")
                yield from waiting.add(record)
        elif kind == "tool_result" and (answered := waiting.pop(block.get("tool_use_id"))):
            answered.outcome = _outcome(line, block)
            yield answered


def _outcome(line: Json, block: Json) -> Outcome | None:
    decided = child(line, "permissionDecision")
    by_user = (text(decided, "source") or "").startswith("user")
    if decided.get("decision") == "accept":
        return "accepted" if by_user else "unprompted"
    if "toolDenialKind" in line:
        return "refused" if line["toolDenialKind"] == "user-rejected" else "unprompted"
    if decided.get("decision") == "reject":
        return "refused" if by_user else "unprompted"
    # Older versions record a refusal only in what they tell the model.
    is_refusal = block.get("is_error") and (text(block, "content") or "").startswith(_REFUSAL)
    return "refused" if is_refusal else None
