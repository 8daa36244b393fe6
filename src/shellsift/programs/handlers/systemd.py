"""systemctl: the process id that `show` prints, which can be passed on."""

from __future__ import annotations

from shellsift.shapes import NUMBER
from shellsift.values import one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream


def show(call: Call, arguments: Arguments) -> Stream | None:
    properties = [word.text for word in arguments.values("-p", "--property", "-P")]
    units = [word.text or "*" for word in arguments.operands]
    is_one_unit = len(units) == 1 and not any(char in units[0] for char in "*?[")
    if properties == ["MainPID"] and is_one_unit and arguments.has("--value", "-P"):
        return one_line(NUMBER)
    return None
