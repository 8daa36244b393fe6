"""What the other shells mean on Windows, which the verdict tests cannot be run as."""

import pytest

from shellsift.context import Context
from shellsift.dispatch import analyse
from shellsift.effects import Kind
from shellsift.languages.windows.command_line import quote, split_command_line
from shellsift.programs.catalog import Catalog

CATALOG = Catalog()


def parts(command, shell, cwd="/c/work", path=""):
    context = Context(cwd, "/c/Users/me", {"PATH": path}, CATALOG, windows=True)
    return list(analyse(command, shell, context).walk())


def effects(*arguments, **keywords):
    return {(e.kind, e.target) for part in parts(*arguments, **keywords) for e in part.effects}


@pytest.mark.parametrize(
    ("shell", "command", "programs"),
    [
        (
            "powershell",
            "ls | ? Name | sort | select -f 1",
            "Get-ChildItem Where-Object Sort-Object Select-Object",
        ),
        ("powershell", "RM a; ri b; where.exe c", "Remove-Item Remove-Item where"),
        ("nushell", "ls | get name | str join", "ls get str join"),
        ("cmd", "DIR/b & Del a", "dir del"),
    ],
)
def test_a_command_is_named_as_a_rule_would_name_it(shell, command, programs):
    assert " ".join(part.program for part in parts(command, shell) if part.program) == programs


@pytest.mark.parametrize(
    ("shell", "command", "path"),
    [
        ("powershell", r"cat src\..\a.txt", "/c/work/a.txt"),
        ("powershell", r"cat D:\a.txt", "/d/a.txt"),
        ("powershell", r"cat \Users\me\a.txt", "/c/Users/me/a.txt"),
        ("powershell", r"cat $env:APPDATA\a.txt", "/c/Users/me/AppData/Roaming/a.txt"),
        ("powershell", r"cat ~\a.txt", "/c/Users/me/a.txt"),
        ("nushell", r"open 'D:\a.txt'", "/d/a.txt"),
        ("cmd", r"type \Users\me\a.txt", "/c/Users/me/a.txt"),
    ],
)
def test_paths_are_spelt_one_way(shell, command, path):
    assert effects(command, shell) == {(Kind.READS, path)}


def test_git_bash_rewrites_a_single_slash():
    assert effects("cmd //c dir", "bash") == set()
    assert effects("MSYS_NO_PATHCONV=1 cmd /c dir", "bash") == set()
    assert effects("cmd /c dir", "powershell") == set()
    assert effects("cmd /c dir", "bash") == {(Kind.UNKNOWN, None)}


def test_cmd_looks_for_a_program_in_the_current_directory_first(tmp_path):
    assert effects("whoami", "cmd", tmp_path.as_posix()) == set()
    (tmp_path / "WhoAmI.bat").touch()
    assert effects("whoami", "cmd", tmp_path.as_posix()) == {(Kind.RUNS, None)}


def test_a_batch_file_on_the_path_reads_its_arguments_as_code(tmp_path):
    command, folder = "basename 'a&del'", tmp_path.as_posix()
    assert effects(command, "powershell", path=folder) == set()
    (tmp_path / "basename.cmd").touch()
    assert effects(command, "powershell", path=folder) == {(Kind.UNKNOWN, None)}


@pytest.mark.parametrize("argument", ["a", "", "a b", 'a"b', "a b\\", '\\"', "a\\\\b", '" "'])
def test_a_quoted_argument_is_split_back_whole(argument):
    found = split_command_line(f"{quote(argument, escape=True)} z")
    assert [text for text, _, _ in found] == [argument, "z"]


@pytest.mark.parametrize("shell", ["powershell", "nushell", "cmd"])
@pytest.mark.parametrize(
    "command", ["(" * 500 + "echo a" + ")" * 500, "echo " + "a" * 60_000], ids=["deep", "long"]
)
def test_code_past_a_limit_is_unknown(shell, command):
    assert effects(command, shell) == {(Kind.UNKNOWN, None)}
