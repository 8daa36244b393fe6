"""A command as a transcript records it, and what the readers of transcripts share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

Json = dict[str, Any]
Outcome = Literal["unprompted", "accepted", "refused"]

_MAX_WAITING = 100


@dataclass(slots=True)
class Record:
    command: str
    cwd: str | None = None
    shell: str = "bash"
    agent: str | None = None  # "claude-code" or "codex"
    only_defaults: bool = False  # an approval would lift the agent's sandbox, so no rule gives one
    time: float | None = None
    id: str | None = None
    outcome: Outcome | None = None  # whether the user was asked, if the transcript says


class Waiting:
    """The commands whose outcome a later line may give."""

    def __init__(self) -> None:
        self._records: dict[object, Record] = {}

    def add(self, record: Record) -> list[Record]:
        """Returns any that will wait no longer."""
        key = record.id or id(record)
        done = [self._records.pop(key)] if key in self._records else []
        self._records[key] = record
        if len(self._records) > _MAX_WAITING:
            done.append(self._records.pop(next(iter(self._records))))
        return done

    def pop(self, call_id: object) -> Record | None:
        return self._records.pop(call_id, None) if isinstance(call_id, str) else None

    def rest(self) -> list[Record]:
        return list(self._records.values())


def text(table: Json, key: str) -> str | None:
    """The formats are the agents' own and change freely, so no field's type is taken on trust."""
    value = table.get(key)
    return value if isinstance(value, str) else None


def child(table: Json, key: str) -> Json:
    value = table.get(key)
    return value if isinstance(value, dict) else {}
