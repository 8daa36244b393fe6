"""Each adapter's reply to its host's requests."""

import json
import subprocess

import pytest

from shellsift import hosts
from shellsift.engine import Engine
from shellsift.hosts import copilot, requests
from shellsift.hosts.setup import lines
from shellsift.policy import log

CONFIG = "~/.config/shellsift/config.toml"
RULES = '[allow.mkdir]\n[deny.rm]\nmessage = "never"\n[allow.wc]\ndeny_pattern = ["notes"]\n'
READ, WRITE, ALLOWED, ASKED, DENIED = "cat a.txt", "touch x", "mkdir x", "wc notes.md", "rm a.txt"
TOOLS = {"qwen": "run_shell_command", "gemini": "run_shell_command", "droid": "Execute"}
# What each event is told of those five commands.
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


def request_of(host, event, command, cwd, given=None, **more):
    given = {"command": command, **(given or {})}
    if host == "copilot":
        return {"cwd": cwd, "toolName": "bash", "toolArgs": given, **more}
    if host in ("opencode", "cursor"):
        return {"hook_event_name": event, "cwd": cwd, **given, **more}
    tool = {"tool_name": TOOLS.get(host, "Bash"), "tool_input": given}
    return {"hook_event_name": event, "cwd": cwd, **tool, **more}


def decision_of(host, event, reply):
    """Read a reply just where that host looks."""
    if "hookSpecificOutput" in reply:
        output = reply["hookSpecificOutput"]
        assert host in ("claude-code", "codex", "qwen", "droid")
        assert output["hookEventName"] == event
        is_before = event == "PreToolUse"
        return output["permissionDecision"] if is_before else output["decision"]["behavior"]
    keys = {"copilot": "permissionDecision", "cursor": "permission"}
    return reply.get(keys.get(host, "decision"))


@pytest.fixture
def reply(project, monkeypatch):
    monkeypatch.chdir(project.work)
    monkeypatch.setattr(requests, "_POSSIBLE_SHELLS", ("bash",))  # on Windows too

    def reply(host, event, command, given=None, environ=None, **more):
        request = request_of(host, event, command, str(project.work), given) | more
        engine = Engine(project.environ | (environ or {}))
        return json.loads(hosts.reply(host, request, engine) or "{}")

    return reply


@pytest.fixture
def decide(reply):
    return lambda host, event, *rest, **more: decision_of(
        host, event, reply(host, event, *rest, **more)
    )


def test_every_host_is_covered():
    assert {host for host, _ in REPLIES} == set(hosts.HOSTS)


@pytest.mark.parametrize(("host", "event"), REPLIES)
def test_each_event_is_told_only_what_it_heeds(project, decide, host, event):
    project.add({CONFIG: RULES})
    told = [decide(host, event, command) for command in (READ, WRITE, ALLOWED, ASKED, DENIED)]
    assert told == REPLIES[host, event]


def logged(project):
    path = project.home / ".local/state/shellsift/log"
    return [log.parse(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("host", "event"), REPLIES)
def test_the_log_has_what_the_agent_was_told(project, decide, host, event):
    project.add({CONFIG: f"log = true\n{RULES}"})
    told = [decide(host, event, command) for command in (READ, WRITE, ALLOWED, ASKED, DENIED)]
    if host in ("codex", "qwen") and event == "PreToolUse":  # their other event logs the rest
        told = list(filter(None, told))
    assert [entry["decision"] for entry in logged(project)] == [d or "pass" for d in told]


def test_the_log_says_once_why_an_approval_was_withheld(project, decide, monkeypatch):
    monkeypatch.setattr(requests, "_POSSIBLE_SHELLS", ("powershell", "cmd", "bash"))
    project.add({CONFIG: "log = true"})
    decide("cursor", "beforeShellExecution", "git status", cwd="")
    (entry,) = logged(project)
    assert (entry["classification"], entry["decision"]) == ("safe", "pass")
    assert "directory is not certain" in entry["reason"]


@pytest.mark.parametrize(("host", "event"), APPROVING)
def test_the_directory_comes_from_the_request(project, decide, host, event):
    assert decide(host, event, READ) == "allow"
    assert decide(host, event, READ, cwd=str(project.home / ".aws")) is None


@pytest.mark.parametrize(("host", "event"), APPROVING[2:])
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
        ("claude-code", "PreToolUse", {"given": {"dangerouslyDisableSandbox": True}}),
        ("copilot", "", {"given": {"requestSandboxBypass": True}}),
        ("qwen", "PermissionRequest", {"permission_mode": "plan"}),
        ("opencode", "", {"plan": True}),
        ("droid", "PreToolUse", {"permission_mode": "spec"}),
    ],
)
def test_no_rule_approves_in_a_plan_or_outside_a_sandbox(project, decide, host, event, more):
    project.add({CONFIG: RULES})
    assert [decide(host, event, command, **more) for command in (READ, ALLOWED)] == ["allow", None]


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
            "~/.claude/settings.json": json.dumps({"permissions": permissions}),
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


@pytest.mark.parametrize("host", hosts.HOSTS)
@pytest.mark.parametrize("text", ["", '{"toolName": "bash", "toolArgs": "{", "tool_input": 1}'])
def test_the_hook_exits_0_on_bad_input(project, host, text):
    done = project.cli("hook", host, stdin=text)
    assert (done.returncode, done.stdout) == (0, "")


def launch(project, command, *options):
    python, *rest = lines.words("hook", "claude-code")
    request = request_of("claude-code", "PreToolUse", command, str(project.work))
    return subprocess.run(
        [python, *options, *rest],
        input=json.dumps(request),
        env=project.environ,
        capture_output=True,
        text=True,
        check=True,
    )


def test_the_registered_hook_loads_nothing_heavy(project):
    launch(project, READ)
    report = launch(project, READ, "-X", "importtime").stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "shellsift.hosts.claude_code" in loaded
    assert not loaded & {"site", "typing", "argparse", "pathlib", "shellsift.hosts.setup"}


def test_the_registered_hook_finds_its_libraries(project):
    assert '"allow"' in launch(project, "node -e 'console.log(1)'").stdout
