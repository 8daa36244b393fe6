"""The tree of what runs inside what, with each part's verdict and effects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rich.text import Text

from shellsift.cli.screen import STYLES, Screen, with_tilde
from shellsift.effects import Part
from shellsift.policy.result import SEVERITY, Finding, Result

_MAX_PARTS = 60
_MAX_NOTES = 6
_MAX_NOTE = 300  # cells
_MAX_GUIDES = 15  # cells; deeper parts are indented no further
_VERDICT_WIDTH = 11
_NOTES_COLUMN = 56  # cells from the left, on a screen twice as wide
_WIDE_COLUMN = 50  # with a column further right, the notes below a part stand in it too


class _Guides(NamedTuple):
    branch: str
    last_branch: str
    trunk: str


_LINES = _Guides("├─ ", "└─ ", "│  ")
_ASCII_LINES = _Guides("|- ", "`- ", "|  ")


@dataclass
class _Node:
    """A part, with its repeats: a loop's body is judged once for each pass."""

    part: Part
    verdict: str = "safe"  # the worst of its own and of what runs inside it
    notes: dict[str, str] = field(default_factory=dict)  # each with its style
    children: dict[object, _Node] = field(default_factory=dict)


def draw(screen: Screen, result: Result) -> None:
    findings: dict[int, list[Finding]] = {}
    for finding in result.findings:
        findings.setdefault(id(finding.part), []).append(finding)
    root = _Node(result.root)
    _merge(root, result.root, findings)
    guides = _ASCII_LINES if screen.options.ascii_only else _LINES
    tops = [root] if root.notes else _in_order(root)
    rows = (row for top in tops for row in _rows(top, "", "", guides))
    if tops:
        screen.heading("Parts")
    for node, first, later in islice(rows, _MAX_PARTS):
        below = later + (guides.trunk if node.children else "  ")
        _draw_node(screen, result.command, node, first, below)
    if rest := sum(1 for _ in rows):
        screen.say(Text(f"  ... and {rest:,} more; `shellsift check --json` has them all", "dim"))


def _merge(node: _Node, part: Part, findings: dict[int, list[Finding]]) -> None:
    own = findings.get(id(part), [])
    for finding in own:
        is_allowed = finding.decision == "allow"
        note = finding.reason
        if finding.rule.file:
            note += f" ({'allowed by ' if is_allowed else ''}{finding.rule.name})"
        node.notes[note] = style_of(finding)
    objected = {id(finding.effect) for finding in own}
    node.notes |= {effect.reason: "dim" for effect in part.effects if id(effect) not in objected}
    verdicts = [node.verdict, *(finding.verdict for finding in own)]
    for child in part.children:
        inner = node.children.setdefault((child.span, child.name), _Node(child))
        _merge(inner, child, findings)
        verdicts.append(inner.verdict)
    node.verdict = max(verdicts, key=SEVERITY.__getitem__)


def style_of(finding: Finding) -> str:
    is_by_verdict = finding.decision == "pass" and finding.verdict != "safe"
    return STYLES[finding.verdict if is_by_verdict else finding.decision]


def _in_order(node: _Node) -> list[_Node]:
    return sorted(node.children.values(), key=lambda child: child.part.span[0])


def _rows(node: _Node, first: str, later: str, guides: _Guides) -> Iterator[tuple[_Node, str, str]]:
    """Each node, with the guides before its first line and before its others."""
    yield node, first, later
    children, later = _in_order(node), later[:_MAX_GUIDES]
    for child in children:
        if child is children[-1]:
            yield from _rows(child, later + guides.last_branch, later + "   ", guides)
        else:
            yield from _rows(child, later + guides.branch, later + guides.trunk, guides)


def _title(command: str, part: Part) -> str:
    """The part's text, after its name if the text does not show that."""
    if part.label == "syntax":  # its span is a character or two, which the excerpt shows better
        return part.label
    text = command[part.span[0] : part.span[1]].strip()
    is_named = any(map(str.isalnum, part.label))  # `$CMD` has only dots for a name
    is_shown = part.label.rpartition("/")[2].lower() in text.lower()
    return f"{part.name}: {text}" if is_named and not is_shown else text


def _notes(screen: Screen, node: _Node) -> list[Text]:
    """What is said of a part, objections first."""
    notes = [
        Text(screen.clipped(with_tilde(note), _MAX_NOTE), style)
        for note, style in sorted(node.notes.items(), key=lambda item: item[1] == "dim")
    ]
    if not notes and not node.children:
        return [Text("changes nothing", "dim")]
    if len(notes) > _MAX_NOTES:
        notes[_MAX_NOTES - 1 :] = [Text(f"and {len(notes) - _MAX_NOTES + 1:,} more", "dim")]
    return notes


def _draw_node(screen: Screen, command: str, node: _Node, first: str, later: str) -> None:
    title = screen.clipped(_title(command, node.part), screen.width - _VERDICT_WIDTH - len(first))
    verdict = (f"  {node.verdict}".ljust(_VERDICT_WIDTH), STYLES[node.verdict])
    line = Text.assemble(verdict, (first, "dim"), title)
    notes = _notes(screen, node)
    # Short effects stand in a column of their own, and others below the part.
    column = min(screen.width // 2, _NOTES_COLUMN)
    fits = line.cell_len + 2 <= column and all(n.cell_len <= screen.width - column for n in notes)
    indent = Text(" " * _VERDICT_WIDTH + later, "dim")
    if fits and notes:
        line = Text.assemble(line, " " * (column - line.cell_len), notes.pop(0))
    if fits or column > _WIDE_COLUMN:
        indent.pad_right(column - indent.cell_len)
    screen.print(line, soft_wrap=True)
    for note in notes:
        screen.hanging(indent, note, indent)
