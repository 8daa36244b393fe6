"""Past a limit the hook says nothing, within a memory cap; below it, large input is approved."""

import pytest
from agents import claude_request
from capped_hook import approves, start

from shellsift.dispatch import Dispatcher

PAST_A_LIMIT = {
    "10 MB": "echo " + "a" * 10_000_000,
    "1 MB": "echo " + "a" * 1_000_000,
    "100,000 stages": "ls|" * 100_000 + "ls",
    "nested substitutions": "echo " + "$(echo " * 5000 + ")" * 5000,
    "nested parameters": "x=; echo " + "${x:-" * 5000 + "}" * 5000,
    "nested groups": "( " * 5000 + "ls" + " )" * 5000,
    "nested wrappers": "env nice " * 5000 + "ls",
    "nested builtins": "command " * 5000 + "ls",
    "nested evals": "eval " * 5000 + "ls",
    "brace product": "echo " + "{a,b}" * 100,
    "brace range": "echo {1..999999999}",
    "product of ranges": "echo {1..99999}{1..99999}",
    "doubling in a loop": "x=a; for i in {1..99}; do x=$x$x; done",
    "nested braces": "echo " + "{a," * 5000 + "}" * 5000,
    "many braces": "echo " + "{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c}{a,b,c} " * 5000,
    "nested loops": "for x in a b c d e f g h; do " * 15 + "ls $x" + "; done" * 15,
    "calls that double": "f0() { ls; }\n"
    + "".join(f"f{n + 1}() {{ {f'f{n}; ' * 9}}}\n" for n in range(9))
    + "f9",
    "string doubling": "x=aaaa; " + "x=$x$x; " * 100 + "echo $x",
    "array doubling": "x=(a a); " + 'x=("${x[@]}" "${x[@]}"); ' * 100,
    "appends that double": "x=(a a); " + 'x+=("${x[@]}"); ' * 100,
    "output doubling": "x=aaaa; " + 'x=$(echo "$x" "$x"); ' * 100,
    "many copies": "x=aaaa; " + "x=$x$x; " * 16 + "echo " + "$x " * 50_000,
    "many pieces": "x=aaaa; " + "x=$x$x; " * 16 + "echo " + "$x" * 50_000,
    "many trims": f"x={'a' * 999}; echo " + "${x##*a*a*b} " * 20_000,
    "many shifts": "set -- " + "a " * 20_000 + "; shift 9" * 20_000,
    "many columns": "read " + "a " * 20_000 + "<<E\n" + "\n".join(map(str, range(30_000))) + "\nE",
    "many exports": "export " + "".join(f"v{n}=a " for n in range(30_000)),
    "many functions": "".join(f"ls && f{n}() {{ :; }}; " for n in range(4000)),
    "deep Python": "python3 -c 'print(" + "(" * 50_000 + ")" * 50_000 + ")'",
    "long Python": "python3 -c 'print(" + "-" * 100_000 + "1)'",
    "the whole disk": "cat /*/*/*/*/*/*/*/* /**/*",
    "many globs": "cat " + "/usr/**/*.x " * 20_000,
    "long path": "cat " + "a/" * 190_000,
    "NUL": "ls\0",
    "lone surrogate": "ls \ud800",
}
WITHIN_THE_LIMITS = {
    "100 KB here-document": "cat <<EOF\n" + "a line of text in $HOME\n" * 4200 + "EOF",
    "1,000 stages": "ls" + " | cat" * 999,
    "1,000 lines": 'f=a.txt; head -1 "$f"\n' * 1000,
}
GROWING = {
    "stages": lambda n: "ls" + " | cat" * n,
    "links": lambda n: "ls" + " && ls" * n,
    "words": lambda n: "x=a; echo" + " $x" * n,
    "branches": lambda n: "x=a; " + 'if [ -f "$x" ]; then ls; fi\n' * n,
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_hook_says_nothing(name, shared_project):
    assert not approves(start(shared_project), claude_request(PAST_A_LIMIT[name]))


@pytest.mark.parametrize("name", ["1 MB", "nested groups", "nested wrappers", "brace product"])
def test_the_reason_names_the_limit(name, shared_project):
    result = shared_project.judge(PAST_A_LIMIT[name])
    assert result.classification == "unknown"
    assert " than " in result.reason


@pytest.mark.parametrize("name", WITHIN_THE_LIMITS)
def test_large_input_is_approved(name, shared_project):
    assert approves(start(shared_project), claude_request(WITHIN_THE_LIMITS[name]))


@pytest.mark.parametrize("opener", ["[", '{"a":'])
def test_deeply_nested_json_gets_no_answer(opener, shared_project):
    assert not approves(start(shared_project), opener * 500_000)


@pytest.mark.parametrize("name", GROWING)
def test_work_grows_with_the_input(name, shared_project, monkeypatch):
    spent = []
    monkeypatch.setattr(Dispatcher, "spend", lambda self, steps: spent.append(steps))
    shared_project.judge(GROWING[name](100))
    small = sum(spent)
    shared_project.judge(GROWING[name](1000))
    assert 0 < sum(spent) - small <= 11 * small
