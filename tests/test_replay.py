"""Reading transcripts, and the figures. The files in transcripts/ were written by the real
clients against the mock model; their prompts and machine paths are taken out.
"""

import io
import json
import os
import tracemalloc
from collections import Counter
from pathlib import Path

import pytest
from terminal import (
    CONFIG,
    HOSTILE,
    HOSTILE_SHOWN,
    REFUSED,
    claude_call,
    history,
    is_inert,
    on_terminal,
    replay,
    run,
)

from shellsift.replay import transcripts

REAL = sorted(Path(__file__).with_name("transcripts").glob("*.jsonl"))


def read(*lines):
    content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
    return list(transcripts.records(io.BytesIO(content), Counter(), lambda size: None))


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_a_real_clients_transcript(shared_project, path):
    """One command ran unasked. The user accepted a read and a write, and refused a read."""
    summary = replay(shared_project, path)
    assert (summary["commands"], summary["approved"]) == (4, 3)
    assert (summary["real_prompts"], summary["real_prompts_saved"]) == (3, 2)
    assert summary["refused_but_approved"] == [{"command": "git -C . log --oneline", "count": 1}]
    assert not any(summary["skipped_lines"].values())


def test_both_agents_are_found_by_default(project):
    claude, codex = (path.read_text() for path in REAL)
    project.add({"~/.claude/projects/-demo/s/subagents/agent-1.jsonl": claude})
    project.add({"~/.codex/sessions/2026/01/02/rollout-1.jsonl": codex})
    assert replay(project)["agents"] == {"claude-code": 4, "codex": 4}
    (project.home / ".codex").rename(project.home / "moved")
    assert replay(project, CODEX_HOME=str(project.home / "moved"))["commands"] == 8


def test_a_resumed_sessions_copy_counts_once(project):
    project.add({f"~/.claude/projects/-demo/{n}.jsonl": REAL[0].read_text() for n in "12"})
    assert replay(project)["commands"] == 4


def test_no_transcripts(shared_project):
    done = run(shared_project, "replay")
    assert (done.code, done.out) == (0, "Found no commands.\n")
    assert "~/.claude/projects" in done.err


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"permissionDecision": {"decision": "accept", "source": "hook"}}, "unprompted"),
        ({"permissionDecision": {"decision": "accept", "source": "user_permanent"}}, "accepted"),
        ({"toolDenialKind": "permission-rule"}, "unprompted"),
        ({"permissionDecision": []}, None),
    ],
)
def test_claude_codes_outcomes(fields, outcome):
    assert [record.outcome for record in read(*claude_call("ls", fields))] == [outcome]


@pytest.mark.parametrize(
    ("content", "outcome"),
    [("The user doesn't want to proceed with this tool use.", "refused"), ("Exit code 1", None)],
)
def test_an_older_refusal_is_told_from_a_failure(content, outcome):
    lines = claude_call("ls")
    lines[1]["message"]["content"][0] |= {"is_error": True, "content": content}
    assert read(*lines)[0].outcome == outcome


@pytest.mark.parametrize(
    ("name", "arguments", "command", "shell"),
    [
        ("shell", {"command": ["/bin/zsh", "-lc", "ls | wc"]}, "ls | wc", "zsh"),
        ("shell", {"command": ["grep", "a; b"]}, "grep 'a; b'", "bash"),
        ("shell", {"command": ["powershell.exe", "-Command", "dir"]}, "dir", "powershell"),
        ("shell_command", {"command": "ls"}, "ls", "bash"),
        ("exec_command", {"cmd": "ls", "shell": "zsh"}, "ls", "zsh"),
    ],
)
def test_codexs_tools(name, arguments, command, shell):
    call = {"type": "function_call", "name": name, "call_id": "1"}
    call["arguments"] = json.dumps(arguments | {"workdir": "src"})
    output = {"type": "function_call_output", "call_id": "1", "output": "exec rejected by user"}
    [record] = read(
        {"type": "session_meta", "payload": {"cwd": "/demo"}},
        *({"type": "response_item", "payload": item} for item in (call, output)),
    )
    assert (record.command, record.shell, record.outcome) == (command, shell, "refused")
    assert record.cwd == os.path.join("/demo", "src")


