"""kill and sysctl, which read or change the system according to how an operand is spelt."""

from __future__ import annotations

from shellsift.shapes import NUMBER
from shellsift.values import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream

_NO_SIGNAL = (["-0"], ["-s", "0"], ["-n", "0"], ["-l"], ["-L"])
_COUNTS = ("hw.ncpu", "hw.logicalcpu", "hw.physicalcpu", "hw.memsize", "hw.pagesize")


def kill(call: Call, arguments: Arguments) -> None:
    """The shells and the program disagree on later options, so none may follow the first."""
    words = arguments.operands
    for start in _NO_SIGNAL:
        if [word.text for word in words[: len(start)]] == start:
            for word in words[len(start) :]:
                if word.may_be_option or word.shape.startswith("-"):
                    call.unknown(f"{word} may name a signal to send", word)
            return
    call.changes("signals processes")


def sysctl(call: Call, arguments: Arguments) -> Stream | None:
    for word in (*arguments.operands, *arguments.values("-r", "--pattern")):
        if "=" in word.shape:
            call.changes(f"{word} sets a kernel parameter", word)
        elif word.text is None or "/" in word.text or ".." in word.text:
            call.unknown(f"{word} is not known to be a parameter's name", word)
    words = [word.text for word in call.words[1:]]
    is_count = len(words) == 2 and words[0] == "-n" and words[1] in _COUNTS
    return one_line(NUMBER) if is_count else None
