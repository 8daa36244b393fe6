"""Finds which fields a JMESPath query prints. Only plain paths and selections are understood."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.values import Word

_NAME = r"[A-Za-z_]\w*"
# An index, a slice, a flattening, or a filter, which only chooses among items.
_STEP = r"\[(?:\*|-?\d*(?::-?\d*)?|\?(?:[^][`'\"\\]|`[^`\\]*`|'[^'\\]*')*)\]"
_STEPS = re.compile(rf"(?:^|(?<=[\w\]])){_STEP}", re.ASCII)
_PATH = re.compile(rf"{_NAME}(?:\.{_NAME})*", re.ASCII)
_KEY = re.compile(rf'{_NAME}|"[\w -]*"', re.ASCII)
_LITERAL = re.compile(r"`[^`\\]*`|'[^'\\]*'")
_FUNCTION = re.compile(rf"{_NAME}\(", re.ASCII)
_OPERAND = re.compile(r"[\w.@*]+")
MAX_QUERY = 1000


def picked_fields(query: str) -> list[list[str]] | None:
    """The path to each field that `A[].B`, `A.[B,C]` or `A.{x:B,y:C}` prints, else None."""
    query = _without_steps(query).strip().removeprefix(".")
    head, items = "", [query]
    if query.endswith(("]", "}")):
        head, _, inside = query[:-1].partition("[" if query[-1] == "]" else "{")
        items = inside.split(",")
        if query[-1] == "}":
            pairs = [item.partition(":") for item in items]
            if not all(_KEY.fullmatch(key.strip()) for key, _, _ in pairs):
                return None
            items = [path for _, _, path in pairs]
    paths = [head + item.strip() for item in items]
    return [path.split(".") for path in paths] if all(map(_PATH.fullmatch, paths)) else None


def _without_steps(query: str) -> str:
    """`query` less its indexes and filters. Empty if too long, or if one is in a quoted name."""
    pieces = _STEPS.split(query) if len(query) <= MAX_QUERY else []
    return "" if any(piece.count('"') % 2 for piece in pieces) else "".join(pieces)


def picks_only(query: Word | None, fields: list[str], avoided: set[str]) -> bool:
    """Whether all that `query` prints are `fields`, none of them below an `avoided` name."""
    if query is None or query.text is None:
        return False
    # What follows a pipe sees only what came before it.
    source, _, rest = _without_steps(query.text).partition("|")
    source = source.strip()
    if rest.startswith("|"):  # `||` is no pipe
        return False
    paths = picked_fields(source)
    if source.startswith("length(") and source.endswith(")"):
        paths = [] if _PATH.fullmatch(source[len("length(") : -1]) else None
    return paths is not None and all(
        _last_field(path) in fields and avoided.isdisjoint(map(str.lower, path))
        for path in paths + _given_to_functions(query.text)
    )


def _last_field(path: list[str]) -> str:
    """CloudFront wraps each list, so `Aliases.Items` is a part of `Aliases`."""
    return path[-2] if path[-1] == "Items" and len(path) > 1 else path[-1]


def _given_to_functions(query: str) -> list[list[str]]:
    """The paths in filters that call a function, whose error prints a value of the wrong type."""
    filters = [_LITERAL.sub(" ", step) for step in _STEPS.findall(query)]
    calling = " ".join(_FUNCTION.sub(" ", step) for step in filters if "(" in step)
    return [path.split(".") for path in _OPERAND.findall(calling)]
