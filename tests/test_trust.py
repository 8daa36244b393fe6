"""A project's files tighten at once, and loosen only while the user trusts their content."""

import json

import pytest
from project import CONFIG

PROJECT_CONFIG = ".shellsift/config.toml"


def trust(project, answer="y\n", **options):
    return project.cli("trust", stdin=answer, **options)


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({PROJECT_CONFIG: "[allow.tool]"}, "tool"),
        ({".claude/cmd-guard.toml": 'presets = ["pytest"]'}, "pytest"),
        ({PROJECT_CONFIG: 'write_paths = ["out/**"]'}, "ls > out/a"),
        ({PROJECT_CONFIG: 'hosts = ["a.test"]'}, "curl https://a.test/"),
        ({PROJECT_CONFIG: 'not_secret_paths = [".env"]'}, "cat .env"),
        ({".shellsift/db/x.toml": 'command = "tool"\ndefault = "read"'}, "tool"),
        (
            {PROJECT_CONFIG: 'presets = ["mine"]', ".shellsift/presets/mine.toml": "[allow.tool]"},
            "tool",
        ),
    ],
)
def test_loosening_needs_trust(project, files, command):
    project.add(files)
    assert project.judge(command).decision == "pass"
    assert trust(project).returncode == 0
    assert project.judge(command).decision == "allow"
    project.add({".shellsift/db/new.toml": 'command = "other"\ndefault = "write"'})
    assert project.judge(command).decision == "pass"


@pytest.mark.parametrize(
    ("files", "decision"),
    [
        ({PROJECT_CONFIG: "[deny.cat]"}, "deny"),
        ({PROJECT_CONFIG: "approve_safe = false"}, "pass"),
        ({PROJECT_CONFIG: 'secret_paths = ["a.txt"]'}, "pass"),
        ({PROJECT_CONFIG: 'presets = ["no-coreutils"]'}, "pass"),
        ({".shellsift/db/x.toml": 'command = "cat"\ndefault = "write"'}, "pass"),
    ],
)
def test_tightening_needs_none(project, files, decision):
    project.add(files)
    assert project.judge("cat a.txt").decision == decision


def test_trust_shows_what_it_allows_and_needs_a_yes(project):
    project.add({PROJECT_CONFIG: '[allow.tool]\nsub = ["go \\u001b[2J"]\n[allow.other]'})
    for answer in ("", "n\n"):
        done = trust(project, answer)
        assert done.returncode == 1
        assert "run tool go \\x1b[2J" in done.stdout
        assert project.judge("other").decision == "pass"
    trust(project, cwd=project.work / "src")
    assert project.judge("other").decision == "allow"
    assert project.cli("trust", "--revoke").returncode == 0
    assert project.judge("other").decision == "pass"


def test_an_edit_or_a_copy_is_not_trusted(project):
    project.add({PROJECT_CONFIG: "[allow.tool]", "../copy/.shellsift/config.toml": "[allow.tool]"})
    trust(project)
    assert project.judge("tool", cwd=project.root / "copy").decision == "pass"
    project.add({PROJECT_CONFIG: "[allow.tool]\n"})
    assert project.judge("tool").decision == "pass"


def test_an_untrusted_preset_cannot_replace_a_built_in(project):
    project.add({CONFIG: 'presets = ["pytest"]'})
    project.add({".claude/cmd-guard/presets/pytest.toml": "[allow.rm]"})
    assert project.judge("rm a.txt").decision == "pass"
    assert project.judge("pytest").decision == "allow"


def test_an_untrusted_preset_does_not_mend_a_missing_one(project):
    project.add({CONFIG: 'presets = ["mine"]'})
    project.add({".shellsift/presets/mine.toml": "[allow.tool]"})
    assert project.judge("ls").decision == "pass"
    assert "shellsift trust" in project.judge("ls").problems[0]
    trust(project)
    assert project.judge("tool").decision == "allow"


def test_a_worktree_has_its_checkouts_settings(project, require):
    require("git")
    project.git("worktree", "add", "../tree")
    project.add({PROJECT_CONFIG: "[allow.tool]\n[deny.ls]"})
    trust(project)
    assert project.judge("tool", cwd=project.root / "tree/src").decision == "allow"
    assert project.judge("ls", cwd=project.root / "tree").decision == "deny"
    project.add({"../forged/.git": f"gitdir: {project.work}/.git/worktrees/tree\n"})
    assert project.judge("tool", cwd=project.root / "forged").decision == "pass"


def test_the_records_have_their_documented_form_and_are_never_lost(project):
    project.add({PROJECT_CONFIG: "[allow.tool]"})
    trust(project)
    path = project.home / ".local/state/shellsift/trust.json"
    stored = json.loads(path.read_text())
    assert stored["version"] == 1
    assert [list(groups) for groups in stored["projects"].values()] == [["settings"]]
    path.write_text("{broken")
    assert project.judge("tool").decision == "pass"
    assert "trust.json" in trust(project).stderr
    assert path.read_text() == "{broken"


def test_a_trusted_preset_replaces_a_built_in_but_not_the_users(project):
    project.add({CONFIG: 'presets = ["pytest"]', ".shellsift/presets/pytest.toml": "[allow.ours]"})
    trust(project)

    def approved():
        return [c for c in ("pytest", "ours", "mine") if project.judge(c).decision == "allow"]

    assert approved() == ["ours"]
    project.add({"~/.config/shellsift/presets/pytest.toml": "[allow.mine]"})
    assert approved() == ["mine"]


def test_even_a_trusted_project_cannot_turn_off_the_log(project):
    project.add({CONFIG: "log = true", PROJECT_CONFIG: "log = false\n[allow.tool]"})
    trust(project)
    project.judge("tool")
    assert [record["decision"] for record in project.log_records()] == ["allow"]
