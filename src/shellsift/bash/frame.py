"""The place where one command's words are expanded, and where their side effects collect."""

from __future__ import annotations

from shellsift.effects import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.script import Shell
    from shellsift.bash.state import State
    from shellsift.call import Call
    from shellsift.values import Span


class Frame:
    __slots__ = ("shell", "state", "call", "leaks", "may_fail")

    def __init__(self, shell: Shell, state: State, call: Call) -> None:
        self.shell = shell
        self.state = state  # `${x:=1}` and `$((x++))` replace it
        self.call = call
        self.leaks = False  # a `>(...)` may print, or the command may print a pipe's name
        self.may_fail = False  # an expansion may fail, so that the command does not run

    def may_abort(self) -> None:
        """Note an error after which bash would skip the rest of the line, and go on."""
        self.may_fail = True
        self.shell.aborts.append(self.state)

    def part(self, label: str, span: Span) -> Call:
        """A part for something that the shell itself does, which no rule for a program covers."""
        return self.call.inner(Part(label, span))
