"""Loads the verdict tests, which are TOML: see CONTRIBUTING.md."""

import functools
import tomllib
from pathlib import Path

HERE = Path(__file__).parent
FOLDERS = ("commands", "composition", "edge_cases", "policy")
KEYS = {"input", "expect", "note", "decision", "shell", "files"}


def files():
    return sorted(path for folder in FOLDERS for path in (HERE / folder).rglob("*.toml"))


@functools.cache
def cases(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["tests"]


def all_cases():
    return [case for path in files() for case in cases(path)]
