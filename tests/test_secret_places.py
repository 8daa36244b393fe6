"""A project may lie below a home's hidden entries, but a secret place is never a project."""

import pytest


@pytest.mark.parametrize(
    ("directory", "is_checkout", "decision"),
    [
        (".codex/worktrees/x", True, "allow"),
        (".codex/worktrees/x", False, "allow"),
        (".config/nvim", True, "allow"),
        (".config/gh", False, "pass"),
        (".config", True, "pass"),
        (".ssh", True, "pass"),
        (".password-store/work", True, "pass"),
    ],
)
def test_reading_in_the_requests_directory(project, directory, is_checkout, decision):
    project.add(
        {f"~/{directory}/notes": "x"} | ({f"~/{directory}/.git/": ""} if is_checkout else {})
    )
    for command in ("cat notes", "grep -r x ."):
        assert project.judge(command, cwd=project.home / directory).decision == decision


def test_a_home_is_no_project_even_as_a_checkout(project):
    project.add({"~/.git/": "", "~/.zshrc": ""})
    for command in ("cat .zshrc", "grep -r x ."):
        assert project.judge(command, cwd=project.home).decision == "pass"
