"""The functions that library.toml gives a role of their own.

Each takes the function called and its arguments, and returns None for a call that it cannot follow.
Such a call is refused, unless the role is `_harmless`. The arguments already count as printed.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.call import Call
from shellsift.languages.inline import actions, paths
from shellsift.languages.inline.values import (
    ANYTHING,
    DATA,
    Arguments,
    Box,
    Function,
    Literal,
    Name,
    exact_texts,
    union,
)
from shellsift.languages.javascript import json_files
from shellsift.languages.javascript.methods import UNDEFINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.languages.inline.values import Values
    from shellsift.languages.javascript.objects import Objects

    Model = Callable[[Objects, Name, Arguments], Values | None]

BY_ROLE: dict[str, Model] = {}
HARMLESS: set[str] = set()
"""The roles that are only followed for the sake of paths. Such a function may become DATA."""

COMPILED = Name("code()")
_STREAM = Name("stream()")
STREAMS = (Name("process.stdin"), _STREAM)


def _guarded(model: Model) -> Model:
    BY_ROLE[model.__name__] = model
    return model


def _harmless(model: Model) -> Model:
    HARMLESS.add(model.__name__)
    return _guarded(model)


def _options(program: Objects, values: Values, allowed: str) -> dict[str, Values] | None:
    """The options in an argument, if all are `allowed`. Text is an encoding."""
    found: dict[str, Values] = {}
    for value in values:
        if isinstance(value, Box):
            fields = value.known_fields()
            if fields is None or not set(fields) <= set(allowed.split()):
                return None
            for name, items in fields.items():
                found[name] = union(found.get(name, ()), items)
        elif not isinstance(value, str | Literal):  # even a function can have properties
            return None
    return found


# Data


@_harmless
def text(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return program.concatenate(given.positional[:1])


@_guarded
def stringify(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if any(value == DATA or isinstance(value, Function | Name) for value in given.get(1)):
        program.check_called(given.get(1))
        program.pass_on(given)
    return (shapes.ANY,)


@_guarded
def parse(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if given.has(1):
        program.risk("lets a function fill in the properties of parsed JSON")
    return program.pass_on(given)


@_guarded
def copies(program: Objects, callee: Name, given: Arguments) -> Values | None:
    program.risk(f"sets properties with Object.{callee.member}")
    return program.pass_on(given)


@_guarded
def contents(program: Objects, callee: Name, given: Arguments) -> Values | None:
    owners = given.get(0)
    keys = program.own_keys(owners)
    if callee.member == "keys":
        return program.collection(keys, "keys")
    items = union(
        *(program.items(v) if isinstance(v, Box) else program.escape((v,)) for v in owners)
    )
    is_pairs = callee.member == "entries"
    return program.collection(program.sequence([keys, items]) if is_pairs else items, "values")


@_guarded
def inspects(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """Other options are functions to call, or are handed to an object's own inspector."""
    allowed = "breakLength colors compact depth maxArrayLength maxStringLength showHidden"
    options = _options(program, given.get(1), allowed)
    if options is None:
        return None
    return program.escape(union(*options.values(), *given.positional[2:]))


