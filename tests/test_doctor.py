"""`doctor` passes what works, and names each problem with its fix."""

import json
import sys
import sysconfig
from functools import partial

import pytest
from project import CLAUDE_SETTINGS, CONFIG, LOG

from shellsift.hosts import HOSTS


@pytest.fixture
def cli(project):
    """With only our own program on PATH, so that no real agent is found."""
    return partial(project.cli, PATH=sysconfig.get_path("scripts"))


def problem(cli, **environ):
    """The first problem and its fix."""
    done = cli("doctor", **environ)
    assert done.returncode == 1, done.stdout
    lines = [line.strip() for line in done.stdout.splitlines()]
    at = next(index for index, line in enumerate(lines) if line.startswith("problem"))
    assert lines[at + 1].startswith("fix: ")
    return lines[at], lines[at + 1].removeprefix("fix: ")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def hook_running(line):
    group = {"matcher": "Bash", "hooks": [{"type": "command", "command": line}]}
    return json.dumps({"hooks": {"PreToolUse": [group]}})


def test_an_agent_that_is_not_set_up_is_no_problem(project, cli):
    project.add({"~/.codex/": ""})
    done = cli("doctor")
    assert done.returncode == 0
    assert "shellsift install codex" in done.stdout
    assert done.stdout.endswith("no agent uses shellsift yet.\n")


@pytest.mark.parametrize("scope", [(), ("--project",)])
def test_every_fresh_install_is_healthy(project, cli, scope):
    for host in HOSTS:
        cli("install", host, *scope)
    done = cli("doctor")
    assert done.returncode == 0, done.stdout
    assert done.stdout.count("as it should") == len(HOSTS) + 2  # Codex and Qwen have two events
    assert not (project.work / "shellsift-doctor").exists()


@pytest.mark.parametrize(
    ("arguments", "file"),
    [
        ("claude-code", ".claude/settings.json"),
        ("claude-code --resident", ".claude.json"),
        ("gemini", ".gemini/settings.json"),
        ("opencode", ".config/opencode/plugins/shellsift.js"),
    ],
)
def test_a_moved_installation_is_found_and_its_fix_works(project, cli, arguments, file):
    cli("install", *arguments.split())
    edit(project.home / file, "/shellsift/hosts/", "/gone/shellsift/hosts/")
    text, fix = problem(cli)
    assert "does not run" in text
    assert fix == f"shellsift install {arguments}"
    cli(*fix.split()[1:])
    assert cli("doctor").returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs /bin/sh")
def test_a_hook_that_approves_a_write_is_found(project, cli):
    output = {"hookEventName": "PreToolUse", "permissionDecision": "allow"}
    reply = {"hookSpecificOutput": output | {"permissionDecisionReason": "shellsift: safe"}}
    script = f"#!/bin/sh\necho '{json.dumps(reply, separators=(',', ':'))}'\n"
    project.add({"~/bin/shellsift": script, CLAUDE_SETTINGS: hook_running("~/bin/shellsift")})
    (project.home / "bin/shellsift").chmod(0o755)
    assert "answers `touch" in problem(cli)[0]


def test_a_checkouts_own_program_is_not_run(project, cli):
    project.add({"x/shellsift": "#!/bin/sh\n: > ran\n"})
    project.add({".claude/settings.json": hook_running("x/shellsift hook claude-code")})
    (project.work / "x/shellsift").chmod(0o755)
    assert "not run" in problem(cli)[0]
    assert not (project.work / "ran").exists()


def test_a_shared_hook_needs_shellsift_on_the_path(cli):
    cli("install", "codex", "--project")
    assert "PATH" in problem(cli, PATH="/nowhere")[1]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"hooks": {', '"disableAllHooks": true, "hooks": {', "disableAllHooks"),
        ("Bash|PowerShell", "Edit", "matcher"),
        ("PreToolUse", "PostToolUse", "no hook on PreToolUse"),
        ('"hooks": {', '"hooks": {{', "not valid JSON"),
        ('"hooks": {', '"permissions": {"deny": "Bash"}, "hooks": {', "permissions.deny"),
        ('"hooks": [', '"hooks": [{"type": "command", "command": "cmd-guard"},', "cmd-guard"),
    ],
)
def test_what_stops_or_bypasses_the_hook_is_found(project, cli, old, new, said):
    cli("install", "claude-code")
    edit(project.path(CLAUDE_SETTINGS), old, new)
    assert said in problem(cli)[0]


@pytest.mark.parametrize("file", [CLAUDE_SETTINGS, ".claude/settings.json"])
def test_hooks_that_are_turned_off_matter_once_ours_is_set_up(project, cli, file):
    project.add({file: '{"disableAllHooks": true}'})
    assert cli("doctor").returncode == 0
    cli("install", "claude-code", "--project")
    assert "disableAllHooks" in problem(cli)[0]


def test_a_resident_hook_needs_its_server(project, cli):
    cli("install", "claude-code", "--resident")
    (project.home / ".claude.json").unlink()
    assert problem(cli)[1] == "shellsift install claude-code --resident"


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({CONFIG: 'presets = ["gti"]'}, "config.toml"),
        ({"~/.local/state/shellsift/trust.json": "{"}, "trust.json"),
        ({CONFIG: "log = true", f"{LOG}/": ""}, "cannot be written"),
    ],
)
def test_the_settings_trust_and_log_are_checked(project, cli, files, said):
    project.add(files)
    assert said in problem(cli)[0]


def test_strict_or_untrusted_settings_are_only_noted(project, cli):
    cli("install", "claude-code")
    project.add({CONFIG: "approve_safe = false", ".shellsift/config.toml": "[allow.make]"})
    done = cli("doctor")
    assert done.returncode == 0
    assert "`ls` is not approved" in done.stdout
    assert "shellsift trust" in done.stdout


@pytest.mark.parametrize(
    ("file", "rule", "said"),
    [
        (CLAUDE_SETTINGS, "Bash(npm\xa0test)", "holds a no-break space"),
        (CLAUDE_SETTINGS, "\u200bBash(npm test)", "holds a zero width space"),
        (CLAUDE_SETTINGS, "bash(npm test)", "is not a rule"),
        (CLAUDE_SETTINGS, "Bash(npm test", "is not a rule"),
        (".claude/settings.local.json", "Bash(npm test)", "shellsift trust"),
    ],
)
def test_a_claude_code_allow_that_does_nothing_is_noted(project, cli, file, rule, said):
    project.add({file: json.dumps({"permissions": {"allow": [rule, "Read(a b)", "Bash"]}})})
    cli("install", "claude-code")
    done = cli("doctor")
    assert (done.returncode, done.stdout.count("  note ")) == (0, 1)
    assert said in done.stdout


@pytest.mark.parametrize(("name", "is_noted"), [("MyTool", True), ("mytool", False)])
def test_a_spec_in_another_case_than_its_program_is_noted(project, cli, name, is_noted):
    spec = f'command = "{name}"\ndefault = "safe"'
    project.add({"~/.config/shellsift/db/a.toml": spec, "~/bin/mytool": ""})
    done = cli("doctor", PATH=str(project.home / "bin"))
    assert ('command = "mytool"' in done.stdout) == is_noted


@pytest.mark.parametrize(
    "file", ["~/.shellsift/config.toml", f"{CONFIG}.txt", ".shellsift/settings.toml"]
)
def test_a_config_that_is_never_read_is_noted(project, cli, file):
    project.add({file: "[deny.rm]"})
    assert "is not read" in cli("doctor").stdout
