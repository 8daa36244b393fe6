"""The user's rules: cmd-guard's config, presets, deny rules and the lists."""

from pathlib import Path

import pytest
import verdict_data
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shellsift.policy.loader import built_in_presets

CONFIG = "~/.config/shellsift/config.toml"
SEED_CONFIG = "~/.claude/cmd-guard/config.toml"
AS_CMD_GUARD = 'approve_safe = false\nunmatched = "ask"\n'


def decisions(project, config, table, path=CONFIG):
    project.add({path: config})
    results = {command: project.judge(command) for command in table}
    assert not any(result.problems for result in results.values())
    assert {command: result.decision for command, result in results.items()} == table


def test_the_seeds_preset_example(project):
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
    decisions(project, AS_CMD_GUARD + config, table, SEED_CONFIG)


def test_the_seeds_manual_rules(project):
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
    decisions(project, AS_CMD_GUARD + config, table, SEED_CONFIG)
    assert "deny_pattern" in project.judge("git push origin --force").reason
    assert project.judge("git push").rule.name == '[allow.git] deny_sub "push"'
    assert project.judge("git push").rule.file.endswith("cmd-guard/config.toml")


def test_user_and_project_are_joined(project):
    project.add({".claude/cmd-guard/config.toml": '[allow.git]\ndeny_sub = ["push"]'})
    config = AS_CMD_GUARD + '[allow.git]\nsub = ["diff", "log", "push"]'
    decisions(project, config, {"git diff": "allow", "git push": "ask"}, SEED_CONFIG)
    assert project.judge("git push", cwd=project.work / "src").decision == "ask"


def test_the_legacy_path_is_read_with_a_notice(project):
    project.add({"~/.claude/cmd-guard.toml": "[allow.mytool]"})
    done = project.cli("check", "--exit-code", "mytool")
    assert done.returncode == 0
    assert "deprecated" in done.stderr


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
    decisions(project, f"[allow.git]\n{denial}", table)


def test_a_denial_holds_on_a_safe_command_and_allows_nothing(project):
    table = {"git log": "ask", "git --no-pager log": "ask", "git status": "allow"}
    table |= {"git show log": "allow", "git commit -m x": "pass"}
    decisions(project, '[allow.git]\ndeny_sub = ["log"]', table)


def test_a_denial_finds_the_verb_of_an_unknown_program(project):
    table = {"tool deploy": "ask", "tool --env prod deploy": "ask", "tool -v deploy": "ask"}
    table |= {"tool test deploy": "allow"}
    project.add({SEED_CONFIG: "[allow.tool]"})
    decisions(project, '[allow.tool]\ndeny_sub = ["deploy"]', table)


def test_an_allow_covers_one_run_and_no_more(project):
    table = {
        "cargo test": "allow",
        "CI=1 cargo test 2>&1 | tail -5": "allow",
        "cd src && timeout 60 cargo +nightly test --lib": "allow",
        "cargo build": "pass",
        "cargo test > out.txt": "pass",
        "cargo test $(touch m)": "pass",
        "cargo test $(cat flags)": "pass",
        "cargo test; rm a.txt": "pass",
        "cargo test -- .env": "pass",
        "./cargo test": "pass",
        "LD_PRELOAD=x.so cargo test": "pass",
        "RUSTC_WRAPPER=./x cargo test": "pass",
        "sudo cargo test": "pass",
        "ssh localhost cargo test": "pass",
        "go test ./...": "allow",
        "go test -exec ./x ./...": "pass",
        "go test -o ~/bin/ls": "pass",
        "GO test -exec ./x": "pass",
    }
    decisions(project, 'presets = ["cargo-test", "go-test"]', table)
    assert project.judge("cargo test").classification == "unknown"
    assert "cargo-test" in project.judge("cargo test").reason


def test_an_allow_covers_no_secret_and_no_inner_command(project):
    config = "[allow.cat]\n[allow.env]\n[allow.bash]\n[allow.xargs]\n[allow.mytool]\n[allow.cp]"
    refused = ["cat .env", "env", "env rm a.txt", "bash -c 'rm a.txt'", "bash -c 'if'"]
    refused += ["ls | xargs rm", "mytool ~/.ssh/id_rsa", "cp .env copy", "cat $(cat list.txt)"]
    refused += ["cp a.txt json.py; python3 -c 'import json'"]
    table = dict.fromkeys(refused, "pass") | {"mytool $(date)": "allow", "cp a.txt c": "allow"}
    decisions(project, config, table)


def test_a_script_is_named_by_its_path(project):
    project.add({"gradlew": "", ".venv/bin/pytest": "", "../other/gradlew": ""})
    table = {
        "./gradlew build": "allow",
        ".venv/bin/pytest -q": "allow",
        "./.venv/bin/pytest": "allow",
        f"{project.work}/gradlew build": "allow",
        ".venv/bin/pytest -p evil": "pass",
        "gradlew build": "pass",
        "cd ../other && ./gradlew build": "pass",
        "../other/gradlew": "pass",
    }
    decisions(project, '[allow."./gradlew"]\n[allow.".venv/bin/pytest"]', table)


