"""node and ruby as programs."""

from __future__ import annotations

from shellsift import shapes
from shellsift.languages.inline import splices
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream


def node(call: Call, arguments: Arguments) -> Stream | None:
    operands = arguments.operands
    code = arguments.values("-e", "--eval", "-p", "--print", "-pe")
    argv = [call.words[0].with_shape(shapes.ANY), *operands]
    if operands and shapes.may_equal(operands[0].shape, "inspect"):
        call.runs("may start the debugger on a script", operands[0])
    elif code:
        # After -p, an empty word or an option is not the code.
        if len(code) == 1 and not code[0].many and code[0].known[:1] not in ("", "-"):
            return splices.run(call, "javascript", code[0], argv)
        call.unknown("which word is its code is not known", code[0])
    elif arguments.has("-c", "--check"):  # nothing runs, but an error quotes its line
        for script in operands[:1]:
            apply_role(call, "read", script)
    elif operands and operands[0].text != "-":
        call.runs(f"runs the script {operands[0]}", operands[0])
    else:
        return splices.run_input(call, "javascript", argv)
    call.take_input()
    return None


def ruby(call: Call, arguments: Arguments) -> None:
    """Even to check its syntax, Ruby obeys a script's `#!ruby -rlibrary` line."""
    if not arguments.has("-c") or arguments.has("-e"):
        return
    found = call.matches(arguments.operands[0].shape) if arguments.operands else None
    if found is None or arguments.operands[0].text == "-":
        call.unknown("the first line of the script cannot be checked for options")
        return
    for name, _, _ in found:
        content = call.disk.read(call.place.path(name))
        first = (content or b"").partition(b"\n")[0]
        if content is None or (b"#!" in first and b"-" in first):
            call.runs(f"the first line of {name} may load a library", arguments.operands[0])
