"""A line that a real search program matches must hold one of the pattern's needles."""

import random
import subprocess

import pytest

from shellsift.needles import BASIC, EXTENDED, FIXED, needles
from shellsift.values import Word

PIECES = (
    r"a b c ab bc a b c . * + ? | ( ) \| \( \) \? \+ {0} {0,1} \{0,1\} [ab] [^a] []a] ^ $ \b \."
)


@pytest.mark.parametrize(
    ("pattern", "dialect", "expected"),
    [
        ("TODO", BASIC, ["TODO"]),
        (r"one\|two", BASIC, ["one", "two"]),
        ("one|two", BASIC, ["one|two"]),
        ("colou?r", EXTENDED, ["colo"]),
        (r"^(def|class) \w+", EXTENDED, ["def", "class"]),
        ("a.*", FIXED, ["a.*"]),
        ("one|", EXTENDED, None),
        ("(one)*", EXTENDED, None),
        (r"\x41", EXTENDED, None),
        ("(?x)a b", EXTENDED, None),
    ],
)
def test_needles_of_a_pattern(pattern, dialect, expected):
    assert needles([Word(pattern)], [dialect]) == expected


@pytest.mark.parametrize(
    ("program", "options", "dialect"),
    [
        ("grep", "-G", BASIC),
        ("grep", "-E", EXTENDED),
        ("rg", "--no-config", EXTENDED),
        ("ugrep", "-G", BASIC),
        ("ugrep", "-E", EXTENDED),
    ],
)
def test_real_matches_hold_a_needle(require, program, options, dialect):
    path = require(program)
    chance = random.Random(0)
    lines = "\n".join("".join(chance.choices("abc.|]", k=n % 6)) for n in range(400)) + "\n"
    compared = 0
    for _ in range(150):
        pattern = "".join(chance.choices(PIECES.split(), k=chance.randint(1, 6)))
        found = needles([Word(pattern)], [dialect])
        if found is None:
            continue
        command = [path, options, "-e", pattern, "-"]
        printed = subprocess.run(command, input=lines, capture_output=True, text=True).stdout
        for line in printed.splitlines():
            compared += 1
            assert any(needle in line for needle in found), (pattern, line)
    assert compared
