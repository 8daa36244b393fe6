"""tmux: a word that ends in `;` starts another command, and a format can run or print things."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# Any other name in a format is looked up in the environment.
_VARIABLES = ("session_", "window_", "pane_", "client_", "cursor_", "history_", "buffer_")
_SHORT_VARIABLES = frozenset("DFHIPSTWh")


def tmux(call: Call, arguments: Arguments) -> None:
    for word in call.words[1:]:
        if word.text is None or word.text.endswith(";"):
            call.unknown(f"{word} may start another tmux command", word)
        elif not all(map(_is_plain_variable, word.text.split("#")[1:])):
            call.unknown(f"the format {word} may run a command or print a variable", word)


def _is_plain_variable(after_sign: str) -> bool:
    if not after_sign.startswith("{"):
        return after_sign[:1] in _SHORT_VARIABLES
    name, brace, _ = after_sign[1:].partition("}")
    is_known = name.startswith(_VARIABLES) or name in ("pid", "version", "host")
    return bool(brace) and name.isidentifier() and is_known
