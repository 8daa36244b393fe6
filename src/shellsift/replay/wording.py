"""The sentences that the terminal's report and the page have in common."""

from __future__ import annotations

from collections.abc import Iterator

from shellsift.replay.records import Json

UNKNOWN_PROGRAM = "shellsift does not know this program: allow it only if you do"
NO_SUGGESTION = "Nothing: no preset or narrow rule that is fit to suggest would help."

_AGENTS = {"claude-code": "Claude Code", "codex": "Codex"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def share(part: int, whole: int) -> str:
    """A percentage that is 0 or 100 only when that is exact."""
    if part in (0, whole):
        return "100%" if part else "0%"
    return f"{min(max(100 * part / whole, 0.1), 99.9):.1f}%"


def scope(summary: Json) -> str:
    agents = " and ".join(_AGENTS[agent] for agent in _AGENTS if agent in summary["agents"])
    source = f" from {agents}" if agents and "other" not in summary["agents"] else ""
    days = " to ".join(dict.fromkeys(filter(None, (summary["first_day"], summary["last_day"]))))
    commands, files = counted(summary["commands"], "command"), counted(summary["files"], "file")
    return f"{commands}{source} in {files}{', ' if days else ''}{days}"


def savings(summary: Json) -> str:
    prompts, saved = summary["real_prompts"], summary["real_prompts_saved"]
    if prompts:
        asked = counted(prompts, "real prompt")
        return (
            f"Of {asked} on record, shellsift would have saved {saved:,} ({share(saved, prompts)})."
        )
    if summary["with_recorded_outcome"] == summary["commands"]:
        return "The agent asked you about none of them."
    return "The input does not record which of them you were asked about."


def outlook(summary: Json) -> str:
    after, total = summary["approved_with_suggestions"], summary["commands"]
    which = "this" if len(summary["suggestions"]) == 1 else "all of these"
    return f"With {which}, {after:,} of {total:,} are approved ({share(after, total)})."


def refusals(suggestion: Json) -> str:
    return f"approves {counted(suggestion['refused'], 'command')} that you refused"


def caveats(summary: Json) -> Iterator[str]:
    skipped = summary["skipped_lines"]
    if total := sum(skipped.values()):
        kinds = ", ".join(f"{n:,} {why.replace('_', ' ')}" for why, n in skipped.items() if n)
        yield f"Skipped {counted(total, 'line')}: {kinds}."
        if not summary["commands"]:
            yield 'Each line must be a JSON object in UTF-8, such as {"command": "ls"}.'
    if unread := summary["unreadable_times"]:
        yield (
            f"Ignored {counted(unread, 'time')} not in ISO 8601 form, such as 2026-03-01T14:00, "
            "or not in this century."
        )
    unrecorded = summary["commands"] - summary["with_recorded_outcome"]
    if unrecorded and summary["real_prompts"]:
        yield f"For {counted(unrecorded, 'command')}, the input does not say if you were asked."
    if "codex" in summary["agents"]:
        yield "Presets and allows do not count in Codex, where an approval lifts the sandbox."
    if lost := summary["in_lost_directories"]:
        yield (
            f"{counted(lost, 'command')} ran in a directory that is not on this machine now, "
            "so checks on its files may differ."
        )
