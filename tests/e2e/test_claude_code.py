"""The real Claude Code, with the one-shot hook, the resident one and the plugin."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest
from clients import ALLOW_RULE, DENY_RULE, READ, READ_OUTPUT, WRITE, ClaudeCode

ROOT = Path(__file__).parents[2]


@pytest.fixture
def bare(project):
    return ClaudeCode(project)


@pytest.fixture(params=["", "--resident"], ids=["one-shot", "resident"])
def claude(bare, request):
    bare.install(*request.param.split())
    return bare


def test_without_the_hook_the_read_is_refused(bare):
    assert READ_OUTPUT not in bare.run(READ)[0]


def test_without_the_hook_the_deny_rule_blocks_nothing(bare):
    bare.project.add(DENY_RULE)
    bare.options = ["--allowedTools", "Bash"]
    bare.run(WRITE)
    assert bare.has_written


def test_a_read_runs_and_a_write_does_not(claude):
    read, _ = claude.run(READ, WRITE)
    assert READ_OUTPUT in read
    assert not claude.has_written
    assert "mcp__shellsift" not in claude.model.offered


def test_a_deny_rule_blocks(claude):
    claude.project.add(DENY_RULE)
    claude.options = ["--allowedTools", "Bash"]
    assert "not here" in claude.run(WRITE)[0]
    assert not claude.has_written


def test_an_allow_rule_holds_only_inside_the_sandbox(claude):
    claude.project.add(ALLOW_RULE)
    claude.run(claude.call(WRITE) | {"dangerouslyDisableSandbox": True})
    assert not claude.has_written
    claude.run(WRITE)
    assert claude.has_written


def test_its_own_denials_hold_where_it_cannot_see(claude):
    claude.settings("~/.claude/settings.json", {"permissions": {"deny": ["Read(b.txt)"]}})
    assert READ_OUTPUT not in claude.run(READ)[0]


@pytest.mark.parametrize("options", [(), ("--resident",)])
def test_a_project_install_works(bare, options):
    bare.install("--project", *options)
    assert READ_OUTPUT in bare.run(READ)[0]


@pytest.mark.parametrize("options", [(), ("--resident",)])
def test_a_project_install_works_in_a_linked_worktree(bare, require, options):
    require("git")
    bare.project.git("worktree", "add", "../linked")
    bare.project.work = bare.project.root / "linked"
    bare.install("--project", *options)
    assert READ_OUTPUT in bare.run(READ)[0]


def test_nothing_is_blocked_once_shellsift_is_gone(claude):
    for file in (".claude/settings.json", ".claude.json"):
        if (path := claude.project.home / file).exists():
            path.write_text(path.read_text().replace("launcher.py", "gone.py"))
    assert "delta" in claude.run("cat b.txt")[0]


def test_the_plugin_approves_a_read(bare):
    bare.project.environ["PATH"] += os.pathsep + sysconfig.get_path("scripts")
    bare.options = ["--plugin-dir", str(ROOT / "plugin")]
    read, _ = bare.run(READ, WRITE)
    assert READ_OUTPUT in read
    assert not bare.has_written


@pytest.mark.parametrize("folder", ["plugin", "."])
def test_the_plugin_and_its_marketplace_validate(bare, folder):
    done = subprocess.run(
        [bare.path, "plugin", "validate", ROOT / folder],
        cwd=bare.project.work,
        env=bare.project.environ | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"},
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert done.returncode == 0, done.stdout
