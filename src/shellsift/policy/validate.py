"""Finds the mistakes in a user's config, preset or spec. `docs/settings.md` has the format."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from shellsift.addresses import host_of
from shellsift.policy import patterns
from shellsift.programs import overrides
from shellsift.programs import validate as specs
from shellsift.programs.catalog import Catalog
from shellsift.spelling import choice, keys

Table = dict[str, Any]

_PRESET_KEYS: dict[str, type] = {"allow": dict, "deny": dict, "description": str, "presets": list}
_CONFIG_KEYS = _PRESET_KEYS | {
    "approve_safe": bool, "unmatched": str, "hosts": list, "secret_paths": list,
    "not_secret_paths": list, "write_paths": list, "log": object,
}  # fmt: skip
_RULE_KEYS: dict[str, dict[str, type]] = {
    "allow": {"sub": list, "deny_sub": list, "deny_pattern": list},
    "deny": {"sub": list, "pattern": list, "message": str},
}


def preset_problems(table: Table) -> Iterator[str]:
    yield from list(keys(table, _PRESET_KEYS, "")) or _rules(table)


def config_problems(table: Table) -> Iterator[str]:
    if found := list(keys(table, _CONFIG_KEYS, "")):
        yield from found
        return
    yield from _rules(table)
    yield from choice(table.get("unmatched", "pass"), ("pass", "ask"), "for `unmatched`,")
    if not isinstance(table.get("log", False), bool):
        yield from choice(table["log"], ("info", "debug", "off"), "for `log`,")
    for key in ("secret_paths", "not_secret_paths", "write_paths"):
        for path in table.get(key, ()):
            rest = path.strip().removeprefix("$HOME").removeprefix("${HOME}")
            if rest[:1] in ("$", "%", "!") or re.search(r"\{.*,.*\}|^~[^/\\]", rest):
                yield f"in `{key}`, `{path}` is not expanded; use only `~/`, `*` and `**`"
    for host in table.get("hosts", ()):
        name = host.strip().lower().removeprefix("*.")
        if host_of(name) != name and name != "*":
            yield f"in `hosts`, `{host}` is not a host's name such as example.com or *.example.com"


def _rules(table: Table) -> Iterator[str]:
    for section, types in _RULE_KEYS.items():
        for name, given in table.get(section, {}).items():
            where = f"{section}.{name}."
            if name != name.strip() or not name or (" " in name and "/" not in name):
                yield f"`{where[:-1]}` must name one program; put its verbs in `sub`"
            for rules in given if isinstance(given, list) and section == "deny" else [given]:
                if found := list(keys(rules, types, where)):
                    is_dotted = isinstance(rules, dict) and dict in map(type, rules.values())
                    hint = ['quote a name that holds a dot: [allow."nu.exe"]'] if is_dotted else []
                    yield from found + hint
                    continue
                for key in ("deny_pattern", "pattern"):
                    for pattern in rules.get(key, ()):
                        if mistake := patterns.mistake(pattern):
                            yield f"in `{where}{key}`, `{pattern}` is not a regex: {mistake}"


def spec_problems(table: Table) -> Iterator[str]:
    """A user's spec is in kjell's format, with any of our keys added."""
    if found := list(_kjell_level(table, specs.TOP_KEYS, "")):
        yield from found
    elif not table.get("command", "").strip():
        yield "the key `command` is missing, or names no program"
    elif (plain := _plain_name(table["command"])) != table["command"]:
        yield f"no program is run as `command = {table['command']!a}`; did you mean `{plain}`?"
    else:
        yield from list(specs.set_problems(table)) or _translated_problems(table)


def _translated_problems(table: Table) -> list[str]:
    try:
        return specs.problems(_ours(overrides.merged(None, table, lambda _: None)))
    except KeyError as error:
        return [f"in `use` the set {error} is not known"]


def _plain_name(name: str) -> str:
    """A spec's `command`, less the slips that would make it match nothing."""
    plain = unicodedata.normalize("NFKC", name).strip().rpartition("/")[2].removesuffix(".exe")
    plain = plain.rstrip(".") or plain
    catalog = Catalog()
    return plain.lower() if catalog.table(plain.lower()) and not catalog.table(plain) else plain


def syntax_problem(error: Exception, content: bytes) -> str:
    """A parser's complaint, with just one character: the file may be a link to a secret."""
    position = re.search(r"line (\d+),? column (\d+)", str(error))
    lines = content.decode("utf-8-sig", errors="replace").split("\n")
    if position is None or int(position[1]) > len(lines):
        return str(error)
    found = lines[int(position[1]) - 1][int(position[2]) - 1 :]
    if found.startswith("\r") and found != "\r":
        return f"{error}: its lines end in a lone CR; save it with LF or CRLF"
    return f"{error}: there it has {found[0]!a}" if found.strip("\r") else str(error)


def _ours(value: Any) -> Any:
    """A translated table, less what it keeps for the handler of kjell's wrappers."""
    if isinstance(value, dict):
        return {key: _ours(item) for key, item in value.items() if key != overrides.WRAPS}
    return [_ours(item) for item in value] if isinstance(value, list) else value


_KJELL_KEYS: dict[str, type] = {
    "recursive": bool, "separator": str, "inner_command_position": object,
}  # fmt: skip
_KJELL_FLAG_KEYS: dict[str, type] = {"inner_command_source": str, "inner_command_terminators": list}
_VERDICTS = ("safe", "read", "write", "unknown", "runs", "secret")


def _kjell_level(table: object, ours: dict[str, type], where: str) -> Iterator[str]:
    if (found := list(keys(table, ours | _KJELL_KEYS, where))) or not isinstance(table, dict):
        yield from found
        return
    if "handler" in table:
        yield f"`{where}handler` is only for built-in specs"
    yield from choice(table.get("default", "safe"), _VERDICTS, f"in `{where}default` the verdict")
    position = table.get("inner_command_position", 1)
    if position != "after_vars" and not (isinstance(position, int) and 0 <= position < 100):
        yield f'`{where}inner_command_position` must be a small number or "after_vars"'
    for flag in table.get("flags", ()):
        if found := list(keys(flag, specs.FLAG_KEYS | _KJELL_FLAG_KEYS, f"{where}flags.")):
            yield from found
            continue
        if not flag.get("flag") or not {"effect", "values", "operands", "output"} & flag.keys():
            yield f"each of `{where}flags` needs a non-empty `flag` list and an `effect`"
        for verdict in (flag.get("effect", "safe"), *flag.get("values", {}).values()):
            yield from choice(verdict, (*_VERDICTS, "recursive"), f"in `{where}flags` the verdict")
        if "inner_command_source" in flag:
            what = f"in `{where}flags` the source"
            yield from choice(flag["inner_command_source"], overrides.SOURCES, what)
    for name, level in table.get("subcommands", {}).items():
        level = {"default": level} if isinstance(level, str) else level
        yield from _kjell_level(level, specs.LEVEL_KEYS, f"{where}subcommands.{name}.")
