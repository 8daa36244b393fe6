"""The committed results of the last audit, which the program reference shows."""

import csv
from collections.abc import Mapping
from pathlib import Path

PATH = Path(__file__).with_name("results.tsv")
COLUMNS = ("program", "version", "options", "agreed", "ran", "commands")

Row = Mapping[str, str]


def load() -> dict[str, Row]:
    with PATH.open(encoding="utf-8", newline="") as file:
        return {row["program"]: row for row in csv.DictReader(file, delimiter="\t")}


def save(rows: Mapping[str, Row]) -> None:
    with PATH.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows[name] for name in sorted(rows))


def is_exercised(row: Row) -> bool:
    """Whether the audit saw more of the program than its version and help."""
    return any(int(row[key]) for key in ("agreed", "ran", "commands"))
