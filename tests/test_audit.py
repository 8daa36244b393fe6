"""The audit passes a true spec, and catches one that was made wrong on purpose."""

import pytest

from shellsift.programs.catalog import Catalog
from tools.audit import results, samples
from tools.audit.bench import Bench


class Invented(Catalog):
    """The built-in specs, with `tables` in place of some."""

    def __init__(self):
        super().__init__()
        self.tables = {}

    def table(self, name):
        return self.tables.get(name) or super().table(name)


@pytest.fixture
def audit(require, tmp_path):
    """Audits the real sort against a spec that calls these options harmless."""
    for program in ("bwrap", "strace", "git", "sort"):
        require(program)

    def run(options, name="sort", **keys):
        catalog = Invented()
        table = {"command": name, "default": "safe", "options": options, "operands": ["read..."]}
        catalog.tables[name] = table | keys
        return Bench(tmp_path, catalog).audit(name)

    return run


def test_a_true_spec_passes(audit):
    report = audit("-r -k= --check[=] --reverse")
    assert (report.findings, report.unchecked) == ([], [])
    assert (report.options, report.agreed) == (4, 4)


def test_a_wrong_arity_is_caught_in_both_directions(audit):
    report = audit("-r= -k --unique= --key -t=text,text")
    assert [finding.partition(":")[0] for finding in report.findings] == [
        "sort -r", "sort -k", "sort --unique", "sort --key", "sort -t",
    ]  # fmt: skip
    assert report.agreed == 0


def test_an_option_that_writes_is_caught(audit):
    (finding,) = audit("-r -o=").findings
    assert finding.startswith("sort -o 1")
    assert finding.endswith("changes work/1")


def test_an_operand_that_is_written_is_caught(audit):
    findings = audit("", "uniq", operands=["read", "text"]).findings
    assert any("changes work/" in finding for finding in findings)


def test_an_option_that_starts_a_program_is_caught(audit):
    findings = audit("--diff-program=", "sdiff", operands=["read", "read"]).findings
    assert any("--diff-program 1" in line and line.endswith("starts 1") for line in findings)


def test_the_claim_that_no_option_does_harm_is_checked(audit):
    findings = audit("", style="open").findings
    assert any("--output 1" in line and "changes work/1" in line for line in findings)


def test_what_cannot_be_exercised_is_reported_and_not_counted(audit):
    report = audit("-r --no-such-option --sort=")
    assert "sort --no-such-option: not in this version" in report.unchecked
    assert (report.options, report.agreed, report.findings) == (3, 2, [])


def test_the_notes_and_results_are_about_known_programs():
    assert {*samples.load_notes(), *results.load()} - set(Catalog().names()) == set()
    assert len(results.load()) >= 200
