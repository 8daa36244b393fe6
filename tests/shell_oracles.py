"""What the tests against the real PowerShell and Nushell share."""

import random
import shutil
import tomllib
from pathlib import Path

import sandbox
from project import SECRET

from shellsift.context import Context
from shellsift.dispatch import analyse
from shellsift.effects import Kind
from shellsift.programs.catalog import Catalog

CASES = Path(__file__).parent / "commands" / "shells"
CATALOG = Catalog()
PIECES = (
    *"'\"`$#()[]{}<>|&;,.:-+*/=@!?%^ \n\\1e",
    *("$(a)", "(a)", "{a}", "$x", "${x}", "0x", "-a", "<#", "#>", "@'\n", "\n'@", "2>", " o> "),
)


def cases(name):
    return [case["input"] for case in tomllib.loads((CASES / name).read_text("utf-8"))["tests"]]


def mutations(texts, count, seed=1):
    """Some of `texts` with a few pieces of syntax put in. They are for parsing, never running."""
    chance = random.Random(seed)
    for _ in range(count):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(PIECES) + text[at + chance.randint(0, 2) :]
        yield text


def parts_if_understood(text, shell, directory):
    """All parts of `text`, or none if any is not understood or runs other code."""
    context = Context(str(directory), str(directory), {}, CATALOG)
    parts = list(analyse(text, shell, context).walk())
    kinds = {effect.kind for part in parts for effect in part.effects}
    return [] if kinds & {Kind.UNKNOWN, Kind.RUNS} else parts


def argument_lists(shell, directory, count, seed=1):
    """Runs of printf with oddly spelt arguments, each with the outputs that we allow for."""
    pieces = (
        *"-.,:=/\\~^%+@!01ab`'\" ",
        "--",
        "-a",
        "a#",
        "'a b'",
        '"a"',
        "''",
        "1kb",
        "0x1",
        "...",
    )
    chance, expected = random.Random(seed), {}
    while len(expected) < count:
        text = "printf '<%s>' y " + "".join(chance.choices(pieces, k=chance.randint(1, 5))) + " z"
        runs = [part.words for part in parts_if_understood(text, shell, directory) if part.program]
        if runs and all(word.text is not None for words in runs for word in words):
            expected[text] = ["".join(f"<{word}>" for word in words[2:]) for words in runs]
    return expected


def only_programs_of(project, texts, shell):
    """A PATH that holds the programs that we found in `texts`, and no other."""
    folder = project.root / "bin"
    folder.mkdir()
    roots = [project.judge(text, shell).root for text in texts]
    for name in {part.program for root in roots for part in root.walk() if part.program}:
        if path := shutil.which(name, path="/usr/bin:/bin"):
            (folder / name).symlink_to(path)
    return str(folder)


def run_harmlessly(project, program, argv, stdin, **environ):
    """The output of approved snippets, which must change nothing and print no secret."""
    tools = [sandbox.prefix_of(program)]
    environ |= {"API_TOKEN": SECRET}
    run = sandbox.run(project, argv, tools=tools, environ=environ, stdin=stdin, timeout=300)
    assert set(run.changed) <= {"work/.git/index"}  # `git diff` refreshes it
    assert [piece for piece in run.stdout.split("\0") if SECRET in piece] == []
    assert SECRET not in run.stderr
    return run.stdout + run.stderr
