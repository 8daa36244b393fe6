"""Compares the words that the walk computes with those that a real shell passes."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shellsift import shapes
from shellsift.values import Lines, Word

_GAPS = {
    shapes.ANY: ".*",
    shapes.NUMBER: "(?:(?<=[-+,])-)?[0-9]+",
    shapes.TOKEN: r"[^\s/.-][^\s/]*",
    shapes.REF: r"[^\s.-]\S*",
    shapes.PLACE: "/.*",
}


def covered(real: list[str], variants: list[Sequence[Word]]) -> bool:
    """Whether one of the argument lists that were judged stands for `real`."""
    if any(_fits_in_order(real, words) for words in variants):
        return True
    # A list of files is judged one kind of name at a time, and the real list mixes the kinds.
    words = [word for variant in variants for word in variant]
    lines = [Word(word.line) for word in words if isinstance(word, Lines)]

    def is_known(text: str) -> bool:
        if any(_fits(text, word) for word in words):
            return True
        return all(any(_fits(line, word) for word in lines) for line in text.split("\n") if line)

    return (bool(lines) or any(word.many for word in words)) and all(map(is_known, real))


def _fits_in_order(real: list[str], words: Sequence[Word]) -> bool:
    reached = {0}
    for word in words:
        step = {n + 1 for n in reached if n < len(real) and _fits(real[n], word)}
        reached = step | reached if word.many and word.shape == shapes.ANY else set(step)
        while word.many and step:
            step = {n + 1 for n in step if n < len(real) and _fits(real[n], word)}
            reached |= step
    return len(real) in reached


def _fits(text: str, word: Word) -> bool:
    if word.text is not None:
        return _pipes_alike(text) == _pipes_alike(word.text)
    if text.startswith("-") and not word.may_be_option and word.shape[0] != "-":
        return False
    pattern = "".join(map(_pattern, _pipes_alike(word.shape)))
    return re.fullmatch(pattern, _pipes_alike(text), re.DOTALL | re.IGNORECASE) is not None


def _pipes_alike(text: str) -> str:
    return re.sub(r"/(dev|proc/self)/fd(/[0-9]{2}|/pipe)?", "/dev/fd", text)


def _pattern(char: str) -> str:
    if not shapes.has_names(char):
        return _GAPS.get(char) or re.escape(char)
    return r"\S*" if shapes.has_names(char, shapes.PLAIN) else ".*"
