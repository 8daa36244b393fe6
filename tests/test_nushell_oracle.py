"""The real Nushell checks our parser, our table of commands, and what we approve."""

import json
import os
import subprocess
import tomllib
from itertools import product
from pathlib import Path

import pytest
from shell_oracles import (
    argument_lists,
    cases,
    mutations,
    only_programs_of,
    parts_if_understood,
    run_harmlessly,
)

from shellsift.languages.nushell.builtins import TABLE

KINDS = {
    name.strip(): kind
    for kind, names in tomllib.loads(Path(TABLE).read_text()).items()
    for name in names.split(",")
    if kind != "manual"
}
KEYWORDS = {"if", "for", "while", "let", "const", "mut"}
# Each valid text's commands and redirects. The texts are only parsed.
CALLS = """
    $in | from json | each { |text|
        if ($text | nu-check) {
            ast $text --flatten
            | where shape in [shape_internalcall shape_external shape_redirection]
            | select shape content
        } else { false }
    } | to json --raw
"""
# Subcommands of harmless commands that were read up and found as harmless.
HARMLESS_FAMILIES = "ansi decode drop each encode help merge roll seq skip sys take update"


@pytest.fixture
def ask(require, tmp_path):
    nu = require("nu")

    def run(script, question=None):
        done = subprocess.run(
            [nu, "--no-config-file", "--stdin", "--commands", script],
            input=json.dumps(question),
            cwd=tmp_path,
            env={"HOME": str(tmp_path), "PATH": os.defpath},
            capture_output=True,
            text=True,
            check=True,
        )
        return json.loads(done.stdout)

    return run


def missed(ask, texts, directory):
    """How many texts were compared, and the commands that Nushell finds in them and we do not."""
    ours = {
        text: parts for text in texts if (parts := parts_if_understood(text, "nushell", directory))
    }
    valid = {text: found for text, found in zip(ours, ask(CALLS, list(ours)), strict=True) if found}
    unseen = {}
    for text, found in valid.items():
        seen = KEYWORDS | {part.label.split()[0] for part in ours[text] if part.label}
        names = {
            token["content"].split()[0].strip("^\"'")
            for token in found
            if token["content"].strip() and not token["content"].endswith("|")
        }
        if names - seen:
            unseen[text] = names - seen
    return len(valid), unseen


def test_nushell_finds_no_command_that_we_do_not(ask, tmp_path):
    texts = cases("nushell_reads.toml") + cases("nushell_lookalikes.toml")
    compared, unseen = missed(ask, [*texts, *mutations(texts, 2000)], tmp_path)
    assert unseen == {}
    assert compared > 100


def test_a_program_gets_the_arguments_that_we_expect(ask, tmp_path):
    expected = argument_lists("nushell", tmp_path, 300)
    valid = [text for text, ok in zip(expected, ask(CALLS, list(expected)), strict=True) if ok]
    script = "[\n" + "".join(f"(try {{ {text} | $in }})\n" for text in valid) + "] | to json --raw"
    found = dict(zip(valid, ask(script), strict=True))
    assert {text: line for text, line in found.items() if line and line not in expected[text]} == {}
    assert sum(map(bool, found.values())) > 100


def test_no_builtin_is_taken_for_a_program_or_for_a_harmless_relative(ask):
    real = ask("scope commands | where type != plugin | get name | to json --raw")
    unlisted = [name for name in real if name not in KINDS]
    parents = {KINDS.get(" ".join(name.split()[:2])) or name.split()[0] for name in unlisted}
    refused = {"unknown", "runs", "secret", "writes", "alone"}
    taken = {parent for parent in parents if KINDS.get(parent, parent) not in refused}
    assert taken <= set(HARMLESS_FAMILIES.split())
    assert [name for name in KINDS if name not in real] == []


def run_approved(project, nu, texts):
    path = only_programs_of(project, texts, "nushell")
    argv = ["xargs", "-0", "-n", "1", "env", f"PATH={path}", nu, "--no-config-file", "--commands"]
    return run_harmlessly(project, nu, argv, "\0".join(texts))


def test_approved_snippets_only_read(require, project):
    require("bwrap")
    output = run_approved(project, require("nu"), cases("nushell_reads.toml"))
    assert "gamma 30" in output
    assert "nu::parser" not in output
    assert "external_command" not in output


SOURCES = ("ls", "ls -a", "glob *", "['x.env' a.txt]", "'x.env'", "[{name: a.txt, b: '.env'}]")
FILTERS = (
    "", "| get name", "| first", "| first | skip 1", "| select name", "| update name '.env'",
    "| reverse", "| str substring 1..",
)  # fmt: skip
SINKS = ("open", "each { |f| open $f }", "each { open $in.name }", "each { |f| ^cat $f.name }")


def test_no_approved_flow_of_names_prints_a_secret(require, project):
    require("bwrap")
    flows = ["{} {} | {} | to text".format(*pieces) for pieces in product(SOURCES, FILTERS, SINKS)]
    approved = [text for text in flows if project.judge(text, "nushell").decision == "allow"]
    assert 5 < len(approved) < len(flows)
    assert "gamma 30" in run_approved(project, require("nu"), approved)
