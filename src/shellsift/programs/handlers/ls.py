"""ls, which and tree: the names that they print, and tree's way with values."""

from __future__ import annotations

from shellsift import shapes
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_BARE_NAMES = frozenset("1aAdrtScu")  # options that leave one bare name on each line


def names(call: Call, arguments: Arguments) -> Stream | None:
    """The output of ls, if it is bare names. Its spec lists no options, so they are read here."""
    letters = ""
    operands: list[str] = []
    for word in call.words[1:]:
        text = word.known
        if word.may_be_option:
            return None
        if text[:1] != "-":
            operands.append(word.shape)
        # After an operand, GNU ls sees an option where BSD ls sees a file.
        elif operands or text == "-" or not _BARE_NAMES.issuperset(text[1:]):
            return None
        else:
            letters += text[1:]
    if "QUOTING_STYLE" in call.env:
        return None
    operands = operands or ["."]
    lines = operands
    if _may_open(operands, letters):
        lines = [] if operands[0].endswith((".", "/")) else [operands[0]]  # it may be a file
        lines.append(shapes.names(shapes.HIDDEN if _shows_hidden(letters) else 0))
        lines += [".", ".."] if "a" in letters else []
    return Stream(
        lines=tuple(lines),
        survey=lambda: _listed(call, operands, letters),
        inherited=any(word.inherited for word in call.words),
    )


def _may_open(operands: list[str], letters: str) -> bool:
    """Whether a directory's names would be printed bare. Among several, each has a heading."""
    return "d" not in letters and len(operands) == 1 and shapes.is_exact(operands[0])


def _shows_hidden(letters: str) -> bool:
    return "a" in letters or "A" in letters


def _listed(call: Call, operands: list[str], letters: str) -> list[tuple[str, bool]] | None:
    listed: list[tuple[str, bool]] = []
    for operand in operands:
        found = call.matches(operand)
        if found and "d" not in letters and any(is_folder for _, is_folder, _ in found):
            path = call.locate(operand) if _may_open(operands, letters) else None
            found = None if path is None else call.disk.entries(path)
            if found and not _shows_hidden(letters):
                found = [entry for entry in found if not entry[0].startswith(".")]
        if found is None:
            return None
        listed += [(name, is_link) for name, _, is_link in found]
    return listed


def which(call: Call, arguments: Arguments) -> Stream | None:
    wanted = [word.known for word in call.words[1:] if word.text != "-a"]
    if not all(name[:1].isalnum() and "/" not in name and shapes.is_exact(name) for name in wanted):
        return None
    # In zsh it is a builtin, which reports a miss on standard output.
    return Stream(lines=(shapes.PLACE, *(f"{name} not found" for name in wanted)))


def tree(call: Call, arguments: Arguments) -> None:
    """In `-Io x f` tree takes each value from a later word, and so writes `f`."""
    for given in arguments.options:
        if given.values and len(given.name) == 2:
            attached = given.word.known.partition(given.name[1])[2]
            # Before 2.1, `-L2` also takes the next word, and then fails unless that is a number.
            if attached and not (given.name == "-L" and attached.isdigit()):
                call.unknown(f"{given.name} is not the last letter of its word", given.word)
