"""`secret_paths` adds secrets, and `not_secret_paths` makes exceptions."""

from project import CONFIG
from rule_checks import assert_decisions


def test_a_listed_path_is_secret_and_an_exception_is_not(project):
    project.add(
        {"deep/a/b/c/x.vault": "needle", "private/x": "", ".env.test": "", "l": "-> private"}
    )
    table = {
        "cat deep/a/b/c/x.vault": "pass",
        "grep -r needle deep": "pass",
        "grep -r other deep": "allow",
        "cat private/x": "pass",
        "cat l/x": "pass",
        "cat priv*/x": "pass",
        "cat .env.test": "allow",
        "cat .env": "pass",
    }
    assert_decisions(
        project, 'secret_paths = ["*.vault", "private/"]\nnot_secret_paths = [".env.test"]', table
    )
    assert project.judge("cat private/x").classification == "unknown"


def test_an_exception_serves_globs_and_searches_but_not_links(project):
    project.add({"~/.config/nvim/a.lua": "x", "~/.config/nvim/l.vim": "-> ~/.netrc"})
    table = {"cat ~/.config/nvim/*.lua": "allow", "rg x ~/.config/nvim": "allow"}
    table |= {"cat ~/.config/nvim/*": "pass", "cat ~/.config/*/a.lua": "pass"}
    assert_decisions(project, 'not_secret_paths = ["$HOME/.config/nvim/**"]', table)


def test_a_listed_folder_is_secret_to_git_too(project):
    assert_decisions(project, 'secret_paths = ["src/**"]', {"git show HEAD -- src": "pass"})


def test_an_exception_does_not_lift_what_another_file_lists(project):
    project.add({".shellsift/config.toml": 'secret_paths = ["a.txt"]'})
    table = {"cat a.txt": "pass", "cat .env": "allow"}
    assert_decisions(project, 'not_secret_paths = ["a.txt", ".env"]', table)


def test_a_listed_path_is_secret_behind_its_link_and_in_a_worktree(project):
    project.add({"store/s": "x", "link": "-> store", "w/.git": "gitdir: x", "w/private/x": "x"})
    project.add({CONFIG: 'secret_paths = ["link/**", "private/**"]'})
    named = {"CLAUDE_PROJECT_DIR": str(project.work)}
    assert project.judge("cat store/s").decision == "pass"
    assert project.judge("cat private/x", cwd=project.work / "w", **named).decision == "pass"
    assert project.judge("git diff .").decision == "allow"
