"""What all the commands share: help, colour, and how they end."""

import os
import shlex
import subprocess

import pytest
from histories import history
from project import PROGRAM
from terminal import on_terminal, run, start

import shellsift
from shellsift.cli.main import COMMANDS

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX pipes and paths")


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(shared_project, name):
    done = run(shared_project, name, "--help")
    assert done.code == 0
    assert "shellsift " in done.out.partition("\nexample:\n")[2]
    assert run(shared_project, "help", name).out == done.out


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["explian", "ls"], "did you mean `explain`?"),
        (["--json", "replay"], "name a command first"),
        (["replay", "--jsno"], "see `shellsift replay --help`"),
        (["zzz"], "use one of install"),
        (["git status"], "shellsift check 'git status'"),
        (["\x1b[2J"], r"\x1b[2J"),
    ],
)
def test_a_misspelt_command_gets_a_hint(shared_project, arguments, hint):
    done = run(shared_project, *arguments)
    assert done.code == 1
    assert hint in done.err


def test_colour_is_only_for_a_terminal(shared_project):
    assert "\x1b[31m" in on_terminal(shared_project, "explain", "rm x")
    assert "\x1b" not in on_terminal(shared_project, "explain", "rm x", NO_COLOR="1")
    assert "\x1b" not in run(shared_project, "explain", "rm x", FORCE_COLOR="1", TERM="xterm").out


def test_an_ascii_terminal_gets_ascii_lines(shared_project):
    done = shared_project.cli("explain", "nice rm x", PYTHONIOENCODING="ascii")
    assert "1 | nice rm x" in done.stdout
    assert "`- rm x" in done.stdout


@posix_only
@pytest.mark.parametrize("arguments", [["explain", "ls"], ["replay"], ["--help"]])
def test_a_closed_pipe_ends_it_quietly(project, arguments):
    arguments = [*arguments, history(project, "ls")] if arguments == ["replay"] else arguments
    reading, writing = os.pipe()
    os.close(reading)
    with start(project, *arguments, stdout=writing, stderr=subprocess.PIPE) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
@pytest.mark.parametrize(
    "line", ["check ls >&-", "check --batch <&-", "hook codex 2>&- </dev/null"]
)
def test_a_closed_stream_is_taken_for_an_empty_one(shared_project, line):
    program = shlex.join(PROGRAM)
    options = {"cwd": shared_project.work, "env": shared_project.environ, "text": True}
    shell = ["/bin/sh", "-c", f"{program} {line}"]
    assert subprocess.check_output(shell, stderr=subprocess.STDOUT, **options) == ""


def test_it_prints_its_version(shared_project):
    assert shared_project.cli("--version").stdout == f"shellsift {shellsift.__version__}\n"
