"""Each adapter's reply to its host's requests."""

import json

import pytest
from agents import ALLOWED, ASKED, DENIED, READ, RULES, WRITE, decision_of
from project import CONFIG

from shellsift import hosts
from shellsift.hosts import requests

# What each event is told of READ, WRITE, ALLOWED, ASKED and DENIED.
REPLIES = {
    ("claude-code", "PreToolUse"): ["allow", None, "allow", "ask", "deny"],
    ("claude-code", "PermissionRequest"): ["allow", None, "allow", None, "deny"],
    ("codex", "PreToolUse"): [None, None, None, None, "deny"],
    ("codex", "PermissionRequest"): ["allow", None, None, None, "deny"],
    ("copilot", ""): ["allow", None, "allow", "ask", "deny"],
    ("qwen", "PreToolUse"): [None, None, None, "ask", "deny"],
    ("qwen", "PermissionRequest"): ["allow", None, "allow", None, "deny"],
    ("opencode", ""): ["allow", None, "allow", None, "deny"],
    ("gemini", "BeforeTool"): [None, None, None, "ask", "deny"],
    ("droid", "PreToolUse"): ["allow", None, "allow", "ask", "deny"],
    ("cursor", "beforeShellExecution"): ["allow", None, "allow", "ask", "deny"],
}
APPROVING = [key for key, replies in REPLIES.items() if replies[0]]


def test_every_host_is_covered():
    assert {host for host, _ in REPLIES} == set(hosts.HOSTS)


@pytest.mark.parametrize(("host", "event"), REPLIES)
def test_each_event_is_told_only_what_it_heeds(project, decide, host, event):
    project.add({CONFIG: RULES})
    told = [decide(host, event, command) for command in (READ, WRITE, ALLOWED, ASKED, DENIED)]
    assert told == REPLIES[host, event]


@pytest.mark.parametrize(("host", "event"), REPLIES)
def test_the_log_has_what_the_agent_was_told(project, decide, host, event):
    project.add({CONFIG: f"log = true\n{RULES}"})
    told = [decide(host, event, command) for command in (READ, WRITE, ALLOWED, ASKED, DENIED)]
    if host in ("codex", "qwen") and event == "PreToolUse":  # their other event logs the rest
        told = list(filter(None, told))
    assert [entry["decision"] for entry in project.log_records()] == [d or "pass" for d in told]


def test_the_log_says_once_why_an_approval_was_withheld(project, decide, monkeypatch):
    monkeypatch.setattr(requests, "_POSSIBLE_SHELLS", ("powershell", "cmd", "bash"))
    project.add({CONFIG: "log = true"})
    decide("cursor", "beforeShellExecution", "git status", cwd="")
    (entry,) = project.log_records()
    assert (entry["classification"], entry["decision"]) == ("safe", "pass")
    assert "directory is not certain" in entry["reason"]


@pytest.mark.parametrize(("host", "event"), APPROVING)
def test_the_directory_comes_from_the_request(project, decide, host, event):
    assert decide(host, event, READ) == "allow"
    assert decide(host, event, READ, cwd=str(project.home / ".aws")) is None


@pytest.mark.parametrize(("host", "event"), [key for key in APPROVING if key[0] != "claude-code"])
@pytest.mark.parametrize("cwd", ["", None, "src", 7])
def test_without_a_directory_only_denials_hold(project, decide, host, event, cwd):
    project.add({CONFIG: RULES})
    assert [decide(host, event, command, cwd=cwd) for command in (READ, DENIED)] == [None, "deny"]


@pytest.mark.parametrize(
    ("host", "event", "key"),
    [("qwen", "PermissionRequest", "directory"), ("opencode", "", "workdir")],
)
def test_a_calls_own_directory_counts(project, decide, host, event, key):
    project.add({"src/a.txt": "-> ../.env", "keys": "-> ~/.aws", "docs/": ""})
    assert decide(host, event, READ, {key: "docs"}) == "allow"
    for directory in ("src", str(project.work / "src"), "~/.aws", "keys/..", ["docs"]):
        assert decide(host, event, READ, {key: directory}) is None


@pytest.mark.parametrize(
    ("host", "event", "key"),
    [
        ("qwen", "PreToolUse", "directory"),
        ("gemini", "BeforeTool", "dir_path"),
        ("opencode", "", "workdir"),
    ],
)
def test_a_projects_denials_follow_a_call_elsewhere(project, decide, host, event, key):
    project.add({".shellsift/config.toml": "[deny.rm]\n"})
    assert decide(host, event, DENIED, {key: str(project.root)}) == "deny"


def test_codex_takes_the_project_from_where_the_hook_starts(project, decide):
    project.add({".shellsift/config.toml": "[deny.rm]\n"})
    assert decide("codex", "PreToolUse", DENIED, cwd=str(project.root)) == "deny"


@pytest.mark.parametrize(
    ("host", "event", "more"),
    [
        ("claude-code", "PreToolUse", {"permission_mode": "plan"}),
        ("claude-code", "PermissionRequest", {"permission_mode": "plan"}),
        ("claude-code", "PreToolUse", {"arguments": {"dangerouslyDisableSandbox": True}}),
        ("copilot", "", {"arguments": {"requestSandboxBypass": True}}),
        ("qwen", "PermissionRequest", {"permission_mode": "plan"}),
        ("opencode", "", {"plan": True}),
        ("droid", "PreToolUse", {"permission_mode": "spec"}),
    ],
)
def test_no_rule_approves_in_a_plan_or_outside_a_sandbox(project, decide, host, event, more):
    project.add({CONFIG: RULES})
    assert [decide(host, event, command, **more) for command in (READ, ALLOWED)] == ["allow", None]


def test_copilots_arguments_may_be_json_text(decide):
    assert decide("copilot", "", "", toolArgs=json.dumps({"command": READ})) == "allow"


def test_a_shell_that_is_not_named_must_be_safe_as_each(monkeypatch, decide):
    monkeypatch.setattr(requests, "_POSSIBLE_SHELLS", ("powershell", "cmd", "bash"))
    assert decide("droid", "PreToolUse", "git status") == "allow"
    assert decide("droid", "PreToolUse", "echo 'a > b'") is None


@pytest.mark.parametrize(
    ("host", "event"), [k for k in REPLIES if k[0] not in ("copilot", "cursor")]
)
def test_a_mistake_in_the_settings_is_shown(project, reply, host, event):
    project.add({CONFIG: "presets = ["})
    answer = reply(host, event, READ)
    assert "config.toml" in answer["systemMessage"]
    assert decision_of(host, event, answer) is None


@pytest.mark.parametrize(("host", "event"), REPLIES)
def test_other_tools_and_odd_requests_get_no_answer(project, reply, host, event):
    assert reply(host, event, ["ls"]) == {}
    if host != "opencode":
        other = dict.fromkeys(("tool_name", "toolName"), "Read")
        assert reply(host, event, READ, **other, hook_event_name="PostToolUse") == {}
