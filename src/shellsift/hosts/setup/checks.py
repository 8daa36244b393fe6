"""What `doctor` finds about the settings, the trust records and the log."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from shellsift.context import Context
from shellsift.disk import native, read_regular
from shellsift.engine import Engine
from shellsift.hosts import claude_settings
from shellsift.hosts.setup import probes
from shellsift.limits import MAX_FILE
from shellsift.policy import log, trust
from shellsift.policy.sources import Watch, folder, project_directories

MEND = "mend the file; until then nothing is approved"

_FOR_A_SHELL = re.compile(r"\W*(bash|powershell)\b", re.IGNORECASE)
_WELL_FORMED = re.compile(r"(Bash|PowerShell)(\(.+\))?", re.DOTALL)


class Check(NamedTuple):
    status: Literal["ok", "note", "problem"]
    text: str
    fix: str = ""


def settings(engine: Engine, context: Context) -> Iterator[Check]:
    found = engine.settings(context)
    for problem in found.problems:
        yield Check("problem", problem, MEND)
    yield from (Check("note", notice) for notice in found.notices)
    if not found.problems:
        yield Check("ok", ", ".join(found.files) or "no files, so the defaults apply")
    yield from _misplaced(context)
    if catalog := found.catalog:
        yield from _miscased_specs(filter(catalog.is_overridden, catalog.names()), context)
    read = engine.judge(probes.READ, engine.context())
    if read.decision != "allow" and not found.problems:
        yield Check("note", f"`{probes.READ}` is not approved: {read.reason}")


def _misplaced(context: Context) -> Iterator[Check]:
    """Files that look like a config, in a place or under a name that is never read."""
    own = Path(folder("config", context.home, context.environ))
    if (guess := Path(native(context.home), ".shellsift")).is_dir():
        yield Check("note", f"{guess} is not read", f"move it to {own}")
    for place in (own, *(Path(native(d), ".shellsift") for d in project_directories(context))):
        if not os.path.lexists(place / "config.toml"):
            for path in sorted({*place.glob("*.toml"), *place.glob("[Cc]onfig*")}):
                yield Check("note", f"{path} is not read", "name it config.toml")


def _miscased_specs(names: Iterable[str], context: Context) -> Iterator[Check]:
    """A rule's name ignores letter case, but a spec's does not."""
    programs = _programs_on_path(context)
    by_lower_case = {program.lower(): program for program in programs}
    for name in names:
        if name not in programs and (program := by_lower_case.get(name.lower())):
            text = f"your spec for `{name}` does not apply to `{program}`, as letter case counts"
            yield Check("note", text, f'write `command = "{program}"` in it')


def _programs_on_path(context: Context) -> set[str]:
    found: set[str] = set()
    for directory in os.get_exec_path(context.environ):
        with suppress(OSError):
            found.update(name.removesuffix(".exe") for name in os.listdir(directory))
    return found


def claude_allows(context: Context) -> Iterator[Check]:
    """Claude Code's allow rules that the user may count on, but that approve nothing here."""
    for path, project in claude_settings.files(context, Watch()):
        try:
            content = read_regular(path, MAX_FILE)
            rules = claude_settings.parse(content).get("permissions", {}).get("allow", [])
        except (OSError, ValueError, RecursionError):  # the hook itself complains of such a file
            continue
        rules = [rule for rule in rules if _FOR_A_SHELL.match(rule)]
        if rules and not claude_settings.is_trusted(context, Watch(), path, project, content):
            text = f"{path}: is not trusted as it is, so shellsift does not use its allow rules"
            yield Check("note", text, "review them with `shellsift trust`")
        for rule in rules:
            if odd := next((char for char in rule if _is_invisible(char)), None):
                name = unicodedata.name(odd, "control character").lower()
                text = f"{path}: `{rule}` holds a {name}, so it matches no ordinary command"
                yield Check("note", text, "type the rule again")
            elif not _WELL_FORMED.fullmatch(rule):
                text = f"{path}: `{rule}` is not a rule, so it allows nothing"
                yield Check("note", text, "write it as `Bash(COMMAND)` or `Bash(COMMAND *)`")


def _is_invisible(char: str) -> bool:
    return not char.isprintable() and char not in "\n\t"


def trusted(engine: Engine, context: Context) -> Iterator[Check]:
    try:
        records = trust.read(context)
    except ValueError as error:
        yield Check("problem", str(error), "delete it, and run `shellsift trust` in each project")
        return
    untrusted = engine.settings(context).untrusted
    for directory in untrusted:
        text = (
            f"the settings in {directory} are not trusted as they are, so only their denials apply"
        )
        yield Check("note", text, "review them with `shellsift trust`")
    if not untrusted:
        yield Check("ok", f"trusted projects: {len(records)}")


def logged(engine: Engine, context: Context) -> Iterator[Check]:
    path = Path(log.path_of(context.home, context.environ))
    nearest = next(place for place in (path, *path.parents) if os.path.lexists(place))
    is_usable = (path.is_file() and not path.is_symlink()) if nearest == path else nearest.is_dir()
    if not engine.settings(context).log:
        yield Check("ok", "off, but for a hook that has --log")
    elif not is_usable or not os.access(nearest, os.W_OK):
        yield Check(
            "problem", f"{path} cannot be written", f"remove {nearest}, or make it writable"
        )
    else:
        yield Check("ok", str(path))
