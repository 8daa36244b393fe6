"""Turns code into effects. Nothing in this package knows the policy.

A language is a function `judge(text, call) -> Stream`. It records effects on `call`, with spans
that count in `text`, and returns what is known of the output. The language NAME is the `judge`
of this package's module NAME, which is imported only when a command needs it.
"""

SHELLS = ("bash", "zsh", "sh", "powershell", "nushell", "cmd")
"""The languages that a whole command may be written in."""
