"""Checks a spec's table against the format in `docs/specs.md`."""

from __future__ import annotations

import importlib
import importlib.util
import re
from collections.abc import Collection, Iterator
from typing import Any

from shellsift.programs.judge import OUTPUT_GAPS
from shellsift.programs.roles import ROLES, VERDICTS
from shellsift.programs.spec import Option, option_name
from shellsift.spelling import choice, keys

Table = dict[str, Any]

STYLES = ("stop", "whole", "abbreviate", "bsd", "equals", "persistent", "open", "raw", "letters")
_VERDICTS = ("safe", *VERDICTS)
_OUTPUTS = ("nothing", "lines", *OUTPUT_GAPS, *(f"{kind}s" for kind in OUTPUT_GAPS))
_TOKEN = re.compile(r"-[^\s=\[]+(=[\w:,]*|\[=[\w:]*\])?")

_SET_KEYS: dict[str, type] = {"options": str, "flags": list, "use": list}
LEVEL_KEYS = _SET_KEYS | {
    "default": str, "reason": str, "operands": list, "subcommands": dict, "style": str,
    "env": list, "loads": list, "info": str, "help": str, "output": str, "handler": str,
}  # fmt: skip
TOP_KEYS = LEVEL_KEYS | {"command": str, "like": str, "manual": str, "sets": dict}
FLAG_KEYS: dict[str, type] = {
    "flag": list, "effect": str, "reason": str, "values": dict, "operands": list, "output": str,
}  # fmt: skip


def problems(table: Table) -> list[str]:
    """Each mistake in a spec, with the key that holds it."""
    found = list(keys(table, TOP_KEYS, ""))
    if "command" not in table:
        found.append("the key `command` is missing")
    if found:
        return found
    return [*set_problems(table), *_level(table, table.get("sets", {}), "")]


def set_problems(table: Table) -> Iterator[str]:
    sets = table.get("sets", {})
    for index, (name, shared) in enumerate(sets.items()):
        where = f"sets.{name}."
        # A set may use only earlier ones, so there can be no cycle.
        yield from list(keys(shared, _SET_KEYS, where)) or _options(shared, [*sets][:index], where)


def _level(table: Table, sets: Collection[str], where: str) -> Iterator[str]:
    if "default" in table:
        yield from choice(table["default"], _VERDICTS, f"in `{where}default` the verdict")
    for style in table.get("style", "").split():
        yield from choice(style, STYLES, f"in `{where}style` the word")
    yield from _options(table, sets, where)
    yield from _operands_and_output(table, where)
    if "handler" in table and not _has_handler(table["handler"]):
        yield f"`{where}handler` names no function in shellsift.programs.handlers"
    names = [name for key in table.get("subcommands", {}) for name in key.split("|")]
    yield from _repeats(names, f"{where}subcommands")
    for key, level in table.get("subcommands", {}).items():
        below = f"{where}subcommands.{key}."
        level = {"default": level} if isinstance(level, str) else level
        yield from list(keys(level, LEVEL_KEYS, below)) or _level(level, sets, below)


def _has_handler(handler: str) -> bool:
    module, _, function = f"shellsift.programs.handlers.{handler}".partition(":")
    try:
        return callable(getattr(importlib.import_module(module), function, None))
    except ImportError:
        return False


def _options(table: Table, sets: Collection[str], where: str) -> Iterator[str]:
    for name in table.get("use", ()):
        yield from choice(name, sets, f"in `{where}use` the set")
    tokens = table.get("options", "").split()
    for flag in table.get("flags", ()):
        mistakes = list(keys(flag, FLAG_KEYS, f"{where}flags."))
        if not mistakes and not flag.get("flag"):
            mistakes.append(f"each of `{where}flags` needs a non-empty `flag` list")
        yield from mistakes
        if not mistakes:
            tokens += flag["flag"]
            for verdict in (flag.get("effect", "safe"), *flag.get("values", {}).values()):
                yield from choice(verdict, _VERDICTS, f"for {flag['flag'][0]} the verdict")
            yield from _operands_and_output(flag, f"{where}flags.")
    yield from _repeats(list(map(option_name, tokens)), f"{where}options")
    for token in tokens:
        if not _TOKEN.fullmatch(token):
            yield f"in `{where}options`, `{token}` is not an option such as -x, --name= or -o=write"
            continue
        for role in Option(token).roles:
            yield from _role(role, [r for r in ROLES if r != "command"], f"for {token} the role")


def _repeats(names: list[str], where: str) -> Iterator[str]:
    seen = set()
    for name in names:
        if name in seen:
            yield f"`{where}` lists {name} twice"
        seen.add(name)


def _operands_and_output(table: Table, where: str) -> Iterator[str]:
    roles = table.get("operands", [])
    for index, role in enumerate(roles):
        if index < len(roles) - 1 and (role.endswith("...") or role == "command"):
            yield f"in `{where}operands`, `{role}` must come last"
        yield from _role(role.removesuffix("..."), ROLES, f"in `{where}operands` the role")
    if "output" in table:
        yield from choice(
            table["output"].partition(" ")[0], _OUTPUTS, f"in `{where}output` the kind"
        )


def _role(role: str, allowed: Collection[str], what: str) -> Iterator[str]:
    language = role.removeprefix("code:")
    if language == role:
        yield from choice(role, allowed, what)
    elif language not in ("bash", "sh") and not (
        language.isidentifier() and importlib.util.find_spec(f"shellsift.languages.{language}")
    ):
        yield f"{what} `{role}` names no language"
