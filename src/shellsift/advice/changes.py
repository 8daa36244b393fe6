"""One addition to the user's config, and the edit that makes it without losing a comment."""

from __future__ import annotations

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

_BOM = "\ufeff"


@dataclass(frozen=True, order=True, slots=True)
class Change:
    """An item for one of the config's lists, or with the key "allow", a rule for a program."""

    key: Literal["presets", "allow", "hosts", "write_paths"]
    name: str
    verbs: str = ""  # for the rule's `sub`; without any, the rule allows all arguments
    is_unknown: bool = field(default=False, compare=False)  # no spec says what the program does

    def __str__(self) -> str:
        if self.key == "allow":
            return f"allow {self.name} {self.verbs}".strip()
        kind = {"presets": "preset", "hosts": "host", "write_paths": "write to"}[self.key]
        return f"{kind} {self.name}"


@dataclass(frozen=True, slots=True)
class Snippet:
    """Lines to paste into the config, and where they go."""

    place: str
    text: str


def edited(config: str, changes: Iterable[Change]) -> str:
    """`config` with the changes made. Raises ValueError if it cannot take them."""
    text = config.removeprefix(_BOM)
    is_crlf = "\r\n" in text
    text = text.replace("\r\n", "\n")
    try:
        for change in changes:
            text = _with_rule(text, change) if change.key == "allow" else _with_item(text, change)
    except TOMLKitError as error:
        raise ValueError(str(error)) from None
    text = text.replace("\n", "\r\n") if is_crlf else text
    return _BOM + text if config.startswith(_BOM) else text


def snippets(config: str, changes: Iterable[Change]) -> Iterator[Snippet]:
    """What a user pastes to make the same edit by hand."""
    changes = list(changes)
    before, after = (tomllib.loads(t.removeprefix(_BOM)) for t in (config, edited(config, changes)))
    for key in dict.fromkeys(change.key for change in changes if change.key != "allow"):
        place = f"In place of your `{key}`" if key in before else "At the top"
        yield Snippet(place, _line(key, after[key]))
    for name in dict.fromkeys(change.name for change in changes if change.key == "allow"):
        place = "In place of this table" if name in before.get("allow", {}) else "At the end"
        yield Snippet(place, _table(name, after["allow"][name]))


def _line(key: str, value: list[str]) -> str:
    return tomlkit.dumps({key: value}).strip()


def _table(name: str, rule: dict[str, list[str]]) -> str:
    header = f"[allow.{tomlkit.key(name).as_string()}]"
    return "\n".join([header, *(_line(key, value) for key, value in rule.items())])


def _with_item(text: str, change: Change) -> str:
    document = tomlkit.parse(text)
    if change.key in document:
        _extend(document[change.key], change.name)
        return tomlkit.dumps(document)
    # tomlkit would put a new key between the first table and the comment that is about it.
    heading, gap, rest = text.partition("\n\n")
    if not gap or not all(line.startswith("#") for line in heading.splitlines()):
        heading, gap, rest = "", "", text
    spacing = "\n" if rest[:1] in ("[", "#") else ""
    return f"{heading}{gap}{_line(change.key, [change.name])}\n{spacing}{rest}"


def _with_rule(text: str, change: Change) -> str:
    document = tomlkit.parse(text)
    rules = document.get("allow", {})
    rule = {"sub": [change.verbs]} if change.verbs else {}
    if change.name in rules:
        if "sub" not in rules[change.name]:
            rules[change.name].update(rule)
        elif change.verbs:
            _extend(rules[change.name]["sub"], change.verbs)
    elif isinstance(rules, InlineTable):
        rules[change.name] = rule
    else:
        return f"{text.rstrip()}\n\n{_table(change.name, rule)}\n".lstrip("\n")
    return tomlkit.dumps(document)


def _extend(items: Any, item: str) -> None:
    if item not in items:
        items.append(item)
