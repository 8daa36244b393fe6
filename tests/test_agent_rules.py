"""No approval runs a command past a rule that the user gave an agent.

The many forms of Claude Code's rules are in test_claude_rules.py.
"""

import json

import pytest
from agents import ALLOWED, READ, RULES, WRITE
from project import CLAUDE_SETTINGS, CONFIG

from shellsift.engine import Engine
from shellsift.hosts import copilot, requests


def test_claude_codes_ask_rules_are_never_overridden(project, decide):
    project.add({".claude/settings.json": '{"permissions": {"ask": ["Bash(cat:*)"]}}'})
    for command in (READ, f"echo $({READ})"):
        assert decide("claude-code", "PermissionRequest", command) is None


@pytest.mark.parametrize(
    ("rule", "is_approved"),
    [
        ('prefix_rule(pattern=["git", ["log", "push"]], decision="prompt")', False),
        ('prefix_rule(["git"], "prompt")', False),
        ('prefix_rule(["git", "log"], decision="forbidden")', False),
        ('for verb in VERBS:\n  prefix_rule(pattern=["git", verb], decision="prompt")', False),
        ('prefix_rule(pattern=WORDS, decision="prompt")', False),
        ('prefix_rule(pattern=["git", decision="prompt"', False),
        ('prefix_rule(pattern=["git", "push"], decision="prompt")', True),
        ('prefix_rule(pattern=["git"], decision="allow")  # no prompt', True),
    ],
)
def test_codex_keeps_the_prompts_of_its_own_rules(project, decide, rule, is_approved):
    project.add({"~/.codex/rules/default.rules": rule})
    for command in ("git log -3", 'echo "$(git log -3)"'):
        assert (decide("codex", "PermissionRequest", command) == "allow") == is_approved


@pytest.mark.parametrize("folder", [".", "src", "src/inner"])
def test_codex_has_rules_in_each_folder_above_its_session(project, decide, monkeypatch, folder):
    rule = 'prefix_rule(["git", "log"], "prompt")'
    project.add({f"{folder}/.codex/rules/a.rules": rule, "src/inner/": ""})
    monkeypatch.chdir(project.work / "src/inner")
    assert decide("codex", "PermissionRequest", "git log") is None


@pytest.mark.parametrize(
    ("rule", "command"),
    [
        ("Shell(git log)", "git log -3"),
        ("run_shell_command(git *)", "echo $(git log)"),
        ("Bash", "ls"),
        ("ReadFile(./a.txt)", READ),
        ("search_file_content(./a.txt)", "grep x a.txt"),
        ("ListFilesTool(./src)", "ls src"),
        ("WebFetch(github.com)", "curl https://api.github.com/x"),
    ],
)
@pytest.mark.parametrize("path", ["~/.qwen/settings.json", ".qwen/settings.json"])
def test_qwen_keeps_the_prompts_of_its_own_rules(project, decide, path, rule, command):
    assert decide("qwen", "PermissionRequest", command) == "allow"
    project.add({path: f'// mine\n{{"permissions": {{"ask": ["{rule}"]}}}}'})
    assert decide("qwen", "PermissionRequest", command) is None


def test_qwens_older_list_of_denials_counts(project, decide):
    project.add({"~/.qwen/settings.json": '{"tools": {"exclude": ["run_shell_command(cat)"]}}'})
    assert decide("qwen", "PermissionRequest", f'echo "$({READ})"') is None


def test_opencode_keeps_the_prompts_of_its_own_rules(decide):
    assert decide("opencode", "", READ, guarded=["git *"]) == "allow"
    assert decide("opencode", "", READ, guarded=["cat ?.txt"]) is None


@pytest.mark.parametrize(("host", "event"), [("copilot", ""), ("claude-code", "PreToolUse")])
def test_copilot_gets_the_denials_that_can_be_read(project, decide, host, event):
    def told(command):
        return decide(host, event, command, environ={"COPILOT_PROJECT_DIR": str(project.work)})

    permissions = {"deny": ["Bash(head:*)"], "allow": ["Bash(touch:*)"]}
    project.add(
        {
            CLAUDE_SETTINGS: json.dumps({"permissions": permissions}),
            "~/.copilot/settings.json": '{"deniedUrls": ["https://example.com:443/x"]}',
        }
    )
    commands = ("head a.txt", WRITE, "curl https://example.com", "curl https://example.org")
    assert [told(command) for command in commands] == ["deny", None, None, "allow"]
    project.add({"~/.copilot/config.json": "{broken"})
    assert told(READ) is None


def test_copilots_command_line_is_understood(project):
    agent = requests.HostRules()
    line = ["copilot", "--deny-tool", "shell(git:*)", "write,shell(git push), url(a.example)"]
    line += ["--allow-tool", "shell(ls)", "--deny-url=https://b.example", "--deny-tool=shell"]
    copilot.add_options(agent, Engine(project.environ).context(project.work), line)
    assert [pattern for _, pattern, _ in agent.commands] == ["git *", "git push *", "*"]
    assert agent.hosts == ["a.example", "*.a.example", "b.example", "*.b.example"]


@pytest.mark.parametrize(
    ("denied", "told"),
    [
        ("read(a.txt)", ["ask", "allow", "allow"]),
        ("read", ["ask", "ask", None]),
        ("write", ["allow", "allow", None]),
    ],
)
def test_copilots_denied_file_tools_count(project, decide, monkeypatch, denied, told):
    project.add({CONFIG: RULES})
    monkeypatch.setattr(copilot, "_command_line", lambda: ["copilot", "--deny-tool", denied])
    assert [decide("copilot", "", command) for command in (READ, "cat b.txt", ALLOWED)] == told
