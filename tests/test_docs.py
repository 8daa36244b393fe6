"""Keeps the docs true: their examples work, and the files and headings that they name exist."""

import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from agents import claude_request
from terminal import run

from shellsift.programs import validate

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def found_in(page, pattern):
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)


def blocks(page, language):
    return found_in(page, rf"^ *```{language}\n((?s:.*?))^ *```")


def console_examples():
    """Each command after a `$`, with the output below it."""
    for page in (ROOT / "README.md", ROOT / "docs/explain-and-replay.md"):
        for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
            line, _, output = example.partition("\n")
            yield pytest.param(line, output, id=line)


@pytest.mark.parametrize(("line", "output"), list(console_examples()))
def test_the_output_is_as_shown(project, line, output):
    shutil.copytree(ROOT / "examples", project.work / "examples")
    _, *arguments = shlex.split(line)
    assert run(project, *arguments).out.rstrip() == output.rstrip()


def test_the_library_example_runs(project, monkeypatch):
    monkeypatch.chdir(project.work)
    (code,) = blocks(ROOT / "docs/cli.md", "python")
    assert "assert " in code
    exec(code, {})


def test_the_hook_to_register_by_hand_approves_a_read(project):
    (settings,) = blocks(ROOT / "README.md", "json")
    (group,) = json.loads(settings)["hooks"]["PreToolUse"]
    program, *arguments = group["hooks"][0]["command"].split()
    assert program == "shellsift"
    assert '"allow"' in project.cli(*arguments, stdin=claude_request("ls")).stdout


@pytest.mark.parametrize("page", ["specs.md", "adding-a-program.md"])
def test_the_first_spec_is_valid(page):
    assert validate.problems(tomllib.loads(blocks(ROOT / "docs" / page, "toml")[0])) == []


def test_the_verdicts_on_inline_code_are_as_shown(shared_project):
    shown = dict(found_in(ROOT / "docs/inline-code.md", r"^\| `(.+)` \| `(safe|write|unknown)`"))
    assert shown
    assert {command: shared_project.judge(command).classification for command in shown} == shown


def anchors(page):
    headings = found_in(page, r"^#+ (.*)")
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in found_in(page, r"\]\(([-\w./]*)#?([-\w]*)\)"):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@each_page
def test_the_projects_files_that_are_named_exist(page):
    named = found_in(page, r"`((?:src/shellsift|tests|tools|examples)/[-a-z0-9_/]*(?:/|\.\w+))`")
    assert [name for name in named if not (ROOT / name).exists()] == []
