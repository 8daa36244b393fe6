"""The command line: one module for each command, and the only code that prints."""

from __future__ import annotations

import gc
import os
import sys

from shellsift.lazy import OwnModules, imported

# kjell's line for the hook, which must be as quick as our own.
_KJELL_HOOK = ["check", "--format", "claude-code"]
_OBJECTS_PER_COLLECTION = 20_000  # by default, imports alone set off dozens


def run() -> None:
    """The `shellsift` program. A hook's usual arguments need no argument parser."""
    sys.meta_path.insert(0, OwnModules)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed; `print` would send warnings into a hook's reply
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r+"))
    arguments = sys.argv[1:]
    if arguments == _KJELL_HOOK or (not arguments and not sys.stdin.isatty()):
        arguments = ["hook", "claude-code"]
    if len(arguments) == 2 and arguments[0] == "hook" and not arguments[1].startswith("-"):
        gc.disable()  # the process ends before its garbage could matter
        imported("shellsift.cli.hook", "serve_once")(arguments[1])
        os._exit(0)  # taking the interpreter down in order would add a tenth to the hook's time
    gc.set_threshold(_OBJECTS_PER_COLLECTION)
    code = imported("shellsift.cli.main", "main")(arguments)
    gc.freeze()  # spares the collections at exit
    sys.exit(code)
