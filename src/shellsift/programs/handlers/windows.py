"""Windows programs, whose switches start with a slash and ignore case.

Their specs have the style `raw` and spell `/FI` as `-fi=`; `/C:text` is `-c[=]`. The words are
respelt to match, and then go through the usual parser and roles.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.languages import windows
from shellsift.programs import roles
from shellsift.programs.arguments import parse
from shellsift.programs.spec import Spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word


def _respelt(call: Call, spec: Spec, word: Word) -> Word:
    body = word.shape[1:] if word.shape[:1] == "-" else windows.switch(call, word)
    if body is None:
        if word.shape[:1] == "/":
            call.unknown(f"{word} may reach the program as a switch or as a path", word)
        return word.with_shape(word.shape.lower()) if spec.subcommand(word.shape.lower()) else word
    name, colon, value = body.partition(":")
    return word.with_shape(f"-{name.lower()}={value}" if colon else f"-{name.lower()}")


def _parse(call: Call, arguments: Arguments, style: str = "whole") -> Arguments:
    call.place = windows.windows_place(call.place)
    spec = Spec(arguments.spec.table | {"style": style})
    words = [_respelt(call, spec, word) for word in arguments.operands]
    found = parse(spec, words)
    for reason, word in found.problems:
        call.unknown(reason, word)
    for word in words:
        windows.check_local(call, word)
        if word.shape == "--" or (word.text is None and word.shape[0] in shapes.GAPS):
            call.unknown(f"the argument {word} is not understood", word)
    return found


def switches(call: Call, arguments: Arguments) -> None:
    found = _parse(call, arguments)
    call.part.subcommand = tuple(found.subcommand)
    if found.subcommand:
        roles.apply_verdict(call, found.spec.default, found.spec.table.get("reason"))
    roles.apply_options(call, found)
    if not found.problems:
        roles.apply_operands(call, found, found.spec.operands)
    if call.part.name == "reg query":
        for key in found.operands:
            if not windows.is_printable_key(key.shape, recursive=found.has("-s", "-f")):
                call.discloses(f"the key {key} is not known to hold no secret", key)
    windows.refuse_other_names(call)


def attrib(call: Call, arguments: Arguments) -> None:
    for word in arguments.operands:
        if any(piece[:1] in ("+", "-") for piece in word.shape.replace(",", " ").split()):
            call.changes(f"{word}: changes attributes", word)
            return
    switches(call, arguments)


def file_compare(call: Call, arguments: Arguments) -> None:
    name = call.words[0]
    if not isinstance(name, windows.ProgramWord) and not name.shape.lower().endswith(".exe"):
        call.runs("is the shell's own fc, which runs commands from its history")
        return
    files = _parse(call, arguments).operands
    if any("*" in word.shape or "?" in word.shape for word in files):
        call.unknown("a wildcard in one name takes its text from the other")
    for word in files:
        call.reads(word.with_shape(windows.rooted(word.shape, call.place)))
    windows.refuse_other_names(call)


def findstr(call: Call, arguments: Arguments) -> None:
    # `/C:text` is respelt as `-c=text`, and other letters bundle: `/sin`.
    found = _parse(call, arguments, "equals")
    call.take_input()
    patterns = [word for word in found.values("-c") if word.shape]
    needles = None if found.has("-v") else _needles(patterns or found.operands[:1])
    for word in found.operands if patterns else found.operands[1:]:
        path = windows.wildcard_shape(windows.rooted(word.shape, call.place))
        folder, slash, name = path.rpartition("/")
        if found.has("-s"):
            search = Search(include=[name], follows=True, needles=needles)
            call.reads(word.with_shape(folder + slash or "."), search)
        else:
            call.reads(word.with_shape(path), Search(recursive=False, needles=needles))
    windows.refuse_other_names(call)


def _needles(patterns: list[Word]) -> list[str] | None:
    """Words of which a printed line holds one, if the patterns are plain."""
    found = [piece for word in patterns for piece in word.shape.split(" ")]
    is_plain = all(piece.isascii() and piece.replace("_", "a").isalnum() for piece in found)
    return found if found and is_plain else None
