"""awk: an operand after the program is an assignment, a file or, in gawk, a socket."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.handlers.filters import first_fields
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream


def judge(call: Call, arguments: Arguments) -> Stream | None:
    for word in arguments.operands[0 if arguments.has("-f") else 1 :]:
        start = shapes.prefix(word.known)
        name, assigns, _ = start.partition("=")
        if assigns and name.isascii() and name.isidentifier() and not word.many:
            continue
        if start.startswith("/inet") or (word.text is None and "/inet".startswith(start or "?")):
            call.unknown(f"gawk may open {word} as a network connection", word)
        apply_role(call, "read", word)
    return _first_field(call, arguments)


def _first_field(call: Call, arguments: Arguments) -> Stream | None:
    """`awk '{print $1}'`, as it is used to take a number or a name from the start of each line."""
    program = [(word.text or "").strip("{ }") for word in arguments.operands]
    options = [(given.name, *(word.text for word in given.values)) for given in arguments.options]
    if program != ["print $1"] or options not in ([], [("-F", ":")]):
        return None
    return first_fields(call.stdin, ":" if options else None)
