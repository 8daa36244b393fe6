"""Users' regular expressions, matched in bounded time.

`re` is loaded already but cannot be stopped, so it gets only what cannot take long. The rest
goes to `regex`, which has a timeout and reads the Rust syntax of cmd-guard's files.
"""

from __future__ import annotations

import re
import time

_TIMEOUT = 0.25  # seconds
_BUDGET = 1.0
_MAX_STEPS = 20_000_000
_RUST_ONLY = ("[:", "\\p", "\\P", "\\z", "(?<", "&&", "[[", "--]", "~~", "||")


def mistake(pattern: str) -> str | None:
    """What is wrong with `pattern`, if anything."""
    import math

    import regex

    # Compiling spells out counted repeats, and those of nested groups multiply.
    counts = [int(count) for count in re.findall(r"\{\d*?,?(\d{1,9})[,}]", pattern[:2000])]
    is_nested = re.search(r"\)[*+?]*\{", pattern) is not None
    size = math.prod(filter(None, counts)) if is_nested else 0
    if len(pattern) > 2000 or re.search(r"\{\d*,?\d{4}", pattern) or size > 100_000:
        return "it is too large"
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError) as error:
        return str(error)
    return None


def _is_quick(pattern: str, text: str) -> bool:
    """Whether the worst case, which is polynomial when no group repeats, is small."""
    if any(syntax in pattern for syntax in (*_RUST_ONLY, ")*", ")+", "){")):
        return False
    if pattern.count("(?") > pattern.count("(?:") + pattern.count("(?!"):  # `(?x)` hides a repeat
        return False
    repeats = sum(map(pattern.count, "*+{"))
    choices = sum(map(pattern.count, "|?"))
    return bool((len(text) + 1) ** (repeats + 1) << min(choices, 30) < _MAX_STEPS)


class Budget:
    """The time that some patterns may take together, for one command."""

    def __init__(self) -> None:
        self._left = _BUDGET

    def search(self, pattern: str, text: str) -> bool | None:
        """Whether `pattern` occurs in `text`, in any letter case. None if that takes too long."""
        if self._left <= 0:
            return None
        start = time.monotonic()
        found = _search(pattern, text)
        self._left -= time.monotonic() - start
        return found


def _search(pattern: str, text: str) -> bool | None:
    if _is_quick(pattern, text):
        try:
            return re.search(pattern, text, re.IGNORECASE | re.DOTALL) is not None
        except re.error:
            pass
    import regex

    try:
        flags = regex.IGNORECASE | regex.DOTALL
        return regex.search(pattern, text, flags, timeout=_TIMEOUT) is not None
    except TimeoutError:
        return None


def required_text(pattern: str) -> list[str]:
    """Stretches of plain text, in lower case, that every match holds. Perhaps not all."""
    if any(char in pattern for char in "|([{"):
        return []
    stretches = [""]
    position = 0
    while position < len(pattern):
        char = pattern[position]
        if char in "*?":
            stretches[-1] = stretches[-1][:-1]
        if char == "\\" and pattern[position + 1 : position + 2] not in "sSbwd.":
            return []
        if char in ".^$+*?\\":
            stretches.append("")
        else:
            stretches[-1] += char
        position += 2 if char == "\\" else 1
    return [stretch.lower() for stretch in stretches if stretch]
