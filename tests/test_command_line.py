"""What all the commands share: help, completions, colour, and how they end."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from terminal import history, on_terminal, run, start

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
def test_a_misspelt_command(shared_project, arguments, hint):
    done = run(shared_project, *arguments)
    assert done.code == 1
    assert hint in done.err


def test_a_batch_line_that_is_not_json_says_what_is_expected(shared_project):
    answer = run(shared_project, "check", "--batch", stdin='\n{"command": "ls"},\n').out
    assert json.loads(answer) == {
        "error": "expected one JSON object a line, in UTF-8: extra data at column 18",
        "line": 2,
    }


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
    program = f"{shlex.quote(sys.executable)} -P -m shellsift"
    options = {"cwd": shared_project.work, "env": shared_project.environ, "text": True}
    shell = ["/bin/sh", "-c", f"{program} {line}"]
    assert subprocess.check_output(shell, stderr=subprocess.STDOUT, **options) == ""


ASKING = {
    "bash": "source {script}; COMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1));"
    '_shtab_shellsift; echo "${{COMPREPLY[@]}}"',
    "fish": "source {script}; complete -C '{line}'",
}


@posix_only
@pytest.mark.parametrize("shell", ASKING)
@pytest.mark.parametrize(
    ("line", "completion"),
    [
        ("shellsift rep", "replay"),
        ("shellsift replay --si", "--since"),
        ("shellsift replay data.j", "data.json"),
        ("shellsift log --decision de", "deny"),
    ],
)
def test_completions(project, require, shell, line, completion):
    script = project.root / "completions"
    script.write_text(run(project, "completions", shell).out)
    code = ASKING[shell].format(script=shlex.quote(str(script)), line=line)
    options = {"cwd": project.work, "env": project.environ, "text": True}
    assert subprocess.check_output([require(shell), "-c", code], **options).split()[0] == completion


@posix_only
def test_zsh_takes_its_completions(project, require):
    project.add({"~/.zfunc/_shellsift": run(project, "completions", "zsh").out})
    code = "zsh -n ~/.zfunc/_shellsift && fpath+=~/.zfunc && autoload compinit && compinit -uD"
    line = [require("zsh"), "-fc", f"{code} && print $_comps[shellsift]"]
    assert subprocess.check_output(line, env=project.environ, text=True) == "_shellsift\n"


def test_the_hook_imports_none_of_the_screens(shared_project):
    request = '{"tool_name": "Bash", "tool_input": {"command": "ls"}}'
    done = shared_project.cli("hook", "claude-code", stdin=request, PYTHONPROFILEIMPORTTIME="1")
    assert "allow" in done.stdout
    assert "shellsift.engine" in done.stderr
    assert not re.findall(
        r"\b(?:rich|tomlkit|shtab|argparse|shellsift\.(?:advice|replay))\b", done.stderr
    )


@pytest.mark.parametrize(
    ("name", "unwanted"), [("check", "rich|tomlkit|difflib|textwrap"), ("explain", "tomlkit")]
)
def test_a_safe_command_imports_no_help_or_advice(shared_project, name, unwanted):
    done = shared_project.cli(name, "ls", PYTHONPROFILEIMPORTTIME="1")
    assert "shellsift.engine" in done.stderr
    assert not re.findall(rf"\| +(?:{unwanted})\b", done.stderr)


def test_presets_names_a_local_file_only_if_it_changes_the_preset(project):
    described = run(project, "presets").out
    run(project, "init")
    project.add({".shellsift/presets/jest.toml": "[allow.rm]"})
    assert run(project, "presets").out == described
    project.add({"~/.config/shellsift/presets/make.toml": "[allow.make]"})
    assert re.search(r"make +From .*make\.toml", run(project, "presets").out)
