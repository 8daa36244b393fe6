"""What must hold for any command, tried on those of the verdict tests."""

import json
import re
import shlex

import pytest
import verdict_data
from agents import claude_request
from hypothesis import given, settings
from hypothesis import strategies as st

import shellsift
from shellsift.bash.parser import ParseError, Parser
from shellsift.engine import Engine
from shellsift.limits import LimitError
from shellsift.policy.result import SEVERITY


def stands_alone(text):
    """Whether it parses, so that what is put around it stays around it."""
    try:
        return bool(Parser(text, portable=False).script())
    except (ParseError, LimitError):
        return False


CASES = [
    case
    for case in verdict_data.all_cases()
    if not case.keys() & {"files", "shell"} and stands_alone(case["input"])
]
COMMANDS = [case["input"] for case in CASES]
WRITES = [case["input"] for case in CASES if case["expect"] == "write"]
BARE_WRITES = [text for text in WRITES if re.fullmatch("[-./a-z0-9 ]+", text)]
WRITING_PARTS = ["touch m", "echo a > m", "sort -o m a.txt", ": $(rm m)"]
JOINTS = [
    "{old}\n{new}", "{new}; {old}", "{{ {old}\n}} && {new}", "{{ {old}\n}} | {new}",
    "if {old}\nthen {new}; fi", "({old}\n) & {new}", "f() {{ {new}; }}\n{old}",
]  # fmt: skip
WRAPPERS = [
    "bash -c {quoted}", "sh -c {quoted}", "eval {quoted}", "env nice zsh -c {quoted}",
    "echo {quoted} | bash", "bash <<< {quoted}", "find . -exec sh -c {quoted} \\;",
    "ssh localhost {quoted}", "watch {quoted}", "docker exec web sh -c {quoted}", "( {text}\n)",
    "echo $( {text}\n)", "cat <( {text}\n)", "x={quoted}; eval \"$x\"", "w() {{ {text}\n}}; w",
    "for w in 1 2; do {text}\ndone", "cat <<END\n$( {text}\n)\nEND",
]  # fmt: skip
SPELLINGS = [
    lambda char: f"'{char}'",
    lambda char: f'"{char}"',
    lambda char: f"\\{char}",
    lambda char: f"$'\\x{ord(char):02x}'",
    lambda char: char,
]


@given(st.sampled_from(COMMANDS), st.sampled_from(WRITING_PARTS), st.sampled_from(JOINTS))
@settings(max_examples=300)
def test_adding_a_write_never_improves_a_verdict(shared_project, old, new, joint):
    before, after = map(shared_project.judge, (old, joint.format(old=old, new=new)))
    assert SEVERITY[after.classification] >= max(
        SEVERITY[before.classification], SEVERITY["unknown"]
    )
    assert after.decision != "allow"


@given(st.sampled_from(WRITES), st.lists(st.sampled_from(WRAPPERS), min_size=1, max_size=3))
@settings(max_examples=300)
def test_wrapping_never_makes_a_write_safe(shared_project, text, wrappers):
    for wrapper in wrappers:
        text = wrapper.format(text=text, quoted=shlex.quote(text))
    assert shared_project.judge(text).classification != "safe"


@given(st.sampled_from(BARE_WRITES), st.data())
@settings(max_examples=150)
def test_requoting_keeps_a_write(shared_project, text, data):
    spelt = (c if c == " " else data.draw(st.sampled_from(SPELLINGS))(c) for c in text)
    assert shared_project.judge("".join(spelt)).classification != "safe"


@given(st.lists(st.sampled_from(COMMANDS), min_size=25, max_size=25, unique=True))
@settings(max_examples=2)
def test_every_interface_gives_the_same_answer(shared_project, commands):
    project = shared_project
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shellsift, "_engines", [Engine(project.environ)])
        results = [shellsift.classify(command, project.work) for command in commands]
    lines = "".join(json.dumps({"command": command}) + "\n" for command in commands)
    batch = map(json.loads, project.cli("check", "--batch", stdin=lines).stdout.splitlines())
    assert [(answer["classification"], answer["decision"]) for answer in batch] == [
        (result.classification, result.decision) for result in results
    ]
    for result in {result.classification: result for result in results}.values():
        is_allowed = result.decision == "allow"
        checked = project.cli("check", "--exit-code", "--", result.command)
        assert checked.stdout.split()[0] == result.classification.upper()
        assert (checked.returncode == 0) == is_allowed
        explained = project.cli("explain", "--", result.command).stdout
        assert result.classification in explained.lower()
        request = claude_request(result.command)
        assert ('"allow"' in project.cli("hook", "claude-code", stdin=request).stdout) == is_allowed
