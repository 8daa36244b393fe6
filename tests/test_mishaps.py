"""When the machine misbehaves, the hook gives the right answer or none."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from agents import claude_request
from capped_hook import approves, start
from project import CONFIG

import shellsift


def answers_rightly(project, **environ):
    answers = [
        approves(start(project, **environ), claude_request(c)) for c in ("ls | head", "rm x")
    ]
    return answers == [True, False]


def hook_after(code):
    """The line for a hook in whose process `code` runs first."""
    return [sys.executable, "-P", "-c", f"{code}; import shellsift.__main__", "hook", "claude-code"]


@pytest.fixture
def cold(tmp_path):
    """A copy of the package with no cache, and the variables that make the hook use it."""
    copy = tmp_path / "site" / "shellsift"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(shellsift.__file__).parent, copy, ignore=ignored)
    return copy / "programs" / "specs" / "__pycache__", {"PYTHONPATH": str(copy.parent)}


def test_fifty_hooks_at_once_on_a_cold_cache(project, cold):
    cache, environ = cold
    assert approves(start(project, **environ), claude_request("ls | head"))  # compiles the modules
    shutil.rmtree(cache)
    hooks = [start(project, **environ) for _ in range(50)]
    for number, hook in enumerate(hooks):
        hook.stdin.write(claude_request("ls | head" if number % 2 else "ls | head; rm x"))
    for hook in hooks:
        hook.stdin.close()
        hook.stdin = None
    assert [approves(hook) for hook in hooks] == [False, True] * 25


def test_a_hook_killed_while_it_writes_the_cache(project, cold):
    cache, environ = cold
    dies = "import os; os.replace = lambda *_: os.kill(os.getpid(), 9)"
    victim = start(project, hook_after(dies), **environ)
    assert victim.communicate(claude_request("ls | head"), timeout=60)[0] == ""
    assert victim.returncode == -9
    assert list(cache.iterdir())
    assert answers_rightly(project, **environ)
    for entry in cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:40])
    assert answers_rightly(project, **environ)


def test_a_home_and_a_package_that_cannot_be_written(project, cold):
    cache, environ = cold
    shutil.rmtree(project.home / ".cache", ignore_errors=True)
    for blocked in (cache, project.home / ".cache"):  # unlike a mode, this stops root as well
        blocked.write_text("")
    project.home.chmod(0o555)
    assert answers_rightly(project, **environ)


def test_a_home_that_does_not_exist(project):
    assert answers_rightly(project, HOME=str(project.root / "missing"))


def test_without_the_variable_the_accounts_home_is_used(project):
    """The account is a pretend one, so that the real home is not read."""
    account = f"pwd.struct_passwd(('me', '', 0, 0, '', {str(project.home)!r}, ''))"
    code = f"import pwd; pwd.getpwuid = lambda _: {account}"
    project.add({CONFIG: "[allow.mkdir]"})
    hook = start(project, hook_after(code), HOME=None)
    assert approves(hook, claude_request("mkdir x"))


def test_a_deleted_working_directory(project):
    def enter_and_delete():
        os.mkdir("gone")
        os.chdir("gone")
        os.rmdir("../gone")

    for command in ("rm x", "cat ../.env", "cat ../.e*"):
        assert not approves(start(project, before=enter_and_delete), claude_request(command))
        assert not approves(start(project), claude_request(command, cwd=str(project.work / "gone")))


@pytest.mark.parametrize(
    "name",
    [
        "work/.shellsift/config.toml", "home/.config/shellsift/config.toml",
        "home/.config/shellsift/db/ls.toml", "work/.claude/settings.json", "work/.git/config",
        "work/.env", "work/package.json",
    ],
)  # fmt: skip
def test_a_fifo_where_a_file_is_expected_does_not_hang_it(name, project):
    path = project.root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    os.mkfifo(path)
    command = "ls; git status; grep -r alpha .; cat .git/config; npm ls; rm x"
    assert not approves(start(project), claude_request(command))
