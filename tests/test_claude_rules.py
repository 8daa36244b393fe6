"""Claude Code's own permission rules hold on every part, and reach no further through us."""

import json

import pytest
from project import CLAUDE_SETTINGS, CONFIG

from shellsift.engine import Engine
from shellsift.hosts import claude_code, claude_settings


def claude_reply(project, command, **request):
    request = {"tool_name": "Bash", "tool_input": {"command": command}, **request}
    engine = Engine(project.environ | {"CLAUDE_PROJECT_DIR": str(project.work)})
    return claude_code.answer({"cwd": str(project.work), **request}, engine) or {}


def decision(project, command, **request):
    output = claude_reply(project, command, **request).get("hookSpecificOutput", {})
    return output.get("permissionDecision", "pass")


def assert_decisions(project, permissions, table, path=CLAUDE_SETTINGS):
    project.add({path: json.dumps({"permissions": permissions})})
    assert {command: decision(project, command) for command in table} == table


@pytest.mark.parametrize(
    "path", [CLAUDE_SETTINGS, ".claude/settings.json", ".claude/settings.local.json"]
)
def test_a_rule_for_a_command_holds_on_each_part(project, path):
    table = {
        "git log": "deny",
        "echo $(git -C . log -1)": "deny",
        "timeout 5 /usr/bin/git log": "deny",
        "git tag -l": "ask",
        "git status": "allow",
        "git status $(git rev-parse HEAD)": "allow",
        "curl https://example.com | wc": "deny",
    }
    permissions = {"deny": ["Bash(git log:*)", "Bash(curl * | wc)"], "ask": ["Bash(git\xa0tag *)"]}
    assert_decisions(project, permissions, table, path)


def test_a_read_rule_holds_however_the_file_is_reached(project):
    project.add({"private/a/b/c/x": "needle", "private/x": "", "link": "-> private", "~/n/x": ""})
    table = {
        "echo $(cat private/x)": "deny",
        "cd private && cat x": "deny",
        "cat link/x": "deny",
        "cat < src/../private/x": "deny",
        "python3 -c \"print(open('private/x').read())\"": "deny",
        "cat ~/n/x": "deny",
        "cat src/main.py": "ask",
        "cat priv*/x": "pass",
        "grep -r needle .": "pass",
        "find . -name x -exec cat {} +": "pass",
        "rg absent": "allow",
        "cat a.txt": "allow",
    }
    permissions = {"deny": ["Read(./private/**)", "Read(~/n/**)"], "ask": ["Read(*.py)"]}
    assert_decisions(project, permissions, table)


def test_edit_rules_beat_our_write_paths(project):
    project.add({CONFIG: 'write_paths = ["**"]\n[allow.mv]'})
    table = {"ls > src/x": "deny", "ls > x": "allow", "mv a.txt src/x": "pass", "rm -r src": "pass"}
    assert_decisions(project, {"deny": ["Edit(/src/**)"]}, table)


def test_allow_rules_count_per_part(project):
    table = {
        "npm test | tail -5": "allow",
        "timeout 60 npm test -- a": "allow",
        "rm a.txt && ls": "allow",
        "npm test > out": "pass",
        "npm testing": "pass",
        "sudo npm test": "pass",
        "bash -c 'npm test'": "pass",
        "cd .. && npm test": "pass",
        "rm ../x": "pass",
        "rm ~/x": "pass",
        "rm $(cat list.txt)": "pass",
        "rm .claude/settings.json": "pass",
        "tool --out=/etc/x": "pass",
        "cat .env": "pass",
    }
    allowed = ["Bash(npm test:*)", "Bash(rm *)", "Bash(tool:*)", "Bash(cat:*)"]
    allowed += ["Bash(sudo npm test)"]
    assert_decisions(project, {"allow": allowed}, table)
    assert decision(project, "npm test", permission_mode="auto") == "pass"
    assert decision(project, "npm test", permission_mode="plan") == "pass"
    assert project.judge("npm test").decision == "pass"


@pytest.mark.parametrize(
    "rule",
    [
        "Bash()",
        "Bash(",
        "Bash(touch *",
        " Bash(touch *)",
        "Bash(touch *) ",
        "Bash(touch m*:*)",
        "Bash(*:*)",
        "Bash(touch \\*)",
    ],
)
def test_an_allow_that_claude_code_skips_or_takes_literally_covers_nothing(project, rule):
    assert_decisions(project, {"allow": [rule]}, {"touch marker": "pass", "touch \\marker": "pass"})


