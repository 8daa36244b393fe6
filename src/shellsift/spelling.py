"""Complaints about a misspelt word, with the nearest right one."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator


def choice(value: object, allowed: Collection[str], what: str) -> Iterator[str]:
    """A complaint, unless `value` is one of `allowed`."""
    if not isinstance(value, str) or value not in allowed:
        nearest = difflib.get_close_matches(str(value).lower(), list(allowed), n=1)
        hint = f"did you mean `{nearest[0]}`?" if nearest else f"use one of {', '.join(allowed)}"
        yield f"{what} `{value}` is not known; {hint}"


_TYPE_NAMES: dict[type, str] = {
    str: "a string",
    list: "a list",
    dict: "a table",
    bool: "true or false",
}


def keys(table: object, types: dict[str, type], where: str) -> Iterator[str]:
    """Complaints about a TOML table's keys and their types. `where` is its own key and a dot."""
    if not isinstance(table, dict):
        yield f"`{where.rstrip('.')}` must be a table"
        return
    for key, value in table.items():
        yield from choice(key, types, f"in `{where.rstrip('.')}` the key" if where else "the key")
        if key in types and not isinstance(value, types[key]):
            yield f"`{where}{key}` must be {_TYPE_NAMES[types[key]]}"
        items = value if isinstance(value, list) and key != "flags" else []
        if not all(isinstance(item, str) and item.strip() for item in items):
            yield f"`{where}{key}` must hold strings that are not empty"
        elif any("\0" in item for item in items):
            yield f"`{where}{key}` must not hold a NUL character"
