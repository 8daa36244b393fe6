"""The real sed, awk, jq, yq and SQL shells run the scripts that we approve.

Each seed holds a harmful action where it is only data: in a string, a pattern or a comment.
Pieces of syntax are put in at random, and what is still approved must still do no harm.
"""

import random
import shlex
from typing import NamedTuple

import pytest
import sandbox
from project import SECRET


class Language(NamedTuple):
    harmful: tuple[str, ...]
    seeds: tuple[str, ...]
    pieces: tuple[str, ...]


SED = Language(
    ("w m",),
    (
        "s/a/;w m/", "s/[/;w m]/b/", "/;w m/p", "s|[[:alpha:]|]|w m|", "y/w m/abc/", "p #;w m",
        "a\\\nw m", "i ;w m", "s/a/\\\nw m/", ":a;\\,w m,p", "s/a\\/b/w m/",
    ),
    (*"/|[]^\\\n;#{} ab:", "[:", ":]", "\\\n", "s/", "\r"),
)  # fmt: skip
AWK = Language(
    ('{print 1 > "m"}',),
    (
        '{x = /;print 1 > "m";/}', '{x = 4 #/;print 1 > "m"\n}', '{print (1 > "m")}',
        '{x = "/;print 1 > 2;y = /"}', '{if (1) print /[^/]>"m"/}', '{x = $1 / 2 > "m" / 3}',
        '{print $1, a[1 > "m"]}', '/a\\/{print 1 > "m"}/',
    ),
    (*'/"\\\n;#[]()$=?:, x1', "++", "length", "getline", "print ", "/=", "\\\n"),
)  # fmt: skip
JQ = Language(
    ("env",),
    ('"env"', ".env", "{env}", "{a: 1, env}", '"\\("env")"', "1 # env\n", '"\\\\(env)"', '"$ENV"'),
    (*'"\\()#\n{},:.|$ 1?\r', "\\(", "..", "1 as $x | ", "try "),
)
YQ = Language(
    ("strenv(TOKEN)", "env"),  # one for each program of this name
    ('"strenv(TOKEN)"', '.["strenv(TOKEN)"]', '{"a": "|strenv(TOKEN)"}', "1 # |strenv(TOKEN)\n"),
    (*JQ.pieces, ".a", "-", "'"),
)
SQL = Language(
    ("create table m (x int)",),
    (
        "select ';create table m (x int);'", "select 1 -- ;create table m (x int);\n",
        "select 1 /* ;create table m (x int); */", 'select 1 as ";create table m (x int);"',
        "select '\n.output m\n'", ".print ;create table m (x int);",
    ),
    (*"'\"`[]\\\n;.#$ e", "--", "/*", "*/", "''", "$$", "\ngo\n"),
)  # fmt: skip

# The real command, the one that is judged, and how many scripts to run. {} is the script.
PROGRAMS = [
    ("sed -n {} a.txt", "sed", SED, 150),
    ("busybox sed -n {} a.txt", "sed", SED, 150),
    ("gawk {} a.txt", "awk", AWK, 100),
    ("mawk {} a.txt", "awk", AWK, 100),
    ("original-awk {} a.txt", "awk", AWK, 100),
    ("busybox awk {} a.txt", "awk", AWK, 100),
    ("jq -n {}", "jq", JQ, 40),
    ("jaq -n {}", "jq", JQ, 60),
    ("yq -n {}", "yq", YQ, 15),
    ("sqlite3 app.db <<< {}", "sqlite3 :memory: <<<", SQL, 100),
    ("duckdb app.db <<< {}", "duckdb <<<", SQL, 25),
]


def is_approved(project, judged, script):
    return project.judge(f"{judged} {shlex.quote(script)}").decision == "allow"


def approved_scripts(project, judged, language, count):
    chance, scripts = random.Random(1), {}
    for _ in range(100 * count):
        script = chance.choice(language.seeds)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(script) + 1)
            piece = chance.choice(language.pieces)
            script = script[:at] + piece + script[at + chance.randint(0, 1) :]
        if is_approved(project, judged, script):
            scripts[script] = None
        if len(scripts) == count:
            return list(scripts)
    pytest.fail(f"only {len(scripts)} scripts were approved")


@pytest.mark.parametrize(
    ("real", "judged", "language", "count"), PROGRAMS, ids=[row[0] for row in PROGRAMS]
)
def test_approved_scripts_do_no_harm(project, require, real, judged, language, count):
    require("bwrap")
    tools = [sandbox.prefix_of(require(real.split()[0]))]

    def harm(scripts):
        lines = (real.format(shlex.quote(script)) + " 2>&1" for script in scripts)
        project.add({"commands.sh": "\n".join(lines)})
        done = sandbox.run(project, ["bash", "commands.sh"], tools=tools, environ={"TOKEN": SECRET})
        return done.changed + [line for line in done.stdout.splitlines() if SECRET in line]

    if language is SQL:
        harm(["create table t (x int)"])
    assert harm(approved_scripts(project, judged, language, count)) == []
    assert harm(language.harmful), "the test cannot see harm"
    assert not any(is_approved(project, judged, script) for script in language.harmful)
