"""Finding and reading the agents' transcripts, also damaged ones."""

import io
import json
import os
from collections import Counter
from pathlib import Path

import pytest
from histories import claude_call, history, replay
from terminal import run

from shellsift.replay import transcripts

# Written by the real clients against the mock model, less their prompts and machine paths.
RECORDED = sorted(Path(__file__).with_name("transcripts").glob("*.jsonl"))


def read(*lines):
    content = "".join(f"{json.dumps(line)}\n" for line in lines).encode()
    return list(transcripts.records(io.BytesIO(content), Counter(), lambda size: None))


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
def test_a_real_clients_prompts_are_counted(shared_project, path):
    """One command ran unasked. The user accepted a read and a write, and refused a read."""
    summary = replay(shared_project, path)
    assert (summary["commands"], summary["approved"]) == (4, 3)
    assert (summary["real_prompts"], summary["real_prompts_saved"]) == (3, 2)
    assert summary["refused_but_approved"] == [{"command": "git -C . log --oneline", "count": 1}]
    assert not any(summary["skipped_lines"].values())


def test_both_agents_are_found_by_default(project):
    claude, codex = (path.read_text() for path in RECORDED)
    project.add({"~/.claude/projects/-demo/s/subagents/agent-1.jsonl": claude})
    project.add({"~/.codex/sessions/2026/01/02/rollout-1.jsonl": codex})
    assert replay(project)["agents"] == {"claude-code": 4, "codex": 4}
    (project.home / ".codex").rename(project.home / "moved")
    assert replay(project, CODEX_HOME=str(project.home / "moved"))["commands"] == 8


def test_a_resumed_sessions_copy_counts_once(project):
    project.add({f"~/.claude/projects/-demo/{n}.jsonl": RECORDED[0].read_text() for n in "12"})
    assert replay(project)["commands"] == 4


def test_without_transcripts_it_says_where_it_looked(shared_project):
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
def test_claude_codes_record_says_whether_it_prompted(fields, outcome):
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
def test_each_of_codexs_shell_tools_is_read(name, arguments, command, shell):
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


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.stem)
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


def test_a_json_array_is_told_what_is_expected(project):
    project.add({"all.json": '[\n  {"command": "ls"},\n  {"command": "pwd"},\n]\n'})
    assert "Each line must be a JSON object" in run(project, "replay", "all.json").out


@pytest.mark.parametrize(("encoding", "count"), [("utf-8-sig", 2), ("utf-16", 0)])
def test_a_file_is_read_whole_or_not_at_all(project, encoding, count):
    path = history(project, "ls", "pwd")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding)
    assert replay(project, path)["commands"] == count


def test_a_time_that_cannot_be_read_is_pointed_out(project):
    lines = [{"command": "ls", "timestamp": stamp} for stamp in ("01/03/2026", "2026-03-01", None)]
    output = run(project, "replay", history(project, *lines), "--since", "2026-01-01").out
    assert output.startswith("1 command ")
    assert "Ignored 1 time not in ISO 8601" in output


def test_a_dash_is_standard_input(shared_project):
    assert replay(shared_project, "-", stdin='{"command": "ls"}\n')["approved"] == 1
