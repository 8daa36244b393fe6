"""Options that choose a mode can undo each other, so try each approved pair on the real program."""

import itertools
import shlex

import pytest
import sandbox

# The program, what makes its archive from a file `x`, the archive, and its mode options.
PROGRAMS = [
    ("tar", "tar cf a.tar x", "-fa.tar", "-t -x -c -O -v -k"),
    ("bsdtar", "bsdtar cf a.tar x", "-fa.tar", "-t -x -c -O -v -k"),
    ("unzip", "python3 -m zipfile -c a.zip x", "a.zip", "-l -v -t -z -Z -p -c -o -q"),
    ("gzip", "gzip x", "x.gz", "-c -d -l -t -k -f"),
    ("bzip2", "bzip2 x", "x.bz2", "-c -d -z -t -k -f"),
    ("xz", "xz x", "x.xz", "-c -d -z -l -t -k -f"),
    ("zstd", "zstd -q x", "x.zst", "-c -d -z -l -t -k -f"),
]


@pytest.mark.parametrize(("program", "make", "archive", "options"), PROGRAMS)
def test_approved_modes_change_nothing(project, require, program, make, archive, options):
    require("bwrap")
    tools = [sandbox.prefix_of(require(name)) for name in (program, make.split()[0])]
    made = sandbox.run(project, ["sh", "-c", f"echo hi > x && {make} && rm -f x"], tools=tools)
    assert made.status == 0, made.stderr
    commands = [
        shlex.join([program, first, *rest])
        for first, second in itertools.product(options.split(), repeat=2)
        for rest in ([second, archive], [archive, second])
    ]
    approved = [command for command in commands if project.judge(command).decision == "allow"]
    assert 0 < len(approved) < len(commands)
    assert sandbox.run(project, ["sh", "-c", "\n".join(approved)], tools=tools).changed == []
