"""`python -m tools.fuzz.coverage PARSER`: coverage-guided fuzzing, for crashes and hangs.

It needs atheris, and passes any further arguments to libFuzzer. Nothing is run.
"""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # at run time, shellsift is imported only once atheris can instrument it
    from tools.fuzz.scratch import Scratch

_SHELLS = ("bash", "powershell", "nushell", "cmd")

# These parsers are reached by a command that ends in their text. Each is seeded with the quoted
# pieces of the verdict tests that hold its marker.
_COMMANDS = {  # name: (the command's start, the marker)
    "sed": ("sed -e ", "sed "),
    "awk": ("awk -- ", "awk "),
    "jq": ("jq -- ", "jq "),
    "yq": ("yq -- ", "yq "),
    "sqlite3": ("sqlite3 :memory: ", "sqlite3 "),
    "duckdb": ("duckdb :memory: ", "duckdb "),
    "psql": ("psql -c ", "psql "),
    "mysql": ("mysql -e ", "mysql "),
    "mongosh": ("mongosh --eval ", "mongosh "),
    "graphql": ("gh api graphql -f query=", "graphql"),
    "gotemplate": ("docker inspect web --format=", "{{"),
    "jmespath": ("aws lambda get-function --function-name f --query ", "--query"),
    "regex": ("grep -rE -e ", "grep "),
}

# These read a file in the project.
_FILES = {  # name: (the file, a command that reads it, a seed)
    "gitconfig": (
        ".git/config",
        "git remote -v",
        '[core]\n\tbare = false ; a\n[remote "a\\"b"]\n\turl = "x\\\n y" # z\n[a.b] c',
    ),
    "gitindex": (".git/index", "git ls-files | xargs wc -l", None),  # the project's own
    "hgrc": (".hg/hgrc", "hg paths", "[paths]\ndefault = https://example.com/a\n# b\n"),
    "kubeconfig": (
        "../home/.kube/config",
        "kubectl config view",
        "users:\n- name: a\n  user:\n    exec:\n      command: aws\n      args:\n      - eks\n",
    ),
    "kustomization": (
        "k/kustomization.yaml",
        "kubectl kustomize k",
        "resources:\n- a.yaml\npatches:\n- patch: |\n    a: b\n  target:\n    kind: Pod\n",
    ),
    "npmrc": (".npmrc", "npm ls", "fund = false\n; a\n"),
    "yarnrc": (".yarnrc.yml", "yarn why a", "nodeLinker: pnp\nlogFilters:\n  - code: a\n"),
}


def _target(name: str, scratch: Scratch) -> Callable[[bytes], object]:
    if name in _SHELLS:
        return lambda data: scratch.judge(data.decode(errors="replace"), name)
    if name in _COMMANDS:
        start, _ = _COMMANDS[name]
        return lambda data: scratch.judge(start + shlex.quote(data.decode(errors="replace")))
    file, command, _ = _FILES[name]
    path = scratch.work / file
    path.parent.mkdir(exist_ok=True)

    def judge_with_file(data: bytes) -> object:
        path.write_bytes(data)
        return scratch.judge(command)

    return judge_with_file


def _seeds(name: str, scratch: Scratch) -> list[bytes]:
    if name in _FILES:
        file, _, seed = _FILES[name]
        return [(scratch.work / file).read_bytes() if seed is None else seed.encode()]
    cases = import_module("tools.fuzz.generate").verdict_cases()
    if name in _SHELLS:  # most of bash's cases differ only in their programs
        texts = [text for text, shell in cases if shell == name and (name != "bash" or "$" in text)]
    else:
        _, marker = _COMMANDS[name]
        pieces = (piece for text, _ in cases if marker in text for piece in text.split("'")[1::2])
        texts = [piece.removeprefix("query=") for piece in pieces]
    return [text.encode() for text in texts]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz.coverage", description=__doc__)
    parser.add_argument("parser", choices=(*_SHELLS, *_COMMANDS, *_FILES))
    arguments, options = parser.parse_known_args()
    atheris = import_module("atheris")
    # Shellsift imports its parsers as it needs them, so the hook has to stay in place.
    with tempfile.TemporaryDirectory() as name, atheris.instrument_imports(include=["shellsift"]):
        corpus = Path(name, "corpus")
        corpus.mkdir()
        scratch = import_module("tools.fuzz.scratch").Scratch(Path(name))
        target, seeds = _target(arguments.parser, scratch), _seeds(arguments.parser, scratch)
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
            target(seed)
        length = 4000 if arguments.parser == "gitindex" else 400
        defaults = ["-max_total_time=60", "-timeout=10", f"-max_len={length}"]
        if os.fork() == 0:  # libFuzzer ends its process without removing the directory
            atheris.Setup([sys.argv[0], *defaults, *options, str(corpus)], target)
            atheris.Fuzz()
        return os.waitstatus_to_exitcode(os.wait()[1])


if __name__ == "__main__":
    sys.exit(main())
