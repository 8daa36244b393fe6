"""A command with some of its spans underlined, as a compiler shows its source."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len
from rich.text import Text

from shellsift.cli.screen import Screen
from shellsift.display import printable

_MAX_ROWS = 24  # a longer command is cut down to the rows around its marks
_MAX_MARK_ROWS = 4
_MIN_LABEL = 24  # cells


@dataclass(frozen=True)
class Mark:
    span: tuple[int, int]
    label: str
    style: str
    symbol: str


@dataclass(frozen=True)
class _Row:
    """As much of a line as fits across the screen."""

    number: int | None  # None if it continues the row above
    start: int
    end: int


def draw(screen: Screen, command: str, marks: list[Mark]) -> None:
    digits = len(str(command.count("\n") + 1))
    bar = "|" if screen.options.ascii_only else "│"
    blank = Text(f"{'':{digits + 2}} {bar} ", "dim")
    width = screen.width - blank.cell_len
    rows = list(_rows(command, width))
    covered = [(mark, _covered(command, rows, mark)) for mark in marks]
    previous = -1

    def say_skipped(count: int) -> None:
        if count:
            screen.say(Text(f"{'':{digits + 1}}... ({count:,} more)", "dim"))

    for index in _shown(len(rows), [indexes for _, indexes in covered]):
        say_skipped(index - previous - 1)
        row, previous = rows[index], index
        gutter = (f"{row.number or '':>{digits + 2}} {bar} ", "dim")
        screen.print(Text.assemble(gutter, _drawn(command[row.start : row.end])), soft_wrap=True)
        for mark, indexes in covered:
            if index in indexes:
                _underline(screen, blank, command, row, mark, is_last=index == indexes[-1])
    say_skipped(len(rows) - previous - 1)


def _drawn(text: str) -> str:
    return printable(text.replace("\t", "    "))


def _rows(command: str, width: int) -> Iterator[_Row]:
    start = 0
    for count, line in enumerate(command.removesuffix("\n").split("\n"), 1):
        number: int | None = count
        while True:
            size = _fitting(line, width)
            yield _Row(number, start, start + size)
            number, start, line = None, start + size, line[size:]
            if not line:
                break
        start += 1


def _fitting(line: str, width: int) -> int:
    """How many characters go on one row. It ends after a space, if one is near."""
    head = line[:width]
    size = bisect_right(range(1, len(head) + 1), width, key=lambda n: cell_len(_drawn(head[:n])))
    space = line.rfind(" ", size * 2 // 3, size)
    return space + 1 if size < len(line) and space >= 0 else size


def _covered(command: str, rows: list[_Row], mark: Mark) -> list[int]:
    """The rows to underline: of a long span, its first few and its last."""
    start, end = mark.span
    first, last = (
        max(bisect_right(rows, position, key=lambda row: row.start) - 1, 0)
        for position in (start, max(start, end - 1))
    )
    indexes = dict.fromkeys([*range(first, last + 1)[: _MAX_MARK_ROWS - 1], last])
    return [i for i in indexes if i == last or command[rows[i].start : rows[i].end].strip()]


def _shown(count: int, covered: list[list[int]]) -> list[int]:
    if count <= _MAX_ROWS:
        return list(range(count))
    near = {index + step for indexes in covered for index in indexes for step in (-1, 0, 1)}
    return sorted(index for index in {0, 1, 2, *near} if 0 <= index < count)


def _underline(
    screen: Screen, gutter: Text, command: str, row: _Row, mark: Mark, *, is_last: bool
) -> None:
    """Underline the mark's share of a row. Its label goes beside the last one, or else below."""
    start = min(max(mark.span[0], row.start), row.end)
    marked = command[start : min(mark.span[1], row.end)]
    if marked.strip():
        start += len(marked) - len(marked.lstrip(" \t"))
    column = cell_len(_drawn(command[row.start : start]))
    line = " " * column + mark.symbol * max(cell_len(_drawn(marked.strip(" \t"))), 1)
    underline, label = Text.assemble(gutter, (line, mark.style)), Text(mark.label, mark.style)
    is_beside = is_last and underline.cell_len + label.cell_len < screen.width
    screen.print(Text.assemble(underline, " ", label) if is_beside else underline, soft_wrap=True)
    if is_last and not is_beside:
        room = screen.width - gutter.cell_len - max(label.cell_len, _MIN_LABEL)
        indent = Text.assemble(gutter, " " * max(min(column, room), 0))
        screen.hanging(indent, label, indent)
