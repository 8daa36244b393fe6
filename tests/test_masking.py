"""Passwords and tokens in a command are masked, and other text is not."""

import pytest
from project import CONFIG, LOG

from shellsift.policy.masking import mask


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
def test_credentials_are_masked_in_every_field_of_the_log(project, command):
    project.add({CONFIG: 'log = "debug"'})
    project.judge(command)
    assert "hunter2x" not in project.path(LOG).read_text("utf-8")
    assert "***" in project.log_records()[-1]["input"]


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


@pytest.mark.parametrize("command", ["grep -rn token src", "echo $API_TOKEN", "mkdir -p keys/a"])
def test_other_text_is_kept(command):
    assert mask(command) == command


@pytest.mark.parametrize(
    "text",
    [
        "PASSWORD=ab,hunter22 x",
        r"PASSWORD=ab\&hunter22 x",
        "PASSWORD=$'hunter22' x",
        r"PASSWORD='ab'\''hunter22' x",
        r'PASSWORD="ab\"hunter22" x',
        "PASSWORD='$hunter22' x",
        "curl -u 'u:ab hunter22' h",
        "docker login --password-stdin <<< hunter22",
        "psql postgres://u:ab/hunter22@h",
        "git clone https://hunter22hunter22:x-oauth-basic@h",
        "curl -u hunter22: h",
        "echo -n hunter22 | docker login --password-stdin",
        "printf '%s' hunter22 | docker login --password-stdin",
        'os.environ["API_TOKEN"] = "hunter22"',
        '{"pwd":"hunter22"}',
        "sqlcmd 'Server=h;Pwd=hunter22;'",
        "AccountKey=hunter22",
        "KEY=hunter22",
        "DB_PW=hunter22",
        "npm config set //r/:_authToken hunter22",
    ],
)
def test_a_whole_value_is_masked_however_it_is_quoted(text):
    assert "hunter22" not in mask(text)
