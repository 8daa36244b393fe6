"""sh, bash, zsh and dash as programs: finds the code that they are given, and has it judged."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream


def run(call: Call, arguments: Arguments) -> Stream | None:
    language = call.part.label if call.part.label in ("bash", "zsh") else "sh"
    operands = arguments.operands
    if operands and operands[0].known[:1] in ("+", "-"):
        call.unknown(f"the option {operands[0]} is not listed", operands[0])
        return None
    for given in arguments.options:
        # Bash takes the name from the next word, and the rest of this one as more options.
        if given.name == "-o" and given.word.known.partition("o")[2]:
            call.unknown("-o is not the last letter of its word", given.word)
    if arguments.has("-n"):
        _check_syntax(call, arguments)
        return None
    if arguments.has("-c"):
        if not operands or operands[0].many or arguments.has("-s"):
            call.unknown("the code to run is not known")
            return None
        _check_trace(call, arguments, operands[0].text)
        return call.run_code(language, operands[0], operands[1:] or call.words[:1])
    if operands and not arguments.has("-s"):
        call.take_input()
        call.runs(f"runs the script {operands[0]}", operands[0])
        return None
    _check_trace(call, arguments, call.stdin.text)
    if language == "zsh" and "\n" in (call.stdin.text or "").strip():
        call.unknown("after a syntax error in its input it goes on, and may run quoted lines")
    return call.run_input(language, [call.words[0], *operands])


def _check_syntax(call: Call, arguments: Arguments) -> None:
    """Nothing runs, but an error quotes its line."""
    call.take_input()
    for first in arguments.operands[:1]:
        if first.text is None and _may_start_with_plus(call, first.shape):
            call.unknown(f"{first} could be the option +n, which lets the code run", first)
        if not arguments.has("-c", "-s"):
            apply_role(call, "read", first)


def _may_start_with_plus(call: Call, shape: str) -> bool:
    if shapes.prefix(shape) or shape[0] == shapes.PLACE:
        return False
    return not shapes.has_names(shape[0]) or call.matches("+" + shapes.names()) != []


def _check_trace(call: Call, arguments: Arguments, code: str | None) -> None:
    if not arguments.has("-x"):
        return
    if "$" in (code or ""):
        call.unknown("-x prints the values of variables, even where they are only tested")
    # Zsh always reads start-up files. Bash does at a login, and when sshd starts it.
    if call.part.label == "zsh" or call.place.remote or arguments.has("-l", "--login"):
        call.discloses("-x prints what the shell's start-up files assign")
