"""Finds which fields a JMESPath query prints. Only plain paths and selections are understood."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.values import Word

_NAME = r"[A-Za-z_]\w*"
# An index, a flattening, or a filter. A filter chooses items, and prints nothing of its own.
_STEP = r"\[(?:\*?|-?\d+|\?(?:[^][`'\"\\]|`[^`\\]*`|'[^'\\]*')*)\]"
_STEPS = re.compile(rf"(?:^|(?<=[\w\]])){_STEP}", re.ASCII)
_PATH = re.compile(rf"{_NAME}(?:\.{_NAME})*", re.ASCII)
MAX_QUERY = 1000


def picked_fields(query: str) -> list[list[str]] | None:
    """The path to each field that `A[].B`, `A.[B,C]` or `A.{x:B,y:C}` prints, else None."""
    if len(query) > MAX_QUERY:
        return None
    query = _STEPS.sub("", query).strip().removeprefix(".")
    head, items = "", [query]
    if query.endswith(("]", "}")):
        head, _, inside = query[:-1].partition("[" if query[-1] == "]" else "{")
        items = inside.split(",")
        if query[-1] == "}":
            items = [item.partition(":")[2] for item in items]
    paths = [head + item.strip() for item in items]
    return [path.split(".") for path in paths] if all(map(_PATH.fullmatch, paths)) else None


def picks_only(query: Word | None, fields: list[str], avoided: set[str]) -> bool:
    """Whether all that `query` prints are `fields`, none of them below an `avoided` name."""
    if query is None or query.text is None or len(query.text) > MAX_QUERY:
        return False
    # What follows a pipe sees only what came before it.
    source, _, rest = _STEPS.sub("", query.text).partition("|")
    source = source.strip()
    if rest.startswith("|"):
        return False
    if source.startswith("length(") and source.endswith(")"):
        return _PATH.fullmatch(source[len("length(") : -1]) is not None
    paths = picked_fields(source)
    return paths is not None and all(
        path[-1] in fields and avoided.isdisjoint(map(str.lower, path)) for path in paths
    )
