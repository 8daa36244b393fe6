"""Finds which fields of its input a Go template can print.

It reads only the plain part of the language: text, pipelines, variables, `if`, `range` and
`with`. A value can reach the output only through a reference to the input, so the references
made where the dot is still the input are all that matter.
"""

from __future__ import annotations

_BLOCKS = ("if", "range", "with")
_CALLS = ("define", "template", "block")
_TRIMS = ("- ", "-\t", "-\r", "-\n")  # `{{- ` drops the blanks before it
_SEPARATORS = " \t\r\n(),|:="


def fields(template: str) -> list[str] | None:
    """Each reference to the input, as `.A.B`, or `.` for all of it. None if not understood."""
    found: list[str] = []
    rebinds: list[bool] = []  # for each open block, whether the dot is something else in it
    depth = 0  # how many of those are true
    position = template.find("{{")
    while position >= 0:
        words, position = _action(template, position + 2)
        if not words or words[0] in _CALLS:
            return None
        keyword = words[0]
        if keyword in ("else", "end"):
            if not rebinds:
                return None
            depth -= rebinds.pop()
        for word in words:
            if word == "$" or word.startswith("$."):
                found.append(word[1:] or ".")
            elif word.startswith(".") and not depth:
                found.append(word)
        if keyword in _BLOCKS or keyword == "else":
            rebinds.append(keyword in ("range", "with"))
            depth += rebinds[-1]
        position = template.find("{{", position)
    return None if rebinds else found


def _action(template: str, position: int) -> tuple[list[str], int]:
    """The words up to the next `}}`, less strings, and the position after it. No words if bad."""
    words: list[str] = []
    if template.startswith(_TRIMS, position):
        position += 2
    while position < len(template):
        char = template[position]
        if template.startswith("}}", position):
            return words or ['""'], position + 2
        if char in '"`':
            position = _after_string(template, position)
        elif char in _SEPARATORS:
            position += 1
        else:
            start = position
            while position < len(template) and _in_word(template[position]):
                position += 1
            word = template[start:position]
            if not word or (char.isalpha() and "." in word):  # Go splits `with.Config` in two
                break
            if template[start - 1] != ")" or char != ".":  # `(...).Field` is not the input's
                words.append(word)
    return [], position


def _in_word(char: str) -> bool:
    return char.isalnum() or char in "$._-"


def _after_string(template: str, position: int) -> int:
    quote = template[position]
    position += 1
    while position < len(template) and template[position] != quote:
        position += 2 if quote == '"' and template[position] == "\\" else 1
    return position + 1
