"""cmd-guard's configs and presets keep working where they are."""

from rule_checks import AS_CMD_GUARD, CMD_GUARD_CONFIG, assert_approves, assert_decisions


def test_its_example_with_presets(project):
    config = """presets = ["bash-readonly", "nu-readonly", "git-readonly", "cargo-readonly",
                           "cargo-build", "cargo-test"]
                [allow.git]
                deny_pattern = ['push\\s.*--force']"""
    table = {
        "ls | grep foo": "allow",
        "git log --oneline": "allow",
        "cargo tree": "allow",
        "cargo build && cargo test": "allow",
        'nu.exe -c "ls | where size > 1mb"': "allow",
        "git push origin --force": "ask",
        "git push": "ask",
        "rg foo": "ask",
        "A=1": "ask",
        'ls "unclosed': "ask",
    }
    assert_decisions(project, AS_CMD_GUARD + config, table, CMD_GUARD_CONFIG)


def test_its_example_with_rules(project):
    config = """[allow.ls]
                [allow.grep]
                [allow.git]
                sub = ["diff", "log", "status", "push"]
                deny_sub = ["push"]
                deny_pattern = ['push\\s.*--force', 'push\\s.*-f']
                [allow.gh]
                sub = ["pr list", "pr view", "pr status", "issue list", "issue view"]"""
    table = {
        "ls -la | grep foo": "allow",
        "/bin/ls": "allow",
        "LS.EXE -la": "allow",
        "git diff": "allow",
        "git -C src log": "allow",
        "gh pr list": "allow",
        "gh pr merge 1": "ask",
        "git push": "ask",
        "git show": "ask",
        "git": "ask",
        "cat a.txt": "ask",
    }
    assert_decisions(project, AS_CMD_GUARD + config, table, CMD_GUARD_CONFIG)
    assert "deny_pattern" in project.judge("git push origin --force").reason
    assert project.judge("git push").rule.name == '[allow.git] deny_sub "push"'
    assert project.judge("git push").rule.file.endswith("cmd-guard/config.toml")


def test_user_and_project_are_joined(project):
    project.add({".claude/cmd-guard/config.toml": '[allow.git]\ndeny_sub = ["push"]'})
    config = AS_CMD_GUARD + '[allow.git]\nsub = ["diff", "log", "push"]'
    assert_decisions(project, config, {"git diff": "allow", "git push": "ask"}, CMD_GUARD_CONFIG)
    assert project.judge("git push", cwd=project.work / "src").decision == "ask"


def test_the_legacy_path_is_read_with_a_notice(project):
    project.add({"~/.claude/cmd-guard.toml": "[allow.mytool]"})
    done = project.cli("check", "--exit-code", "mytool")
    assert done.returncode == 0
    assert "deprecated" in done.stderr


def test_a_copy_of_an_unsafe_preset_is_narrowed_but_its_additions_count(project):
    copy = '[allow.git]\nsub = ["log", "stash", "config", "fetch"]\n[allow.mytool]'
    project.add({"~/.claude/cmd-guard/presets/git-readonly.toml": copy})
    project.add({"~/.claude/cmd-guard/presets/node-readonly.toml": '[allow."node.exe"]'})
    table = {"git stash list": "allow", "git fetch": "allow", "mytool x": "allow"}
    table |= {"git stash drop": "ask", "node x.js": "ask", "git diff": "ask"}
    assert_decisions(project, AS_CMD_GUARD + 'presets = ["git-readonly", "node-readonly"]', table)


def test_what_a_user_adds_to_a_read_only_preset_is_an_ordinary_allow(project):
    project.add({"~/.claude/cmd-guard/presets/bash-readonly.toml": "[allow.find]\n[allow.tool]"})
    approved = ["cd ~ && tool $(cat a.txt)"]
    assert_approves(project, 'presets = ["bash-readonly"]', approved, ["find src -delete"])


def test_a_regex_may_have_rusts_syntax(project):
    table = {"echo 12": "ask", "echo ab": "allow"}
    assert_decisions(project, "[allow.echo]\ndeny_pattern = ['^[[:digit:]]+\\z']", table)
