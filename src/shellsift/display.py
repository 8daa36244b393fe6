"""Makes untrusted text safe to show: control characters are spelt out, never obeyed."""

from __future__ import annotations


def printable(text: str) -> str:
    """`text` on one line, with escapes for control, bidirectional and invisible characters."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
