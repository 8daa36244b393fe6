"""`shellsift install`: registers the hook with one agent, or with all that are found."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from shellsift.cli.messages import UserError, warn
from shellsift.context import Context
from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.hosts.setup import plans
from shellsift.hosts.setup.files import File, SetupError
from shellsift.hosts.setup.targets import TARGETS, Target

EXAMPLE = "shellsift install claude-code --resident"


def configure(parser: ArgumentParser) -> None:
    add_options(parser, "all that are found", "keep one process running for Claude Code")


def add_options(parser: ArgumentParser, default: str, resident: str) -> None:
    names = f"{', '.join(TARGETS)} (default: {default})"
    parser.add_argument("host", nargs="?", choices=TARGETS, metavar="HOST", help=names)
    parser.add_argument("--project", action="store_true", help="for this project only")
    parser.add_argument("--resident", action="store_true", help=resident)
    parser.add_argument("--dry-run", action="store_true", help="print the diff and change nothing")


def checked_context(arguments: Namespace) -> Context:
    context = Engine().context()
    if arguments.resident and arguments.host not in (None, "claude-code"):
        raise UserError("--resident is for claude-code only")
    if arguments.project and not plans.has_project(context):
        raise UserError("--project needs a project: run it inside one")
    return context


def carry_out(target: Target, plan: Callable[[], list[File]], is_dry: bool) -> list[File] | None:
    """Save the changed files, or print their diffs. Returns them, or None after an error."""
    try:
        changed = [file for file in plan() if file.is_changed]
        for file in changed:
            if is_dry:
                for line in file.diff():
                    print("\t".join(map(printable, line.split("\t"))))
            else:
                file.save()
    except SetupError as error:
        warn(f"{target.title}: {error}. It is left as it was.")
        return None
    return changed


def run(arguments: Namespace) -> int:
    context = checked_context(arguments)
    found = [target for target in TARGETS.values() if target.is_found(context)]
    targets = [TARGETS[arguments.host]] if arguments.host else found
    if not targets:
        raise UserError(f"no agent was found; name one: shellsift install {'|'.join(TARGETS)}")
    results = [_install(target, context, arguments) for target in targets]
    if any(results) and not arguments.dry_run:
        print("Restart any agent that is running. `shellsift doctor` checks the hooks.")
    return 0 if all(results) else 1


def _install(target: Target, context: Context, arguments: Namespace) -> bool:
    in_project, is_resident = arguments.project, arguments.resident and target.name == "claude-code"
    changed = carry_out(
        target,
        lambda: plans.install(target, context, in_project=in_project, is_resident=is_resident),
        arguments.dry_run,
    )
    if changed is None:
        return False
    path = target.files(context, in_project=in_project)[0]
    paths = " and ".join(str(file.path) for file in changed) or str(path)
    done = "would be set up" if arguments.dry_run else "set up"
    mode = " (resident)" if is_resident else ""
    print(printable(f"{target.title}: {done if changed else 'already set up'}{mode} in {paths}"))
    notes = list(target.notes)
    if plans.is_shared(path, in_project=in_project):
        notes.append("This file can be committed: it finds shellsift on each person's PATH.")
    elif in_project:
        notes.append("This file is yours alone: keep it out of version control.")
    notes += [f"Warning: {text}. Remove its hook." for text in plans.predecessors(target, context)]
    for note in notes:
        print(f"  {printable(note)}")
    return True