def test_a_bare_table_adds_nothing_to_a_list(project):
    table = {"npm test": "allow", "npm publish": "pass"}
    decisions(project, 'presets = ["npm-test"]\n[allow.npm]', table)


READ_ONLY = [name for name in built_in_presets() if name.endswith("-readonly")]


def test_read_only_presets_approve_no_write_and_no_code(project):
    refused = ["find . -delete", "git stash drop", "git config a.b c", "npm audit fix", "node x.js"]
    refused += ["npx cowsay", "go env -w A=b", "env rm x", "sort -o m a.txt", "gh repo clone a/b"]
    table = dict.fromkeys(refused, "pass") | {"cargo tree": "allow"}
    decisions(project, f"presets = {READ_ONLY}", table)
    for case in verdict_data.all_cases():
        if case["expect"] == "write" and "files" not in case and len(case["input"]) < 25:
            assert project.judge(case["input"], case.get("shell")).decision != "allow"


def test_a_copy_of_an_unsafe_preset_is_narrowed_but_its_additions_count(project):
    copy = '[allow.git]\nsub = ["log", "stash", "config", "fetch"]\n[allow.mytool]'
    project.add({"~/.claude/cmd-guard/presets/git-readonly.toml": copy})
    project.add({"~/.claude/cmd-guard/presets/node-readonly.toml": '[allow."node.exe"]'})
    table = {"git stash list": "allow", "git fetch": "allow", "mytool x": "allow"}
    table |= {"git stash drop": "ask", "node x.js": "ask", "git diff": "ask"}
    decisions(project, AS_CMD_GUARD + 'presets = ["git-readonly", "node-readonly"]', table)


def test_no_coreutils(project):
    table = {"ls": "pass", "echo a | cat": "pass", "echo a": "allow", "grep a a.txt": "allow"}
    decisions(project, 'presets = ["bash-readonly", "no-coreutils"]\n[allow.grep]', table)


def test_every_preset_is_valid_and_init_writes_them_all(project):
    assert len(READ_ONLY) >= 22
    done = project.cli("init")
    assert f"Extracted {len(built_in_presets())} presets" in done.stdout
    decisions(project, f"presets = {built_in_presets()}", {"pytest -q": "allow"})
    edited = project.home / ".config/shellsift/presets/pytest.toml"
    edited.write_text("[allow.other]")
    assert "Skipped" in project.cli("init").stdout
    assert project.judge("other").decision == "allow"
    assert project.judge("pytest").decision == "pass"
    project.cli("init", "--force")
    assert "pytest" in edited.read_text()
    assert "* pytest" in project.cli("presets").stdout
    assert "cargo-test" in project.cli("--help").stdout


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
    decisions(project, config, table)
    assert "use uv, not pip" in project.judge("pip list").reason


def test_a_denial_holds_under_other_names_and_in_what_is_not_understood(project):
    config = """[deny.pip]
                [deny.npm]
                sub = ["install"]
                [allow.rtk]
                [allow.python3]"""
    table = {"pip3.12 list": "deny", "npm i x": "deny", "npm ls": "allow", "rtk npm test": "allow"}
    unsure = ["rtk npm install", "python3 -mpip list", 'sh -c "pip $(cat a.txt)"', "pip list; if"]
    decisions(project, config, table | dict.fromkeys(unsure, "ask") | {"rtk 'fix pip'": "allow"})


def test_a_pattern_for_one_verb_leaves_the_others_alone(project):
    config = "presets = ['git-commit']\n[allow.git]\ndeny_pattern = ['push\\s.*--force']"
    table = {'git commit -m "v $(date)"': "allow", 'git push origin "$(date)"': "ask"}
    decisions(project, config, table)


def test_hosts(project):
    table = {
        "curl https://docs.corp.test/a": "allow",
        "curl https://a.b.internal.test/": "allow",
        "ssh docs.corp.test ls": "allow",
        "curl https://docs.corp.test.evil.test/": "pass",
        "curl -d x https://docs.corp.test/": "pass",
    }
    decisions(project, 'hosts = ["Docs.Corp.test", "*.internal.test"]', table)


def test_secret_paths_and_exceptions(project):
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
    decisions(
        project, 'secret_paths = ["*.vault", "private/"]\nnot_secret_paths = [".env.test"]', table
    )
    assert project.judge("cat private/x").classification == "unknown"


def test_an_exception_serves_globs_and_searches_but_not_links(project):
    project.add({"~/.config/nvim/a.lua": "x", "~/.config/nvim/l.vim": "-> ~/.netrc"})
    table = {"cat ~/.config/nvim/*.lua": "allow", "rg x ~/.config/nvim": "allow"}
    table |= {"cat ~/.config/nvim/*": "pass", "cat ~/.config/*/a.lua": "pass"}
    decisions(project, 'not_secret_paths = ["$HOME/.config/nvim/**"]', table)


