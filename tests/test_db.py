"""`shellsift db`."""

import pytest

from shellsift.cli.db import usual_verdict
from shellsift.programs.catalog import Catalog

CATALOG = Catalog()


def test_it_counts_validates_and_looks_up_the_specs(shared_project):
    count = int(shared_project.cli("db", "stats").stdout.removeprefix("Commands in database: "))
    assert count > 500
    assert (
        shared_project.cli("db", "validate").stdout == f"Database valid: {count} commands loaded\n"
    )
    assert "  push: write\n" in shared_project.cli("db", "lookup", "git").stdout
    missing = shared_project.cli("db", "lookup", "nope")
    assert (missing.returncode, missing.stdout) == (1, "nope: not in database\n")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((name, "write") for name in ("rm", "cp", "mkdir", "touch", "kill", "mv")),
        *((name, "write, given an operand") for name in ("gzip", "tee")),
        *((name, "depends on its arguments") for name in ("tar", "ar", "dd")),
        *((name, "safe") for name in ("ls", "cat", "grep", "git", "uniq")),
        ("pytest", "unknown"),
    ],
)
def test_a_programs_verdict_is_that_of_its_usual_run(name, shown):
    assert usual_verdict(CATALOG, [name], CATALOG.spec(name)) == shown


def test_db_lookup_shows_rm_as_a_write(shared_project):
    shown = shared_project.cli("db", "lookup", "rm").stdout
    assert shown.startswith("Command: rm\nDefault: write\n")
