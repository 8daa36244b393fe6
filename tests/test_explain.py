"""`shellsift explain`."""

import re
import textwrap

import pytest
from project import CONFIG, LOG
from rich.cells import cell_len
from terminal import HOSTILE, HOSTILE_SHOWN, is_inert, run


def underlined(output, symbol="^"):
    """The text above each underline, found by the cells that it takes on a screen."""
    found, source = [], ""
    for line in output.splitlines():
        if mark := re.match(rf"( +│ +)({re.escape(symbol)}+)( |$)", line):
            cells = range(len(mark[1]), len(mark[1]) + len(mark[2]))
            found.append("".join(c for i, c in enumerate(source) if cell_len(source[:i]) in cells))
        elif re.match(r" +\d+ │| +│ [^ ^-]", line):
            source = line
    return found


@pytest.mark.parametrize(
    ("command", "marked"),
    [
        ("ls && sort -ro out in", ["out"]),
        ("timeout 5 sh -c 'ls; sh -c \"rm victim\"'", ["victim"]),
        ('python3 -c \'print(1); open("x", "w")\'', ['open("x", "w")']),
        ("ls\nif true; then\n\tcat a.txt > copy\nfi", ["copy"]),
        ("echo 日本語 😀 e\u0301; rm 名前", ["名前"]),
        ("echo '\x1b\u202e'; rm victim", ["victim"]),
        ("cat <<E\n$(rm victim)\nE", ["victim"]),
        ("git \\\n  push", ["git \\", "push"]),
        (f"echo {'word ' * 40}; rm victim", ["victim"]),
    ],
)
def test_what_decides_is_underlined(shared_project, command, marked):
    done = run(shared_project, "explain", command)
    assert done.out.startswith("WRITE")
    assert underlined(done.out) == marked


def test_other_objections_are_underlined_differently(shared_project):
    output = run(shared_project, "explain", "cat .env; rm victim").out
    assert (underlined(output, "-"), underlined(output)) == ([".env"], ["victim"])


def test_words_that_are_not_in_the_text_get_no_stray_mark(shared_project):
    output = run(shared_project, "explain", "find . -name '*.o' | xargs rm").out
    assert (underlined(output, "-"), underlined(output)) == ([], ["rm"])


def test_a_syntax_error_is_named_as_one(shared_project):
    output = run(shared_project, "explain", "if ls; then").out
    assert re.search(r"^  unknown  syntax$", output, re.MULTILINE)
    assert "never covers text that is not understood" in output


def test_a_program_without_a_name_is_not_given_one(shared_project):
    assert "…" not in run(shared_project, "explain", "$(cat a.txt) x").out


def test_the_tree_shows_what_runs_inside_what(shared_project):
    output = run(shared_project, "explain", "nice sh -c 'for f in a b; do rm $f; done; id'").out
    assert re.findall(r"^  (safe|write) +([├└]─ )?(\w+)", output, re.MULTILINE) == [
        ("write", "", "nice"),
        ("write", "└─ ", "sh"),
        ("write", "├─ ", "rm"),
        ("safe", "└─ ", "id"),
    ]
    assert "changes a" in output
    assert "changes b" in output


def test_the_rule_and_its_file_are_named(project):
    project.add({CONFIG: '[deny.pip]\nmessage = "use uv"\n'})
    output = run(project, "explain", "ls; pip list").out
    assert underlined(output) == ["pip list"]
    assert "deny: it is blocked\nRule      [deny.pip]\nFile      ~/.config/shellsift" in output
    assert "To approve it" not in output


def pasted(output):
    return textwrap.dedent("".join(re.findall(r"^  .*\n", output.partition("To approve")[2], re.M)))


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        ("CI=1 cargo test 2>&1 | tail -5", 'presets = ["cargo-test"]\n'),
        ("uv run pytest", 'presets = ["uv", "pytest"]\n'),
        ("npm run lint", '[allow.npm]\nsub = ["run lint"]\n'),
        ("tracker issue list --all", '[allow.tracker]\nsub = ["issue list"]\n'),
        ("tracker --version", '[allow.tracker]\nsub = ["--version"]\n'),
        ("./scripts/verify.sh", '[allow."./scripts/verify.sh"]\n'),
        ("curl -s https://docs.python.org/x", 'hosts = ["docs.python.org"]\n'),
        ("sort -o out a.txt", "write_paths = "),
    ],
)
def test_the_printed_rule_ends_the_prompt(project, command, rule):
    config = pasted(run(project, "explain", command).out)
    assert config.startswith(rule)
    project.add({CONFIG: config})
    assert project.judge(command).decision == "allow"


def test_a_rule_keeps_what_the_config_has(project):
    project.add({CONFIG: 'presets = ["ruff"]\n[allow.tracker]\nsub = ["show"]\ndeny_sub = ["x"]\n'})
    assert pasted(run(project, "explain", "cargo test; tracker list").out) == (
        '# In place of your `presets`:\npresets = ["ruff", "cargo-test"]\n'
        '# In place of this table:\n[allow.tracker]\nsub = ["show", "list"]\n'
        'deny_sub = ["x"]\n'
    )


@pytest.mark.parametrize(
    "command",
    [
        *["rm -rf src", "cat .env", "LD_PRELOAD=x.so cargo test", "echo x > .git/config"],
        *["echo x > .env", "echo x > .envrc", "tee .github/workflows/ci.yml"],
    ],
)
def test_no_rule_is_printed_that_is_harmful_or_would_not_work(shared_project, command):
    assert "No rule is suggested" in run(shared_project, "explain", command).out


def test_a_broken_config_is_reported(project):
    project.add({CONFIG: "presets = ["})
    done = run(project, "explain", "ls")
    assert "config.toml" in done.err
    assert "until the mistake in the settings is mended" in done.out


def test_explaining_is_not_logged(project):
    project.add({CONFIG: "log = true\n"})
    assert run(project, "explain", "cargo test").code == 0
    assert not project.path(LOG).exists()


@pytest.mark.parametrize("form", ["rm '{}'", "'{}' list", "echo x > '{}'"])
def test_hostile_text_is_shown(shared_project, form):
    output = run(shared_project, "explain", form.format(HOSTILE), COLUMNS="140").out
    assert is_inert(output)
    assert HOSTILE_SHOWN in output


@pytest.mark.parametrize("columns", [40, 80, 140])
@pytest.mark.parametrize(
    "command",
    [
        "echo x\n" * 3000 + "rm victim",
        "rm " + "語" * 20_000,
        "nice " * 39 + "rm victim",
        "; ".join(f"rm {number}" for number in range(500)),
        "ls 'open",
        "ls |",
    ],
    ids=["lines", "word", "depth", "parts", "quote", "cut"],
)
def test_a_large_or_broken_command_fits_the_screen(shared_project, command, columns):
    lines = run(shared_project, "explain", command, COLUMNS=str(columns)).out.splitlines()
    assert any("^" in line for line in lines)
    assert len(lines) < 250
    assert max(map(cell_len, lines)) <= columns


def test_another_shells_command_is_underlined_too(shared_project):
    output = run(shared_project, "explain", "--shell", "pwsh", "ls; Remove-Item victim").out
    assert "victim" in underlined(output)[0]