def test_write_paths(project):
    project.add({"out/link": "-> ../a.txt", "out/up": "-> ..", "out/x.log": ""})
    allowed = ["ls > out/a", "ls | tee -a out/a", "mkdir -p out/b/c", "sort -o out/a a.txt"]
    allowed += ["cd out && ls > a", "ls > out/run-$$.txt", "mkdir -p out/d && cd out/d"]
    refused = ["ls > out/../a.txt", "ls > out/link", "ls > out/up/a.txt", "ls > outer", "rm -r out"]
    refused += ['ls > "out/$(cat list.txt)"', "ls | tee out/a b.txt", "ln -s /etc out/etc"]
    refused += ["ls > out/.claude/settings.json", "cd missing; ls > out/a; ls > a"]
    refused += ["cd out; echo x > json.py; python3 -c 'import json'", "cat .env > out/a"]
    allowed += ["sudo ls > out/a"]
    refused += ["sudo rm out/a", "sudo sh -c 'ls > out/a'"]
    table = dict.fromkeys(allowed, "allow") | dict.fromkeys(refused, "pass")
    decisions(project, 'write_paths = ["out/**"]', table)
    assert project.judge("ls > out/a").classification == "write"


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
    decisions(project, config, dict.fromkeys(refused, "pass") | {"ls > a.txt": "allow"})


def test_the_example_config_loads(project):
    example = Path(__file__).parent.parent / "examples/config.toml"
    table = {
        "pytest -q > build/log": "allow",
        "pip install x": "deny",
        "git push -f --force": "ask",
    }
    decisions(project, example.read_text(), table)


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
        ("log =\xa0true", "there it has '\\xa0true'"),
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


def test_a_file_as_windows_saves_it(project):
    path = project.home / ".config/shellsift/config.toml"
    path.parent.mkdir(parents=True)
    path.write_bytes(b'\xef\xbb\xbfpresets = [" Pytest"]\r\n')
    assert project.judge("pytest").decision == "allow"
    path.write_text('presets = ["pytest"]', encoding="utf-16")
    assert "UTF-8" in project.judge("pytest").problems[0]


def test_a_slow_regex_ends_in_a_prompt(project):
    command = "echo " + "a" * 5000 + "!"
    decisions(project, "[allow.echo]\ndeny_pattern = ['^(a|aa)+(a*)*\\1$']", {command: "ask"})


def test_slow_regexes_share_one_budget(project):
    command = ("echo " + "a" * 60 + "!; ") * 2000
    decisions(project, "[allow.echo]\ndeny_pattern = ['(?x)^(a|aa) +(a*) *\\1$']", {command: "ask"})


def test_rust_syntax_in_a_regex(project):
    table = {"echo 12": "ask", "echo ab": "allow"}
    decisions(project, "[allow.echo]\ndeny_pattern = ['^[[:digit:]]+\\z']", table)


COMMANDS = ["ls", "rm x", "git log", "git push", "npm test", "npm run x", "tool a", "cat .env"]
NAMES = st.sampled_from(["ls", "rm", "git", "npm", "tool", "cat"])
VERBS = st.lists(st.sampled_from(["log", "push", "test", "run", "a", "x"]), max_size=2)
TABLES = st.dictionaries(NAMES, VERBS, max_size=3)
PRESETS = st.lists(st.sampled_from(["git-readonly", "npm-test", "no-coreutils"]), max_size=2)


def tables(section, key, rules):
    return "".join(f"[{section}.{name}]\n{key} = {verbs}\n" for name, verbs in rules.items())


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(user=TABLES, presets=PRESETS, added=TABLES, more=PRESETS, named=st.booleans())
def test_a_denial_or_an_untrusted_file_never_brings_an_allow(
    project, user, presets, added, more, named
):
    denials = {name: verbs or ["x"] for name, verbs in added.items()}
    spec = 'command = "{}"\ndefault = "safe"'.format(next(iter(added), "rm"))
    loose = f'presets = {more}\nwrite_paths = ["/**"]\nnot_secret_paths = ["*"]\n'
    changes = [
        {SEED_CONFIG: tables("allow", "deny_sub", denials)},
        {SEED_CONFIG: tables("deny", "sub", added)},
        {".shellsift/config.toml": loose + tables("allow", "sub", added)},
        {".shellsift/presets/npm-test.toml": tables("allow", "sub", added)},
        {".shellsift/db/a.toml": spec},
    ]
    project.add(
        {CONFIG: f"presets = {presets}\n{AS_CMD_GUARD * named}{tables('allow', 'sub', user)}"}
    )
    refused = [command for command in COMMANDS if project.judge(command).decision != "allow"]
    for change in changes:
        project.add(change)
        approved = [command for command in refused if project.judge(command).decision == "allow"]
        for name in change:
            (project.home / name[2:] if name[0] == "~" else project.work / name).unlink()
        assert approved == []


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


def test_a_listed_folder_is_secret_to_git_too(project):
    decisions(project, 'secret_paths = ["src/**"]', {"git show HEAD -- src": "pass"})
