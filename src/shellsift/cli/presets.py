"""`shellsift presets`: lists the presets, and marks those in use."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from shellsift.advice.config import config_path
from shellsift.cli.messages import warn
from shellsift.display import printable
from shellsift.engine import Engine
from shellsift.policy.loader import NO_COREUTILS, PRESETS, Loader, built_in_presets
from shellsift.policy.settings import Watch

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
        first_path, _, _ = files[0]
        about[name] = f"From {first_path}"
    in_use = {*settings.presets, *([NO_COREUTILS] if settings.no_coreutils else [])}
    width = max(map(len, about))
    for name in sorted(about):
        print(printable(f"{'*' if name in in_use else ' '} {name:{width}}  {about[name]}"))
    path = printable(config_path(engine))
    print(f'\n* in use. To use one, add it to `presets = ["NAME"]` at the top of {path}')
    warn(*settings.problems)
    return int(bool(settings.problems))
