"""The real Codex, Copilot, Qwen, OpenCode and Gemini. Slow, so pytest runs it only when named."""

import shutil

import pytest
from clients import (
    ALLOW_RULE,
    DENY_RULE,
    READ,
    READ_OUTPUT,
    WRITE,
    Client,
    Codex,
    Copilot,
    Gemini,
    OpenCode,
    Qwen,
)
from histories import replay
from project import CONFIG

APPROVING = [Codex, Copilot, Qwen, OpenCode]


@pytest.fixture
def start(project, require):
    require("tmux")
    yield lambda kind: kind(project)
    shutil.rmtree(project.home, ignore_errors=True)  # some unpack hundreds of megabytes there


def unrestricted(client):
    """Let the client run anything unasked, so that only a hook can stop a command."""
    if isinstance(client, OpenCode):
        client.permission = "allow"
    elif isinstance(client, Codex):
        client.options = ["--sandbox", "danger-full-access"]
        client.call = lambda command: {"cmd": command}
    elif isinstance(client, Copilot):
        client.options = ["--allow-all-tools"]
    else:
        client.mode = "yolo"
    client.project.add(DENY_RULE)
    return client


@pytest.mark.parametrize("kind", APPROVING)
def test_without_the_hook_the_read_does_not_run(start, kind):
    (result,) = start(kind).run(READ)
    assert result == Client.PROMPTED or "Permission denied" in result


@pytest.mark.parametrize("kind", APPROVING)
def test_a_read_runs_and_a_write_does_not(start, kind):
    client = start(kind)
    client.install()
    client.project.add({CONFIG: "log = true"})
    read, _ = client.run(READ, WRITE)
    assert READ_OUTPUT in read
    assert not client.has_written
    assert [record["decision"] for record in client.project.log_records()] == ["allow", "pass"]


@pytest.mark.parametrize("kind", [*APPROVING, Gemini])
def test_without_the_hook_the_deny_rule_blocks_nothing(start, kind):
    client = unrestricted(start(kind))
    client.run(WRITE)
    assert client.has_written


@pytest.mark.parametrize("kind", [*APPROVING, Gemini])
def test_a_deny_rule_blocks(start, kind):
    client = unrestricted(start(kind))
    client.install()
    assert "not here" in client.run(WRITE)[0]
    assert not client.has_written


@pytest.mark.parametrize(
    ("kind", "key"), [(Codex, "workdir"), (Qwen, "directory"), (OpenCode, "workdir")]
)
def test_the_command_is_judged_in_the_directory_of_the_call(start, kind, key):
    client = start(kind)
    client.install()
    client.project.add({"src/b.txt": "-> ../.env"})
    call = client.call(READ) | {key: str(client.project.work / "src")}
    assert client.run(call) == [Client.PROMPTED]


def test_codex_lifts_its_sandbox_for_no_rule(start):
    codex = start(Codex)
    codex.install()
    codex.project.add(ALLOW_RULE)
    assert codex.run(WRITE) == [Client.PROMPTED]


def test_codex_keeps_the_prompts_of_its_own_rules(start):
    codex = start(Codex)
    codex.install()
    codex.project.add(
        {"~/.codex/rules/a.rules": 'prefix_rule(pattern=["head"], decision="prompt")'}
    )
    assert codex.run({"cmd": "head b.txt"}) == [Client.PROMPTED]


def test_codex_runs_nothing_that_its_own_rules_forbid(start):
    codex = start(Codex)
    codex.install()
    codex.project.add({"~/.codex/rules/a.rules": 'prefix_rule(["awk"], decision="forbidden")'})
    assert READ_OUTPUT not in codex.run(READ)[0]


def test_qwen_keeps_the_prompts_of_its_own_rules(start):
    qwen = start(Qwen)
    qwen.install()
    qwen.settings("~/.qwen/settings.json", {"permissions": {"ask": ["Shell(head)"]}})
    assert qwen.run("head b.txt") == [Client.PROMPTED]


def test_opencode_keeps_the_prompts_of_its_own_rules(start):
    opencode = start(OpenCode)
    opencode.install()
    opencode.permission = {"*": "ask", "head *": "ask"}
    read, head = opencode.run(READ, "head b.txt")
    assert READ_OUTPUT in read
    assert head == Client.PROMPTED


@pytest.mark.parametrize("agent", ["build", "plan"])
def test_no_rule_approves_for_opencodes_plan_agent(start, agent):
    opencode = start(OpenCode)
    opencode.install()
    opencode.project.add(ALLOW_RULE)
    opencode.options = ["--agent", agent]
    opencode.run(WRITE)
    assert opencode.has_written == (agent == "build")


@pytest.mark.parametrize("host", [("copilot",), ("claude-code", "--project")])
def test_copilot_keeps_the_denials_on_its_command_line(start, host):
    copilot = start(Copilot)
    assert copilot.project.cli("install", *host).returncode == 0
    copilot.options = ["--deny-tool", "shell(head)"]
    read, head = copilot.run(READ, "head b.txt")
    assert READ_OUTPUT in read
    assert "delta" not in head


def test_copilot_is_not_blocked_once_shellsift_is_gone(start):
    copilot = start(Copilot)
    copilot.install()
    path = copilot.project.home / ".copilot/hooks/shellsift.json"
    path.write_text(path.read_text().replace("launcher.py", "gone.py"))
    assert "delta" in copilot.run("cat b.txt")[0]


def test_replay_reads_codexs_transcript(project, require):
    require("tmux")
    Codex(project).run({"cmd": "ls"}, READ)  # the session ends at the prompt for the second
    summary = replay(project)
    assert (summary["agents"], summary["approved"]) == ({"codex": 2}, 2)
    assert (summary["real_prompts"], summary["real_prompts_saved"]) == (1, 1)
    assert not any(summary["skipped_lines"].values())
