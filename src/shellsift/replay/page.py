"""A replay's summary as one HTML page, which has no script and loads nothing."""

from __future__ import annotations

import html
import math
from importlib import resources
from string import Template

from shellsift.display import printable
from shellsift.replay import wording
from shellsift.replay.records import Json

_MAX_EXAMPLE = 160


def render(summary: Json) -> str:
    template = resources.files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return Template(template).substitute(
        scope=_text(wording.scope(summary)),
        figures=_figures(summary),
        savings=_text(wording.savings(summary)),
        chart=_chart(summary),
        refused=_refused(summary["refused_but_approved"]),
        causes=_causes(summary["causes"]),
        suggestions=_suggestions(summary),
        caveats=_text(" ".join(wording.caveats(summary))),
    )


def _text(untrusted: str) -> str:
    return html.escape(printable(untrusted))


def _figures(summary: Json) -> str:
    total = summary["commands"]
    tiles = [  # each count's key and label, and the whole that it is a share of
        ("approved", "approved", total),
        ("prompted", "left to prompt", total),
        ("real_prompts_saved", "real prompts saved", summary["real_prompts"]),
    ]
    if summary["suggestions"]:
        tiles.append(("approved_with_suggestions", "approved with the suggestions", total))
    return "".join(
        f'<div class="figure" id="{key}"><b>{wording.share(summary[key], whole)}</b>'
        f"<span>{summary[key]:,} {label}</span></div>"
        for key, label, whole in tiles
        if whole
    )


def _chart(summary: Json) -> str:
    if summary["timeline"] is None:
        heading = "All commands"
        body = f'<div class="split">{_stack(summary)}</div><p>The input records no times.</p>'
    else:
        heading, bars = f"Commands by {summary['timeline']['unit']}", summary["timeline"]["bars"]
        top = _round_up(max(bar["approved"] + bar["prompted"] for bar in bars))
        scale = "".join(f"<span>{tick:,}</span>" for tick in (top, top // 2, 0))
        ends = dict.fromkeys(_when(bar) for bar in (bars[0], bars[-1]))
        body = (
            f'<div class="chart"><div class="scale">{scale}</div>'
            f'<div class="bars">{"".join(_bar(bar, top) for bar in bars)}</div>'
            f'<div class="dates">{"".join(f"<span>{end}</span>" for end in ends)}</div></div>'
        )
    legend = '<i class="approved"></i>approved <i class="prompted"></i>left to prompt'
    return f'<h2>{heading} <span class="legend">{legend}</span></h2>{body}'


def _round_up(count: int) -> int:
    """An even, round number for the top of the scale."""
    step = 2 * 10 ** max(len(str(count)) - 2, 0)
    return int(math.ceil(count / step) * step)


def _when(bar: Json) -> str:
    return _text(bar["start"].replace("T", " "))


def _stack(counts: Json) -> str:
    return "".join(
        f'<i class="{key}" style="flex:{counts[key]}"></i>' for key in ("approved", "prompted")
    )


def _bar(bar: Json, top: int) -> str:
    label = f"{_when(bar)}: {bar['approved']:,} approved, {bar['prompted']:,} left to prompt"
    height = (bar["approved"] + bar["prompted"]) / top
    return (
        f'<div class="slot" role="img" title="{label}" aria-label="{label}">'
        f'<div style="height:{height:.1%}">{_stack(bar)}</div></div>'
    )


def _table(headings: list[str], rows: list[list[str]]) -> str:
    """The first column is text and the others numbers. The cells are HTML already."""
    lines = ["".join(f"<th>{heading}</th>" for heading in headings)]
    lines += ["".join(f"<td>{cell}</td>" for cell in row) for row in rows]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _refused(refused: list[Json]) -> str:
    if not refused:
        return ""
    rows = [[f"<code>{_text(item['command'])}</code>", f"{item['count']:,}"] for item in refused]
    table = _table(["Command", "Times"], rows)
    return (
        f'<section id="refused"><h2>You refused, and shellsift would approve</h2>{table}</section>'
    )


def _causes(causes: list[Json]) -> str:
    rows = []
    for cause in causes:
        example = cause["example"]
        example = example if len(example) <= _MAX_EXAMPLE else example[:_MAX_EXAMPLE] + "…"
        length = cause["count"] / causes[0]["count"]
        about = (
            f"<b>{_text(cause['part'])}</b> {_text(cause['reason'])}"
            f'<i class="meter prompted" style="width:{length:.1%}"></i>'
            f'<code class="example">{_text(example)}</code>'
        )
        rows.append([about, f"{cause['count']:,}"])
    return _table(["Cause, and an example", "Prompts"], rows) if rows else "<p>None is left.</p>"


def _suggestions(summary: Json) -> str:
    rows = []
    for number, suggestion in enumerate(summary["suggestions"], 1):
        notes = [wording.UNKNOWN_PROGRAM] if suggestion["unknown_program"] else []
        notes += [wording.refusals(suggestion)] if suggestion["refused"] else []
        toml = "\n".join(map(_text, suggestion["toml"].splitlines()))
        about = f"<b>{number}. {_text(suggestion['name'])}</b> "
        about += f"<span>{_text(suggestion['about'])}</span><pre>{toml}</pre>"
        about += "".join(f'<p class="caution">{_text(note)}</p>' for note in notes)
        rows.append([about, f"{suggestion['gain']:,}", f"{suggestion['total_gain']:,}"])
    if not rows:
        return f"<p>{wording.NO_SUGGESTION}</p>"
    return (
        f"{_table(['Suggestion', 'Removes', 'In total'], rows)}"
        f"<p>{_text(wording.outlook(summary))} "
        "To pick some, run <code>shellsift replay --apply</code>.</p>"
    )
