"""Windows and macOS paths, drives, letter case and homes, judged on whichever system this is."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest
import verdict_data

from shellsift import disk
from shellsift.context import Context
from shellsift.engine import Engine

HERE = Path(__file__).parent
SHELLS = ("powershell", "nushell", "cmd")


def listed(system):
    tables = tomllib.loads((HERE / "other_systems" / f"{system}.toml").read_text("utf-8"))
    return [
        pytest.param(shell, commands, answer == "approved", id=f"{shell}-{answer}")
        for shell, table in tables.items()
        for answer, commands in table.items()
        if commands
    ]


def judge_in(project, home, windows):
    engine = Engine(project.environ | {"PATH": "/bin"})

    def is_approved(command, shell):
        context = Context(f"{home}/proj", home, engine.environ, engine.catalog, windows=windows)
        return engine.judge(command, context, shell).decision == "allow"

    return is_approved


@pytest.fixture
def on_windows(shared_project, tmp_path, monkeypatch):
    """Judges in C:\\Users\\me\\proj, a copy of the scratch project on a pretend drive."""
    root = tmp_path.resolve()
    shutil.copytree(shared_project.home, root / "c/Users/me")
    shutil.copytree(shared_project.work, root / "c/Users/me/proj")
    (root / "bin").mkdir()
    (root / "bin/npm.cmd").touch()
    monkeypatch.setattr(disk, "WINDOWS", True)
    monkeypatch.setattr(disk, "native", lambda path: f"{root}{path}")
    monkeypatch.setattr(
        disk, "portable", lambda path: path.removeprefix(str(root)).replace(os.sep, "/") or "/"
    )
    return judge_in(shared_project, "/c/Users/me", windows=True)


@pytest.mark.parametrize(("shell", "commands", "approved"), listed("windows"))
def test_on_windows(on_windows, shell, commands, approved):
    assert [command for command in commands if on_windows(command, shell) != approved] == []


@pytest.mark.parametrize("shell", SHELLS)
def test_everyday_reads_are_approved_on_windows_too(on_windows, shell):
    cases = verdict_data.cases(HERE / "commands" / "shells" / f"{shell}_everyday.toml")
    assert [case["input"] for case in cases if not on_windows(case["input"], shell)] == []


@pytest.mark.parametrize(("shell", "commands", "approved"), listed("macos"))
def test_on_macos(shared_project, shell, commands, approved):
    on_macos = judge_in(shared_project, "/Users/me", windows=False)
    assert [command for command in commands if on_macos(command, shell) != approved] == []
