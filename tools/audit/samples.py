"""Arguments with which to run a program: from `programs.toml`, the verdict tests and its roles."""

import re
import shlex
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from shellsift.programs.spec import Option, Spec

HERE = Path(__file__).parent
_TESTS = HERE.parent.parent / "tests" / "commands"
_SHELL_SYNTAX = re.compile(r"[|;&<>$`*?(){}~\n\\]")
_QUOTED = re.compile(r"'[^'\n]*'")
_CHOICES = re.compile(
    r"(?:valid arguments are|possible values|one of|choose from|choices are|expects)\W+([\w-]+)",
    re.IGNORECASE,
)
_BY_ROLE = {
    "text": ["1", "a.txt", "never", "json", "HEAD", "src"],
    "read": ["a.txt", "list.txt"],
    "tree": ["src", "a.txt"],
    "directory": ["src"],
    "host": ["127.0.0.1"],
    "url": ["http://127.0.0.1:8080/BSD"],
    "shell": ["true"],
    "command": ["true"],
}
_CODE = ["1", ".", "p", "select 1", "true"]


@dataclass(frozen=True)
class Notes:
    """One program's entry in `programs.toml`, which explains the keys."""

    runs: list[str] = field(default_factory=list)
    setup: str = ""
    serve: str = ""
    starts: list[str] = field(default_factory=list)
    keeps: list[str] = field(default_factory=list)
    touches: list[str] = field(default_factory=list)
    differs: dict[str, str] = field(default_factory=dict)
    version: str = "--version"
    skip: str = ""


def load_notes() -> dict[str, Notes]:
    table = tomllib.loads((HERE / "programs.toml").read_text(encoding="utf-8"))
    return {name: Notes(**entry) for key, entry in table.items() for name in key.split()}


def approved_commands() -> dict[str, list[list[str]]]:
    """The plain commands that the verdict tests expect to be approved, by program."""
    found = defaultdict(list)
    for path in sorted(_TESTS.rglob("*.toml")):
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["tests"]:
            is_plain = not _SHELL_SYNTAX.search(_QUOTED.sub("", case["input"]))
            if case["expect"] == "safe" and is_plain and not case.keys() & {"shell", "files"}:
                words = shlex.split(case["input"], comments=True)
                found[words[0] if words else ""].append(words)
    return found


def for_role(role: str) -> list[str]:
    """Words that may suit this role. None does if the role is not harmless."""
    return _CODE if role.startswith("code:") else _BY_ROLE.get(role, [])


def is_harmless(option: Option) -> bool:
    flag = option.flag or {}
    verdicts = {flag.get("effect", "safe"), *flag.get("values", {}).values()}
    return "safe" in verdicts and all(map(for_role, option.roles))


def spellings(option: Option) -> list[list[str]]:
    """The option with each value that is worth a try."""
    if option.name == "-NUM":
        return [["-1"]]
    if not option.roles:
        return [[option.name]]
    verdicts = (option.flag or {}).get("values", {})
    listed = [key.split("|")[0].replace("*", "") for key in verdicts if verdicts[key] == "safe"]
    return [with_value(option, value) for value in listed or for_role(option.roles[0])]


def with_value(option: Option, value: str) -> list[str]:
    if option.optional:
        return [f"{option.name}{'=' if len(option.name) > 2 else ''}{value}"]
    return [option.name, value, *(for_role(role)[0] for role in option.roles[1:])]


def suggested_value(complaint: str) -> str | None:
    """The first of the choices that a program lists on refusing a value."""
    match = _CHOICES.search(complaint)
    return match[1] if match else None


def operands(level: Spec) -> Iterator[list[str]]:
    """Guesses at arguments that make this level do its work."""
    modes = [[name] for name, (_, flag) in level.tokens.items() if is_mode(flag)]
    roles = [role.removesuffix("...") for role in level.operands]
    for mode in modes[:2] if level.default != "safe" else [[]]:
        for count in range(len(roles), -1, -1):
            choices = [for_role(role) for role in roles[:count]]
            if all(choices):
                yield [*mode, *("a.txt" if "a.txt" in words else words[0] for words in choices)]
                yield [*mode, *(words[0] for words in choices)]


def is_mode(flag: dict[str, object] | None) -> bool:
    """Whether a flag can make a level safe whose default is not."""
    values = flag.get("values") if flag else None
    return flag is not None and (
        flag.get("effect") == "safe" or (isinstance(values, dict) and "safe" in values.values())
    )
