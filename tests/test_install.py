"""`shellsift install` and `uninstall`."""

import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from agents import claude_request
from project import CLAUDE_SETTINGS

import shellsift
from shellsift.hosts import HOSTS
from shellsift.hosts.setup import lines
from shellsift.hosts.setup.files import File, SetupError

THEIRS = {"type": "command", "command": "~/bin/shellsift-audit --log"}
MINE = {
    "zeta": "grüß 你好",
    "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [THEIRS]}], "Stop": []},
    "alpha": [1.5, None],
}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs /bin/sh, or file modes")


def snapshot(project):
    files = [path for path in project.root.rglob("*") if path.is_file()]
    return {path: path.read_bytes() for path in files if ".cache" not in path.parts}


def handlers(path):
    groups = json.loads(path.read_text(encoding="utf-8-sig"))["hooks"]["PreToolUse"]
    return [handler for group in groups for handler in group["hooks"]]


def run_line(project, line, **environ):
    return subprocess.run(
        ["/bin/sh", "-c", line],
        input=claude_request("cat a.txt"),
        cwd=project.work,
        env={"HOME": str(project.home), "PATH": "/nowhere", **environ},
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.fixture
def cli(project):
    """With nothing on PATH, so that no real agent is found."""
    return partial(project.cli, PATH="/nowhere")


@pytest.fixture
def settings(project):
    return project.path(CLAUDE_SETTINGS)


def test_it_sets_up_the_agents_that_are_found(project, cli):
    project.add(dict.fromkeys(("~/.claude/", "~/.gemini/", "~/.factory/", "~/.cursor/"), ""))
    project.add({"~/bin/codex": "", "~/bin/codex.exe": ""})
    (project.home / "bin/codex").chmod(0o755)
    before = snapshot(project)
    done = cli("install", PATH=str(project.home / "bin"))
    made = {path.relative_to(project.home).as_posix() for path in snapshot(project).keys() - before}
    assert made == {".claude/settings.json", ".gemini/settings.json", ".codex/hooks.json"}
    assert "only deny or ask" in done.stdout


def test_no_agent_is_an_error(cli):
    done = cli("install")
    assert done.returncode == 1
    assert "name one" in done.stderr


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.parametrize("scope", [(), ("--project",)])
def test_it_is_repeatable_and_undone(project, cli, host, scope):
    before = snapshot(project)
    assert "\n+" in cli("install", host, *scope, "--dry-run").stdout
    assert snapshot(project) == before
    done = cli("install", host, *scope)
    assert ("untested" in done.stdout) == (host in ("droid", "cursor"))
    installed = snapshot(project)
    (path,) = installed.keys() - before
    is_committed = bool(scope) and path.name != "settings.local.json"
    assert (Path(sys.executable).name.encode() in installed[path]) != is_committed
    assert "already" in cli("install", host, *scope).stdout
    assert "\n-" in cli("uninstall", *scope, "--dry-run").stdout
    assert snapshot(project) == installed
    assert cli("uninstall", *scope).returncode == 0
    assert not path.exists() or json.loads(path.read_text()) in ({}, {"version": 1})


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(MINE, indent=2, ensure_ascii=False) + "\n",
        json.dumps(MINE, indent="\t"),
        json.dumps(MINE, separators=(",", ":"), ensure_ascii=False),
        "\ufeff" + json.dumps(MINE, indent=4).replace("\n", "\r\n"),
    ],
)
def test_the_users_text_is_kept(project, cli, settings, text):
    project.add({CLAUDE_SETTINGS: text})
    cli("install", "claude-code")
    assert [handler == THEIRS for handler in handlers(settings)] == [True, False]
    assert "\r" not in text or b"\n" not in settings.read_bytes().replace(b"\r\n", b"")
    cli("uninstall")
    assert settings.read_bytes() == text.encode()


def test_comments_are_kept_where_the_host_allows_them(project, cli):
    text = '// mine\n{\n  /* a, "b" */\n  "url": "http://x" // why\n}\n'
    project.add({"~/.gemini/settings.json": text})
    path = project.home / ".gemini/settings.json"
    assert cli("install", "gemini").returncode == 0
    assert '"url": "http://x", // why\n  "hooks": {' in path.read_text()
    cli("uninstall")
    assert path.read_text() == text


