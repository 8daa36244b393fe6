"""Properties that every spec must have."""

import shlex
from pathlib import Path

import pytest
import verdict_data

from shellsift.bash import builtins
from shellsift.effects import Kind
from shellsift.engine import Engine, shell_named
from shellsift.programs import validate
from shellsift.programs.arguments import parse
from shellsift.programs.catalog import SPECS, Catalog
from shellsift.values import Word
from tools import reference
from tools.audit.auditor import levels
from tools.audit.samples import approved_commands, is_mode

CATALOG = Catalog()
NAMES = CATALOG.names()
PROGRAMS = [name for name in NAMES if "like" not in CATALOG.table(name)]


@pytest.fixture(scope="module")
def judge(shared_project):
    engine = Engine(shared_project.environ)
    return lambda text, shell=None: engine.judge(
        text, engine.context(shared_project.work), shell_named(shell)
    )


def all_levels():
    """Builtins aside, which the shell's walk judges without their specs."""
    names = sorted(set(NAMES) - set(builtins.names()))
    return [found for name in names for found in levels(CATALOG.spec(name), [name])]


def test_every_spec_is_valid_and_names_its_manual():
    found = {name: validate.problems(CATALOG.table(name)) for name in NAMES}
    assert {name: problems for name, problems in found.items() if problems} == {}
    assert [name for name in NAMES if not CATALOG.table(name).get("manual")] == []


def test_each_file_has_its_programs_name_and_no_twin():
    files = list(Path(SPECS).glob("*/*.toml"))
    assert sorted(CATALOG.load(str(file))["command"] for file in files) == NAMES


def test_an_alias_is_like_a_program():
    targets = {CATALOG.table(name).get("like") for name in NAMES} - {None}
    assert targets - set(NAMES) == set()


def test_an_invented_option_is_not_approved(judge):
    approved = []
    for level, words in all_levels():
        modes = [[name] for name, (_, flag) in level.tokens.items() if is_mode(flag)]
        if "open" in level.style or not (level.default == "safe" or modes):
            continue
        for mode in [[], *modes[:1]]:
            for rest in (["--qz-invented"], ["--qz-invented=1", "a.txt"], ["-%"]):
                command = shlex.join([*words, *rest, *mode])
                if judge(command).classification == "safe":
                    approved.append(command)
    assert approved == []


def test_an_invented_option_spoils_each_approved_test(judge):
    """As above, but with operands that would otherwise be approved."""
    approved = []
    for name, commands in approved_commands().items():
        spec = CATALOG.spec(name)
        for words in commands if spec else ():
            parsed = parse(spec, [Word(word) for word in words[1:]])
            if "open" not in parsed.levels[0].style | parsed.spec.style:
                command = shlex.join([name, "--qz-invented", *words[1:]])
                if judge(command).classification == "safe":
                    approved.append(command)
    assert approved == []


def test_an_invented_subcommand_is_not_approved(judge):
    commands = [
        shlex.join([*words, "qz-invented"])
        for level, words in all_levels()
        if level.subcommands and not level.operands and "*" not in level.subcommands
    ]
    assert len(commands) > 500
    assert [command for command in commands if judge(command).classification == "safe"] == []


def test_every_program_has_a_test_of_what_it_approves_or_calls_a_write(judge):
    tested = set()
    for case in verdict_data.all_cases():
        if case["expect"] in ("safe", "write"):
            for part in judge(case["input"], case.get("shell")).root.walk():
                kinds = {effect.kind for inner in part.walk() for effect in inner.effects}
                if case["expect"] == "safe" or Kind.WRITES in kinds:
                    tested.add(part.program)
    tested |= {CATALOG.table(name).get("like") for name in tested.intersection(NAMES)}
    assert [name for name in PROGRAMS if name not in tested] == []


def test_the_reference_is_current():
    is_current = reference.PATH.read_text(encoding="utf-8") == reference.render()
    assert is_current, "run `python -m tools.reference`"


def test_both_spellings_of_compose_have_the_same_grammar():
    docker, standalone = CATALOG.table("docker"), CATALOG.table("docker-compose")
    plugin = docker["subcommands"]["compose"]
    assert {key: standalone[key] for key in plugin} == plugin
    assert standalone["sets"] == {name: docker["sets"][name] for name in standalone["sets"]}
