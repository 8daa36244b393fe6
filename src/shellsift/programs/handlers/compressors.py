"""Compressors and the shell scripts that compare or search what they unpack."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.handlers import grep
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream, Word

_PATTERNS = ("-e", "--regexp")
_COUNTS = ("-A", "-B", "-C", "-m")


def last_mode(call: Call, arguments: Arguments) -> None:
    """A later -d undoes -l or -t."""
    call.take_input()
    inspects = arguments.has("-l", "--list", "-t", "--test")
    if inspects and arguments.has("-d", "--decompress"):
        call.changes("may decompress its operands")


def two_files(call: Call, arguments: Arguments) -> None:
    if len(arguments.operands) != 2:
        call.unknown("also reads a file that the command does not name")
    for word in call.words[1:]:
        if word.known[:1] == "-" or call.part.label.startswith("bz"):
            _refuse_splitting(call, word)


def grep_script(call: Call, arguments: Arguments) -> Stream | None:
    """zgrep and its kin, each of which has its own idea of which options take the next word."""
    for word in call.words[1:]:
        if word.known[:1] == "-":
            _refuse_splitting(call, word)
    if arguments.has(*grep.RECURSIVE, "-d", "--directories"):
        call.unknown("the grep that it starts may search the current directory")
    for word in arguments.operands if call.part.label == "bzgrep" else ():
        if word.known[:1] == "-":  # even `-`, which then takes the pattern's place
            call.unknown(f"it takes {word} for an option", word)
    words = set(map(id, call.words))
    doubtful = []
    for given in arguments.options:
        for value in (value for value in given.values if id(value) in words):
            if value.may_be_option or value.known[:1] == "-":
                call.unknown(f"{value} could be an option, not a value", value)
            elif given.name not in _PATTERNS:
                _refuse_splitting(call, value)
            if given.name not in _COUNTS or not (value.code or "").isdigit():
                doubtful.append(value)
    # A value may be taken for a file, or for the pattern, which makes the first operand a file.
    for word in (*doubtful, *arguments.operands[:1]) if doubtful else ():
        apply_role(call, "tree", word)
    return grep.search(call, arguments)


def _refuse_splitting(call: Call, word: Word) -> None:
    """The script expands this word without quotes."""
    if shapes.may_split(word.shape) or any(char in word.known for char in " \t\n*?["):
        call.unknown(f"the script may split or expand {word}", word)
