"""The functions that library.toml gives a role of their own.

Each takes the function called and its arguments, and returns None for a call that it cannot follow.
Such a call is refused, unless the role is `_harmless`. The arguments already count as printed.
"""

from __future__ import annotations

from shellsift.languages.inline import actions, paths
from shellsift.languages.inline.flow import ending_in
from shellsift.languages.inline.values import (
    ANYTHING,
    COUNT,
    DATA,
    Arguments,
    Box,
    Name,
    Path,
    exact_texts,
    is_count,
    union,
)
from shellsift.languages.python import methods
from shellsift.shapes import ANY, is_exact

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.languages.inline.values import Values
    from shellsift.languages.python.objects import Objects

    Model = Callable[[Objects, Name, Arguments], Values | None]

BY_ROLE: dict[str, Model] = {}
HARMLESS: set[str] = set()
"""The roles that are only followed for the sake of paths. Such a function may become DATA."""


def _guarded(model: Model) -> Model:
    BY_ROLE[model.__name__] = model
    return model


def _harmless(model: Model) -> Model:
    HARMLESS.add(model.__name__)
    return _guarded(model)


# Built-in functions


@_harmless
def text(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return program.concatenate(given.positional) if given.fit(1) else None


@_harmless
def length(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return (COUNT,)


@_harmless
def counting(program: Objects, callee: Name, given: Arguments) -> Values | None:
    is_upward = given.fit(2) and (not given.has(1) or all(map(is_count, given.get(0))))
    return program.collection((COUNT,), "range") if is_upward else None


@_harmless
def same_items(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1, "key reverse"):
        return None
    if callee.member == "iter" and (DATA in given.get(0) or methods.OWN in given.get(0)):
        return None  # its `__iter__` may give any object
    items = program.iterate(given.get(0))
    program.apply(given.keywords.get("key", ()), Arguments(items))
    return program.collection(items, "same")


@_harmless
def one_item(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(9, "key default"):
        return None
    is_choice = given.has(1) and callee.member != "next"
    items = union(*given.positional) if is_choice else program.iterate(given.get(0))
    program.apply(given.keywords.get("key", ()), Arguments(items))
    return union(items, given.get(1, "default"))


@_harmless
def numbered(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(2, "start"):
        return None
    number = methods.added(given.get(1, "start", (COUNT,)))
    return program.collection(program.sequence([number, program.iterate(given.get(0))]), "pairs")


@_harmless
def zipped(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return program.collection(program.sequence([*map(program.iterate, given.positional)]), "pairs")


@_harmless
def chained(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return program.collection(program.iterate(given.everything()), "same")


@_harmless
def mapped(program: Objects, callee: Name, given: Arguments) -> Values | None:
    items = Arguments(*map(program.iterate, given.positional[1:]))
    return program.collection(program.apply(given.get(0), items), "map")


@_harmless
def filtered(program: Objects, callee: Name, given: Arguments) -> Values | None:
    items = program.iterate(given.get(1))
    program.apply(tuple(f for f in given.get(0) if f not in methods.NONE), Arguments(items))
    return program.collection(items, "same")


@_harmless
def some_items(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(4) or any(isinstance(v, Box) and v.kind != "list" for v in given.get(0)):
        return None  # from a mapping, `choice` takes a value
    items, function = program.iterate(given.get(0)), callee.member
    program.escape(union(*given.positional[1:]))
    if function == "filter":  # fnmatch's
        patterns = exact_texts(given.get(1)) or ["*"]
        endings = [pattern.rpartition("*")[2] for pattern in patterns]
        items = items if set("?[]") & set("".join(patterns)) else ending_in(items, endings)
    return items if function == "choice" else program.collection(items, "same")


@_harmless
def new_stream(program: Objects, callee: Name, given: Arguments) -> Values | None:
    program.pass_on(given)
    return (methods.OPEN_FILE,)


@_guarded
def one_argument(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """With a second, `deepcopy` hands back the owners of bound methods."""
    return program.pass_on(given) if given.fit(1) else None


@_guarded
def type_of(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """A class may do what its instances cannot: that of a file opens any other."""
    return (methods.CLASS,) if given.fit(1) else None


@_guarded
def literal_attribute(program: Objects, callee: Name, given: Arguments) -> Values | None:
    names = exact_texts(given.get(1))
    if names is None or not given.fit(3) or not all(map(str.isidentifier, names)):
        return None
    return union(*(program.attribute(given.get(0), name) for name in names), given.get(2))


@_guarded
def literal_import(program: Objects, callee: Name, given: Arguments) -> Values | None:
    names = exact_texts(given.get(0))
    if names is None or not given.fit(1) or not all(map(str.isidentifier, names)):
        return None
    return union(*map(program.module, names))


@_guarded
def find_module(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """For a dotted name it would import the package."""
    names = exact_texts(given.get(0))
    return ANYTHING if names and given.fit(1) and all(map(str.isidentifier, names)) else None


@_guarded
def parse(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """Nothing runs, but a syntax error quotes its line from the file that is named."""
    if given.has(1, "filename"):
        actions.read(program, given.get(1, "filename"))
    return program.pass_on(given)


@_guarded
def code_object(program: Objects, callee: Name, given: Arguments) -> Values | None:
    parse(program, callee, given)
    return (Name("code()"),)


@_guarded
def line(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """A plain `python` may be Python 2, whose `input` runs what it reads."""
    return program.pass_on(given) if program.call.part.label.startswith("python3") else None


@_guarded
def load_yaml(program: Objects, callee: Name, given: Arguments) -> Values | None:
    loaders = given.get(1, "Loader")
    is_safe = all(isinstance(v, Name) and v.text.startswith("yaml.") for v in loaders)
    is_safe = is_safe and all(isinstance(v, Name) and v.text.endswith("Loader") for v in loaders)
    return program.escape(given.get(0, "stream")) if loaders and is_safe else None


@_guarded
def variable(program: Objects, callee: Name, given: Arguments) -> Values | None:
    default = given.get(1, "default", methods.NONE)
    return union(actions.variable(program, given.get(0, "key")), default)


# The code's own classes


@_guarded
def parent(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """`super()` takes the first parameter as it is now. From a class it gives unbound methods."""
    function = program.scope.owner
    first = program.scope.find(function.names[0]) if function and function.names else None
    is_instance = first is not None and program.read(first) == (methods.OWN,)
    return (methods.OWN,) if is_instance and given.fit(0) else None


@_guarded
def record_class(program: Objects, callee: Name, given: Arguments) -> Values | None:
    program.pass_on(given)
    return (methods.OWN_CLASS,)


@_guarded
def record_options(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(0, "eq frozen kw_only order repr slots"):
        return None
    program.pass_on(given)
    return (callee,)


@_guarded
def record_field(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """Not DATA, since it comes to hold its annotation."""
    program.pass_on(given)
    return (Name(f"{callee.text}()"),)


# Paths


@_guarded
def path(program: Objects, callee: Name, given: Arguments) -> Values | None:
    """Not harmless as DATA: `Path.replace(a, b)` has the arguments of a string's `replace`."""
    return methods.joined_path(program, given.positional)


@_harmless
def current_directory(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return (paths.real(program.call, "."),)


@_harmless
def known_directory(program: Objects, callee: Name, given: Arguments) -> Values | None:
    is_home = callee.member == "home"
    return methods.as_paths([program.call.place.home if is_home else paths.real(program.call, ".")])


@_harmless
def joined(program: Objects, callee: Name, given: Arguments) -> Values | None:
    found = program.combinations(actions.file_names(program, part) for part in given.positional)
    return None if found is None or given.keywords else tuple(map(paths.join, found))


@_harmless
def path_function(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if given.keywords:
        return None
    names, function = actions.file_names(program, given.get(0)), callee.member
    parents = tuple(parent for name in names for parent in paths.parents(name))
    if function == "dirname":
        return parents
    if function == "split":
        return program.sequence([parents, tuple(map(paths.last_name, names))])
    if function == "splitext":
        pairs = [paths.split_ending(name) for name in names]
        # A listed name may have its ending in another letter case.
        endings = tuple(p[1] for p in pairs) if all(map(is_exact, names)) else (ANY,)
        return program.sequence([tuple(p[0] for p in pairs), endings])
    if function in ("basename", "normpath"):
        return tuple(map(paths.last_name if function == "basename" else paths.normal, names))
    placed = {"abspath": paths.absolute, "realpath": paths.real, "expanduser": paths.expand_home}
    return tuple(placed[function](program.call, name) for name in names)


@_harmless
def entry_names(program: Objects, callee: Name, given: Arguments) -> Values | None:
    return program.collection((paths.ENTRY,), "entries")


@_harmless
def entry_paths(program: Objects, callee: Name, given: Arguments) -> Values | None:
    directories = actions.directory_names(program, given.get(0, "path"))
    # Unlike a real `Path`, an entry keeps the directory as it was spelt.
    entries = tuple(Path(paths.join((directory, paths.ENTRY))) for directory in directories)
    return program.collection(entries, "entries")


@_harmless
def walk(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(2, "top topdown followlinks"):
        return None
    tops = actions.file_names(program, given.get(0, "top"))
    roots: Values = (*tops, *(paths.join((top, paths.DESCENDANT)) for top in tops))
    directories = program.collection((paths.ENTRY,), "directories")
    if program.iterate(directories) != (paths.ENTRY,):  # the walk enters whatever the loop adds
        roots = ANYTHING
    step = program.sequence([roots, directories, program.collection((paths.ENTRY,), "entries")])
    return program.collection(step, "walk")


@_harmless
def glob(program: Objects, callee: Name, given: Arguments) -> Values | None:
    if not given.fit(1, "recursive include_hidden"):
        return None
    hidden = "include_hidden" in given.keywords
    patterns = actions.file_names(program, given.get(0))
    found = tuple(name for pattern in patterns for name in paths.globbed(pattern, hidden=hidden))
    return program.collection(found, "entries")
