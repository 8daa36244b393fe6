"""Wrappers for which the options decide whether, where or how a command runs."""

from __future__ import annotations

from shellsift.values import UNKNOWN, Word, elsewhere

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream


def joined(words: Sequence[Word]) -> Word:
    """The text that a wrapper makes of these words for a shell. Exact only if they all are."""
    text = " ".join(word.shape for word in words)
    span = (words[0].span[0], max(word.span[1] for word in words))
    code = Word(text, span, inherited=any(word.inherited for word in words))
    if any(word.many for word in words):
        code.text = None
    return code


def watch(call: Call, arguments: Arguments) -> None:
    call.take_input()
    if arguments.has("-x", "--exec"):
        call.run(arguments.operands, stdin=UNKNOWN)
    elif arguments.operands:
        call.run_code("sh", joined(arguments.operands), stdin=UNKNOWN)


def su(call: Call, arguments: Arguments) -> Stream | None:
    """su and runuser. Operands after the user's name are arguments of the shell."""
    words = arguments.operands
    if arguments.has("-u", "--user"):
        if arguments.has("-c", "--command"):
            call.unknown("-u and -c are given together")
        return call.run(words)
    login = arguments.has("-l", "--login")
    if words and words[0].text == "-":
        login, words = True, words[1:]
    code = arguments.value("-c", "--command")
    if code is None or len(words) > 1 or any(word.many for word in words):
        call.take_input()
        call.runs("starts a shell whose code is not known")
        return None
    if login:  # it starts in that user's home
        call.run_code("sh", code, place=elsewhere())
        return None
    return call.run_code("sh", code)


def ionice(call: Call, arguments: Arguments) -> None:
    names_processes = arguments.has("-p", "--pid", "-P", "--pgid", "-u", "--uid")
    if names_processes and arguments.has("-c", "--class", "-n", "--classdata"):
        call.changes("changes the priority of running processes")


def chrt(call: Call, arguments: Arguments) -> None:
    """Newer versions let the priority be left out, so the first operand may be a program."""
    if not arguments.has("-p", "--pid"):
        if arguments.operands and not (arguments.operands[0].code or "").isdigit():
            call.unknown("the priority is not a number", arguments.operands[0])
    elif any(given.name not in ("-p", "--pid", "-v", "--verbose") for given in arguments.options):
        call.changes("may change the scheduling of a running process")