def test_an_allow_that_spells_out_a_wrapped_command_covers_it(project):
    allowed = ["uv run pytest:*", "python:*", "npx:*", "find:*", 't "a b"', "git commit:*"]
    approved = ["uv run pytest -q | tail", "python -m pytest | tail", 't "a b" | tail']
    approved += ["git commit -m 'Move ../a' && ls"]
    refused = ["uv run ruff format", "npx rm a.txt", "find . -delete", "pytest"]
    refused += ["python x.py -vo../x", "python x.py '~/x'", "uv run pytest $(pytest)"]
    refused += ["python -c 'import shutil; shutil.rmtree(\"/tmp/x\")'"]
    table = dict.fromkeys(approved, "allow") | dict.fromkeys(refused, "pass")
    assert_decisions(project, {"allow": [f"Bash({rule})" for rule in allowed]}, table)


def test_denials_hold_on_what_an_allow_would_cover(project):
    project.add({"private/x": ""})
    permissions = {
        "allow": ["Bash(tool:*)", "Bash(git add:*)"],
        "deny": ["Read(private/**)", "Read(notes.md)", "Edit(src/**)", 'Bash(git log -S"a b":*)'],
    }
    refused = ["tool --in=notes.md", "tool *.md", "tool private", "tool src/main.py"]
    table = dict.fromkeys([*refused, "tool git log -S'a b'"], "pass")
    table |= {"cat src/main.py": "allow", "git add src/main.py": "allow", "ls private": "allow"}
    assert_decisions(project, permissions, table | {"git -C . log '-Sa b'": "deny"})


def test_a_projects_allow_rules_need_trust(project):
    path = ".claude/settings.json"
    assert_decisions(project, {"allow": ["Bash(tool)"]}, {"tool": "pass"}, path)
    assert "run Bash(tool)" in project.cli("trust", stdin="y\n").stdout
    assert decision(project, "tool") == "allow"
    assert_decisions(project, {"allow": ["Bash(tool)", "Bash(other)"]}, {"tool": "pass"}, path)


def test_trust_shows_just_the_allows_that_would_count(project):
    rules = ["Bash(one)", " Bash(two)", "PowerShell(three)", "Read(four)"]
    project.add({".claude/settings.json": json.dumps({"permissions": {"allow": rules}})})
    shown = project.cli("trust", stdin="y\n").stdout
    assert [rule for rule in rules if rule.strip() in shown] == ["Bash(one)", "PowerShell(three)"]
    assert [decision(project, command) for command in ("one", "two")] == ["allow", "pass"]


def test_reads_can_be_kept_to_the_working_directories(project):
    table = {"cat a.txt": "allow", "cat /etc/hosts": "pass"}
    assert_decisions(project, {"blockReadsOutsideWorkingDirectories": True}, table)


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"permissions": {"deny": "Bash"}}', '{"permissions": {"Deny": []}}']
)
def test_an_unreadable_file_approves_nothing_and_says_so(project, text):
    project.add({CLAUDE_SETTINGS: text})
    answer = claude_reply(project, "ls")
    assert list(answer) == ["systemMessage"]
    assert "settings.json" in answer["systemMessage"]


def test_a_rule_for_files_holds_for_the_folder_above_them(project):
    project.add({"out/keep/x": "", "out/other": ""})
    project.add({CONFIG: 'write_paths = ["out"]'})
    table = {"rm -r out": "pass", "rm out/other": "allow", "git show HEAD -- src": "pass"}
    assert_decisions(project, {"deny": ["Edit(./out/keep/**)", "Read(./src/**)"]}, table)


@pytest.mark.parametrize(("is_exclusive", "users_allow"), [(False, "allow"), (True, "pass")])
def test_managed_settings_count_and_can_end_the_users_allows(
    project, monkeypatch, is_exclusive, users_allow
):
    monkeypatch.setattr(claude_settings, "_MANAGED", str(project.home / "managed"))
    managed = {"permissions": {"allow": ["Bash(theirs)"]}}
    managed["allowManagedPermissionRulesOnly"] = is_exclusive
    project.add({"~/managed/managed-settings.json": json.dumps(managed)})
    project.add({"~/managed/managed-settings.d/a.json": '{"permissions": {"deny": ["Bash(id)"]}}'})
    table = {"theirs": "allow", "echo $(id)": "deny", "mine": users_allow}
    assert_decisions(project, {"allow": ["Bash(mine)"]}, table)


def test_rarer_syntax_in_a_read_rule(project):
    project.add({"app/[id]/s": "", "conf/prod.yml": "", "conf/test.json": ""})
    table = dict.fromkeys(("cat 'app/[id]/s'", "cat conf/prod.yml", "cat conf/test.json"), "deny")
    rules = [r"Read(./app/\[id\]/**)", "Read(./conf/{prod,dev}.yml)", "Read(./conf/[^a]est.json)"]
    rules += ["Read(./src/\0/*)", "Read(./.env)"]
    assert_decisions(
        project, {"deny": rules}, table | {"grep -r x src": "allow", "git diff .": "allow"}
    )
