"""Programs whose only effect is on the paths they name, so that a rule about paths can cover them.

The `write` role would pass `/dev/null` and `/dev/stdout` as harmless, which holds for writing to
them but not for removing or replacing them.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind, Search
from shellsift.programs.arguments import parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word


def _alters(call: Call, word: Word) -> None:
    target = None if call.place.remote or word.shape == "-" else call.place.path(word.shape)
    call.record(Kind.WRITES, f"changes {word}", word, target)


def _options_follow_operands(call: Call, arguments: Arguments) -> bool:
    """If so, BSD takes them for more paths."""
    in_order = parse(arguments.spec, call.words[1:], stop=True)
    return len(in_order.operands) != len(arguments.operands)


def alter(call: Call, arguments: Arguments) -> None:
    """Each operand is made, changed or removed."""
    if not arguments.operands or arguments.problems or _options_follow_operands(call, arguments):
        call.changes("changes files")
    for word in arguments.operands:
        _alters(call, word)


def copy(call: Call, arguments: Arguments) -> None:
    """cp writes its last operand or, if that is a directory, each source's name inside it."""
    operands = arguments.operands
    is_plain = not arguments.problems and not any(given.option.flag for given in arguments.options)
    if len(operands) < 2 or operands[-1].many or _options_follow_operands(call, arguments):
        is_plain = False
    if not is_plain:
        call.changes("copies files")
        for word in operands:
            call.reads(word, Search(follows=True))
        return
    *sources, destination = operands
    _alters(call, destination)
    path = call.locate(destination.shape)
    for source in sources:
        call.reads(source)
        if path is None or call.disk.is_directory(path, is_relied_on=False):
            inside = f"{destination.shape.rstrip('/')}/{shapes.base_name(source.shape)}"
            _alters(call, destination.with_shape(inside))
