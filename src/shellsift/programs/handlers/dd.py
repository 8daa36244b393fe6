"""dd, whose operands are `NAME=VALUE`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_SETTINGS = ("bs", "ibs", "obs", "cbs", "count", "skip", "iseek", "conv", "iflag", "status")
_OUTPUT_SETTINGS = ("seek", "oseek", "oflag")


def dd(call: Call, arguments: Arguments) -> None:
    call.take_input()
    for word in arguments.operands:
        name, _, value = word.shape.partition("=")
        if word.many or name not in ("if", "of", *_SETTINGS, *_OUTPUT_SETTINGS):
            call.unknown(f"the operand {word} is not listed", word)
        elif name == "of":
            call.writes_file(word.with_shape(value), "of=")
        elif name == "if":
            call.reads(word.with_shape(value))
            if value.startswith("~"):  # bash expands it here, as in an assignment
                call.unknown(f"{word} may name a file in a home directory", word)