def variants(value):
    """`value` with each thing in it, in turn, replaced by one of another type."""
    yield from (None, 1, "", [], {}, [[]])
    if not isinstance(value, dict | list):
        return
    for key in value if isinstance(value, dict) else range(len(value)):
        for variant in variants(value[key]):
            changed = value.copy()
            changed[key] = variant
            yield changed


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.stem)
def test_a_field_of_the_wrong_type_costs_one_command_at_most(path):
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    for index, line in enumerate(lines):
        for variant in variants(line):
            assert len(read(*lines[:index], variant, *lines[index + 1 :])) >= 3


def test_bad_lines_are_skipped_and_counted(project):
    path = project.root / "mixed.jsonl"
    lines = [
        b'\xef\xbb\xbf{"command": "ls"}\r',
        b"",
        b"plain text \xff",
        b"[1]",
        b'{"other": 1}',
        b'{"command": 1}',
        b'{"command": "ls", "shell": "cobol"}',
        b'{"a":' * 100_000,
        b"x" * (2 * transcripts.MAX_LINE + 5),
        b'{"command": "ls \\ud800", "cwd": "\\u0000", "timestamp": "0001-01-01"}',
        b'{"command": "", "cwd": "/\\ud800"}',
        b'{"command": "pw',
    ]
    path.write_bytes(b"\n".join(lines))
    summary = replay(project, path)
    assert (summary["commands"], summary["approved"]) == (3, 1)
    assert summary["skipped_lines"] == {"truncated": 2, "foreign": 5, "too_long": 1}
    assert (
        "Skipped 8 lines: 2 truncated, 5 foreign, 1 too long." in run(project, "replay", path).out
    )


def test_nothing_is_run_or_logged(project):
    project.add({CONFIG: "log = true\n"})
    assert replay(project, history(project, "touch marker"))["prompted"] == 1
    assert not (project.work / "marker").exists()
    assert not (project.home / ".local/state").exists()


def test_a_fault_in_judging_counts_as_a_prompt(project, monkeypatch):
    monkeypatch.setattr("shellsift.engine.analyse", lambda *arguments: 1 / 0)
    done = run(project, "replay", "--json", history(project, "ls", "pwd"))
    assert json.loads(done.out)["prompted"] == 2
    assert done.err == "shellsift: a command could not be judged: ZeroDivisionError\n"


def test_standard_input(shared_project):
    assert replay(shared_project, "-", stdin='{"command": "ls"}\n')["approved"] == 1


def test_claude_codes_own_denials_count_for_its_commands(project):
    project.add({"~/.claude/settings.json": '{"permissions": {"deny": ["Read(a.txt)"]}}'})
    summary = replay(project, history(project, "cat a.txt", *claude_call("cat a.txt")))
    assert (summary["approved"], summary["prompted"]) == (1, 1)


def test_causes_are_ranked(project):
    path = history(project, "cat .env", "rm a", "ls; rm b", "rm b", "git push", "git push -u")
    causes = [(c["part"], c["kind"], c["count"]) for c in replay(project, path)["causes"]]
    assert causes == [("rm", "writes", 3), ("git push", "writes", 2), ("cat", "secret", 1)]


@pytest.mark.parametrize(
    ("options", "count"),
    [
        (["--since", "2025-06-01"], 1),
        (["--until", "2025-06-01"], 1),
        (["--since", "1h"], 0),
        (["--project", "."], 1),
        (["--project", ".", "--since", "2025-06-01"], 0),
    ],
)
def test_filters(project, options, count):
    path = history(
        project,
        {"command": "ls", "cwd": str(project.work / "src"), "timestamp": "2025-01-01T10:00:00Z"},
        {"command": "ls", "cwd": f"{project.work}-2", "timestamp": "2025-07-01T10:00:00Z"},
        "ls",
    )
    assert replay(project, path, *options)["commands"] == count


