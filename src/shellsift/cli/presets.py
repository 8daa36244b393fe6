"""`shellsift presets`: lists the presets, and marks those in use."""

from __future__ import annotations

import filecmp
from argparse import ArgumentParser, Namespace

from shellsift.advice.config import config_path
from shellsift.cli.messages import warn
from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.policy.loader import NO_COREUTILS, PRESETS, Loader, built_in_presets
from shellsift.policy.sources import Watch

EXAMPLE = "shellsift presets"


def configure(parser: ArgumentParser) -> None:
    """It takes no options."""


def run(arguments: Namespace) -> int:
    engine = Engine()
    context = engine.context()
    settings = engine.settings(context)
    about = {
        name: engine.catalog.load(f"{PRESETS}/{name}.toml")["description"]
        for name in built_in_presets()
    }
    about[NO_COREUTILS] = "Takes ls, cat, grep and the other file tools out of what is approved"
    for name, files in Loader(context, Watch()).local_presets().items():
        # The first trusted file of a name wins. Of an untrusted one, only the denials count.
        winner = next((path for path, _, is_trusted in files if is_trusted), None)
        if winner is None:
            about.setdefault(name, "In this project, which is not trusted")
        elif name not in about or not _is_copy(winner, name):
            about[name] = f"From {winner}"
    in_use = {*settings.presets, *([NO_COREUTILS] if settings.no_coreutils else [])}
    width = max(map(len, about))
    for name in sorted(about):
        print(printable(f"{'*' if name in in_use else ' '} {name:{width}}  {about[name]}"))
    path = printable(config_path(engine))
    print(f'\n* in use. To use one, add it to `presets = ["NAME"]` at the top of {path}')
    warn(*settings.problems)
    return int(bool(settings.problems))


def _is_copy(path: str, name: str) -> bool:
    """Whether it is still as `init` wrote it."""
    try:
        return filecmp.cmp(path, f"{PRESETS}/{name}.toml", shallow=False)
    except OSError:
        return False
