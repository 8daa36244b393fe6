"""Checks the specs against the real programs, in a sandbox. Exits with 1 on any finding."""

import argparse
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from shellsift.programs.catalog import Catalog
from tools.audit import results
from tools.audit.auditor import Report
from tools.audit.bench import Bench

QUICK = (
    "cat", "cut", "date", "diff", "du", "grep", "gzip", "head", "ls", "sed", "sort", "tail", "tar",
    "uniq", "wc", "xargs",
)  # fmt: skip


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.audit", description=__doc__)
    add = parser.add_argument
    add("programs", nargs="*", metavar="NAME", help="the programs to audit (default: all)")
    add("--quick", action="store_true", help="audit a few programs that every Linux has")
    add("--tools", nargs="+", default=[], type=Path, metavar="DIR", help="prefixes with a bin")
    add("--seconds", type=float, default=16, help="the time for one program (default: 16)")
    add("--verbose", action="store_true", help="list each option that was not checked, and why")
    add("--save", action="store_true", help="record the results for the program reference")
    return parser


def _print(report: Report, verbose: bool) -> None:
    print(
        f"{report.program} {report.version}".rstrip() + f": {report.options} options, "
        f"{report.agreed} arities agree, {report.ran} ran; {report.commands} commands completed"
    )
    for line in report.unchecked if verbose else ():
        print(f"  not checked: {line}")
    for line in report.findings:
        print(f"  FINDING: {line}")
    sys.stdout.flush()


def _row(report: Report) -> results.Row:
    return {name: str(getattr(report, name)) for name in results.COLUMNS}


def _record(reports: list[Report]) -> None:
    rows = results.load()
    for report in reports:
        rows.pop(report.program, None)
        if not report.findings and results.is_exercised(_row(report)):
            rows[report.program] = _row(report)
    results.save(rows)


def main() -> int:
    parser = _parser()
    arguments = parser.parse_args()
    catalog = Catalog()
    names = arguments.programs or (QUICK if arguments.quick else catalog.names())
    if missing := [name for name in names if catalog.spec(name) is None]:
        parser.error(f"no spec for {', '.join(missing)}")
    if missing := [name for name in ("bwrap", "strace", "git") if shutil.which(name) is None]:
        parser.error(f"the audit needs {' and '.join(missing)}")
    reports = []
    left_out = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), catalog, [tool.resolve() for tool in arguments.tools])
        for name in names:
            if obstacle := bench.obstacle(name):
                left_out[obstacle].append(name)
            else:
                reports.append(bench.audit(name, arguments.seconds))
                _print(reports[-1], arguments.verbose)
    for obstacle, programs in left_out.items():
        print(f"Not audited, {obstacle}: {' '.join(programs)}")
    findings = sum(len(report.findings) for report in reports)
    idle = [report.program for report in reports if not results.is_exercised(_row(report))]
    if idle:
        print(f"Not counted, as little more than --help could be run: {' '.join(idle)}")
    print(f"{len(reports) - len(idle)} programs exercised, {findings} findings")
    if arguments.save:
        _record(reports)
    return int(bool(findings) or not reports)


if __name__ == "__main__":
    sys.exit(main())