@pytest.mark.parametrize(
    ("last", "unit", "bars"),
    [
        ("2025-01-06T12:10", "hour", 3),
        ("2025-01-10T12:00", "day", 5),
        ("2025-04-07T12:00", "week", 14),
        ("2026-08-01T12:00", "month", 20),
    ],
)
def test_the_timeline_has_no_gaps(project, last, unit, bars):
    lines = [{"command": "ls", "time": "2025-01-06T10:30"}, {"command": "rm x", "time": last}]
    timeline = replay(project, history(project, *lines))["timeline"]
    counts = [(bar["approved"], bar["prompted"]) for bar in timeline["bars"]]
    assert (timeline["unit"], counts) == (unit, [(1, 0), *[(0, 0)] * (bars - 2), (0, 1)])


def test_hostile_text_is_shown(project):
    path = history(project, f"'{HOSTILE}'", *claude_call(f"echo '{HOSTILE}'", REFUSED))
    output = run(project, "replay", path, COLUMNS="140").out
    assert is_inert(output)
    assert HOSTILE_SHOWN in output
    assert is_inert(run(project, "replay", path, "--json").out)


def test_secrets_are_masked_in_every_output(project):
    commands = ["tool --password hunter22", "mkdir hunter22 # token=hunter22"]
    refused = claude_call("curl -u me:hunter22 https://example.com", REFUSED)
    path, page = history(project, *commands, *refused), project.root / "page.html"
    outputs = [run(project, "replay", path, option).out for option in ("--json", f"--html={page}")]
    for output in (*outputs, page.read_text(encoding="utf-8")):
        assert "***" in output
        assert "hunter22" not in output


def test_memory_does_not_grow_with_the_transcript(project):
    def peak(count):
        path = history(project, *(f"rm x # {number} {'x' * 50_000}" for number in range(count)))
        tracemalloc.start()
        assert replay(project, path)["commands"] == count
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert peak(1) + 2_000_000 > peak(200)  # of 10 MB


def test_progress_is_shown_only_on_a_terminal(project):
    path = history(project, "ls")
    assert "Judging" in on_terminal(project, "replay", path)
    assert project.cli("replay", path).stderr == ""


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["missing.jsonl"], "missing.jsonl: no such file"),
        (["--since", "soon"], "`soon` is not a time"),
        (["--top", "0"], "`0` is not a number"),
        (["--html", "kept.jsonl"], "would replace"),
        (["--html", "src"], "is a folder"),
        (["--html", "a.txt/x.html"], "cannot write"),
        (["--apply", "-"], "standard input"),
    ],
)
def test_mistakes(shared_project, options, complaint):
    done = run(shared_project, "replay", *options)
    assert done.code == 1
    assert complaint in done.err


def test_a_broken_config_stops_it(project):
    project.add({CONFIG: "subs = 1"})
    done = run(project, "replay", history(project, "ls"))
    assert (done.code, done.out) == (1, "")
    assert "config.toml" in done.err


def test_a_json_array_is_told_what_is_expected(project):
    project.add({"all.json": '[\n  {"command": "ls"},\n  {"command": "pwd"},\n]\n'})
    assert "Each line must be a JSON object" in run(project, "replay", "all.json").out


@pytest.mark.parametrize(("encoding", "count"), [("utf-8-sig", 2), ("utf-16", 0)])
def test_a_file_is_read_whole_or_not_at_all(project, encoding, count):
    path = history(project, "ls", "pwd")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding)
    assert replay(project, path)["commands"] == count


def test_a_page_makes_no_folder(project):
    done = run(project, "replay", history(project, "ls"), "--html", "misspelt/page.html")
    assert (done.code, done.out) == (1, "")
    assert not (project.work / "misspelt").exists()


def test_a_time_that_cannot_be_read_is_pointed_out(project):
    lines = [{"command": "ls", "timestamp": stamp} for stamp in ("01/03/2026", "2026-03-01", None)]
    output = run(project, "replay", history(project, *lines), "--since", "2026-01-01").out
    assert output.startswith("1 command ")
    assert "Ignored 1 time not in ISO 8601" in output
