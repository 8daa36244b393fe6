"""Writing the decision log."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from shellsift.policy import log
from shellsift.policy.masking import mask


def path_of(project):
    return project.home / ".local/state/shellsift/log"


def records(project):
    return [log.parse(line) for line in path_of(project).read_text("utf-8").splitlines()]


def test_it_is_off_by_default(project):
    project.cli("check", "ls")
    assert not path_of(project).exists()


def test_a_record_has_kjells_fields_and_the_decision(project):
    project.cli("check", "--log", "rm a.txt")
    (record,) = records(project)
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
    assert sys.platform == "win32" or path_of(project).stat().st_mode & 0o777 == 0o600


def test_only_info_and_debug_are_levels(project):
    project.cli("--log", "debug", "check", "ls | wc")
    assert [record["level"] for record in records(project)] == ["DEBUG", "DEBUG", "INFO"]


def test_a_record_is_one_line_whatever_the_command_holds(project):
    project.add({"~/.config/shellsift/config.toml": "log = true"})
    command = "echo 'a\nlevel=INFO \x1b[2J\u2028\u202e \"é\" \\'"
    project.judge(command)
    assert path_of(project).read_text("utf-8")[:-1].isprintable()
    assert [record["input"] for record in records(project)] == [command]


def test_it_is_bounded_and_parallel_records_stay_whole(project, monkeypatch):
    monkeypatch.setattr(log, "MAX_SIZE", 20_000)
    project.add({"~/.config/shellsift/config.toml": "log = true"})
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(project.judge, [f"echo {n} {'x' * 500}" for n in range(100)]))
    files = list(path_of(project).parent.iterdir())
    lines = [line for file in files for line in file.read_text().splitlines()]
    assert sum(file.stat().st_size for file in files) < 70_000
    assert len(lines) > 5
    assert all(log.parse(line)["decision"] == "allow" for line in lines)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs FIFOs")
@pytest.mark.parametrize("make", [os.mkdir, lambda path: os.mkfifo(path)])
def test_a_log_that_cannot_be_written_changes_no_answer(project, make):
    path_of(project).parent.mkdir(parents=True)
    make(path_of(project))
    assert project.cli("check", "--log", "--exit-code", "ls").returncode == 0


@pytest.mark.parametrize(
    "command",
    [
        "API_TOKEN=hunter2x tool",
        "export DB_PASSWORD='hunter2x y'",
        "tool --password hunter2x",
        "tool --api-key=hunter2x",
        "curl -H 'Authorization: Bearer hunter2x' https://a.test",
        "curl -H 'X-Api-Key: hunter2x' https://a.test",
        "curl -u me:hunter2x https://a.test",
        "curl 'https://a.test/?access_token=hunter2x&a=b'",
        'curl -d \'{"password": "hunter2x"}\' https://a.test',
        "psql postgres://me:hunter2x@db/x",
        "mysql -u root -phunter2x",
        "sshpass -p hunter2x ssh a",
        "redis-cli -a hunter2x ping",
        "echo hunter2x | docker login --password-stdin",
        "aws configure set aws_secret_access_key hunter2x",
        "echo ghp_hunter2x0123456789",
    ],
)
def test_credentials_are_masked_in_every_field(project, command):
    project.add({"~/.config/shellsift/config.toml": 'log = "debug"'})
    project.judge(command)
    assert "hunter2x" not in path_of(project).read_text("utf-8")
    assert "***" in records(project)[-1]["input"]


@pytest.mark.parametrize("command", ["grep -rn token src", "echo $API_TOKEN", "mkdir -p keys/a"])
def test_other_text_is_kept(command):
    assert mask(command) == command


@pytest.mark.parametrize(
    "command",
    [
        "echo hunter2x | sudo -S ls",
        "echo hunter2x | gh auth login --with-token",
        "curl -b 'session=hunter2x' https://example.com",
        "curl 'https://example.com/?key=hunter2x'",
        "curl https://hooks.slack.com/services/T0/B0/hunter2x",
        "gh secret set NAME --body hunter2x",
        "kubectl create secret generic a --from-literal=db=hunter2x",
        "sqlcmd -P hunter2x",
        "ldapsearch -w hunter2x",
        "openssl enc -k hunter2x",
        "redis-cli AUTH hunter2x",
        "tool --pwd hunter2x",
    ],
)
def test_programs_own_ways_to_take_a_credential_are_masked(command):
    assert "hunter2x" not in mask(command)
    assert command.split()[0] in mask(command)
