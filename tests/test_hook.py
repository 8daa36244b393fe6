"""The one-shot hook, run as the real program: how it is called, and that it blocks nothing."""

import json

import pytest
from agents import claude_request

from shellsift import hosts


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
    done = shared_project.cli(*arguments, stdin=claude_request("git log | head"))
    assert json.loads(done.stdout)["hookSpecificOutput"] == {
        "hookEventName": "PreToolUse",
        "permissionDecision": "allow",
        "permissionDecisionReason": "shellsift: safe",
    }


def test_a_permission_request_has_its_own_shape(shared_project):
    done = shared_project.cli(stdin=claude_request("ls", hook_event_name="PermissionRequest"))
    assert json.loads(done.stdout)["hookSpecificOutput"] == {
        "hookEventName": "PermissionRequest",
        "decision": {"behavior": "allow"},
    }


@pytest.mark.parametrize(
    "text",
    [
        claude_request("rm x"),
        claude_request("ls", hook_event_name="PostToolUse"),
        claude_request("ls", tool_name="Read"),
        claude_request("ls", cwd=5),
        claude_request(["ls"]),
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
    done = shared_project.cli(*arguments, stdin=claude_request("ls"))
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("host", hosts.HOSTS)
@pytest.mark.parametrize("text", ["", '{"toolName": "bash", "toolArgs": "{", "tool_input": 1}'])
def test_the_hook_exits_0_on_bad_input(project, host, text):
    done = project.cli("hook", host, stdin=text)
    assert (done.returncode, done.stdout) == (0, "")
