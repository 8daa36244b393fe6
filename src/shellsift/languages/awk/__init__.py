"""awk programs, as gawk, mawk, busybox and the BSDs' awk all read them."""

from __future__ import annotations

from shellsift.languages.awk.parser import Parser
from shellsift.languages.awk.tokens import Lexer
from shellsift.languages.scanner import Refusal
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Stream


def judge(text: str, call: Call) -> Stream:
    call.take_input()
    call.dispatcher.spend(len(text) // 2)
    try:
        Parser(Lexer(text).tokens(), call).program()
    except Refusal as refusal:
        refusal.record(call, "awk")
    return UNKNOWN
