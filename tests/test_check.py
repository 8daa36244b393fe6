"""`shellsift check`."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from terminal import run, start


def test_plain_output_is_kjells(shared_project):
    done = shared_project.cli("check", "ls && git log | sudo tool > f; echo $(rm x)")
    assert done.returncode == 0
    assert done.stdout.splitlines() == [
        "WRITE",
        "  ls: default safe",
        "  git log: safe",
        "  sudo wraps: tool: not in database",
        "  echo: default safe",
        "  command substitution: rm: changes x",
        "  redirect > writes to f",
    ]


def test_json_has_kjells_fields_then_the_effects(shared_project):
    answer = json.loads(shared_project.cli("check", "--json", "ls && sort -ro out in").stdout)
    assert list(answer)[:3] == ["input", "classification", "components"]
    assert (answer["classification"], answer["decision"]) == ("write", "pass")
    assert [component["command"] for component in answer["components"]] == ["ls", "sort out"]
    (write,) = (effect for effect in answer["effects"] if effect["kind"] == "writes")
    assert write["target"].endswith("/work/out")
    assert answer["input"][slice(*write["span"])] == "out"
    assert json.loads(shared_project.cli("check", "--json", "a=1").stdout)["components"] is None


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["rm x"], 0),
        (["--exit-code", "ls"], 0),
        (["--exit-code", "rm x"], 1),
        (["--exit-code", "curl https://unlisted.test/"], 1),
        (["--exit-code", "--cwd", "../home/.aws", "cat config"], 1),
        (["--exit-code", "--shell", "pwsh", "Get-ChildItem"], 0),
        (["--shell", "fish", "ls"], 1),
        ([""], 1),
    ],
)
def test_it_exits_1_only_for_a_usage_error_or_when_asked_to(shared_project, arguments, code):
    assert shared_project.cli("check", *arguments).returncode == code


@pytest.mark.parametrize("arguments", [["ls", "src"], ["ls", "-la"]])
def test_bare_arguments_are_told_to_quote(shared_project, arguments):
    done = shared_project.cli("check", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert "quote" in done.stderr


def test_a_directory_that_is_not_there_is_pointed_out(shared_project):
    done = shared_project.cli("check", "--cwd", "scr", "ls")
    assert (done.returncode, done.stdout.split()[0]) == (0, "SAFE")
    assert "scr is not a folder" in done.stderr


def test_the_hooks_format_takes_no_command(shared_project):
    done = shared_project.cli("check", "--format", "claude-code", "ls")
    assert done.returncode == 1
    assert "standard input" in done.stderr


def test_control_characters_are_shown(shared_project):
    assert "\\x1b[2J" in shared_project.cli("check", "$'\\e[2J'").stdout


def test_batch_answers_each_line(shared_project):
    lines = [
        '\ufeff{"command": "ls"}',
        "not json",
        '{"command": 1}',
        "[" * 100_000,
        '{"command": "cat config", "cwd": "../home/.aws"}',
        '{"command": "dir", "shell": "cmd"}\r',
        '{"command": "cat a\\ud800", "cwd": "\\u0000"}',
    ]
    done = shared_project.cli("check", "--batch", stdin="\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    found = [answer.get("decision") or answer["line"] for answer in answers]
    assert found == ["allow", 2, 3, 4, "pass", "allow", "pass"]


def test_a_batch_line_that_is_not_json_says_what_is_expected(shared_project):
    answer = run(shared_project, "check", "--batch", stdin='\n{"command": "ls"},\n').out
    assert json.loads(answer) == {
        "error": "expected one JSON object a line, in UTF-8: extra data at column 18",
        "line": 2,
    }


def test_batch_answers_a_line_before_it_gets_the_next(shared_project):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with ThreadPoolExecutor() as pool, start(shared_project, "check", "--batch", **pipes) as batch:
        batch.stdin.write(b'{"command": "ls"}\n')
        batch.stdin.flush()
        try:
            answer = pool.submit(batch.stdout.readline).result(timeout=60)
        finally:
            batch.kill()
    assert json.loads(answer)["decision"] == "allow"
