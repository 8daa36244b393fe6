"""dc, whose `!` runs a shell command. Only arithmetic passes, since macros can build any text."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_ARITHMETIC = frozenset("0123456789ABCDEF._+-*/%^~|vpnfcdrkioq \t\n")


def dc(call: Call, arguments: Arguments) -> None:
    scripts = [word.code for word in arguments.values("-e", "--expression")]
    for script in scripts or [call.take_input().text]:
        if script is None or not _ARITHMETIC.issuperset(script):
            call.unknown("its script is not known to be plain arithmetic")
