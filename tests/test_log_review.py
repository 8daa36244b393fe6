"""`shellsift log`."""

import json
import signal
import subprocess
import sys
import threading

import pytest
from project import CONFIG, LOG
from rich.cells import cell_len
from terminal import HOSTILE, HOSTILE_SHOWN, is_inert, run, start


def record(project, *commands, cwd="."):
    for command in commands:
        run(project, "check", "--log=debug", "--cwd", cwd, command)
    return project.path(LOG)


def listed(project, *options):
    lines = run(project, "log", "--json", *options).out.splitlines()
    return [json.loads(line)["input"] for line in lines]


@pytest.mark.parametrize(
    ("options", "commands"),
    [
        ([], ["old", "ls", "rm x", "pip list", "pwd"]),
        (["--decision", "allow"], ["ls", "pwd"]),
        (["--decision", "pass", "--decision", "deny"], ["old", "rm x", "pip list"]),
        (["--project", "src"], ["pwd"]),
        (["--since", "1h", "--decision", "pass"], ["rm x"]),
        (["--until", "yesterday"], ["old"]),
        (["-n", "2"], ["pip list", "pwd"]),
    ],
)
def test_the_filters_select_records_from_both_files(project, options, commands):
    project.add({CONFIG: "[deny.pip]\n"})
    record(project, "ls", "rm x", "pip list")
    path = record(project, "pwd", cwd="src")
    older = b'time=2020-01-01T00:00:00Z msg=classified input=old decision=pass\n\xff junk\ntime="\n'
    path.with_name("log.1").write_bytes(older)
    assert listed(project, *options) == commands


@pytest.mark.parametrize("columns", [40, 80, 140])
def test_the_table_fits_and_names_the_rule(project, columns):
    project.add({CONFIG: "[deny.pip]\n"})
    record(project, "pip list", "echo " + "語" * 500)
    output = run(project, "log", COLUMNS=str(columns)).out
    assert max(map(cell_len, output.splitlines())) <= columns
    assert ("Project" in output) == (columns == 140)
    assert "[deny.pip]" in output or columns == 40


def test_hostile_text_is_shown(project):
    record(project, f"rm '{HOSTILE}\nx'")
    output = run(project, "log", COLUMNS="250").out
    assert is_inert(output)
    assert HOSTILE_SHOWN in output
    assert is_inert(run(project, "log", "--json").out)


def test_without_a_log_it_says_how_to_keep_one(shared_project):
    done = run(shared_project, "log")
    assert (done.code, done.out) == (0, "")
    assert "`log = true`" in done.err


def test_it_does_not_ask_for_a_setting_that_is_made(project):
    project.add({CONFIG: "log = true\n"})
    assert "the log is on" in run(project, "log").err


def test_a_project_that_is_no_folder_is_pointed_out(project):
    record(project, "ls")
    assert "nowhere is not one" in run(project, "log", "--project", "nowhere").err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a signal for Ctrl-C")
def test_following_misses_nothing_when_the_log_is_renamed_and_ends_quietly(project):
    path = record(project, "echo 1")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell's background job ignores the signal, and its children would inherit that.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start(project, "log", "--follow", "--json", **pipes) as process:
        signal.signal(signal.SIGINT, previous)
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        seen = [process.stdout.readline()]
        record(project, "echo 2")
        path.rename(path.with_name("log.1"))
        record(project, "echo 3")
        seen += [process.stdout.readline(), process.stdout.readline()]
        process.send_signal(signal.SIGINT)
        rest = process.communicate()
        watchdog.cancel()
    assert [json.loads(line)["input"] for line in seen] == ["echo 1", "echo 2", "echo 3"]
    assert (process.returncode, rest) == (130, (b"", b""))
