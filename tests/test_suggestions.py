"""What `replay` suggests, and that applying it does what was promised."""

import pytest
from histories import REFUSED, claude_call, history, replay
from project import CONFIG
from terminal import run

COMMANDS = [
    *["cargo test"] * 5,
    *["cargo check && cargo test"] * 2,
    *["cargo check"] * 3,
    *["uv run pytest -q | tail"] * 3,
    *["tracker list", "tracker list --all", "npm run lint", "curl https://docs.python.org/x"],
    *["ls", "cargo test > log.txt", "cargo test; rm x", "cat .env", "LD_PRELOAD=x cargo test"],
]


def suggested(project, *lines):
    return [item["name"] for item in replay(project, history(project, *lines))["suggestions"]]


def approved(project):
    return sum(project.judge(command).decision == "allow" for command in COMMANDS)


def test_the_best_come_first(project):
    suggestions = replay(project, history(project, *COMMANDS), "--top", 3)["suggestions"]
    assert [(item["name"], item["gain"], item["total_gain"]) for item in suggestions] == [
        ("preset cargo-test", 5, 5),
        ("preset cargo-build", 3, 10),
        ("allow tracker list", 2, 12),
    ]


def test_each_gain_is_exact(project):
    path, before = history(project, *COMMANDS), approved(project)
    suggestions = replay(project, path)["suggestions"]
    assert len(suggestions) == 6
    for number, item in enumerate(suggestions, 1):
        for answer, gain in ((f"{number}", item["gain"]), (f"1-{number}", item["total_gain"])):
            output = run(project, "replay", path, "--apply", stdin=answer, COLUMNS="300").out
            assert f"That removes {gain} prompt" in output
            assert approved(project) == before + gain
            project.path(CONFIG).unlink()


def test_nothing_is_left_to_suggest_after_all(project):
    path = history(project, *COMMANDS)
    promised = replay(project, path)["approved_with_suggestions"]
    run(project, "replay", path, "--apply", stdin="all\n")
    after = replay(project, path)
    assert (after["approved"], after["suggestions"]) == (promised, [])


@pytest.mark.parametrize(("answer", "code"), [("", 0), ("none\n", 0), ("1 9\n", 1), ("x-\n", 1)])
def test_no_pick_changes_nothing(project, answer, code):
    assert (
        run(project, "replay", history(project, "cargo test"), "--apply", stdin=answer).code == code
    )
    assert not project.path(CONFIG).exists()


@pytest.mark.parametrize(
    "command",
    [
        *["rm -rf build", "shred a.txt", "dd if=a of=b", "mkfs.ext4 disk", "kill 1", "chmod +x a"],
        *[
            "git push",
            "git reset --hard",
            "git clean -fd",
            "kubectl delete pod x",
            "terraform apply",
        ],
        *[
            "docker run alpine",
            "docker exec web make test",
            "npm exec sh",
            "just build-and-deploy",
            "npm publish",
            "npm run deploy",
            "make db-drop",
            "./wipe-db.sh",
        ],
        *["tracker delete 1", "tracker --force", "dropdb test", "find . -delete", "sort --odd a"],
        *["bash x.sh", 'sh -c "$x"', "fish x", "tcsh x", "sudo tool list", "ssh host tool list"],
        *["python3 x.py", "python3.12 x.py", ".venv/bin/python x.py", "node x.js", "perl x.pl"],
        *["bun run x.ts", "bun x.ts", "deno run x.ts", "npx tsx x.ts", "ts-node x.ts", "go run ."],
        *["uv run x.py", "uv run python x.py", "java -jar x.jar", "julia x.jl", "cargo run"],
        *[
            "launcher git status",
            "vim a.txt",
            "./git status",
            "Invoke-Expression",
            "$ ls",
            "tool --json list",
            "launcher -c 'any code'",
            "launcher exec x",
            "/tmp/built list",
        ],
        *["cat .env", "env", "gh auth token", "tool .env", "tool secrets list", "op read x"],
        *["rmtree out/", "killall5", "nukedb", "format C:", "tracker update 1", "./clean.sh"],
        *["npm run nukedb", "make dropall", "make install", "qjs ./x.js", "ghc -e 1", "./run.sh"],
        *["gopass show x", "keyring get a b", "tool get-token", "npm run show-secrets"],
        *["aws newservice get-thing", "curl http://nas.local/", "curl http://192.0.2.1.xip.dev/"],
        *["curl http://localhost/secrets", "curl http://192.0.2.1/", "go test -exec x", "ls > out"],
    ],
)
def test_what_is_never_suggested(project, command):
    assert suggested(project, command) == []


@pytest.mark.parametrize(
    "form", ["curl https://{}.docs.python.org/", "./{}/test.sh", "tool {} list"]
)
def test_no_suggestion_spells_out_a_token(project, form):
    assert suggested(project, form.format("plain"))
    assert suggested(project, form.format("ghp_MadeUpMadeUp")) == []


def test_a_preset_gives_way_if_it_would_approve_something_risky(project):
    builds = ["npm run build", "npm run lint", "npm run lint"]
    assert suggested(project, *builds) == ["preset npm-build"]
    assert suggested(project, *builds, "npm run deploy") == [
        "allow npm run lint",
        "allow npm run build",
    ]


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("pnpm exec tsc", "preset tsc"),
        ("./gradlew compileKotlin", "preset gradle"),
        ("just test-auth", "allow just test-auth"),
        ("./run_tests.sh -v", "allow ./run_tests.sh"),
        ("terraform plan", "allow terraform plan"),
    ],
)
def test_a_chore_is_not_taken_for_a_risk(project, command, name):
    assert suggested(project, command) == [name]


def test_a_table_that_allows_everything_is_not_narrowed(project):
    project.add({CONFIG: "[allow.python3]\n"})  # the preset pytest has a `sub` for python3
    assert suggested(project, "pytest") == ["allow pytest"]


def test_a_denial_is_not_worked_around(project):
    project.add({CONFIG: '[allow.cargo]\ndeny_sub = ["test"]\n'})
    assert suggested(project, "cargo test") == []


def test_a_reading_preset_helps_where_only_rules_approve(project):
    project.add({CONFIG: "approve_safe = false\n"})
    assert suggested(project, "git log", "sed -n 1p a.txt") == ["preset git-readonly"]


def test_refusals_earn_no_suggestion_and_are_pointed_out(project):
    refused = claude_call("cargo test", REFUSED)
    assert suggested(project, *refused) == []
    output = run(project, "replay", history(project, "cargo test", *refused), COLUMNS="140").out
    assert "approves 1 command that you refused" in output


def test_no_gain_is_promised_where_an_approval_lifts_the_sandbox(project):
    codex = {"type": "function_call", "name": "exec_command", "arguments": '{"cmd": "cargo test"}'}
    unsandboxed = claude_call("cargo test")
    unsandboxed[0]["message"]["content"][0]["input"]["dangerouslyDisableSandbox"] = True
    path = history(project, codex, *unsandboxed, "cargo test")
    run(project, "replay", path, "--apply", stdin="all")
    after = replay(project, path)
    assert (after["commands"], after["approved"]) == (3, 1)
