"""`[deny.NAME]`, `deny_sub` and `deny_pattern` hold however a command is spelt."""

import pytest
from project import CONFIG
from rule_checks import CMD_GUARD_CONFIG, assert_decisions


def test_deny_rules_block_with_their_message(project):
    config = """[deny.pip]
                message = "use uv, not pip"
                [[deny.git]]
                sub = ["push"]
                [[deny.git]]
                pattern = ["--no-verify"]"""
    table = {
        "pip list": "deny",
        "ls && .venv/bin/pip install x": "deny",
        "python3 -m pip install x": "deny",
        "git -C . push": "deny",
        "git commit --no-verify": "deny",
        "git $(cat verb)": "ask",
        "git status": "allow",
    }
    assert_decisions(project, config, table)
    assert "use uv, not pip" in project.judge("pip list").reason


@pytest.mark.parametrize(
    "denial", ['deny_sub = ["push --force"]', "deny_pattern = ['push\\s.*--force']"]
)
def test_a_denial_holds_however_it_is_spelt(project, denial):
    asked = [
        "git push --force",
        "git push origin --force",
        "sudo git -C . push origin --force",
        "/opt/x/git push origin --force",
        "GIT.exe push origin --force",
        "echo $(git push origin '--for'ce)",
        "bash -c 'git push origin --force'",
        "echo --force | xargs git push origin",
        "python3 -c \"import os; os.system('git push origin --force')\"",
        "git push origin $(cat flags)",
        "git $(cat verb) origin --force",
        "$(cat name) push origin --force",
        "for f in --force; do git push origin $f; done",
    ]
    table = dict.fromkeys(asked, "ask")
    table |= {"git push origin": "pass", "git log $(git rev-parse HEAD)": "allow"}
    assert_decisions(project, f"[allow.git]\n{denial}", table)


@pytest.mark.parametrize(
    ("program", "denied", "command"),
    [
        ("git", "commit -n", "git commit -nm1"),
        ("git", "push -f", "git push -4f"),
        ("git", "reset --hard", "git reset --h"),
        ("rm", "-rf", "rm -fr out"),
        ("rm", "-rf", "rm -r -f out"),
        ("npm", "install", "npm isntall"),
        ("npm", "publish", "npm pub"),
        ("pip3", "install", "python3 -m pip install x"),
        ("gh", "pr merge", "gh pr" + " -R a/b" * 30 + " merge"),
        ("tool", "deploy", "tool" + " -v" * 60 + " deploy"),
        ("git", "push", "tool" + " git log" * 30 + " git push"),
    ],
)
def test_another_spelling_does_not_get_past_a_denial(project, program, denied, command):
    project.add({CONFIG: f'[allow.{command.split()[0]}]\n[deny.{program}]\nsub = ["{denied}"]'})
    assert project.judge(command).decision in ("ask", "deny")


def test_a_denial_holds_on_a_safe_command_and_allows_nothing(project):
    table = {"git log": "ask", "git --no-pager log": "ask", "git status": "allow"}
    table |= {"git show log": "allow", "git commit -m x": "pass"}
    assert_decisions(project, '[allow.git]\ndeny_sub = ["log"]', table)


def test_a_denial_finds_the_verb_of_an_unknown_program(project):
    table = {"tool deploy": "ask", "tool --env prod deploy": "ask", "tool -v deploy": "ask"}
    table |= {"tool test deploy": "allow"}
    project.add({CMD_GUARD_CONFIG: "[allow.tool]"})
    assert_decisions(project, '[allow.tool]\ndeny_sub = ["deploy"]', table)


def test_a_denial_holds_under_other_names_and_in_what_is_not_understood(project):
    config = """[deny.pip]
                [deny.npm]
                sub = ["install"]
                [allow.rtk]
                [allow.python3]"""
    table = {"pip3.12 list": "deny", "npm i x": "deny", "npm ls": "allow", "rtk npm test": "allow"}
    unsure = ["rtk npm install", "python3 -mpip list", 'sh -c "pip $(cat a.txt)"', "pip list; if"]
    assert_decisions(
        project, config, table | dict.fromkeys(unsure, "ask") | {"rtk 'fix pip'": "allow"}
    )


def test_a_pattern_for_one_verb_leaves_the_others_alone(project):
    config = "presets = ['git-commit']\n[allow.git]\ndeny_pattern = ['push\\s.*--force']"
    table = {'git commit -m "v $(date)"': "allow", 'git push origin "$(date)"': "ask"}
    assert_decisions(project, config, table)


def test_a_slow_regex_ends_in_a_prompt(project):
    command = "echo " + "a" * 5000 + "!"
    assert_decisions(
        project, "[allow.echo]\ndeny_pattern = ['^(a|aa)+(a*)*\\1$']", {command: "ask"}
    )


def test_slow_regexes_share_one_budget(project):
    command = ("echo " + "a" * 60 + "!; ") * 2000
    assert_decisions(
        project, "[allow.echo]\ndeny_pattern = ['(?x)^(a|aa) +(a*) *\\1$']", {command: "ask"}
    )


@pytest.mark.parametrize(
    "command",
    [
        "f() { f; }; f; git push",
        "env " * 50 + "ls; git push",
        "trap 'git push' EXIT",
        'eval "git push $X"',
        'su -c "git push $X"',
        "git {push,}",
    ],
)
def test_a_denial_is_looked_for_in_text_that_was_not_followed(project, command):
    assert_decisions(project, '[deny.git]\nsub = ["push"]', {command: "ask"})


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("db/x.toml", 'command = "x"\nuse = ["nope"]'),
        ("db/x.toml", 'command = "x"\nuse = ["a"]\nsets.a.flags = [1]'),
        ("config.toml", 'secret_paths = ["src/a\\u0000b/*"]'),
        ("config.toml", "[deny.x]\npattern = ['((a{999}){999}){999}']"),
    ],
)
def test_a_denial_outlasts_a_projects_broken_file(project, file, content):
    project.add({CONFIG: '[deny.git]\nsub = ["push"]', f".shellsift/{file}": content})
    result = project.judge("grep -r x src; git push")
    assert result.decision == "deny"
    assert file in result.problems[0]


def test_a_projects_slow_patterns_leave_time_for_the_users(project):
    slow = ", ".join([r"'(a|aa)+(a|aa)+\1\2\d'"] * 8)
    project.add({CONFIG: '[deny.git]\npattern = ["--force"]'})
    project.add({".shellsift/config.toml": f"[deny.git]\npattern = [{slow}]"})
    assert project.judge(f"git log {'a' * 46}; git push --force").decision == "deny"
