"""Prints a table of ratios. It times the shellsift that is installed beside this Python."""

import argparse
import platform
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import inputs
from benchmarks.timers import REGISTERED, Timer, Timings

sys.path.append(str(inputs.TESTS))
from project import Project

Row = tuple[str, str, Callable[[], Timings]]
PYTHON, TRUE = "python", "/bin/true"


def rows(plain: Timer, ruled: Timer, commands: list[str], count: int) -> Iterator[Row]:
    few, some, many = (inputs.sample(commands, n) for n in (count // 10, count, count * 10))
    for timer, label in ((plain, ""), (ruled, ", with settings")):
        yield f"hook{label}", PYTHON, partial(timer.hook, some)
        yield f"hook as installed{label}", PYTHON, partial(timer.hook, some, REGISTERED)
        yield f"resident{label}", TRUE, partial(timer.resident, many)
        yield f"library{label}", TRUE, partial(timer.library, many)
        yield f"batch, mean{label}", TRUE, partial(timer.stream, ["check", "--batch"], many)
    yield "replay, mean", TRUE, partial(plain.stream, ["replay", "--json", "FILE"], many)
    for name in ("check", "explain"):
        yield name, PYTHON, partial(plain.command_line, name, few)
    own = inputs.from_tests()
    for name, pattern in inputs.GROUPS.items():
        yield f"hook, {name}", PYTHON, partial(plain.hook, inputs.sample(own, len(few), pattern))
    for name, command in inputs.LARGE.items():
        yield f"hook, {name}", PYTHON, partial(plain.hook, [command] * 7)
        yield f"resident, {name}", TRUE, partial(plain.resident, [command] * 7)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--commands", type=Path, metavar="FILE", help="JSON Lines to time instead")
    parser.add_argument("--count", type=int, default=300, help="one-shot calls in a main row")
    parser.add_argument("--only", default="", metavar="REGEX", help="the rows to run")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        plain = Project(Path(scratch, "plain")).build()
        ruled = plain.copy(Path(scratch, "ruled"))
        ruled.add(inputs.settings())
        ruled.cli("trust", stdin="y\n")
        commands = inputs.from_tests()
        if arguments.commands:
            commands = inputs.from_file(arguments.commands, plain.work)
        timers = [
            Timer(project.work, project.environ | {"CLAUDE_PROJECT_DIR": str(project.work)})
            for project in (plain, ruled)
        ]
        print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}\n")
        print("| Interface | Median | Baseline | Ratio | 99th percentile |\n|---|--:|---|--:|--:|")
        for name, against, measure in rows(*timers, commands, max(arguments.count, 10)):
            if re.search(arguments.only, name):
                own, baseline = measure()
                usual, unit = median(own), median(baseline)
                tail = f"{sorted(own)[len(own) * 99 // 100] / unit:.2f}" if len(own) >= 100 else ""
                cells = (
                    name,
                    _time(usual),
                    f"{against} {_time(unit)}",
                    f"{usual / unit:.2f}",
                    tail,
                )
                print(f"| {' | '.join(cells)} |", flush=True)


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds >= 0.001 else f"{seconds * 1e6:.0f} µs"


main()
