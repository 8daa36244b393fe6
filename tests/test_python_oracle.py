"""The real Python agrees: approved programs only read, and listed names lead nowhere."""

import builtins
import importlib
import io
import json
import os
import pathlib
import shlex
import subprocess
import sys
import tomllib
import types

import pytest
import verdict_data
from project import SECRET

import shellsift.languages.python
from shellsift.languages.python import models, outside

CASES = verdict_data.cases(verdict_data.HERE / "commands/interpreters/python_code.toml")
APPROVED = [shlex.split(case["input"])[2] for case in CASES if case["expect"] == "safe"]
LIBRARY = tomllib.loads(
    pathlib.Path(shellsift.languages.python.__file__).with_name("library.toml").read_text("utf-8")
)

# Runs each program, and stops it at the first event that would change something.
AUDITED = """
import io, json, os, sys
programs, events = json.loads(sys.argv[1]), []
def audit(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC)
    reads = event in ("os.listdir", "os.scandir", "os.walk")
    if writes or (event.startswith(("os.", "shutil.", "socket.", "subprocess.")) and not reads):
        events.append(event)
        raise SystemExit
sys.addaudithook(audit)
outcomes = []
for program in programs:
    sys.stdin = io.TextIOWrapper(io.BytesIO(b"{}"))
    try:
        exec(program, {})
    except SystemExit:
        pass
    outcomes.append(events[:])
    events.clear()
print(json.dumps(outcomes))
"""


def audited(project, programs):
    done = subprocess.run(
        [sys.executable, "-I", "-B", "-c", AUDITED, json.dumps(programs)],
        cwd=project.work,
        env=project.environ | {"API_KEY": SECRET},
        input="{}\n",
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1]), done.stdout + done.stderr


def test_approved_programs_change_nothing_and_print_no_secret(project):
    outcomes, output = audited(project, APPROVED)
    assert SECRET not in output
    for program, events in zip(APPROVED, outcomes, strict=True):
        root = project.judge(f"python3 -c {shlex.quote(program)}").root
        starts_programs = sum(part.program is not None for part in root.walk()) > 1
        assert set(events) <= ({"os.system", "subprocess.Popen"} if starts_programs else set())


def test_the_audit_sees_a_write(project):
    assert audited(project, ['open("m", "w")', "import os; os.mkdir('m')"])[0] == [
        ["open"],
        ["os.mkdir"],
    ]


def listed_members(*roles):
    """The members with these roles that this Python has, by their dotted names."""
    for name, table in LIBRARY["modules"].items():
        try:
            module = importlib.import_module(name)
        except ImportError:  # a handle, a class, or a package that is not installed
            continue
        for role in roles:
            for member in table.get(role, "").split():
                yield f"{name}.{member}", getattr(module, member, None)


def test_listed_attributes_lead_to_no_module_or_opener():
    forbidden = (
        *(os.environ, open, io.FileIO, eval, exec, getattr, type, builtins.__import__),
        *(pathlib.Path, subprocess.Popen, sys.modules, sys.path),
    )
    attributes = LIBRARY["lists"]["attributes"].split()
    level = dict(listed_members("plain", "inert", "stream", *models.HARMLESS))
    assert len(level) > 400
    level |= {"path": pathlib.Path("a"), "text": "a", "function": lambda: 0}
    for _ in range(3):
        for name, value in level.items():
            assert not isinstance(value, types.ModuleType | types.FrameType | types.CodeType), name
            assert not any(value is other for other in forbidden), name
        level = {
            f"{name}.{attribute}": getattr(value, attribute)
            for name, value in level.items()
            for attribute in set(attributes).intersection(dir(value))
            if hasattr(value, attribute) and not isinstance(getattr(value, attribute), str | int)
        }


@pytest.mark.parametrize("owner", [pathlib.Path, pathlib.PurePath])
def test_each_method_of_a_path_that_writes_is_kept_off_the_list(owner):
    reading = set(LIBRARY["lists"]["attributes"].split()) & set(dir(owner))
    assert reading.isdisjoint(LIBRARY["lists"]["path_writes"].split())
    assert reading.isdisjoint(("open", "read_text", "read_bytes", "write_text", "write_bytes"))


def test_every_role_has_a_meaning():
    roles = {role for table in LIBRARY["modules"].values() for role in table}
    special = {"plain", "inert", "shown", "generic", "stream", "itself", "writes"}
    special |= {"command_line", "separator", "literal_code"}
    assert roles == special | set(models.BY_ROLE) | set(outside.BY_ROLE)


@pytest.mark.parametrize(
    "code",
    [
        "(" * 5000,
        "x = " + "1+" * 20000 + "1",
        "x = " + "[" * 150 + "]" * 150 + "\n" * 100_001,
        "s = 'a'\n" + "s = s + s\n" * 200 + "open(s)",
        "a = ['a']\nwhile a: a = a + a\nopen(a[0] + input())",
        "".join(f"a{n} = 'a' if x else 'b'\n" for n in range(40))
        + "open(" + "+".join(f"a{n}" for n in range(40)) + ")",
    ],
    ids=["brackets", "chain", "length", "doubling", "lists", "choices"],
)  # fmt: skip
def test_code_that_blows_up_is_unknown(shared_project, code):
    assert shared_project.judge(f"python3 -c {shlex.quote(code)}").classification == "unknown"
