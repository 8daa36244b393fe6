"""What the common text filters print, where a spec's `output` key cannot say it."""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import ANY, NUMBER, TOKEN
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_COUNT_OPTIONS = {"-NUM", "-n", "--lines"}
_NUL_OPTIONS = {"-z", "--zero-terminated"}
_COUNTS = (NUMBER, f" {NUMBER}")  # macOS pads wc's numbers with blanks
_NAMED_COUNTS = (f"{NUMBER} {ANY}", f" {NUMBER} {ANY}")
_BLANKS = (" ", "\\t", " \\t", "[:blank:]")
_LINE_ENDS = ("\\n", "\\r\\n", " \\n", "\\n ", "[:space:]")
_MAX_EXACT_SEQUENCE = 12  # a loop's body is judged once for each exact value


def consume(call: Call, arguments: Arguments) -> None:
    """For a program that may read standard input although no operand has the role `read`."""
    call.take_input()


def checksum(call: Call, arguments: Arguments) -> None:
    """md5sum and its kin. With -c an operand is a list, and the names in it are printed."""
    call.take_input()
    words = call.words[1:]
    checks = any(map(_asks_to_check, words))
    # A word that is not known may be -c too. It is far more often one file among others.
    may_check = any(word.may_be_option for word in words)
    for word in arguments.operands:
        if word.shape != "-" and (checks or (may_check and not word.may_be_option)):
            call.reads(word)


def _asks_to_check(word: Word) -> bool:
    text = word.known
    return text[:3] == "--c" if text[:2] == "--" else text[:1] == "-" and "c" in text


def cat(call: Call, arguments: Arguments) -> Stream | None:
    words = call.words
    copies_input = len(words) == 1 or (len(words) == 2 and words[1].text == "-")
    return call.take_input().copy() if copies_input else None


def end_lines(call: Call, arguments: Arguments) -> Stream | None:
    """head and tail."""
    if arguments.operands:
        if arguments.operands[0].shape.startswith("+"):  # `tail +2` names no file
            call.take_input()
        return None
    given = {option.name for option in arguments.options}
    if given <= _COUNT_OPTIONS:
        counts = [word.text for option in arguments.options for word in option.values]
        return call.take_input().some_lines(single=counts == ["1"])
    return _some_records(call.take_input()) if given - _COUNT_OPTIONS <= _NUL_OPTIONS else None


def nul_records(call: Call, arguments: Arguments) -> Stream | None:
    """sort and uniq, which with -z do to records what their `output` key says of lines."""
    if arguments.operands or not arguments.has(*_NUL_OPTIONS):
        return None
    keeping = (*arguments.spec.table["output"].split(), *_NUL_OPTIONS)
    is_filter = all(given.name in keeping for given in arguments.options)
    return _some_records(call.take_input()) if is_filter else None


def _some_records(source: Stream) -> Stream | None:
    """Some of the input's NUL-ended records, in any order."""
    return source.copy() if source.separator == "\0" and source.text is None else None


def count(call: Call, arguments: Arguments) -> Stream | None:
    """wc, for one count of one input: the number, and then the file's name if it has one."""
    if not arguments.operands or any(map(_may_be_input, arguments.operands)):
        call.take_input()
    if len(arguments.options) != 1 or arguments.options[0].values:
        return None
    if not arguments.operands:
        return Stream(lines=_COUNTS, single=True)
    file = call.words[-1]
    if len(call.words) != 3 or file.many or not (file.text or "\n").isprintable():
        return None
    return Stream(lines=_NAMED_COUNTS, single=True)


def _may_be_input(file: Word) -> bool:
    return file.shape == "-" or file.shape.startswith((ANY, "/dev/", "/proc/"))


def first_field(call: Call, arguments: Arguments) -> Stream | None:
    """cut, as it is used to take a number or a name from the start of each line."""
    given = {option.name: word.text for option in arguments.options for word in option.values}
    if arguments.operands or len(arguments.options) != 2 or given.get("-f") != "1":
        return None
    delimiter = given.get("-d")
    return first_fields(call.take_input(), delimiter) if delimiter in (":", " ") else None


def first_fields(source: Stream, delimiter: str | None) -> Stream | None:
    """Each line's first field, if it is a number or a name. With no delimiter, blanks end it."""
    if not source.lines or source.separator != "\n":
        return None
    # A file's name may hold a newline, and so start a line of any shape.
    if any(map(shapes.has_names, source.lines)):
        return None
    lines = source.lines if delimiter else [line.lstrip(" ") for line in source.lines]
    fields = tuple(dict.fromkeys(line.partition(delimiter or " ")[0] for line in lines))
    is_known = all(f in (*_COUNTS, TOKEN, shapes.REF) or (not f and source.single) for f in fields)
    return Stream(lines=fields, single=source.single) if is_known else None


def translate(call: Call, arguments: Arguments) -> Stream | None:
    """tr, as it is used to trim a number or to prepare lines for `xargs -0`."""
    source = call.take_input()
    words = [word.text for word in call.words[1:]]
    if words in (["\\n", "\\0"], ["\\n", "\\000"]):
        return Stream(lines=source.items("\n"), separator="\0", inherited=source.inherited)
    if len(words) != 2 or words[0] != "-d" or source.lines not in ((NUMBER,), (TOKEN,), _COUNTS):
        return None
    if words[1] not in _BLANKS and not (source.single and words[1] in _LINE_ENDS):
        return None
    if source.lines == _COUNTS and words[1] not in ("\\t", "\\n", "\\r\\n"):
        return Stream(lines=(NUMBER,), single=source.single)
    return source.some_lines()


def sequence(call: Call, arguments: Arguments) -> Stream | None:
    """seq, given nothing but whole numbers."""
    words = [word.shape for word in call.words[1:]]
    if not all(word == NUMBER or (word.isascii() and word.isdigit()) for word in words):
        return None
    if len(words) in (1, 2) and all(word != NUMBER and len(word) < 10 for word in words):
        first, last = int(words[0]) if len(words) == 2 else 1, int(words[-1])
        # BSD counts down to a smaller end, and writes a million as 1e+06.
        if first <= last < min(first + _MAX_EXACT_SEQUENCE, 1_000_000):
            return Stream(text="".join(f"{number}\n" for number in range(first, last + 1)))
    return Stream(lines=(NUMBER,))
