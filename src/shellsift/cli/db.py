"""`shellsift db`: counts, shows and validates the specs."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace

from shellsift.bash import builtins
from shellsift.cli.messages import UserError, warn
from shellsift.context import Context
from shellsift.dispatch import analyse
from shellsift.display import printable
from shellsift.effects import Kind
from shellsift.engine import Engine
from shellsift.programs import validate
from shellsift.programs.catalog import Catalog
from shellsift.programs.spec import Option, Spec

EXAMPLE = "shellsift db lookup sort"

# kjell has three verdicts, and so has what users are told.
_VERDICTS = {"runs": "unknown", "secret": "unknown", "program": "unknown", "changes": "write"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("action", choices=("stats", "lookup", "validate"))
    parser.add_argument("program", nargs="?", metavar="NAME", help="the program to look up")


def run(arguments: Namespace) -> int:
    if (arguments.action == "lookup") != (arguments.program is not None):
        raise UserError("use `db stats`, `db lookup NAME` or `db validate`")
    engine = Engine()
    settings = engine.settings(engine.context())
    catalog = settings.catalog or engine.catalog
    problems = list(settings.problems)
    names = {*catalog.names(), *builtins.names()}
    if arguments.action == "validate":
        for name in engine.catalog.names():
            found = validate.problems(engine.catalog.table(name) or {})
            problems += [f"{engine.catalog.path(name)}: {problem}" for problem in found]
    warn(*problems)
    if arguments.action == "stats":
        print(f"Commands in database: {len(names)}")
    elif arguments.action == "lookup":
        return _lookup(catalog, arguments.program) or int(bool(problems))
    elif not problems:
        print(f"Database valid: {len(names)} commands loaded")
    return int(bool(problems))


def _lookup(catalog: Catalog, name: str) -> int:
    spec = catalog.spec(name)
    if spec is None and name not in builtins.names():
        print(f"{printable(name)}: not in database")
        return 1
    builtin = ["Default: safe", "Builtin: judged by its arguments"]
    lines = _described(catalog, name, spec) if spec else builtin
    print("\n".join(map(printable, [f"Command: {name}", *lines])))
    return 0


def usual_verdict(catalog: Catalog, words: list[str], level: Spec) -> str:
    """The verdict to show for the program or subcommand `words`, whose spec is `level`.

    `default = "safe"` only says that the name alone has no effect: what `rm` or `gzip` does is
    in its handler or its operands' roles. So such a level is judged, alone and on a file.
    """
    if level.default != "safe":
        return _VERDICTS.get(level.default, level.default)
    if Kind.WRITES in _kinds(catalog, words):
        return "write"
    takes_operands = level.operands or "raw" in level.style
    kinds = _kinds(catalog, [*words, "file"]) if takes_operands else set()
    if Kind.WRITES in kinds:
        return "write, given an operand"
    return "safe" if kinds <= {Kind.READS, Kind.CONTACTS} else "depends on its arguments"


def _kinds(catalog: Catalog, words: list[str]) -> set[Kind]:
    context = Context("/nowhere/project", "/nowhere/home", {}, catalog)
    parts = analyse(shlex.join(words), "bash", context).walk()
    return {effect.kind for part in parts for effect in part.effects}


def _described(catalog: Catalog, program: str, spec: Spec) -> list[str]:
    lines = [f"Default: {usual_verdict(catalog, [program], spec)}"]
    if "command" in spec.operands or spec.table.get("recursive"):
        lines.append("Recursive: yes")
    if spec.subcommands:
        lines.append("Subcommands:")
        for key in spec.subcommands:
            verdict = usual_verdict(catalog, [program, key.partition("|")[0]], spec.level(key))
            lines += [f"  {name}: {verdict}" for name in key.split("|")]
    lines += _options(spec)
    if "manual" in spec.table:
        lines.append(f"Manual: {spec.table['manual']}")
    return lines


def _options(spec: Spec) -> list[str]:
    """The options that have a verdict of their own, each with its spellings, then the others."""
    lines = []
    flags: dict[tuple[object, str], list[str]] = {}
    harmless = []
    for name, (token, flag) in spec.tokens.items():
        roles = [role for role in Option(token).roles if role in ("write", "program", "changes")]
        if flag or roles:
            verdict = (flag or {}).get("effect") or (roles[0] if roles else "safe")
            reason = f" ({flag['reason']})" if flag and "reason" in flag else ""
            group = (id(flag), f"{_VERDICTS.get(verdict, verdict)}{reason}")
            flags.setdefault(group, []).append(name)
        else:
            harmless.append(name)
    if flags:
        lines.append("Flags:")
        lines += [f"  {', '.join(names)}: {text}" for (_, text), names in flags.items()]
    if harmless:
        lines.append(f"Other options: {' '.join(harmless)}")
    return lines
