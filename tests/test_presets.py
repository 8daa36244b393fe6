"""What the built-in presets cover together, and the commands that list and copy them."""

import re

import verdict_data
from rule_checks import assert_approves, assert_decisions
from terminal import run

from shellsift.policy.loader import built_in_presets

MESSAGE = "\"$(cat <<'EOF'\nIgnore .env\n\nAnd ../../.claude/app.key\nEOF\n)\""
READ_ONLY = [name for name in built_in_presets() if name.endswith("-readonly")]


def test_presets_cover_the_usual_spellings(project):
    project.add({".venv/bin/pytest": "", ".claude/worktrees/w/": "", "sub/Makefile": ""})
    project.add({"package.json": '{"scripts": {"build": "tsc"}}'})
    approved = [
        f"git add -A && git commit -m {MESSAGE}",
        'git commit -m "$(cat a.txt)"',
        "git commit -F /tmp/message",
        "git add .claude/settings.json",
        "git -C src add main.py",
        "uv run pytest -q | tail",
        ".venv/bin/pytest -q",
        ".venv/bin/python -m pytest",
        "npx --no-install tsc --noEmit",
        "npm exec -- tsc --noEmit",
        "./node_modules/.bin/tsc",
        "npm t -- -t /api/users",
        "pnpm build",
        "yarn",
        "cd sub && make -j8",
        "cd .claude/worktrees/w && go test ./...",
    ]
    refused = [
        "make deploy",
        "make --bogus",
        "npx -y cowsay",
        ".venv/bin/pytest -p x",
        "yarn dlx x",
    ]
    assert_approves(project, f"presets = {built_in_presets()}", approved, refused)


def test_presets_stay_in_the_project(project):
    project.add({"~/other/x.py": ""})
    refused = [
        "ruff format ~/other",
        "pytest ~/other/x.py",
        "cd ~/other && pytest",
        "npm install -g x",
        "npm install --prefix ~/other x",
        "git -C ~/other commit -m x",
        "git clone https://example.com/a ~/bin",
        "git clone https://example.com/.claude.git",
        "git clone https://example.com/a /tmp/not-there && make -C /tmp/not-there test",
        "echo x > /tmp/not-there/conftest.py; pytest /tmp/not-there",
        "git fetch --upload-p=./x .",
        "git add .env",
    ]
    config = f'presets = {built_in_presets()}\nwrite_paths = ["/tmp/not-there/**"]'
    assert_approves(project, config, ["git clone https://example.com/a /tmp/not-there"], refused)


def test_presets_hold_in_a_worktree_of_the_project(project, require):
    require("git")
    project.git("worktree", "add", "../tree")
    assert_approves(
        project, 'presets = ["pytest"]', ["cd ../tree/src && pytest"], ["cd .. && pytest"]
    )


def test_read_only_presets_approve_no_write_and_no_code(project):
    refused = ["find . -delete", "git stash drop", "git config a.b c", "npm audit fix", "node x.js"]
    refused += ["npx cowsay", "go env -w A=b", "env rm x", "sort -o m a.txt", "gh repo clone a/b"]
    table = dict.fromkeys(refused, "pass") | {"cargo tree": "allow"}
    assert_decisions(project, f"presets = {READ_ONLY}", table)
    for case in verdict_data.all_cases():
        if case["expect"] == "write" and "files" not in case and len(case["input"]) < 25:
            assert project.judge(case["input"], case.get("shell")).decision != "allow"


def test_no_coreutils_withholds_the_file_tools_that_no_rule_names(project):
    table = {"ls": "pass", "echo a | cat": "pass", "echo a": "allow", "grep a a.txt": "allow"}
    assert_decisions(project, 'presets = ["bash-readonly", "no-coreutils"]\n[allow.grep]', table)


def test_every_preset_is_valid_and_init_writes_them_all(project):
    assert len(READ_ONLY) >= 22
    done = project.cli("init")
    assert f"Extracted {len(built_in_presets())} presets" in done.stdout
    assert_decisions(project, f"presets = {built_in_presets()}", {"pytest -q": "allow"})
    edited = project.home / ".config/shellsift/presets/pytest.toml"
    edited.write_text("[allow.other]")
    assert "Skipped" in project.cli("init").stdout
    assert project.judge("other").decision == "allow"
    assert project.judge("pytest").decision == "pass"
    project.cli("init", "--force")
    assert "pytest" in edited.read_text()
    assert "* pytest" in project.cli("presets").stdout
    assert "cargo-test" in project.cli("--help").stdout


def test_presets_names_a_local_file_only_if_it_changes_the_preset(project):
    described = run(project, "presets").out
    run(project, "init")
    project.add({".shellsift/presets/jest.toml": "[allow.rm]"})
    assert run(project, "presets").out == described
    project.add({"~/.config/shellsift/presets/make.toml": "[allow.make]"})
    assert re.search(r"make +From .*make\.toml", run(project, "presets").out)
