"""Users' specs, in kjell's format and in ours."""

import pytest


def assert_verdicts(project, spec, table, path="~/.kjell/db/any.toml"):
    project.add({path: spec})
    results = {command: project.judge(command) for command in table}
    assert not any(result.problems for result in results.values())
    assert {command: result.classification for command, result in results.items()} == table


def test_kjells_example_keeps_its_meaning(project):
    spec = """command = "mycommand"
              default = "read"
              [[flags]]
              flag = ["-w", "--write"]
              effect = "write"
              reason = "Modifies files" """
    table = {
        "mycommand": "safe",
        "mycommand --other -x a.txt": "safe",
        "mycommand -xw": "write",
        "mycommand a --write=b": "write",
        "mycommand $(cat flags)": "unknown",
        "mycommand .env": "unknown",
    }
    assert_verdicts(project, spec, table)
    assert project.judge("mycommand -w").reason == "mycommand -w: Modifies files"
    assert "-w, --write: write (Modifies files)" in project.cli("db", "lookup", "mycommand").stdout


def test_subcommands_values_and_flags_that_lower(project):
    spec = """command = "tool"
              default = "write"
              subcommands.show.default = "safe"
              subcommands.drop.default = "write"
              [[flags]]
              flag = ["--list"]
              effect = "safe"
              [[flags]]
              flag = ["-X"]
              effect = "unknown"
              values = { GET = "safe", POST = "write" }"""
    table = {"tool": "write", "tool --list": "safe", "tool -v show x": "safe"}
    table |= {"tool drop --list": "write", "tool -X GET": "safe", "tool show -X POST": "write"}
    assert_verdicts(project, spec, table | {"tool show -X get": "unknown"})


def test_a_new_program_without_a_default_is_unknown(project):
    assert_verdicts(project, 'command = "tool"', {"tool": "unknown"})


def test_an_override_keeps_the_built_ins_grammar(project):
    spec = """command = "git"
              subcommands.fetch.default = "safe"
              subcommands.log.default = "write"
              subcommands.lg.default = "safe" """
    table = {"git fetch": "safe", "git log": "write", "git lg -3": "safe", "git status": "safe"}
    table |= {"git fetch --upload-pack=x": "unknown", "git diff --output=m": "write"}
    assert_verdicts(project, spec, table, "~/.config/shellsift/db/git.toml")


def test_a_verb_made_safe_is_safe_in_its_usual_forms(project):
    project.add({"~/.kjell/db/git.toml": 'command = "git"\nsubcommands.commit.default = "safe"'})
    table = {"npm run build": "safe", "git commit -am x": "safe", "npm run env": "unknown"}
    assert_verdicts(project, 'command = "npm"\nsubcommands.run.default = "safe"', table)


@pytest.mark.parametrize(
    ("name", "command"), [("echo", "echo a"), ("cd", "cd src"), ("python3", "python3.12 -c 1")]
)
def test_a_builtin_or_a_versioned_name_can_be_made_stricter(project, name, command):
    assert_verdicts(project, f'command = "{name}"\ndefault = "write"', {command: "write"})


def test_a_flag_is_replaced_or_added(project):
    spec = """command = "sort"
              flags = [{ flag = ["-k"], effect = "write" },
                       { flag = ["--new"], effect = "safe" }]"""
    table = {"sort -k 1 a.txt": "write", "sort --new a.txt": "safe", "sort -ro m a.txt": "write"}
    assert_verdicts(project, spec, table | {"sort --invented a.txt": "unknown"})


def test_the_later_file_wins_whole(project):
    project.add({"~/.kjell/db/a.toml": 'command = "tool"\ndefault = "safe"'})
    assert_verdicts(
        project, 'command = "tool"\nreason = "x"', {"tool": "unknown"}, "~/.kjell/db/b.toml"
    )


@pytest.mark.parametrize(
    ("keys", "table"),
    [
        (
            "recursive = true",
            {
                "wrap ls": "safe",
                "wrap -n 5 rm x": "write",
                "wrap -u cat rm x": "write",
                "wrap": "unknown",
            },
        ),
        ('recursive = true\nseparator = "--"', {"wrap a -- ls": "safe", "wrap a -- rm x": "write"}),
        (
            "recursive = true\ninner_command_position = 2",
            {"wrap a ls": "safe", "wrap ls rm x": "write"},
        ),
        (
            'recursive = true\ninner_command_position = "after_vars"',
            {"wrap CI=1 ls": "safe", "wrap LD_PRELOAD=x ls": "unknown"},
        ),
        (
            '[[flags]]\nflag = ["-c"]\neffect = "recursive"\n'
            'inner_command_source = "next_arg_as_shell"',
            {"wrap -c 'ls | wc'": "safe", "wrap -c 'ls; rm x'": "write", "wrap x": "unknown"},
        ),
        (
            '[[flags]]\nflag = ["-c"]\neffect = "recursive"\n'
            'inner_command_source = "trailing_args_as_shell"',
            {"wrap -c ls -l": "safe", "wrap -c ls ';' rm x": "write"},
        ),
        (
            '[[flags]]\nflag = ["-exec"]\neffect = "recursive"\ninner_command_terminators = [";"]',
            {"wrap -exec ls {} ';'": "safe", "wrap -exec ls ';' -exec rm {} ';'": "write"},
        ),
    ],
)
def test_each_of_kjells_wrappers_is_judged_by_what_it_runs(project, keys, table):
    assert_verdicts(project, f'command = "wrap"\n{keys}', table)


def test_our_format_is_an_allowlist(project):
    spec = 'command = "tool"\ndefault = "safe"\noptions = "-v -o=write"\noperands = ["read..."]'
    assert_verdicts(
        project, spec, {"tool -v a.txt": "safe", "tool -vo m": "write", "tool -x": "unknown"}
    )


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ('command = "t"\ndefualt = "safe"', "did you mean `default`?"),
        ('command = "t"\ndefault = "saef"', "did you mean `safe`?"),
        ('command = "t"\nflags = [{ flag = ["-X"], values = { A = "wirte" } }]', "`write`?"),
        ('command = "t"\nhandler = "os:system"', "only for built-in"),
        ('command = "t"\noptions = "-o=wrtie"', "`write`?"),
        ('command = "Git"', "did you mean `git`?"),
        ('command = "/usr/bin/tool.exe"', "did you mean `tool`?"),
        ('default = "safe"', "`command` is missing"),
        ('command = ""', "names no program"),
    ],
)
def test_a_mistake_is_named_and_approves_nothing(project, spec, message):
    project.add({"~/.kjell/db/t.toml": spec})
    assert project.judge("ls").decision == "pass"
    done = project.cli("db", "validate")
    assert done.returncode == 1
    assert message in done.stderr
    assert "t.toml" in done.stderr
