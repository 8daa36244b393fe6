"""`check`, `hook` and `db`, run as the real program, and the library call."""

import json

import pytest

import shellsift


def request(command, **more):
    return json.dumps({"tool_name": "Bash", "tool_input": {"command": command}, **more})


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


def test_json_output(shared_project):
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
def test_exit_codes(shared_project, arguments, code):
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


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["hook", "claude-code"],
        ["check", "--format", "claude-code"],
        ["check", "--format=claude-code"],
    ],
)
def test_the_hook_approves_a_read(shared_project, arguments):
    done = shared_project.cli(*arguments, stdin=request("git log | head"))
    assert json.loads(done.stdout)["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "allow",
        "permissionDecisionReason": "shellsift: safe",
    }


def test_a_permission_request_has_its_own_shape(shared_project):
    done = shared_project.cli(stdin=request("ls", hook_event_name="PermissionRequest"))
    assert json.loads(done.stdout)["hookSpecificOutput"] == {
        "hookEventName": "PermissionRequest",
        "decision": {"behavior": "allow"},
    }


@pytest.mark.parametrize(
    "text",
    [
        request("rm x"),
        request("ls", hook_event_name="PostToolUse"),
        request("ls", tool_name="Read"),
        request("ls", cwd=5),
        request(["ls"]),
        "",
        "{",
        "null",
    ],
)
def test_the_hook_is_otherwise_silent(shared_project, text):
    done = shared_project.cli("hook", "claude-code", stdin=text)
    assert (done.returncode, done.stdout) == (0, "")
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("arguments", [["hook"], ["hook", "other"], ["hook", "claude-code", "-x"]])
def test_a_wrong_hook_line_blocks_nothing(shared_project, arguments):
    done = shared_project.cli(*arguments, stdin=request("ls"))
    assert (done.returncode, done.stdout) == (0, "")


def test_db(shared_project):
    count = int(shared_project.cli("db", "stats").stdout.removeprefix("Commands in database: "))
    assert count > 500
    assert (
        shared_project.cli("db", "validate").stdout == f"Database valid: {count} commands loaded\n"
    )
    assert "  push: write\n" in shared_project.cli("db", "lookup", "git").stdout
    missing = shared_project.cli("db", "lookup", "nope")
    assert (missing.returncode, missing.stdout) == (1, "nope: not in database\n")


def test_a_reason_reads_as_a_sentence(shared_project):
    reason = shared_project.judge("npm run lint").reason
    assert reason == "npm run: runs lint, whose code is not in the command"


def test_version(shared_project):
    assert shared_project.cli("--version").stdout == f"shellsift {shellsift.__version__}\n"


def test_the_library_notices_new_settings(project):
    assert shellsift.classify("ls", project.work).decision == "allow"
    project.add({".shellsift/config.toml": "[deny.ls]"})
    result = shellsift.classify("ls", cwd=project.work)
    assert (result.classification, result.decision) == ("safe", "deny")
    with pytest.raises(ValueError, match="unknown shell"):
        shellsift.classify("ls", shell="fish")
