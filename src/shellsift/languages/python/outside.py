"""The roles in library.toml that open files, start programs or contact hosts. See models.py."""

from __future__ import annotations

import re

from shellsift.call import Call
from shellsift.languages.inline import actions, paths
from shellsift.languages.inline.values import (
    ANYTHING,
    Arguments,
    Box,
    Literal,
    Name,
    exact_texts,
    union,
)
from shellsift.languages.python import methods
from shellsift.shapes import ANY, is_exact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.inline.values import Values
    from shellsift.languages.python.models import Model
    from shellsift.languages.python.objects import Objects

BY_ROLE: dict[str, Model] = {}

_TRUE, _FALSE = (Literal("True"),), (Literal("False"),)
_REQUEST = Name("urllib.request.Request()")
_PROCESS_OPTIONS = """
    args shell cwd stdin stdout stderr input capture_output text universal_newlines encoding errors
    check timeout bufsize
"""


def _role(model: Model) -> Model:
    BY_ROLE[model.__name__] = model
    return model


# Files


@_role
def open_file(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(6, "file filename mode buffering encoding errors newline"):
        return None
    program.escape(union(*given.positional[2:], given.keywords.get("errors", ())))  # it keeps them
    names = given.get(0, "file") or given.get(0, "filename")
    return methods.opened(program, names, given.get(1, "mode", ("r",)))


@_role
def read_file(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """It reads the file that its first argument names, or for `cmp` its first two."""
    if not given.fit(2, "events shallow") or not given.has(0):
        return None
    count = 2 if callee.member == "cmp" else 1
    methods.opened(program, union(*given.positional[:count]), ("r",))
    return program.escape(union(*given.positional[count:], *given.keywords.values()))


@_role
def open_handle(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(2, "mode"):
        return None
    methods.opened(program, given.get(0), given.get(1, "mode", ("r",)))
    return (Name(f"{callee.text}()"),)


@_role
def parse_handle(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return open_handle(program, callee, given) if given.fit(1) else None


@_role
def new_handle(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(0, "allow_no_value delimiters inline_comment_prefixes interpolation strict"):
        return None
    if given.keywords.get("interpolation", methods.NONE) != methods.NONE:
        return None  # it would be handed the parser
    program.pass_on(given)
    return (Name(f"{callee.text}()"),)


@_role
def read_files(program: Objects, callee: Name, given: Arguments) -> Values | None:
    for value in given.get(0, "filenames"):
        actions.read(program, union(*(program.in_order(value) or [(value,)])))
    return ANYTHING


@_role
def database(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1, "timeout uri"):
        return None
    for name in actions.file_names(program, given.get(0) or ANYTHING):
        if given.keywords.get("uri") == _TRUE and name.endswith("?mode=ro") and name[:5] == "file:":
            name = name[5:-8]
            if any(char in name for char in "%?#") or name[:2] == "//" or not is_exact(name):
                return None
        elif name == ":memory:":
            continue
        elif name[:5] == "file:":
            return None
        elif not program.call.disk.exists(program.call.locate(name) or ""):
            program.refuse("opens a database that is not seen to exist, which would create it")
        actions.read(program, (name,))
    return (Name(f"{callee.text}()"),)


@_role
def same_handle(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return (Name(callee.text.rpartition(".")[0]),) if given.fit(0) else None


@_role
def query(program: Objects, callee: Name, given: Arguments) -> Values | None:
    program.escape(given.get(1))
    for statement in exact_texts(given.get(0)) or [ANY]:
        statement = re.sub(r"\?\d*|:[a-z_]+(?=[\s,)]|$)", " 1 ", statement)  # parameters are values
        program.defer("sql", lambda word: program.call.run_code("sqlite", word), statement)
    return same_handle(program, callee, Arguments()) if given.fit(2) else None


@_role
def read_table(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1, " ".join(program.library.listed("table_options"))) or not given.has(0):
        return None
    if given.get(0) != (methods.OPEN_FILE,):
        names = actions.file_names(program, given.get(0))
        if any(":" in name[2:] for name in names):  # an address
            return None
        actions.read(program, tuple(paths.expand_home(program.call, name) for name in names))
    return (methods.TABLE,) if program.are_simple(union(*given.keywords.values())) else None


@_role
def table_method(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """The first argument of `to_string`, also called `buf`, is a file to write."""
    if "buf" in given.keywords or (callee.member == "to_string" and given.has(0)):
        return None
    return (methods.TABLE,) if program.are_simple(given.everything()) else None


# Other programs and hosts


@_role
def fetch(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1, "timeout"):
        return None
    program.escape(given.keywords.get("timeout", ()))
    if given.get(0) != (_REQUEST,):
        actions.fetch(program, given.get(0))
    return (methods.OPEN_FILE,)


@_role
def request(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """It counts as fetched when it is made, since nothing can change it."""
    if not given.fit(1, "headers"):
        return None
    for headers in given.keywords.get("headers", ()):
        if not isinstance(headers, Box):
            return None
        names = exact_texts(program.keys(headers)) or [ANY]
        if not {name.lower() for name in names} <= {"accept", "user-agent"}:
            return None
        texts = exact_texts(program.items(headers))
        if texts is None or any(actions.is_inherited(program.call, text) for text in texts):
            return None
    actions.fetch(program, given.get(0))
    return (_REQUEST,)


@_role
def shell_command(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1):
        return None
    return actions.start(program, [given.get(0)], (), shell=True, redirected=False)


@_role
def process(program: Objects, callee: Name, given: Arguments) -> Values | None:
    shell = given.keywords.get("shell", _FALSE)
    if not given.fit(1, _PROCESS_OPTIONS) or shell not in (_TRUE, _FALSE):
        return None
    if program.reads_args:  # the result's `args` is the very list, which could then be changed
        program.escape(given.get(0, "args"))
    redirected = "stdout" in given.keywords or "stderr" in given.keywords
    directories = given.keywords.get("cwd", ())
    for command in given.get(0, "args") or ANYTHING:
        words = [(command,)] if isinstance(command, str) else program.in_order(command)
        if words is None or (shell == _TRUE and not isinstance(command, str)):
            return program.note(Call.runs, "runs a command that is not known")
        actions.start(program, words, directories, shell=shell == _TRUE, redirected=redirected)
    kept = [values for name, values in given.keywords.items() if name != "args"]
    return program.escape(union(*kept))  # the result has some as attributes
