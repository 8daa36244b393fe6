"""Shell builtins that only report, unless an operand makes them do more."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def names(call: Call, arguments: Arguments) -> None:
    """With `name=value`, alias and zsh's hash change what a later command runs."""
    for word in arguments.operands:
        if not all(char.isalnum() or char in "-_." for char in word.known):
            call.unknown(f"{word} is not a plain name", word)


def print_text(call: Call, arguments: Arguments) -> None:
    """To zsh this is echo. Under bash it may be run-mailcap, which sends files to a printer."""
    for word in arguments.operands:
        # It takes `type:file` and `type:encoding:file` as well.
        files = {word.shape, *word.shape.split(":", 1)[1:], *word.shape.split(":", 2)[2:]} - {""}
        if word.known[:1] == "-" or "-" in files or any(call.matches(f) != [] for f in files):
            call.unknown(f"outside zsh it may send the file {word} to a printer", word)
