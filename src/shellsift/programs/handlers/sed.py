"""sed: which words are the script, and which files `-i` changes.

GNU's `-i` takes a suffix only if it is attached, while BSD's takes the next word, so the same
words can name a different script and different files.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind, Part
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments, Given
    from shellsift.values import Stream

_SCRIPT_OPTIONS = {"-e", "--expression", "-f", "--file"}
_IN_PLACE = {"-i", "--in-place"}
_QUIET = {"-n", "--quiet", "--silent"}
_KEEP_LINES = _QUIET | {"-e", "--expression", "-E", "-r", "--regexp-extended", "-u"}


def judge(call: Call, arguments: Arguments) -> Stream:
    given = {option.name for option in arguments.options}
    files = list(arguments.operands)
    suffixes = _suffixes(call, arguments, files) if given & _IN_PLACE else []
    if given & _SCRIPT_OPTIONS:
        pieces = arguments.values("-e", "--expression")
        if files and _is_before_scripts(call, arguments, files[0]):
            call.run_code("sed", files[0])  # BSD stops at the first operand, and so runs it
    else:
        pieces, files = files[:1], files[1:]
    is_filter = not files and given <= _KEEP_LINES
    lines = _printed_lines(pieces) if given & _QUIET else None
    output = UNKNOWN
    if lines is None and pieces:  # most runs only print lines, and so need not load the parser
        output = call.run_code("sed", _joined(pieces))
    elif lines is not None and is_filter:
        output = call.stdin.some_lines(single=lines.isdigit() and pieces[0].text is not None)
    if given & _IN_PLACE:
        _edit(call, files, suffixes, next(o for o in arguments.options if o.name in _IN_PLACE))
    return output if is_filter else UNKNOWN


def _printed_lines(pieces: list[Word]) -> str | None:
    """The address, if the script does nothing but print lines by number: `5p`, `1,20p`."""
    script = (pieces[0].code or "") if len(pieces) == 1 else ""
    return script[:-1] if script.lstrip("0123456789,+$") == "p" else None


def _joined(pieces: list[Word]) -> Word:
    if len(pieces) == 1:
        return pieces[0]
    return Word("\n".join(piece.known for piece in pieces), (pieces[0].span[0], pieces[-1].span[1]))


def _is_before_scripts(call: Call, arguments: Arguments, operand: Word) -> bool:
    first = next(given for given in arguments.options if given.name in _SCRIPT_OPTIONS)
    return call.words.index(operand) < call.words.index(first.word)


def _suffixes(call: Call, arguments: Arguments, operands: list[Word]) -> list[Word]:
    """What may be added to a file's name for its backup. A suffix is taken out of `operands`."""
    suffixes = arguments.values(*_IN_PLACE)
    for given in arguments.options:
        if given.name == "-i" and not given.values:
            suffixes += _bsd_suffix(call, arguments, given, operands)
    return suffixes


def _bsd_suffix(call: Call, arguments: Arguments, given: Given, operands: list[Word]) -> list[Word]:
    """The word that BSD takes after a bare `-i`. If it is meant as one, it leaves `operands`."""
    following = call.words[call.words.index(given.word) + 1 :][:1]
    if not following:
        return []
    suffix = following[0]
    if operands[:1] == [suffix] and suffix.text is not None and suffix.text[:1] in ("", "."):
        del operands[0]  # GNU would take it for a script that is empty or invalid
        if not suffix.text and operands and not arguments.has(*_SCRIPT_OPTIONS):
            _edit_if_present(call, operands[0])  # and the script for a file
        return [suffix]
    if suffix.text in ("-e", "-E", "-r", "-n", "-s", "-z", "--"):
        return [suffix]
    if suffix.known.startswith("-"):
        call.unknown(f"BSD sed takes {suffix} for the suffix of -i", suffix)
    if len(operands) > 1 and not arguments.has(*_SCRIPT_OPTIONS):
        _run_file_name(call, operands[1])
    return []


def _edit_if_present(call: Call, name: Word) -> None:
    path = call.locate(name.known)
    if path is None or call.disk.exists(path):
        call.writes_file(name, "-i")


def _run_file_name(call: Call, name: Word) -> None:
    """BSD runs the first file's name as the script: `sed -i s/a/b/ /tmp/work` creates `ork`."""
    trial = call.inner(Part("BSD sed", name.span))
    trial.run_code("sed", name)
    text = name.text
    if text is not None and text.isascii() and shapes.is_plain(text) and ";" not in text:
        # All seds stop at the same place in such a name, and only a `w` before it has any effect.
        call.part.children.pop()
        call.part.effects += [effect for effect in trial.part.effects if effect.kind is Kind.WRITES]


def _edit(call: Call, files: list[Word], suffixes: list[Word], given: Given) -> None:
    if not files:
        call.changes(f"{given.name}: edits files in place", given.word)
    for name in files:
        if name.shape.startswith("/dev/"):  # it is replaced, not written through
            call.changes(f"{given.name} replaces {name}", name)
        call.writes_file(name, given.name)
    for suffix in suffixes:
        if suffix.text is None or "*" in suffix.text or "/" in suffix.text:
            call.changes(f"{given.name} puts backups at {suffix}", suffix)
        elif suffix.text:
            for name in files:
                call.writes_file(name.with_shape(name.known + suffix.text), given.name)
