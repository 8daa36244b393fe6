"""A replay's findings as plain data, with secrets masked. It is the JSON of `replay --json`, and
all that the terminal's report and the page are made from.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta

from shellsift.advice.changes import snippets
from shellsift.policy.loader import PRESETS
from shellsift.policy.masking import mask
from shellsift.replay.records import Json
from shellsift.replay.suggestions import Suggestion
from shellsift.replay.tally import QUARTER_HOUR, Cause, Tally

_KINDS = {
    "writes": "changes something",
    "runs": "runs code that is not in the command",
    "contacts": "contacts a host that is not listed",
    "secret": "may print a secret",
    "unknown": "is not fully understood",
    "rule": "is held back by your settings",
}
_MAX_COMMAND = 2000
_MAX_BARS = 62

# Each unit of the timeline: the start of the one that holds a time, and the most it can last.
_UNITS: dict[str, tuple[Callable[[datetime], datetime], timedelta]] = {
    "hour": (lambda t: t.replace(minute=0), timedelta(hours=1)),
    "day": (lambda t: datetime(t.year, t.month, t.day), timedelta(days=1)),
    "week": (lambda t: datetime(t.year, t.month, t.day) - timedelta(t.weekday()), timedelta(7)),
    "month": (lambda t: datetime(t.year, t.month, 1), timedelta(days=31)),
    "year": (lambda t: datetime(t.year, 1, 1), timedelta(days=366)),
}


def summarise(
    tally: Tally,
    suggestions: list[Suggestion],
    config: str,
    files: int,
    skipped: Counter[str],
    top: int,
) -> Json:
    outcomes = tally.outcomes
    total = outcomes.total()
    approved = sum(count for (_, is_approved), count in outcomes.items() if is_approved)
    saved = outcomes["accepted", True] + outcomes["refused", True]
    not_saved = outcomes["accepted", False] + outcomes["refused", False]
    refused: Counter[str] = Counter()
    for case in tally.cases.values():
        if case.is_approved and case.refusals:
            refused[_command(tally, case.offset)] += case.refusals
    causes = heapq.nlargest(top, tally.causes.values(), key=lambda cause: cause.count)
    quarters = [quarter for quarter, _ in tally.times]
    return {
        "commands": total,
        "approved": approved,
        "prompted": total - approved,
        "with_recorded_outcome": total - outcomes[None, True] - outcomes[None, False],
        "real_prompts": saved + not_saved,
        "real_prompts_saved": saved,
        "refused_but_approved": [
            {"command": command, "count": count} for command, count in refused.most_common()
        ],
        "causes": [_cause(tally, cause) for cause in causes],
        "suggestions": [_suggestion(tally, suggestion, config) for suggestion in suggestions],
        "approved_with_suggestions": approved + (suggestions[-1].total if suggestions else 0),
        "files": files,
        "agents": {agent or "other": count for agent, count in tally.agents.most_common()},
        "first_day": str(_local(min(quarters)).date()) if quarters else None,
        "last_day": str(_local(max(quarters)).date()) if quarters else None,
        "timeline": _timeline(tally) if quarters else None,
        "in_lost_directories": tally.in_lost_directories,
        "unreadable_times": skipped["time"],
        "skipped_lines": {why: skipped[why] for why in ("truncated", "foreign", "too_long")},
    }


def _command(tally: Tally, offset: int) -> str:
    command = mask(tally.record_at(offset).command)
    return command if len(command) <= _MAX_COMMAND else command[:_MAX_COMMAND] + "…"


def _cause(tally: Tally, cause: Cause) -> Json:
    command = tally.record_at(cause.example).command
    return {
        "part": mask(cause.name, command),
        "kind": cause.kind,
        "reason": mask(cause.reason, command) if cause.reason else _KINDS[cause.kind],
        "count": cause.count,
        "example": _command(tally, cause.example),
    }


def _suggestion(tally: Tally, suggestion: Suggestion, config: str) -> Json:
    changes = suggestion.changes
    presets = (f"{PRESETS}/{change.name}.toml" for change in changes if change.key == "presets")
    return {
        "name": " + ".join(map(str, changes)),
        "about": "; ".join(tally.engine.catalog.load(path)["description"] for path in presets),
        "gain": suggestion.gain,
        "total_gain": suggestion.total,
        "refused": suggestion.refusals,
        "unknown_program": any(change.is_unknown for change in changes),
        "toml": "\n\n".join(snippet.text for snippet in snippets(config, changes)) + "\n",
    }


def _local(quarter: int) -> datetime:
    return datetime.fromtimestamp(quarter * QUARTER_HOUR)


def _timeline(tally: Tally) -> Json:
    """The counts in each hour, day or longer, with none left out for being empty."""
    times = [
        (_local(quarter), is_approved, count)
        for (quarter, is_approved), count in tally.times.items()
    ]
    first, last = min(times)[0], max(times)[0]
    fitting = (name for name, (_, size) in _UNITS.items() if (last - first) / size < _MAX_BARS)
    unit = next(fitting, "year")
    start_of, size = _UNITS[unit]
    counts: Counter[tuple[datetime, bool]] = Counter()
    for time, is_approved, count in times:
        counts[start_of(time), is_approved] += count
    bars, start = [], start_of(first)
    while start <= last:
        label = start.isoformat(timespec="minutes") if unit == "hour" else str(start.date())
        bars.append(
            {"start": label, "approved": counts[start, True], "prompted": counts[start, False]}
        )
        start = start_of(start + size)
    return {"unit": unit, "bars": bars}
