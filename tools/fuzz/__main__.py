"""`python -m tools.fuzz`: prints each fault and then the counts. Exits 1 if it found a fault."""

from __future__ import annotations

import argparse
import json
import sys
import tempfile
from pathlib import Path

from tools.fuzz.campaign import MODES, Campaign

_ROUND = 500  # commands of one mode before the next has its turn


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("modes", nargs="*", metavar="MODE", help=f"{', '.join(MODES)} (all)")
    parser.add_argument("--count", type=int, default=10_000, help="commands for each mode")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--shrink", type=int, default=20, help="how many faults to make smaller")
    parser.add_argument("--judge-only", action="store_true", help="run nothing; look for crashes")
    arguments = parser.parse_args()
    if not set(arguments.modes) <= set(MODES):
        parser.error(f"the modes are {', '.join(MODES)}")
    found = 0
    with (
        tempfile.TemporaryDirectory() as name,
        Campaign(Path(name), arguments.seed, judge_only=arguments.judge_only) as campaign,
    ):
        try:
            for done in range(0, arguments.count, _ROUND):
                for mode in arguments.modes or MODES:
                    for fault in campaign.faults(mode, min(_ROUND, arguments.count - done)):
                        found += 1
                        small = (
                            campaign.smallest(mode, fault) if found <= arguments.shrink else fault
                        )
                        print(
                            f"{mode}: {small.kind} in {small.shell}: {small.command!r}", flush=True
                        )
        finally:
            print(json.dumps({**campaign.counts, "faults": found}))
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main())
