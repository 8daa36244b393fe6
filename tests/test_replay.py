"""`shellsift replay`: its figures, options and output."""

import json
import tracemalloc

import pytest
from histories import REFUSED, claude_call, history, replay
from project import CLAUDE_SETTINGS, CONFIG
from terminal import HOSTILE, HOSTILE_SHOWN, is_inert, on_terminal, run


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


def test_claude_codes_own_denials_count_for_its_commands(project):
    project.add({CLAUDE_SETTINGS: '{"permissions": {"deny": ["Read(a.txt)"]}}'})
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
def test_the_filters_select_by_time_and_directory(project, options, count):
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
def test_a_mistake_in_the_options_is_named(shared_project, options, complaint):
    done = run(shared_project, "replay", *options)
    assert done.code == 1
    assert complaint in done.err


def test_a_broken_config_stops_it(project):
    project.add({CONFIG: "subs = 1"})
    done = run(project, "replay", history(project, "ls"))
    assert (done.code, done.out) == (1, "")
    assert "config.toml" in done.err
