"""Method calls on plain values. Those of arrays are followed, for the sake of file names."""

from __future__ import annotations

from shellsift.languages.inline.values import (
    COUNT,
    Arguments,
    Box,
    Function,
    Literal,
    union,
)
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.inline.values import Value, Values
    from shellsift.languages.javascript.objects import Objects

UNDEFINED = (Literal("undefined"),)
PRIMITIVE = (Literal(ANY),)
"""Some number or truth value."""
_CALLS = ("calls_first", "calls_second")  # the table's lists, by the argument that is called


def call(program: Objects, owner: Value | None, name: str, arguments: Arguments) -> Values:
    """Without an `owner` the call is not reached, and only its name is checked."""
    listed = program.library.listed
    callbacks = [index for index, title in enumerate(_CALLS) if name in listed(title)]
    if not callbacks and name not in listed("methods"):
        return program.refuse(f"the method {name} is not known to be harmless")
    if owner is None:
        return ()
    for index in callbacks:
        program.check_called(
            arguments.everything() if arguments.is_spread else arguments.get(index)
        )
    if isinstance(owner, Box) and not owner.escaped:
        if owner.kind == "entry" and name.startswith("is") and owner.known_fields():
            return PRIMITIVE
        found = _of_array(program, owner, name, arguments) if owner.kind == "list" else None
        if found is not None:
            return found
    program.escape((owner,))
    return program.pass_on(arguments)


def reduced(program: Objects, owners: Values, arguments: Arguments) -> Values | None:
    """`items.reduce(callback, {})`, which does not lose sight of the object.

    It must be the built-in method, and is: code that computes keys may store no function as one.
    """
    callbacks = [value for value in arguments.get(0) if isinstance(value, Function)]
    is_usual = arguments.fit(2) and arguments.has(1) and len(arguments.get(0)) == 1
    if not is_usual or not callbacks:
        return None
    program.note_computed_key()
    totals = union(arguments.get(1), callbacks[0].result.read())
    items = program.escape(owners)
    return union(totals, program.apply(arguments.get(0), Arguments(totals, items, items, items)))


def _of_array(program: Objects, box: Box, name: str, arguments: Arguments) -> Values | None:
    items = program.items(box)
    if name in ("push", "unshift"):
        program.put(box, arguments.everything())
        return (COUNT,)
    if name in ("join", "includes", "indexOf"):
        program.show((box, *arguments.everything()))
        return (ANY,) if name == "join" else PRIMITIVE
    if name in ("pop", "shift", "at"):
        if name != "at":
            program.shorten(box)
        return union(items, UNDEFINED)
    if name == "slice":
        return program.collection(items, name)
    if name == "reverse":
        program.loosen(box)
        return (box,)
    if name == "concat":
        return program.collection(union(items, _flattened(program, arguments.everything())), name)
    if arguments.fit(1) and all(isinstance(value, Function) for value in arguments.get(0)):
        return _with_callback(program, box, name, arguments.get(0))
    return None


def _with_callback(program: Objects, box: Box, name: str, callback: Values) -> Values | None:
    if program.computes_keys and box in program.shortened:
        return None  # the loop keeps to the first length, and so may read the prototype's items
    items = program.items(box)
    if name == "sort":
        program.loosen(box)
        if callback:
            program.apply(callback, Arguments(items, items))
        return (box,)
    if name not in ("filter", "find", "map", "flatMap", "forEach", "some", "every", "findIndex"):
        return None
    results = program.apply(callback, Arguments(items, (COUNT,), (box,)))
    if name in ("map", "flatMap"):
        return program.collection(results if name == "map" else _flattened(program, results), name)
    if name == "filter":
        return program.collection(items, name)
    return union(items, UNDEFINED) if name == "find" else PRIMITIVE


def _flattened(program: Objects, values: Values) -> Values:
    return union(
        *(program.items(v) if isinstance(v, Box) and v.kind == "list" else (v,) for v in values)
    )
