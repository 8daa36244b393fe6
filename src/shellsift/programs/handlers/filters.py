"""What the common text filters print, where a spec's `output` key cannot say it."""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import ANY, NUMBER, TOKEN
from shellsift.values import Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_COUNT_OPTIONS = ("-NUM", "-n", "--lines")
_BLANKS = (" ", "\\t", " \\t", "[:blank:]")
_LINE_ENDS = ("\\n", "\\r\\n", " \\n", "\\n ", "[:space:]")
_MAX_EXACT_SEQUENCE = 12  # a loop's body is judged once for each exact value


def consume(call: Call, arguments: Arguments) -> None:
    """For a program that may read standard input although no operand has the role `read`."""
    call.take_input()


def cat(call: Call, arguments: Arguments) -> Stream | None:
    if [word.text for word in call.words[1:]] not in ([], ["-"]):
        return None
    source = call.take_input()
    return Stream(
        text=source.text,
        lines=source.lines,
        single=source.single,
        separator=source.separator,
        survey=source.survey,
        span=source.span,
        inherited=source.inherited,
    )


def end_lines(call: Call, arguments: Arguments) -> Stream | None:
    """head and tail."""
    if arguments.operands:
        if arguments.operands[0].shape.startswith("+"):  # `tail +2` names no file
            call.take_input()
        return None
    if any(given.name not in _COUNT_OPTIONS for given in arguments.options):
        return None
    counts = [word.text for word in arguments.values(*_COUNT_OPTIONS)]
    return call.take_input().some_lines(single=counts == ["1"])


def count(call: Call, arguments: Arguments) -> Stream | None:
    """wc, for one count of one input: the number, and then the file's name if it has one."""
    call.take_input()
    if len(arguments.options) != 1 or arguments.options[0].values:
        return None
    if not arguments.operands:
        return one_line(NUMBER)
    file = call.words[-1]
    is_one_line = len(call.words) == 3 and not file.many and (file.text or "\n").isprintable()
    return one_line(f"{NUMBER} {ANY}") if is_one_line else None


def first_field(call: Call, arguments: Arguments) -> Stream | None:
    """cut, as it is used to take the number from the start of each line."""
    given = {option.name: word.text for option in arguments.options for word in option.values}
    if arguments.operands or len(arguments.options) != 2 or given.get("-f") != "1":
        return None
    source = call.take_input()
    if given.get("-d") not in (":", " ") or not source.lines or source.separator != "\n":
        return None
    start = f"{NUMBER}{given['-d']}"
    # A file's name may hold a newline, and so start a line of any shape.
    if all(line.startswith(start) and not shapes.has_names(line) for line in source.lines):
        return Stream(lines=(NUMBER,), single=source.single)
    return None


def translate(call: Call, arguments: Arguments) -> Stream | None:
    """tr, as it is used to trim a number or to prepare lines for `xargs -0`."""
    source = call.take_input()
    words = [word.text for word in call.words[1:]]
    if words in (["\\n", "\\0"], ["\\n", "\\000"]):
        return Stream(lines=source.items("\n"), separator="\0", inherited=source.inherited)
    if len(words) != 2 or words[0] != "-d" or source.lines not in ((NUMBER,), (TOKEN,)):
        return None
    trims = words[1] in _BLANKS or (source.single and words[1] in _LINE_ENDS)
    return source.some_lines() if trims else None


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
