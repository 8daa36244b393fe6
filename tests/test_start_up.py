"""A new process imports only what its command needs, since imports are most of its time."""

import subprocess
import sys

import pytest
from agents import claude_request
from project import CLAUDE_SETTINGS, CONFIG, PROGRAM

from shellsift.hosts.setup import lines

REGISTERED_HOOK = lines.words("hook", "claude-code")


def run_twice(project, line, command="ls"):
    """The output and the imported modules of a second run: the first fills the cache."""
    python, *rest = line
    for _ in range(2):
        done = subprocess.run(
            [python, "-X", "importtime", *rest],
            input=claude_request(command),
            cwd=project.work,
            env=project.environ,
            capture_output=True,
            text=True,
            check=True,
        )
    return done.stdout, {row.rpartition("|")[2].strip() for row in done.stderr.splitlines()}


def test_the_hook_imports_nothing_slow(project):
    project.add({CONFIG: 'presets = ["pytest"]\n[deny.pip]'})
    project.add({CLAUDE_SETTINGS: '{"permissions": {"deny": ["Read(x)", "Bash(y)"]}}'})
    command = "cd src && git log | head; for f in *.py; do sed -n 1p $f; done; rg y; pytest"
    hook = [sys.executable, "-P", "-c", "from shellsift.cli import run; run()"]
    answer, loaded = run_twice(project, hook, command)
    _, baseline = run_twice(project, [sys.executable, "-P", "-c", "import json"])
    assert '"allow"' in answer
    added = {name for name in loaded - baseline if "shellsift" not in name}
    assert added <= {"__future__", "gc", "posixpath"}


def test_the_registered_hook_skips_site_and_the_other_commands(shared_project):
    answer, loaded = run_twice(shared_project, REGISTERED_HOOK, "cat a.txt")
    assert '"allow"' in answer
    assert "shellsift.hosts.claude_code" in loaded
    assert not loaded & {"site", "typing", "argparse", "pathlib"}
    assert not loaded & {"shellsift.hosts.setup", "shellsift.advice", "shellsift.replay"}


def test_the_registered_hook_still_finds_its_libraries(shared_project):
    answer, _ = run_twice(shared_project, REGISTERED_HOOK, "node -e 'console.log(1)'")
    assert '"allow"' in answer


@pytest.mark.parametrize(
    ("name", "unwanted"),
    [("check", {"rich", "tomlkit", "difflib", "textwrap"}), ("explain", {"tomlkit"})],
)
def test_a_safe_command_imports_no_help_or_advice(shared_project, name, unwanted):
    _, loaded = run_twice(shared_project, [*PROGRAM, name, "ls"])
    assert "shellsift.engine" in loaded
    assert not loaded & unwanted
