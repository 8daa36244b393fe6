"""`shellsift completions`: prints a script that completes commands and options."""

from __future__ import annotations

import argparse
from argparse import ArgumentParser, Namespace

import shtab

from shellsift.cli.main import COMMANDS, build_parser

EXAMPLE = """eval "$(shellsift completions bash)"    # in ~/.bashrc
  shellsift completions zsh > ~/.zfunc/_shellsift    # a folder in $fpath
  shellsift completions fish > ~/.config/fish/completions/shellsift.fish"""

_PATHS = {"PATH": shtab.FILE, "FILE": shtab.FILE, "DIR": shtab.DIRECTORY}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell that you use")


def run(arguments: Namespace) -> int:
    parser = build_parser(COMMANDS)
    _mark_paths(parser)
    print(shtab.complete(parser, arguments.shell))
    return 0


def _mark_paths(parser: ArgumentParser) -> None:
    """Tell shtab which values are paths. argparse has no public list of a parser's arguments."""
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                _mark_paths(command)
        elif action.metavar in _PATHS:
            vars(action)["complete"] = _PATHS[action.metavar]
