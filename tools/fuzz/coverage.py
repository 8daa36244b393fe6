"""`python -m tools.fuzz.coverage PARSER`: coverage-guided fuzzing, for crashes and hangs.

It needs atheris, and passes any further arguments to libFuzzer. Nothing is run.
"""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

# A parser is reached as a shell, or by a command that ends in its text.
_SHELLS = ("bash", "powershell", "nushell", "cmd")
_COMMANDS = {
    "sed": "sed -e ",
    "awk": "awk -- ",
    "jq": "jq -- ",
    "yq": "yq -- ",
    "sqlite3": "sqlite3 :memory: ",
    "psql": "psql -c ",
    "mysql": "mysql -e ",
    "graphql": "gh api graphql -f query=",
    "gotemplate": "docker inspect web --format=",
}
_SEEN_IN = {"graphql": "graphql", "gotemplate": "{{"}
_GIT_CONFIG = '[core]\n\tbare = false ; a\n[remote "a\\"b"]\n\turl = "x\\\n y" # z\n[a.b] c'


def _target(name: str, directory: Path) -> Callable[[bytes], object]:
    if name == "gitconfig":
        git = import_module("shellsift.programs.handlers.git.configuration")
        return lambda data: git.parse(data)
    scratch = import_module("tools.fuzz.scratch").Scratch(directory)
    if name in _SHELLS:
        return lambda data: scratch.judge(data.decode(errors="replace"), name)
    return lambda data: scratch.judge(_COMMANDS[name] + shlex.quote(data.decode(errors="replace")))


def _seeds(name: str) -> Iterator[str]:
    """The verdict tests in that shell, or the arguments of those that use that parser."""
    if name == "gitconfig":
        yield _GIT_CONFIG
    for text, shell in import_module("tools.fuzz.generate").verdict_cases():
        if name in _SHELLS:
            yield from [text] if shell == name and (name != "bash" or "$" in text) else []
        elif _SEEN_IN.get(name, f"{name} ") in text:
            yield from (piece.removeprefix("query=") for piece in text.split("'")[1::2])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz.coverage", description=__doc__)
    parser.add_argument("parser", choices=(*_SHELLS, *_COMMANDS, "gitconfig"))
    arguments, options = parser.parse_known_args()
    atheris = import_module("atheris")
    # Shellsift imports its parsers as it needs them, so the hook has to stay in place.
    with tempfile.TemporaryDirectory() as name, atheris.instrument_imports(include=["shellsift"]):
        corpus = Path(name, "corpus")
        corpus.mkdir()
        target = _target(arguments.parser, Path(name))
        for number, seed in enumerate(_seeds(arguments.parser)):
            (corpus / str(number)).write_bytes(seed.encode())
            target(seed.encode())
        defaults = ["-max_total_time=60", "-timeout=10", "-max_len=400"]
        if os.fork() == 0:  # libFuzzer ends its process without removing the directory
            atheris.Setup([sys.argv[0], *defaults, *options, str(corpus)], target)
            atheris.Fuzz()
        return os.waitstatus_to_exitcode(os.wait()[1])


if __name__ == "__main__":
    sys.exit(main())
