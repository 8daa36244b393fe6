"""The methods of strings, paths and containers that are followed, or that are not always harmless.

Each function returns None for what it leaves to the list of attributes.
"""

from __future__ import annotations

import _string  # type: ignore[import-not-found]  # the parser behind str.format

from shellsift import shapes
from shellsift.call import Call
from shellsift.languages.inline import actions, paths
from shellsift.languages.inline.heap import MAX_TEXT
from shellsift.languages.inline.values import (
    ANYTHING,
    COUNT,
    DATA,
    Arguments,
    Atom,
    Box,
    Literal,
    Name,
    Path,
    exact_texts,
    is_count,
    union,
)
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from shellsift.languages.inline.values import Value, Values
    from shellsift.languages.python.objects import Objects

    Field = tuple[str, str | None, str | None, str | None]
    """Of a format string: the text before the field, then its name, style and conversion."""

NONE = (Literal("None"),)
SOME_NUMBER = (Literal(ANY),)
CLASS = Name("type()")
"""What `type(x)` gives. It can only be printed or compared."""
OWN_CLASS = Name("class()")
OWN = Atom("instance")
"""An instance of one of the code's own classes: see classes.py."""
TABLE = Name("pandas.read_csv()")
"""A table of pandas, and all that is made from one. It is never DATA: `query` runs code."""
OPEN_FILE = Atom("file")
"""DATA that is known to be a file object, and so not the name of a file."""
_TRUTH_VALUES = frozenset((Literal("True"), Literal("False")))


def call(program: Objects, owner: Value, name: str, arguments: Arguments) -> Values | None:
    if isinstance(owner, str) and name == "format":
        return _format(program, owner, arguments)
    if arguments.is_spread:
        return None
    if isinstance(owner, Path):
        return _of_path(program, owner, name, arguments)
    if isinstance(owner, str):
        found = _of_text(program, owner, name, arguments)
    elif isinstance(owner, Box) and not owner.escaped and owner.kind == "list":
        found = _of_list(program, owner, name, arguments)
    elif isinstance(owner, Box) and not owner.escaped:
        found = _of_mapping(program, owner, name, arguments)
    else:
        found = None
    if found is None and _cannot_be_for_a_path(name, arguments):
        program.escape((owner,))
        return program.pass_on(arguments)
    if found is None and name in ("read_text", "read_bytes"):
        return actions.read(program, ANYTHING)
    return found


def _cannot_be_for_a_path(name: str, arguments: Arguments) -> bool:
    """A path's `replace` and `copy` take exactly one argument, the target."""
    is_one = len(arguments.positional) == 1 or "target" in arguments.keywords
    return name in ("replace", "copy") and not is_one


def added(operands: Values) -> Values:
    """The sum of what are not both lists or text."""
    if not operands or not all(isinstance(value, Literal) for value in operands):
        return ANYTHING
    return (COUNT,) if all(map(is_count, operands)) else SOME_NUMBER


# Text


def _of_text(program: Objects, text: str, name: str, arguments: Arguments) -> Values | None:
    if name == "join" and arguments.fit(1):
        lists = [program.in_order(value) for value in arguments.get(0)]
        if len(lists) != 1 or not lists[0]:
            return program.as_text(arguments.get(0))
        return program.concatenate([piece for item in lists[0] for piece in ((text,), item)][1:])
    if name in ("endswith", "startswith"):
        program.show(arguments.everything())
        return ANYTHING
    if name not in program.library.listed("computed") or not arguments.fit(2):
        return None
    if program.call.place.windows and "/" in text:  # a path is followed with `/` for backslashes
        return None
    choices = [exact_texts(values) for values in arguments.positional]
    given = [texts[0] for texts in choices if texts and len(texts) == 1]
    if len(given) < len(choices) or not shapes.is_exact(text):
        return None
    if len(text) * max(map(len, given), default=1) > MAX_TEXT * 8:
        return None
    try:
        result = getattr(text, name)(*given)
    except (TypeError, ValueError):
        return None
    if isinstance(result, list):
        return program.sequence([(piece,) for piece in result], name)
    return (result if len(result) <= MAX_TEXT else ANY,)


def _format(program: Objects, template: str, arguments: Arguments) -> Values:
    program.show(arguments.everything())
    fields = _fields_of(template)
    if fields is None:
        return program.refuse("a format string is not known, or reads attributes")
    pieces: list[Values] = []
    position = 0  # of the argument that the next `{}` takes
    for literal, field, style, conversion in fields:
        pieces.append((literal,))
        if field is None:
            continue
        if style or conversion or "[" in field or arguments.is_spread:
            pieces.append((ANY,))  # which stands for all the rest too
            break
        if field == "":
            pieces.append(arguments.get(position, "", ANYTHING))
            position += 1
        elif field.isdecimal() and len(field) < 4:
            pieces.append(arguments.get(int(field), "", ANYTHING))
        else:
            pieces.append(arguments.keywords.get(field, ANYTHING))
    return program.concatenate(pieces)


def _fields_of(template: str) -> list[Field] | None:
    """None if the template is not known, is malformed or reads an attribute."""
    if not shapes.is_exact(template):
        return None
    try:
        fields: list[Field] = list(_string.formatter_parser(template))
        walks = any(
            "." in (name or "") or _walks_attributes(style or "") for _, name, style, _ in fields
        )
    except ValueError:
        return None
    return None if walks else fields


def _walks_attributes(style: str) -> bool:
    fields = _string.formatter_parser(style)
    return any("." in (field or "") or "{" in (inner or "") for _, field, inner, _ in fields)


