"""Programs to which an ordinary-looking word can mean more than a file or a name.

A leading `@` names a file of options, a leading `+` a pager command, and `scheme:` an address.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.handlers.lookahead import dashed_values
from shellsift.shapes import NUMBER, PLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_STARTS_A_NUMBER = f"+-0123456789{NUMBER}"


def may_start_with(word: Word, signs: str) -> bool:
    first = word.shape[:1]
    if word.many and shapes.ANY in word.shape:
        return True
    return first not in ("", NUMBER, PLACE) and (first in signs or first in shapes.GAPS)


def may_be_address(word: Word) -> bool:
    """Whether a colon could come before the first slash, as in `host:file` or `http://host`."""
    start = word.shape.partition("/")[0].replace(NUMBER, "0")
    return not start.startswith(PLACE) and (":" in start or not shapes.is_exact(start))


def refuse_dashes(call: Call, arguments: Arguments) -> None:
    """For a program that goes on reading options after `--`."""
    if arguments.dashes is not None:
        call.unknown("`--` does not end this program's options")


def refuse_late_options(call: Call, arguments: Arguments) -> None:
    """For a program that acts on each word in turn, so only leading options choose its mode."""
    call.take_input()
    for word in arguments.operands:
        if word.may_be_option or (word.shape.startswith("-") and word.shape != "-"):
            call.unknown(f"{word} may be an option", word)


def refuse_bundles(call: Call, arguments: Arguments) -> None:
    """For a program that heeds only a bundle's first letter, and so takes a value for a file."""
    for given in arguments.options:
        if given.option.roles and not given.word.shape.startswith(given.name):
            call.unknown(f"{given.name} has no effect inside {given.word}", given.word)
        elif given.values and given.word.known[len(given.name) :][:1] not in _STARTS_A_NUMBER:
            call.unknown(f"{given.word} may take the next word as its value", given.word)


def refuse_option_files(call: Call, arguments: Arguments) -> None:
    """For a program that replaces any `@FILE` with the words in that file."""
    call.take_input()
    for word in call.words[1:]:
        if may_start_with(word, "@"):
            call.unknown(f"{word} may name a file of further arguments", word)


def refuse_pager_commands(call: Call, arguments: Arguments) -> None:
    for word in call.words[1:]:
        if word.known[:1] == "-" and " " in word.known:
            call.unknown(f"less takes {word} for several options", word)
    for word in arguments.operands:
        is_position = word.shape in ("+G", "+F") or word.shape[1:].isdigit()
        if may_start_with(word, "+") and not is_position:
            call.unknown(f"{word} may be a command for the pager", word)


def refuse_addresses(call: Call, arguments: Arguments) -> None:
    """For a program that opens a URL where it would open a file."""
    refuse_dashes(call, arguments)
    options = (given for given in arguments.options if given.option.roles == ["read"])
    for word in (*arguments.operands, *(value for given in options for value in given.values)):
        # A URL parser decodes `%2e`, and an image-sequence reader fills in `%d`.
        if may_be_address(word) or "%" in word.shape:
            call.unknown(f"{word} may be an address or a pattern, not a file", word)


def refuse_urls(call: Call, arguments: Arguments) -> None:
    """For a program that takes only a word with `://` in it for an address."""
    refuse_dashes(call, arguments)
    for word in arguments.operands:
        # No name that a directory holds can supply the two slashes.
        is_listed = all(shapes.has_names(char) for char in word.shape if char in shapes.GAPS)
        if "//" in word.shape or (may_be_address(word) and not is_listed):
            call.unknown(f"{word} may be an address, not a file", word)


def refuse_paths(call: Call, arguments: Arguments) -> None:
    """For a program that looks a name up, but opens a path."""
    for word in arguments.operands:
        if word.text is None or "/" in word.text:
            call.unknown(f"{word} may be a path, not a name", word)


def refuse_dashed_values(call: Call, arguments: Arguments) -> None:
    """For a program whose values are optional: it takes a next word with a dash for an option."""
    for word in dashed_values(call, arguments):
        call.unknown(f"{word} could be an option, not a value", word)


def nm(call: Call, arguments: Arguments) -> None:
    """In binutils 2.40, -U takes the next word, which may be `--` or an option with a value."""
    refuse_option_files(call, arguments)
    if arguments.has("-U"):
        refuse_dashes(call, arguments)
        refuse_dashed_values(call, arguments)
