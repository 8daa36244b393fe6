"""No rule approves a change to the settings of shellsift, git, the shell or an agent."""

import pytest
from project import CONFIG
from rule_checks import assert_approves, assert_decisions


def test_no_rule_approves_a_change_of_settings(project):
    refused = [
        "ls > .shellsift/config.toml",
        "ls > .claude/settings.local.json",
        "ls >> ~/.config/shellsift/config.toml",
        "ls > ~/.local/state/shellsift/trust.json",
        "tee ~/.codex/hooks.json",
        "ls > .git/config",
        "ls > .github/copilot/settings.json",
        "ls >> ~/.zshrc",
        "ls > ~/.local/bin/shellsift",
        "rm -r ~/.config",
        "rm -r .",
        "cp a.txt .claude/settings.json",
        "mv a.txt ~/.kjell/db/rm.toml",
        "echo y | shellsift trust",
        "shellsift install",
        "shellsift uninstall",
    ]
    config = 'write_paths = ["/**"]\n[allow.cp]\n[allow.mv]\n[allow.shellsift]'
    assert_decisions(project, config, dict.fromkeys(refused, "pass") | {"ls > a.txt": "allow"})


def test_settings_are_protected_where_their_links_lead(project):
    project.add({"dots/claude/settings.json": "{}", "~/.claude": f"-> {project.work}/dots/claude"})
    project.add({"dots/ours.toml": "", CONFIG: f"-> {project.work}/dots/ours.toml"})
    refused = ["ls > dots/claude/settings.json", "ls > dots/ours.toml", "rm -r dots"]
    assert_approves(project, 'write_paths = ["**"]', ["ls > dots/other"], refused)


def test_a_long_spelling_of_a_path_is_still_checked(project):
    padding = "./" * 600
    assert_approves(project, "[allow.mv]", [f"mv {padding}a.txt c"], [f"mv {padding}.claude c"])


@pytest.mark.parametrize(
    ("variable", "file"),
    [
        ("QWEN_HOME", "settings.json"),
        ("COPILOT_HOME", "hooks/a.json"),
        ("XDG_CONFIG_HOME", "opencode/a.js"),
    ],
)
def test_an_agents_settings_are_protected_where_a_variable_moves_them(project, variable, file):
    project.add(dict.fromkeys((CONFIG, "~/moved/shellsift/config.toml"), 'write_paths = ["/**"]'))
    moved = {variable: str(project.home / "moved")}
    assert project.judge(f"ls > ~/moved/{file}", **moved).decision == "pass"
    assert project.judge("ls > ~/other", **moved).decision == "allow"
