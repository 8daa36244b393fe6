"""Finding and reading a config, and what a mistake in one does."""

from pathlib import Path

import pytest
from project import CONFIG, LOG
from rule_checks import assert_decisions


def test_the_example_config_loads(project):
    example = Path(__file__).parent.parent / "examples/config.toml"
    table = {
        "pytest -q > build/log": "allow",
        "pip install x": "deny",
        "git push -f --force": "ask",
    }
    assert_decisions(project, example.read_text(), table)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('[allow.git]\nsubs = ["log"]', "did you mean `sub`?"),
        ('preset = ["pytest"]', "did you mean `presets`?"),
        ('presets = ["cargo-tests"]', "did you mean `cargo-test`?"),
        ('presets = ["../../x"]', "is not known"),
        ('[allow.git]\ndeny_pattern = ["("]', "allow.git.deny_pattern"),
        ('[allow.git]\nsub = "log"', "must be a list"),
        ('[allow.git]\nsub = [""]', "not empty"),
        ("[allow.nu.exe]", "quote a name"),
        ('unmatched = "aks"', "did you mean `ask`?"),
        ('hosts = ["https://a.test/"]', "is not a host's name"),
        ("[allow.git", "Expected ']'"),
        ("log =\xa0true", "there it has '\\xa0'"),
        ("# a\rlog = true\r", "lone CR"),
        ('secret_paths = ["*.{a,b}"]', "is not expanded"),
        ('write_paths = ["$TMPDIR/**"]', "is not expanded"),
    ],
)
def test_a_mistake_is_named_and_approves_nothing(project, config, message):
    project.add({CONFIG: config})
    result = project.judge("ls")
    assert (result.classification, result.decision) == ("safe", "pass")
    assert message in result.problems[0]
    assert "config.toml" in result.problems[0]


def test_a_byte_order_mark_is_read_and_utf_16_is_named(project):
    path = project.path(CONFIG)
    path.parent.mkdir(parents=True)
    path.write_bytes(b'\xef\xbb\xbfpresets = [" Pytest"]\r\n')
    assert project.judge("pytest").decision == "allow"
    path.write_text('presets = ["pytest"]', encoding="utf-16")
    assert "UTF-8" in project.judge("pytest").problems[0]


def test_the_xdg_variables_move_the_config_and_the_log(project):
    project.add({"~/c/shellsift/config.toml": "log = true\n[deny.ls]", CONFIG: "[deny.cat]"})
    moved = {"XDG_CONFIG_HOME": str(project.home / "c"), "XDG_STATE_HOME": str(project.home / "s")}
    assert project.judge("ls", **moved).decision == "deny"
    assert project.judge("cat a.txt", **moved).decision == "allow"
    assert project.path("~/s/shellsift/log").exists()
    assert not project.path(LOG).exists()


def test_a_config_folder_that_is_a_broken_link_is_a_mistake(project):
    project.add({"~/.config/shellsift": "-> ../gone"})
    result = project.judge("ls")
    assert result.decision == "pass"
    assert "shellsift: cannot be read" in result.problems[0]
