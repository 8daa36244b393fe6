"""`shellsift init`: writes the built-in presets where the user can edit them."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from shellsift import atomic
from shellsift.context import home_of
from shellsift.display import printable
from shellsift.policy.loader import PRESETS, built_in_presets
from shellsift.policy.sources import folder

EXAMPLE = "shellsift init --force"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace the files that are there")


def run(arguments: Namespace) -> int:
    target = Path(folder("config", home_of(os.environ), os.environ), "presets")
    files = [f"{name}.toml" for name in built_in_presets()]
    new = [file for file in files if arguments.force or not os.path.lexists(target / file)]
    for file in new:
        atomic.write(target / file, Path(PRESETS, file).read_bytes(), 0o644)
        print(f"  Created: {file}")
    print(f"Extracted {len(new)} presets to {printable(str(target))}")
    if len(new) < len(files):
        print(f"Skipped {len(files) - len(new)} that exist already; --force replaces them")
    return 0