@_guarded
def hashes(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """Not DATA, since a hash is a stream."""
    program.pass_on(given)
    return (Name("hash()"),)


@_guarded
def compresses(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """With the option `info`, the result holds a stream."""
    options = _options(program, given.get(1), "level")
    return None if options is None else program.escape(union(given.get(0), *options.values()))


@_guarded
def compiles(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """A check of syntax: nothing can be done with the result."""
    if callee.text == "vm.Script" and _options(program, given.get(1), "filename") is None:
        return None
    return (COMPILED,)


@_guarded
def require(program: Objects, callee: Name, given: Arguments) -> Values | None:
    found = []
    for name in actions.file_names(program, given.get(0) or ANYTHING):
        if not name.endswith(".json"):
            found.append(program.module(name))
        elif (path := json_files.located(program.call, name)) is None:
            found.append(program.note(Call.runs, f"{shapes.show(name)} may lead to a script"))
        else:
            found.append(actions.read(program, (path,)))
    return union(*found)


# Paths


@_harmless
def known_directory(program: Objects, callee: Name, given: Arguments) -> Values | None:
    is_home = callee.member == "homedir"
    return (program.call.place.home if is_home else paths.real(program.call, "."),)


@_harmless
def joined(program: Objects, callee: Name, given: Arguments) -> Values | None:
    pieces = given.positional[:1] if callee.member == "normalize" else given.positional
    if callee.member == "resolve":  # it does not even look at what is before an absolute part
        pieces = [tuple("" if isinstance(v, Literal) else v for v in piece) for piece in pieces]
    found = program.combinations(actions.file_names(program, piece) for piece in pieces)
    if found is None:
        return None
    if callee.member == "resolve":
        return tuple(paths.absolute(program.call, paths.join(parts)) for parts in found)
    wholes = ["/".join(filter(None, parts)) for parts in found]
    return tuple(paths.normal(whole) + ("/" if whole[1:].endswith("/") else "") for whole in wholes)


@_harmless
def path_part(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1):
        return None
    names = [name.rstrip("/") or name for name in actions.file_names(program, given.get(0))]
    if callee.member == "basename":
        return tuple(map(paths.last_name, names))
    return tuple(parent or "." for name in names for parent in paths.parents(name))


# Files


@_guarded
def entries(program: Objects, callee: Name, given: Arguments) -> Values | None:
    options = _options(program, given.get(1), "encoding recursive withFileTypes")
    if options is None:
        return None
    is_deep = "recursive" in options
    names: Values = (paths.DESCENDANT if is_deep else paths.ENTRY,)
    if "withFileTypes" in options:
        entry = program.box("entry")
        program.put(entry, (paths.ENTRY,), "name")
        is_certain = options["withFileTypes"] == (Literal("true"),) and len(given.get(1)) == 1
        names = (entry,) if is_certain else (entry, *names)
    if "encoding" in options or any(isinstance(value, str) for value in given.get(1)):
        names = ANYTHING  # a name in hex, say, is not the name of an entry
    return program.collection(names, "entries")


@_guarded
def read_file(program: Objects, callee: Name, given: Arguments) -> Values | None:
    # With the option `flag`, reading truncates or creates the file.
    callbacks = tuple(value for value in given.get(1) if isinstance(value, Function))
    options = tuple(value for value in given.get(1) if value not in callbacks)
    if not given.fit(3) or _options(program, options, "encoding end start") is None:
        return None
    program.check_called(given.get(2))
    program.escape(callbacks + given.get(2))
    return actions.read(program, given.get(0))


@_guarded
def read_stream(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return read_file(program, callee, given) and (_STREAM,)


@_guarded
def read_lines(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if given.fit(1) and given.get(0) and all(value in STREAMS for value in given.get(0)):
        return (_STREAM,)
    options = _options(program, given.get(0), "crlfDelay input output terminal")
    if options is None or not given.fit(1):
        return None
    inputs, outputs = options.get("input", ()), options.get("output", ())
    is_known = set(inputs) <= set(STREAMS) and set(outputs) <= {Name("process.stdout")}
    return (_STREAM,) if is_known else None


@_guarded
def same_handle(program: Objects, callee: Name, given: Arguments) -> Values | None:
    program.check_called(given.everything())
    program.pass_on(given)
    return (Name(callee.text.rpartition(".")[0]),)


@_guarded
def listen(program: Objects, callee: Name, given: Arguments) -> Values | None:
    events = exact_texts(given.get(0))
    if events is None or not program.library.listed("events").issuperset(events):
        return None
    return same_handle(program, callee, given)


@_guarded
def write_file(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return actions.write(program, given.get(0))


# Other programs and hosts


@_guarded
def fetch(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return actions.fetch(program, given.get(0)) if given.fit(1) else None


@_guarded
def process(program: Objects, callee: Name, given: Arguments) -> Values | None:
    shell = callee.member == "execSync"
    last = 1 if shell else 2
    options = _options(program, given.get(last), "cwd encoding maxBuffer stdio timeout")
    if options is None or not given.fit(last + 1):
        return None
    directories = options.get("cwd", ())
    if len(given.get(last)) > 1:  # one set of options may name none
        directories += UNDEFINED
    lists = [program.in_order(value) for value in given.get(1)] if not shell else []
    for words in lists or [[]]:
        if words is None:
            return program.note(Call.runs, "runs a command that is not known")
        command = [given.get(0), *words]
        actions.start(program, command, directories, shell=shell, redirected="stdio" in options)
    return ANYTHING
