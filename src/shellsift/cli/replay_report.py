"""A replay's summary, drawn in the terminal."""

from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from shellsift.cli.screen import Screen
from shellsift.display import printable
from shellsift.replay import wording
from shellsift.replay.records import Json

_MAX_BAR = 60  # cells, as are the others
_MAX_NAME = 26
_MAX_REASON = 50
_MIN_EXAMPLE = 24
_MAX_REFUSED = 300


def draw(screen: Screen, summary: Json, *, is_filtered: bool) -> None:
    if summary["commands"]:
        _totals(screen, summary)
        _refused(screen, summary["refused_but_approved"])
        _causes(screen, summary["causes"])
        _suggestions(screen, summary)
    else:
        screen.say("No command passes the filters." if is_filtered else "Found no commands.")
    caveats = list(wording.caveats(summary))
    if caveats:
        screen.say()
    for caveat in caveats:
        screen.say(Text(caveat, "dim"))


def _totals(screen: Screen, summary: Json) -> None:
    total = summary["commands"]
    screen.say(Text(wording.scope(summary), "bold"))
    screen.say()
    for key, label, style in (
        ("approved", "Approved", "green"),
        ("prompted", "Left to prompt", "yellow"),
    ):
        count = summary[key]
        figures = (
            f"  {label:<14}  {count:>{len(f'{total:,}')},}  {wording.share(count, total):>5}  "
        )
        size = round(min(screen.width - len(figures), _MAX_BAR) * count / total)
        bar = ("#" if screen.options.ascii_only else "━") * size
        screen.say(Text.assemble(figures, (bar, style)))
    screen.say()
    screen.say(wording.savings(summary))


def _refused(screen: Screen, refused: list[Json]) -> None:
    if refused:
        screen.heading("You refused these, and shellsift would approve them")
    for item in refused:
        command = Text(screen.clipped(item["command"], _MAX_REFUSED), "magenta")
        screen.hanging(f"  {item['count']:>4,}  ", command)


def _causes(screen: Screen, causes: list[Json]) -> None:
    if not causes:
        return
    screen.heading("Top causes of the remaining prompts")
    counts = [f"{cause['count']:,}" for cause in causes]
    names = _column(
        [screen.clipped(cause["part"], min(_MAX_NAME, screen.width // 3)) for cause in causes]
    )
    room = screen.width - cell_len(f"  {counts[0]}  {names[0]}  ")
    has_examples = room >= _MAX_REASON + _MIN_EXAMPLE
    limit = _MAX_REASON if has_examples else room
    reasons = _column([screen.clipped(cause["reason"], limit) for cause in causes])
    for cause, count, name, reason in zip(causes, counts, names, reasons, strict=True):
        line = Text.assemble(
            (f"  {count:>{len(counts[0])}}  ", "yellow"), (name, "bold"), f"  {reason}"
        )
        if has_examples:
            line.append(f"  {screen.clipped(cause['example'], room - cell_len(reason) - 2)}", "dim")
        screen.say(line)


def _column(cells: list[str]) -> list[str]:
    width = max(map(cell_len, cells))
    return [set_cell_size(cell, width) for cell in cells]


def _suggestions(screen: Screen, summary: Json) -> None:
    suggestions = summary["suggestions"]
    if not summary["prompted"]:
        return
    screen.heading("What to allow next")
    if not suggestions:
        screen.hanging("  ", wording.NO_SUGGESTION)
        return
    screen.say(Text(f"  {'#':>2}  {'Removes':>7}  {'In total':>8}  Suggestion", "dim"))
    for number, suggestion in enumerate(suggestions, 1):
        figures = Text.assemble(
            f"  {number:>2}  ",
            (f"{suggestion['gain']:>7,}", "green"),
            f"  {suggestion['total_gain']:>8,}  ",
        )
        about = Text(printable(suggestion["name"]), "cyan")
        if suggestion["unknown_program"]:
            about.append(" *", "yellow")
        if suggestion["refused"]:
            about.append(f", which {wording.refusals(suggestion)}", "magenta")
        if suggestion["about"]:
            about.append(f" ({suggestion['about']})", "dim")
        screen.hanging(figures, about)
    if any(suggestion["unknown_program"] for suggestion in suggestions):
        screen.hanging("  ", Text(f"* {wording.UNKNOWN_PROGRAM}.", "yellow"))
    screen.say()
    screen.say(wording.outlook(summary))
