"""`shellsift uninstall`: removes our hooks from the agents' settings, and nothing else."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial

from shellsift.cli import install
from shellsift.display import printable
from shellsift.hosts.setup import plans
from shellsift.hosts.setup.targets import TARGETS

EXAMPLE = "shellsift uninstall codex --dry-run"


def configure(parser: ArgumentParser) -> None:
    install.add_options(parser, "all", "remove only Claude Code's resident hook")


def run(arguments: Namespace) -> int:
    context = install.checked_context(arguments)
    host = "claude-code" if arguments.resident else arguments.host
    options = {"in_project": arguments.project, "only_resident": arguments.resident}
    done = "would be removed" if arguments.dry_run else "removed"
    results = []
    for target in [TARGETS[host]] if host else TARGETS.values():
        plan = partial(plans.uninstall, target, context, **options)
        results.append(changed := install.carry_out(target, plan, arguments.dry_run))
        for file in changed or ():
            print(printable(f"{target.title}: {done} from {file.path}"))
    if all(changed == [] for changed in results):
        where = "this project's settings" if arguments.project else "your settings; see --project"
        print(f"Nothing to remove from {where}.")
    return int(None in results)
