"""Each name that a real program lists is among those that the analysis expects of it."""

import shlex
import subprocess

import pytest

from shellsift import shapes

FILES = {
    "src/deep/er/Notes.MD": "alpha\n",
    "src/.hidden/a.py": "alpha\n",
    "vendor/lib/a.py": "alpha\n",
    "vendor/odd name.py": "alpha\n",
    "linked.py": "-> src/main.py",
}


@pytest.mark.parametrize(
    "command",
    [
        "find . -name '*.py'",
        "find src vendor -type f",
        "find . -maxdepth 1 -iname '*.MD' -o -name a.txt",
        "find . -name vendor -prune -o -name '*.py' -print",
        "find . -name vendor -prune -o -name '*.py'",
        "find . -name '*.py' ! -path './src/*'",
        "find src/ -name 'a*' -o -name '[mN]*'",
        "find . -path '*/src/*.py'",
        "ls",
        "ls -A src",
        "ls -d src vendor",
        "grep -rl alpha src vendor",
        "grep -rl --include=*.py alpha .",
        "rg --files",
        "rg --files --hidden -g '*.py'",
        "rg -l -t py alpha vendor src",
        "fdfind -e md",
        "fdfind -H -t f -g '*.py' src vendor",
    ],
)
def test_listed_names_are_expected(project, require, command):
    project.add(FILES)
    program, *arguments = shlex.split(command)
    real = subprocess.run(
        [require(program), *arguments],
        cwd=project.work,
        env=project.environ,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.splitlines()
    result = project.judge(f"{shlex.join([program, *arguments])} | xargs -d '\\n' true")
    expected = [part.words[-1].shape for part in result.root.walk() if part.program == "true"]
    assert real
    assert not any(shapes.ANY in shape for shape in expected)
    for name in real:
        # A name with a blank must be known exactly: the others are taken to be plain.
        fitting = expected if shapes.is_plain(name) else filter(shapes.is_exact, expected)
        assert any(shapes.may_equal(shape.lower(), name.lower()) for shape in fitting), name
