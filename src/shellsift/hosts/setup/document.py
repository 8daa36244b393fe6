"""Edits a JSON file's text in place, so that every byte outside the change stays as it was."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from shellsift.hosts.rule_files import without_comments

Keys = Sequence[str | int]

_BOM = "\ufeff"
_BLANKS = " \t\r\n"
_FILLER = re.compile(r"[ \t\r\n,:]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    """Where an object's member or an array's item starts, where its value does, and its end."""

    start: int
    value: int
    end: int


class _Container(NamedTuple):
    """Where an object or an array opens, its members, and where it closes."""

    opening: int
    members: dict[str | int, _Member]
    closing: int


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"has the key `{key}` twice in one object")
        table[key] = value
    return table


class Document:
    """A JSON object and its text. Raises ValueError for text that is not one."""

    def __init__(self, text: str, *, comments: bool = False) -> None:
        self._comments = comments
        self._newline = "\r\n" if "\r\n" in text else "\n"
        if not self._without_extras(text).strip():
            text += f"{self._newline if text.strip(_BLANKS + _BOM) else ''}{{}}{self._newline}"
        self._load(text)
        indented = re.search(r'\n([ \t]+)"', self._plain)
        self._step = indented[1] if indented else "  "

    def _without_extras(self, text: str) -> str:
        """Plain JSON, with spaces for comments and a byte order mark, so no position moves."""
        plain = f" {text[1:]}" if text.startswith(_BOM) else text
        return without_comments(plain) if self._comments else plain

    def _load(self, text: str) -> None:
        self.text, self._plain = text, self._without_extras(text)
        try:
            self.data = json.loads(self._plain, object_pairs_hook=_unique)
        except (json.JSONDecodeError, RecursionError) as error:
            raise ValueError(f"is not valid JSON: {error}") from None
        if not isinstance(self.data, dict):
            raise ValueError("must hold a JSON object")

    def get(self, keys: Keys) -> Any:
        """The value at `keys`; None if there is none."""
        value: Any = self.data
        for key in keys:
            if isinstance(key, str):
                value = value.get(key) if isinstance(value, dict) else None
            else:
                value = value[key] if isinstance(value, list) and key < len(value) else None
        return value

    def put(self, keys: Keys, value: Any) -> None:
        """Set a value, making what leads to it. An index just past an array's end appends."""
        *above, key = keys
        parent = self.get(above)
        if parent is None:
            self.put(above, {key: value} if isinstance(key, str) else [value])
            return
        if not isinstance(parent, dict if isinstance(key, str) else list):
            kind = "an object" if isinstance(key, str) else "a list"
            raise ValueError(f"`{'.'.join(map(str, above))}` must be {kind}")
        container = self._container(above)
        opening, members, closing = container
        # An empty container has no layout of its own, so it follows the file's.
        is_spread = "\n" in self._plain[opening:closing] or (
            not members and (not above or "\n" in self._plain.strip())
        )
        if key not in members:
            self._append(container, key, value, is_spread)
        elif self.get(keys) != value:
            start, at, end = members[key]
            spelt = self._spelt(value, self._margin(start) if is_spread else None)
            self._load(self.text[:at] + spelt + self.text[end:])

    def _append(self, container: _Container, key: str | int, value: Any, is_spread: bool) -> None:
        """Add a last member: on a line of its own if the container `is_spread` over several."""
        opening, members, closing = container
        last = next(reversed(members.values()), None)
        label = f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(key, str) else ""
        if is_spread:
            margin = self._margin(last.start) if last else self._margin(opening) + self._step
            new = self._newline + margin + label + self._spelt(value, margin)
            if "\n" not in self.text[opening:closing]:
                new += self._newline + self._margin(opening)
        else:
            new = (" " if last else "") + label + self._spelt(value, None)
        at = len(self.text[:closing].rstrip(_BLANKS))  # past any comment on the last member
        before = f"{self.text[: last.end]},{self.text[last.end : at]}" if last else self.text[:at]
        self._load(before + new + self.text[at:])

    def remove(self, keys: Keys) -> None:
        """Take out a member or an item with its comma. Comments around it stay."""
        *above, key = keys
        opening, members, closing = self._container(above)
        start, _, end = members[key]
        text, comma = self.text, self._plain.find(",", end, closing)
        if comma >= 0:
            after = text[end:comma] + text[comma + 1 :]
        else:  # the last member's comma is the one before it, if any
            after, comma = text[end:], self._plain.rfind(",", opening, start)
        cut = len(text[:start].rstrip(_BLANKS))
        follows_comment = self._plain[cut - 1] == " "
        if follows_comment and after[0] not in "\r\n":
            cut = start  # keep the line break that ends the comment
        before = text[:comma] + text[comma + 1 : cut] if 0 <= comma < start else text[:cut]
        if len(before) == opening + 1 and after.lstrip(_BLANKS)[0] in "]}":  # it is now empty
            after = after.lstrip(_BLANKS)
        self._load(before + after)

    def prune(self, keys: Keys) -> None:
        """Remove what is at `keys`, and then each container above that this leaves empty."""
        self.remove(keys)
        if len(keys) > 1 and not self.get(keys[:-1]):
            self.prune(keys[:-1])

    def _container(self, keys: Keys) -> _Container:
        opening = self._container(keys[:-1]).members[keys[-1]].value if keys else self._skip(0)
        members: dict[str | int, _Member] = {}
        position = self._skip(opening + 1)
        while self._plain[position] not in "]}":
            key, value = len(members), position
            if self._plain[opening] == "{":
                key, end = _DECODER.raw_decode(self._plain, position)
                value = self._skip(end)
            end = _DECODER.raw_decode(self._plain, value)[1]
            members[key] = _Member(position, value, end)
            position = self._skip(end)
        return _Container(opening, members, position)

    def _skip(self, position: int) -> int:
        found = _FILLER.match(self._plain, position)
        return found.end() if found else position

    def _margin(self, position: int) -> str:
        """The indentation of the line that holds `position`."""
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _spelt(self, value: Any, margin: str | None) -> str:
        """`value` as JSON: on lines that start with `margin`, or without one on a single line."""
        if margin is None:
            return json.dumps(value, ensure_ascii=False)
        spread = json.dumps(value, ensure_ascii=False, indent=self._step)
        return spread.replace("\n", self._newline + margin)