@posix
def test_a_link_and_permissions_are_kept(project, cli, settings):
    project.add({"~/dotfiles/claude.json": "{}", CLAUDE_SETTINGS: "-> ~/dotfiles/claude.json"})
    settings.chmod(0o640)
    cli("install", "claude-code")
    assert settings.is_symlink()
    assert settings.stat().st_mode & 0o777 == 0o640
    assert len(handlers(project.home / "dotfiles/claude.json")) == 1


@pytest.mark.parametrize(
    "content",
    [
        b"{",
        b"[]",
        b'{"a": 1,}',
        b'{"a": 1, "a": 2}',
        b'{"hooks": []}',
        b'{"hooks": {"PreToolUse": {}}}',
        "{}".encode("utf-16"),
    ],
)
def test_a_bad_file_is_left_and_other_agents_are_set_up(project, cli, settings, content):
    project.add({"~/.claude/": "", "~/.codex/": ""})
    settings.write_bytes(content)
    done = cli("install")
    assert done.returncode == 1
    assert str(settings) in done.stderr
    assert settings.read_bytes() == content
    assert (project.home / ".codex/hooks.json").exists()


def test_an_earlier_hook_of_ours_is_replaced_in_place(project, cli, settings):
    old = [{"type": "command", "command": line} for line in ("/old/shellsift", "shellsift hook x")]
    group = {"matcher": "Bash|PowerShell", "hooks": [old[0], THEIRS, old[1]]}
    project.add({CLAUDE_SETTINGS: json.dumps({"hooks": {"PreToolUse": [group]}})})
    cli("install", "claude-code")
    ours, theirs = handlers(settings)
    assert (ours["command"], theirs) == (lines.hook("claude-code", is_shared=False), THEIRS)
    cli("uninstall")
    assert handlers(settings) == [THEIRS]


def test_what_the_user_added_to_our_hook_is_kept(project, cli, settings):
    added = {"type": "command", "timeout": 30, "statusMessage": "sifting"}
    old = added | {"command": "/old/shellsift", "args": ["hook", "claude-code", "--log", "debug"]}
    project.add({CLAUDE_SETTINGS: json.dumps({"hooks": {"PreToolUse": [{"hooks": [old]}]}})})
    cli("install", "claude-code")
    line = lines.hook("claude-code", "command", "--log=debug", is_shared=False)
    assert handlers(settings) == [added | {"command": line}]
    assert "already" in cli("install", "claude-code").stdout


def test_what_the_user_added_to_our_server_is_kept(project, cli):
    old = {"command": "/old/shellsift", "args": ["serve", "--log"], "env": {"A": "b"}}
    project.add({"~/.claude.json": json.dumps({"mcpServers": {"shellsift": old}})})
    cli("install", "claude-code", "--resident")
    new = json.loads((project.home / ".claude.json").read_text())["mcpServers"]["shellsift"]
    assert [new["command"], *new["args"]] == lines.words("serve", "--log=info")
    assert new["env"] == old["env"]
    assert cli("doctor").returncode == 0


def test_a_file_that_changed_since_it_was_read_is_left(project, settings):
    project.add({CLAUDE_SETTINGS: "{}"})
    file = File(settings)
    file.after = '{"ours": 1}'
    project.add({CLAUDE_SETTINGS: '{"theirs": 1}'})
    with pytest.raises(SetupError, match="try again"):
        file.save()
    assert settings.read_text() == '{"theirs": 1}'


@pytest.mark.parametrize(
    "line",
    [
        "echo shellsift hook",
        "shellsift hook claude-code | tee x",
        "shellsift log",
        "shellsift install claude-code",
        "shellsift '",
    ],
)
def test_other_lines_are_not_ours(line):
    assert not lines.is_ours(lines.split(line))


@pytest.mark.parametrize("line", ["kjell check --format claude-code", "~/.cargo/bin/cmd-guard"])
def test_a_predecessor_is_pointed_out_and_kept(project, cli, line):
    hooks = {"PreToolUse": [{"hooks": [{"type": "command", "command": line}]}]}
    project.add({".claude/settings.json": json.dumps({"hooks": hooks})})
    assert "still registered" in cli("install", "claude-code").stdout
    assert handlers(project.work / ".claude/settings.json")[0]["command"] == line


