"""`shellsift trust`: shows what a project's settings would allow, and records the user's yes."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from shellsift.cli.messages import UserError
from shellsift.context import Context
from shellsift.disk import native, read_regular
from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.hosts import claude_rules, claude_settings
from shellsift.limits import MAX_FILE
from shellsift.policy import trust
from shellsift.policy.files import ProjectFiles
from shellsift.policy.loader import Loader
from shellsift.policy.sources import Watch, project_directories

EXAMPLE = "cd my-project && shellsift trust"

_LISTS = {"presets": "use the presets", "hosts": "contact", "write_paths": "write to",
          "not_secret_paths": "print, though they look secret,"}  # fmt: skip


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--revoke", action="store_true", help="end the trust in this project")


def run(arguments: Namespace) -> int:
    context = Engine().context()
    try:
        records = trust.read(context)
    except ValueError as error:
        raise UserError(f"{error}; mend or delete it") from None
    directories = project_directories(context)
    if arguments.revoke:
        revoked = [directory for directory in directories if records.pop(directory, None)]
        if revoked:
            trust.write(context, records)
        print(printable(f"No longer trusted: {', '.join(revoked)}" if revoked else "Not trusted."))
        return 0
    shown = {}
    for directory in directories:
        if hashes := _show(context, directory):
            shown[directory] = hashes
    if not shown:
        raise UserError("this project has no settings in .shellsift/ or .claude/ to trust")
    print("\nTrust these files until they change? [y/N] ", end="", flush=True)
    if sys.stdin.readline(100).strip().lower() not in ("y", "yes"):
        print("Not trusted.")
        return 1
    trust.write(context, records | shown)
    print("Trusted.")
    return 0


def _show(context: Context, directory: str) -> dict[str, str]:
    """Print what the directory's files allow. Returns the hashes of the very bytes shown."""
    hashes = _show_ours(context, directory)
    if directory in claude_settings.project_folders(context):
        for name in claude_settings.PROJECT_FILES:
            if os.path.exists(path := f"{native(directory)}/{name}"):
                hashes[name] = trust.digest({name: _show_claudes(path)})
    return hashes


def _show_ours(context: Context, directory: str) -> dict[str, str]:
    loader = Loader(context, Watch())
    problems = loader.settings.problems
    problems.clear()  # those in the user's own files
    files = ProjectFiles(native(directory), loader.settings, Watch())
    kinds = {"config": files.configs, "preset": files.presets, "spec": files.specs}
    for kind, found in kinds.items():
        for path, content in found.items():
            table = loader.parsed(path, content, kind)
            if table is None:
                raise UserError(problems[-1])
            _print(path, list(_spec(table) if kind == "spec" else _allows(table)))
    if problems:
        raise UserError(problems[0])
    return {"settings": trust.digest(files.content)} if files.content else {}


def _show_claudes(path: str) -> bytes:
    """Print the allow rules that the hook would use. Returns the file's content."""
    content = read_regular(path, MAX_FILE)
    try:
        rules = claude_settings.parse(content).get("permissions", {}).get("allow", [])
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None
    tools = claude_settings.TOOLS
    used = (r for r in rules if any(claude_rules.allow_pattern(r, tool) for tool in tools))
    _print(path, [f"run {rule}" for rule in used])
    return content


def _print(path: str, lines: list[str]) -> None:
    allows = "would let an agent, without a prompt:" if lines else "allows nothing."
    print(printable(f"{path} {allows}"))
    for line in lines:
        print(f"  {printable(line)}")


def _allows(table: dict[str, Any]) -> Iterator[str]:
    for key, verb in _LISTS.items():
        if table.get(key):
            yield f"{verb} {', '.join(table[key])}"
    for name, rules in table.get("allow", {}).items():
        if rules.get("sub"):
            yield from (f"run {name} {verbs}" for verbs in rules["sub"])
        elif not rules.get("deny_sub") and not rules.get("deny_pattern"):
            yield f"run {name} with any arguments"


def _spec(table: dict[str, Any]) -> Iterator[str]:
    rest = {key: value for key, value in table.items() if key != "command"}
    yield f"run {table['command']} wherever this calls it safe: {json.dumps(rest, default=str)}"
