"""Keeps the output in the docs' console blocks true. Each is run at 80 columns, in the scratch
project with a copy of examples/. A line of `...` stands for any lines.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from terminal import run

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```console\n(\$ shellsift (?:explain|check|replay)\b.*?)^```", re.M | re.S)


def blocks():
    for page in (ROOT / "README.md", ROOT / "docs/explain-and-replay.md"):
        for number, block in enumerate(BLOCK.findall(page.read_text(encoding="utf-8")), 1):
            yield pytest.param(block, id=f"{page.name}-{number}")


@pytest.mark.parametrize("block", list(blocks()))
def test_the_example_is_true(project, block):
    shutil.copytree(ROOT / "examples", project.work / "examples")
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        line, _, shown = example.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert program == "shellsift"
        output, shown = run(project, *arguments).out.rstrip() + "\n", shown.rstrip() + "\n"
        pieces = re.split(r"^ *\.\.\.\n", shown, flags=re.M)
        if not re.fullmatch(r"(?:.*\n)*?".join(map(re.escape, pieces)), output):
            assert output == shown
