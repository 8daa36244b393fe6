"""The resident server: its protocol, and that it answers as the one-shot hook does."""

import gc
import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest
from project import CONFIG
from verdict_data import all_cases

from shellsift import __version__, hosts
from shellsift.cli import serve
from shellsift.engine import Engine
from shellsift.hosts.setup import lines, resident
from shellsift.limits import MAX_REQUEST


def message(method, params=None, name=1):
    return json.dumps({"jsonrpc": "2.0", "id": name, "method": method, "params": params}).encode()


def call(**arguments):
    return message("tools/call", {"name": "judge", "arguments": arguments})


class Server:
    def __init__(self, process, project):
        self.process = process
        self.project = project

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    def judge(self, command, **more):
        response = self.send(call(command=command, cwd=str(self.project.work), **more))
        return response["result"]["content"][0]["text"]

    def approves(self, command, **more):
        return '"allow"' in self.judge(command, **more)


@pytest.fixture
def server(project):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(lines.words("serve"), env=project.environ, **pipes) as process:
        yield Server(process, project)
    assert process.returncode == 0


def test_it_introduces_itself_and_lists_no_tool(server):
    result = server.send(message("initialize", {"protocolVersion": "2025-06-18"}))["result"]
    assert (result["protocolVersion"], result["capabilities"]) == ("2025-06-18", {"tools": {}})
    notification = b'{"jsonrpc": "2.0", "method": "notifications/initialized"}\r\n\n'
    response = server.send(notification + message("tools/list", name='a"b'))
    assert response == {"jsonrpc": "2.0", "id": 'a"b', "result": {"tools": []}}
    assert server.send(message("ping"))["result"] == {}


def test_it_answers_as_the_one_shot_hook_does(server, project):
    cases = [case for case in all_cases() if "shell" not in case]
    for case in islice(cases, 0, None, len(cases) // 300):
        request = {"tool_name": "Bash", "tool_input": {"command": case["input"]}}
        request["cwd"] = str(project.work)
        fresh = hosts.reply("claude-code", request, Engine(project.environ))
        assert server.judge(case["input"]) == fresh, case["input"]


def test_the_event_tool_mode_and_sandbox_count(server, project):
    project.add({CONFIG: "[allow.mkdir]\n"})
    assert server.approves("mkdir x", event="", tool="", mode="", unsandboxed="")
    assert server.approves("mkdir x", unsandboxed="false")
    assert not server.approves("mkdir x", unsandboxed="true")
    assert not server.approves("mkdir x", mode="plan")
    assert '"behavior":"allow"' in server.judge("ls", event="PermissionRequest")
    assert server.approves("Get-ChildItem", tool="PowerShell")
    assert server.judge("ls", tool="Edit") == ""


def test_it_notices_changes_on_the_next_call(server, project):
    assert server.approves("cat c.txt")
    project.add({"c.txt": "-> .env"})
    assert not server.approves("cat c.txt")
    project.add({CONFIG: "[deny.ls]\n"})
    assert '"deny"' in server.judge("ls")
    project.add({CONFIG: "[deny.wc]\n"})
    assert server.approves("ls")
    project.add({".shellsift/config.toml": "[allow.mkdir]\n"})
    assert not server.approves("mkdir x")
    project.cli("trust", stdin="y\n")
    assert server.approves("mkdir x")
    project.add({".claude/settings.json": '{"permissions": {"deny": ["Bash(mkdir:*)"]}}'})
    assert not server.approves("mkdir x")


def test_it_survives_bad_requests(server):
    for line, code in [
        (b"{", -32700),
        (b"\xff\xfe", -32700),
        (b"[" * 100_000, -32700),
        (b"[]", -32600),
        (b'{"id": NaN, "method": "ping"}', -32600),
        (call(command="x" * 2 * MAX_REQUEST), -32600),
        (message("resources/list"), -32601),
        (message("tools/call", [1]), -32602),
        (message("tools/call", {"name": "other"}), -32602),
    ]:
        assert server.send(line)["error"]["code"] == code
    nowhere = [call(command="ls", cwd=cwd) for cwd in (None, "", "src", [1])]
    for line in (call(), call(command=1), *nowhere):
        assert server.send(line)["result"]["isError"]
    assert not server.approves("touch \ud800\0")
    assert server.approves("echo " + "é" * 50_000)


def test_its_memory_stays_flat(project):
    engine = Engine(project.environ)

    def blocks_after(numbers):
        for n in numbers:
            command = f"grep x{n} f{n}*.txt | sed s/a{n}/b/; ls --flag{n}"
            serve.respond(call(command=command, cwd=f"{project.work}/{n}"), engine)
        gc.collect()
        return sys.getallocatedblocks()

    # Whole rounds of the engine's store of settings, which starts again after 256 entries.
    warm = blocks_after(range(512))
    assert blocks_after(range(512, 1024)) - warm < 256


def test_the_plugin_matches_what_install_registers():
    plugin = Path(__file__).parents[1] / "plugin"
    (group,) = json.loads((plugin / "hooks/hooks.json").read_text())["hooks"]["PreToolUse"]
    assert group["hooks"] == [resident.HANDLER | {"server": "plugin:shellsift:shellsift"}]
    assert json.loads((plugin / ".claude-plugin/plugin.json").read_text())["version"] == __version__