def interpolate(program: Objects, templates: Values, given: Values) -> Values:
    """The `%` operator."""
    if not all(isinstance(template, str) for template in templates):
        return program.escape(templates + given)
    exact = exact_texts(templates) or []
    literals = exact[0].replace("%d", "%s").split("%s") if len(exact) == 1 else []
    items: list[Values] | None = None
    if len(literals) > 2 and len(given) == 1:
        items = program.in_order(given[0])
    elif not any(isinstance(value, Box) for value in given):
        items = [given]  # not for a container, since `%s` unpacks a tuple but prints a list
    if items is None or len(items) != len(literals) - 1 or "%" in "".join(literals):
        return program.as_text(given)
    if "%d" in exact[0] and not _TRUTH_VALUES.isdisjoint(union(*items)):  # it prints 0 or 1
        return program.as_text(given)
    pieces: list[Values] = [(literals[0],)]
    for item, literal in zip(items, literals[1:], strict=True):
        pieces += [item, (literal,)]
    return program.concatenate(pieces)


# Paths


def as_paths(names: Iterable[str]) -> Values:
    return tuple(dict.fromkeys(Path(paths.tidy(name)) for name in names))


def joined_path(program: Objects, parts: Sequence[Values]) -> Values:
    found = program.combinations(actions.file_names(program, part) for part in parts)
    return as_paths([ANY] if found is None else map(paths.join, found))


def path_attribute(program: Objects, path: Path, name: str) -> Values | None:
    if name in program.library.listed("path_writes"):
        return program.note(Call.changes, f"Path.{name} changes files")
    if name == "parent":
        return as_paths(paths.parents(path.text))
    if name == "name":
        return ("" if path.text in (".", "/") else paths.last_name(path.text),)
    if name == "stem":
        return (paths.split_ending(paths.last_name(path.text))[0],)
    if name == "path":  # of an entry from os.scandir
        return (path.text,)
    return None


def _of_path(program: Objects, path: Path, name: str, arguments: Arguments) -> Values | None:
    text, first = path.text, arguments.get(0)
    if name in ("read_text", "read_bytes"):
        program.pass_on(arguments)
        return actions.read(program, (path,))
    if name in ("write_text", "write_bytes"):
        return actions.write(program, (path,))
    if name == "open" and arguments.fit(5, "mode buffering encoding errors newline"):
        return opened(program, (path,), arguments.get(0, "mode", ("r",)))
    if name in ("glob", "rglob") and arguments.fit(1) and first:
        start = "**/" if name == "rglob" else ""
        patterns = [start + paths.tidy(p) for p in actions.file_names(program, first)]
        below = [shape for pattern in patterns for shape in paths.globbed(pattern, hidden=True)]
        return program.collection(as_paths(paths.join((text, shape)) for shape in below), name)
    if name == "joinpath" and not arguments.keywords:
        return joined_path(program, [(path,), *arguments.positional])
    if name in ("with_name", "with_suffix") and arguments.fit(1) and first:
        names = actions.file_names(program, first)
        if name == "with_suffix":
            return as_paths(paths.split_ending(text)[0] + ending for ending in names)
        return as_paths(paths.join((p, other)) for p in paths.parents(text) for other in names)
    return _of_path_alone(program, text, name) if arguments.fit(0) else None


def _of_path_alone(program: Objects, text: str, name: str) -> Values | None:
    if name == "iterdir":
        return program.collection(as_paths([paths.join((text, paths.ENTRY))]), name)
    if name == "as_posix":
        return (text,)
    if name == "expanduser":
        return as_paths([paths.expand_home(program.call, text)])
    if name == "resolve":
        return as_paths([paths.real(program.call, text)])
    if name == "absolute":
        return as_paths([paths.join((paths.real(program.call, "."), text))])
    return None


def opened(program: Objects, names: Values, modes: Values) -> Values:
    exact = exact_texts(modes)
    if exact is None:
        return program.refuse("opens a file in a mode that is not known")
    for mode in exact:
        mode = mode.replace("|", ":").partition(":")[0]  # what follows is a tar's compression
        writes = set(mode) - set("rbtU")
        if ("+" in mode or not writes) and names != (OPEN_FILE,):
            actions.read(program, names)
        if writes:
            actions.write(program, names)
    return (OPEN_FILE,)


# Containers


def _of_list(program: Objects, box: Box, name: str, arguments: Arguments) -> Values | None:
    """Lists, tuples and sets are one kind here."""
    if name == "sort" and arguments.fit(0, "key reverse"):
        program.loosen(box)
        program.apply(arguments.keywords.get("key", ()), Arguments(program.items(box)))
        return NONE
    if not arguments.fit(2):
        return None
    if name in ("append", "add", "insert"):
        program.put(box, arguments.get(1 if name == "insert" else 0))
    elif name in ("extend", "update"):
        program.put(box, program.iterate(arguments.everything()))
    elif name in ("pop", "remove", "discard", "reverse", "clear"):
        program.pass_on(arguments)  # a KeyError hands them back
        program.loosen(box)
        return program.items(box) if name == "pop" else NONE
    elif name in ("index", "count"):
        program.show((box, *arguments.everything()))
        return (COUNT,)
    else:
        return None
    return NONE


def _of_mapping(program: Objects, box: Box, name: str, arguments: Arguments) -> Values | None:
    if not arguments.fit(2):
        return None
    if name in ("get", "pop", "setdefault"):
        default = arguments.get(1, "", NONE)
        if name == "setdefault":
            program.put_entry(box, arguments.get(0), default)
        return union(program.index((box,), arguments.get(0)), default)
    if name == "keys":
        return program.collection(program.keys(box), name)
    if name == "values":
        return program.collection(program.items(box, DATA), name)
    if name == "items":
        return program.collection(program.sequence([program.keys(box), program.items(box)]), name)
    return None
