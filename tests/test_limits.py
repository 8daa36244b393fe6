"""Past a limit the hook says nothing, within a memory cap; below it, large input is approved."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shellsift
from shellsift.dispatch import Dispatcher

resource = pytest.importorskip("resource", reason="needs POSIX limits and special files")

MEMORY = 500 * 2**20
HOOK = [sys.executable, "-P", "-m", "shellsift", "hook", "claude-code"]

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


def request(command, cwd=None):
    fields = {"tool_name": "Bash", "tool_input": {"command": command}}
    return json.dumps(fields | ({"cwd": str(cwd)} if cwd else {})).encode()


def cap_memory():
    if sys.platform == "linux":  # macOS refuses this limit
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def start(project, argv=HOOK, before=cap_memory, **environ):
    merged = {name: v for name, v in (project.environ | environ).items() if v is not None}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(argv, cwd=project.work, env=merged, preexec_fn=before, **pipes)


def approves(process, data=None):
    try:
        output, errors = process.communicate(data, timeout=60)
    finally:
        process.kill()
    assert process.returncode == 0
    assert b"Traceback" not in errors
    assert b"MemoryError" not in errors
    return b'"allow"' in output


def answers_rightly(project, **environ):
    answers = [approves(start(project, **environ), request(c)) for c in ("ls | head", "rm x")]
    return answers == [True, False]


@pytest.fixture
def cold(tmp_path):
    """A copy of the package with no cache, and the variables that make the hook use it."""
    copy = tmp_path / "site" / "shellsift"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(shellsift.__file__).parent, copy, ignore=ignored)
    return copy / "programs" / "specs" / "__pycache__", {"PYTHONPATH": str(copy.parent)}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_past_a_limit_the_hook_says_nothing(name, shared_project):
    assert not approves(start(shared_project), request(PAST_A_LIMIT[name]))


@pytest.mark.parametrize("name", ["1 MB", "nested groups", "nested wrappers", "brace product"])
def test_the_reason_names_the_limit(name, shared_project):
    result = shared_project.judge(PAST_A_LIMIT[name])
    assert result.classification == "unknown"
    assert " than " in result.reason


@pytest.mark.parametrize("name", WITHIN_THE_LIMITS)
def test_large_input_is_approved(name, shared_project):
    assert approves(start(shared_project), request(WITHIN_THE_LIMITS[name]))


@pytest.mark.parametrize("opener", ["[", '{"a":'])
def test_deeply_nested_json_gets_no_answer(opener, shared_project):
    assert not approves(start(shared_project), opener.encode() * 500_000)


@pytest.mark.parametrize("name", GROWING)
def test_work_grows_with_the_input(name, shared_project, monkeypatch):
    spent = []
    monkeypatch.setattr(Dispatcher, "spend", lambda self, steps: spent.append(steps))
    shared_project.judge(GROWING[name](100))
    small = sum(spent)
    shared_project.judge(GROWING[name](1000))
    assert 0 < sum(spent) - small <= 11 * small


def test_fifty_hooks_at_once_on_a_cold_cache(project, cold):
    cache, environ = cold
    assert approves(start(project, **environ), request("ls | head"))  # compiles the modules
    shutil.rmtree(cache)
    hooks = [start(project, **environ) for _ in range(50)]
    for number, hook in enumerate(hooks):
        hook.stdin.write(request("ls | head" if number % 2 else "ls | head; rm x"))
    for hook in hooks:
        hook.stdin.close()
        hook.stdin = None
    assert [approves(hook) for hook in hooks] == [False, True] * 25


def test_a_hook_killed_while_it_writes_the_cache(project, cold):
    cache, environ = cold
    dies = "import os; os.replace = lambda *_: os.kill(os.getpid(), 9); import shellsift.__main__"
    victim = start(project, [sys.executable, "-P", "-c", dies, *HOOK[-2:]], **environ)
    assert victim.communicate(request("ls | head"), timeout=60)[0] == b""
    assert victim.returncode == -9
    assert list(cache.iterdir())
    assert answers_rightly(project, **environ)
    for entry in cache.iterdir():
        entry.write_bytes(entry.read_bytes()[:40])
    assert answers_rightly(project, **environ)


def test_a_home_and_a_package_that_cannot_be_written(project, cold):
    cache, environ = cold
    shutil.rmtree(project.home / ".cache", ignore_errors=True)
    for blocked in (cache, project.home / ".cache"):  # unlike a mode, this stops root as well
        blocked.write_text("")
    project.home.chmod(0o555)
    assert answers_rightly(project, **environ)


@pytest.mark.parametrize("home", ["missing", None])
def test_a_missing_home(home, project):
    folders = {f"XDG_{kind}_HOME": str(project.root / kind) for kind in ("CONFIG", "CACHE")}
    folders["CLAUDE_CONFIG_DIR"] = str(project.root / "claude")
    assert answers_rightly(project, HOME=home and str(project.root / home), **folders)


def test_a_deleted_working_directory(project):
    def enter_and_delete():
        os.mkdir("gone")
        os.chdir("gone")
        os.rmdir("../gone")

    for command in ("rm x", "cat ../.env", "cat ../.e*"):
        assert not approves(start(project, before=enter_and_delete), request(command))
        assert not approves(start(project), request(command, project.work / "gone"))


@pytest.mark.parametrize(
    "name",
    [
        "work/.shellsift/config.toml", "home/.config/shellsift/config.toml",
        "home/.config/shellsift/db/ls.toml", "work/.claude/settings.json", "work/.git/config",
        "work/.env", "work/package.json",
    ],
)  # fmt: skip
def test_a_fifo_where_a_file_is_expected(name, project):
    path = project.root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    os.mkfifo(path)
    command = "ls; git status; grep -r alpha .; cat .git/config; npm ls; rm x"
    assert not approves(start(project), request(command))
