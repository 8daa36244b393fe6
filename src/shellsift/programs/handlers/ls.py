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
    letters = ""
    operands: list[str] = []
    for word in call.words[1:]:
        # After an operand, GNU ls sees an option where BSD ls sees a file.
        if word.may_be_option or (word.known[:1] == "-" and (operands or word.known == "-")):
            return None
        if word.known[:1] == "-":
            letters += word.known[1:]
        else:
            operands.append(word.shape)
    if not _BARE_NAMES.issuperset(letters) or "QUOTING_STYLE" in call.env:
        return None
    hidden = "a" in letters or "A" in letters
    operands = operands or ["."]
    is_opened = "d" not in letters and len(operands) == 1 and shapes.is_exact(operands[0])
    lines = [name for name in operands if not (is_opened and name.endswith((".", "/")))]
    if is_opened:
        lines.append(shapes.names(shapes.HIDDEN if hidden else 0))
        lines += [".", ".."] if "a" in letters else []

    def survey() -> list[tuple[str, bool]] | None:
        listed: list[tuple[str, bool]] = []
        for operand in operands:
            found = call.matches(operand)
            if found and "d" not in letters and any(is_folder for _, is_folder, _ in found):
                # With several operands, a directory's names come under a heading.
                path = call.locate(operand) if is_opened else None
                found = None if path is None else call.disk.entries(path)
                found = found and [entry for entry in found if hidden or entry[0][0] != "."]
            if found is None:
                return None
            listed += [(name, is_link) for name, _, is_link in found]
        return listed

    inherited = any(word.inherited for word in call.words)
    return Stream(lines=tuple(lines), survey=survey, inherited=inherited)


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
