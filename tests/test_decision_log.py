"""Writing the decision log."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from project import CONFIG, LOG

from shellsift.policy import log


def test_it_is_off_by_default(project):
    project.cli("check", "ls")
    assert not project.path(LOG).exists()


def test_a_record_has_kjells_fields_and_the_decision(project):
    project.cli("check", "--log", "rm a.txt")
    (record,) = project.log_records()
    assert list(record)[:7] == [
        "time",
        "level",
        "msg",
        "command",
        "input",
        "classification",
        "reason",
    ]
    assert (record["input"], record["classification"], record["decision"]) == (
        "rm a.txt",
        "write",
        "pass",
    )
    assert "default" in record["rule"]
    assert sys.platform == "win32" or project.path(LOG).stat().st_mode & 0o777 == 0o600


def test_debug_adds_a_record_for_each_part(project):
    project.cli("--log", "debug", "check", "ls | wc")
    assert [record["level"] for record in project.log_records()] == ["DEBUG", "DEBUG", "INFO"]


def test_a_record_is_one_line_whatever_the_command_holds(project):
    project.add({CONFIG: "log = true"})
    command = "echo 'a\nlevel=INFO \x1b[2J\u2028\u202e \"é\" \\'"
    project.judge(command)
    assert project.path(LOG).read_text("utf-8")[:-1].isprintable()
    assert [record["input"] for record in project.log_records()] == [command]


def test_it_is_bounded_and_parallel_records_stay_whole(project, monkeypatch):
    monkeypatch.setattr(log, "MAX_SIZE", 20_000)
    project.add({CONFIG: "log = true"})
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(project.judge, [f"echo {n} {'x' * 500}" for n in range(100)]))
    files = list(project.path(LOG).parent.iterdir())
    lines = [line for file in files for line in file.read_text().splitlines()]
    assert sum(file.stat().st_size for file in files) < 70_000
    assert len(lines) > 5
    assert all(log.parse(line)["decision"] == "allow" for line in lines)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs FIFOs")
@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
def test_a_log_that_cannot_be_written_changes_no_answer(project, make):
    project.path(LOG).parent.mkdir(parents=True)
    getattr(os, make)(project.path(LOG))
    assert project.cli("check", "--log", "--exit-code", "ls").returncode == 0