@pytest.mark.parametrize("scope", [(), ("--project",)])
def test_the_modes_replace_each_other(project, cli, settings, scope):
    state = '{"mcpServers": {"other": {"command": "x"}}, "numStartups": 3}'
    project.add({"~/.claude.json": state})
    path = project.work / ".claude/settings.local.json" if scope else settings
    for options, kind in [((), "command"), (("--resident",), "mcp_tool")] * 2:
        cli("install", "claude-code", *scope, *options)
        assert [handler["type"] for handler in handlers(path)] == [kind]
        assert ('"serve"' in (project.home / ".claude.json").read_text()) == bool(options)
    cli("uninstall", *scope)
    assert (project.home / ".claude.json").read_text() == state


def test_what_others_named_shellsift_is_left(project, cli):
    project.add(
        {
            "~/.claude.json": '{"mcpServers": {"shellsift": {"command": "other"}}}',
            "~/.config/opencode/plugins/shellsift.js": "// mine",
        }
    )
    before = snapshot(project)
    assert cli("install", "claude-code", "--resident").returncode == 1
    assert cli("install", "opencode").returncode == 1
    assert cli("uninstall").returncode == 0
    assert snapshot(project) == before


def test_options_that_cannot_apply_are_refused(project, cli):
    before = snapshot(project)
    assert cli("install", "codex", "--resident").returncode == 1
    assert cli("install", "codex", "--project", cwd=project.home).returncode == 1
    assert snapshot(project) == before


def test_droids_hooks_go_to_the_file_in_use(project, cli):
    project.add({"~/.factory/hooks.json": '{"Stop": []}'})
    cli("install", "droid")
    events = json.loads((project.home / ".factory/hooks.json").read_text())
    assert list(events) == ["Stop", "PreToolUse"]


@pytest.mark.parametrize(
    ("host", "variable", "file"),
    [
        ("codex", "CODEX_HOME", "hooks.json"),
        ("copilot", "COPILOT_HOME", "hooks/shellsift.json"),
        ("qwen", "QWEN_HOME", "settings.json"),
        ("opencode", "XDG_CONFIG_HOME", "opencode/plugins/shellsift.js"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
    ],
)
def test_a_moved_folder_is_followed(project, cli, host, variable, file):
    before = snapshot(project)
    cli("install", host, **{variable: str(project.home / "moved")})
    assert snapshot(project).keys() - before == {project.home / "moved" / file}


def test_claude_codes_moved_folder_takes_its_server_too(project, cli):
    cli("install", "claude-code", "--resident", CLAUDE_CONFIG_DIR=str(project.home / "c"))
    assert {p.name for p in (project.home / "c").iterdir()} == {"settings.json", ".claude.json"}


@posix
def test_the_line_works_from_any_path_and_blocks_nothing_once_it_is_gone(project, settings):
    place = project.root / "it's a $place"
    shutil.copytree(Path(shellsift.__file__).parent, place / "shellsift")
    project.cli("install", "claude-code", PYTHONPATH=str(place))
    (handler,) = handlers(settings)
    trap = "open('imported', 'w')"
    project.add(dict.fromkeys(("json.py", "sitecustomize.py", "shellsift/__init__.py"), trap))
    assert '"allow"' in run_line(project, handler["command"], PYTHONPATH=".").stdout
    assert not (project.work / "imported").exists()
    shutil.rmtree(place)
    for line in (handler["command"], lines.hook("claude-code", is_shared=True)):
        done = run_line(project, line)
        assert (done.returncode, done.stdout) == (0, "")


def test_the_line_for_windows_starts_with_no_quote(monkeypatch):
    monkeypatch.setattr(lines, "WINDOWS", True)
    monkeypatch.setattr(sys, "executable", "C:/Program Files/python.exe")
    line = lines.hook("codex", is_shared=False)
    assert line.startswith("C:/'Program Files/python.exe' -I")
    assert lines.is_ours(lines.split(line))
