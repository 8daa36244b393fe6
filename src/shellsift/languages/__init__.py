"""Turns code into effects. Nothing in this package knows the policy.

A language is a function `judge(text, call) -> Stream`. It records effects on `call`, with spans
that count in `text`, and returns what is known of the output. The language NAME is the `judge`
of this package's module NAME, which is imported only when a command needs it.
"""

from __future__ import annotations

from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.call import Call
    from shellsift.values import Stream

    Language = Callable[[str, Call], Stream]

SHELLS = ("bash", "zsh", "sh", "powershell", "nushell", "cmd")
"""The languages that a whole command may be written in."""

_BOURNE = {"bash": "judge", "zsh": "judge", "sh": "judge_portable"}


def load(name: str) -> Language:
    if name in _BOURNE:
        language: Language = imported("shellsift.bash.script", _BOURNE[name])
    else:
        language = imported(f"shellsift.languages.{name}", "judge")
    return language
