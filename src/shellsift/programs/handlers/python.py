"""python as a program: finds its code or module, and checks what its directory could shadow."""

from __future__ import annotations

import sys

from shellsift.languages.inline import splices
from shellsift.programs import roles
from shellsift.programs.arguments import parse
from shellsift.programs.spec import Spec
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.tomlcache import Table
    from shellsift.values import Stream, Word

# Modules of the standard library that can be run, as levels of a spec.
_MAINS: dict[str, Table] = {
    "json.tool": {
        "options": """
            --sort-keys --no-ensure-ascii --json-lines --indent= --tab --no-indent --compact
        """,
        "operands": ["read", "write"],
    },
    "ast": {"options": "-a --include-attributes -i= --indent= -m= --mode=", "operands": ["read"]},
    "base64": {"options": "-d -e -u", "operands": ["read"]},
    "calendar": {"operands": ["text..."]},
    "platform": {},
    "site": {"options": "--user-base --user-site"},
    "tarfile": {"options": "-v --verbose -l=read --list=read -t=read --test=read"},
    "tokenize": {"options": "-e --exact", "operands": ["read"]},
    "zipfile": {"options": "-l=read --list=read -t=read --test=read"},
}
_WRITERS = ("compileall", "ensurepip", "py_compile", "venv", "zipapp")
# `python -m NAME` is the program NAME.
_PROGRAMS = """
    bandit black coverage flake8 isort mypy pip pipdeptree pipenv pipx poetry pycodestyle pyflakes
    pylint pyright pytest ruff tox twine uv yamllint
"""
_LOOK_NO_FURTHER = ("pip", "ruff", "uv")  # they import no other package from the directory
# What some Python imports that is not in the standard library of the one that runs shellsift,
# and then what pandas does.
_ALSO_IMPORTED = """
    annotationlib apport apt_pkg binhex cgi chunk compression cython distutils imp org
    java problem_report sre_compile sre_constants sre_parse tomli tomllib tzdata vms_lib yaml zipp
    bottleneck cloudpickle dateutil fsspec jinja2 mkl numba numexpr numpy pandas pyarrow pytz scipy
    six zstandard
"""
_MODULE_ENDINGS = (".py", ".pyc", ".pyw", ".pyd", ".so")


def run(call: Call, arguments: Arguments) -> Stream | None:
    operands = arguments.operands
    modes = [given for given in arguments.options if given.name in ("-c", "-m", "-mjson.tool")]
    if not modes:
        return _run_input(call, arguments)
    mode = modes[0]
    if mode.name == "-mjson.tool":
        operands = [mode.word.with_shape("json.tool"), *operands]
    # The parser takes -c and -m for flags, so their value must be the very next word.
    is_last = mode is arguments.options[-1] and arguments.dashes is None
    if not is_last or not mode.word.known.endswith(mode.name[1:]) or not operands:
        call.unknown(f"the value of {mode.name} is not the next word", mode.word)
        return None
    if operands[0].many:
        call.unknown(f"the value of {mode.name} could be several words", operands[0])
    if mode.name != "-c":
        return _run_module(call, arguments, operands)
    _check_shadows(call, arguments)
    return splices.run(call, "python", operands[0], [operands[0].with_shape("-c"), *operands[1:]])


def launch(call: Call, arguments: Arguments) -> Stream | None:
    """The launcher `py`, where the choice of a Python may come before --version."""
    is_query = arguments.has("--version", "-V", "-VV") and not arguments.operands
    return None if is_query else run(call, arguments)


def _run_input(call: Call, arguments: Arguments) -> Stream | None:
    operands = arguments.operands
    if operands and (operands[0].text != "-" or arguments.dashes is not None):
        call.take_input()
        call.runs(f"runs the script {operands[0]}", operands[0])
        return None
    _check_shadows(call, arguments)
    return splices.run_input(call, "python", operands or [call.words[0].with_shape("")])


def _run_module(call: Call, arguments: Arguments, words: Sequence[Word]) -> Stream | None:
    name = words[0].text or ""
    if name in _PROGRAMS.split():
        _check_shadows(call, arguments, name)
        return call.run(words)
    call.take_input()
    call.part.subcommand = ("-m", str(words[0]))
    if name in _WRITERS:
        call.changes("writes files", words[0])
    elif name not in _MAINS:
        call.runs(f"runs the module {words[0]}", words[0])
    else:
        _check_shadows(call, arguments)
        found = parse(Spec({"default": "safe", **_MAINS[name]}), words[1:])
        for reason, word in found.problems:
            call.unknown(reason, word)
        roles.apply_options(call, found)
        roles.apply_operands(call, found, found.spec.operands)
    return UNKNOWN


def _check_shadows(call: Call, arguments: Arguments, program: str = "") -> None:
    """Python imports from its directory first, also for its own needs, such as a traceback.

    `program` is the package that `-m` runs, if it is not in the standard library.
    """
    if arguments.has("-I", "-P"):
        return
    directory = call.locate()
    entries = None if directory is None else call.disk.entries(directory)
    if entries is None:
        call.runs("imports from its directory first, which cannot be checked")
        return
    others = {program, *_ALSO_IMPORTED.split()}
    is_any = program != "" and program not in _LOOK_NO_FURTHER  # its imports are not known
    for name, is_directory, _ in entries:
        if not is_directory and not name.lower().endswith(_MODULE_ENDINGS):
            continue
        module = name.partition(".")[0].lower()
        is_private = module.startswith("_") and not module.endswith("__")
        if not (is_any or is_private or module in others or module in sys.stdlib_module_names):
            continue
        if not is_directory or _is_package(call, f"{directory}/{name}", module in others):
            call.runs(f"may import {name} from its directory")
            return


def _is_package(call: Call, path: str, may_be_missing: bool) -> bool:
    """Without an `__init__`, a directory is imported only if no real package has its name."""
    inside = call.disk.entries(path)
    if inside is None:
        return True
    names = [name.lower() for name, _, _ in inside]
    if may_be_missing:  # `copy` tries to import org.python
        return any(name == "python" or name.endswith(_MODULE_ENDINGS) for name in names)
    return any(name.startswith("__init__.") for name in names)
