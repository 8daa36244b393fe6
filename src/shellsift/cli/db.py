"""`shellsift db`: counts, shows and validates the specs."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from shellsift.bash import builtins
from shellsift.cli.main import UserError
from shellsift.display import printable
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
    for problem in problems:
        print(f"shellsift: {printable(problem)}", file=sys.stderr)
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
    lines = _described(spec) if spec else ["Default: safe", "Builtin: judged by its arguments"]
    print("\n".join(map(printable, [f"Command: {name}", *lines])))
    return 0


def _described(spec: Spec) -> list[str]:
    lines = [f"Default: {_VERDICTS.get(spec.default, spec.default)}"]
    if "command" in spec.operands or spec.table.get("recursive"):
        lines.append("Recursive: yes")
    if spec.subcommands:
        lines.append("Subcommands:")
        for key in spec.subcommands:
            default = spec.level(key).default
            lines += [f"  {name}: {_VERDICTS.get(default, default)}" for name in key.split("|")]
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
    lines += [f"Other options: {' '.join(harmless)}"] if harmless else []
    return lines + ([f"Manual: {spec.table['manual']}"] if "manual" in spec.table else [])
