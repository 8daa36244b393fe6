"""date: an operand that is not a `+FORMAT` sets the clock, and a numeric format has a shape."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.arguments import parse
from shellsift.shapes import NUMBER
from shellsift.values import Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_FIELDS = dict.fromkeys("sYymdHIMSjuwUVWG", NUMBER) | {
    "F": f"{NUMBER}-{NUMBER}-{NUMBER}",
    "T": f"{NUMBER}:{NUMBER}:{NUMBER}",
    "R": f"{NUMBER}:{NUMBER}",
}
_FINE_SECONDS = ("+%s%N", "+%s%3N", "+%s%6N")
_LONGEST_NEAR_DATE = 40


def date(call: Call, arguments: Arguments) -> Stream | None:
    # BSD's -j (do not set) and -f (the operand's format) count only before the first operand.
    bsd = parse(arguments.spec, call.words[1:], stop=True)
    if not bsd.has("-j"):
        for word in bsd.operands if bsd.has("-f") else arguments.operands:
            if not word.shape.startswith("+"):
                call.changes(f"{word} may set the clock", word)
        if arguments.has("-f", "--file"):
            return None
    formats = [word.text for word in arguments.operands if word.shape.startswith("+")]
    if len(formats) != 1 or formats[0] is None or arguments.has("--debug"):
        return None
    shape = NUMBER if formats[0] in _FINE_SECONDS else _shape(formats[0][1:])
    if shape is None:
        return None
    if _may_be_negative(arguments, formats[0]):
        return Stream(lines=(shape, f"-{shape}"), single=True)
    return one_line(shape)


def _may_be_negative(arguments: Arguments, template: str) -> bool:
    """Whether the output starts with the seconds before 1970, or with a year before the year 0."""
    dates = arguments.values("-d", "--date", "-r", "--reference", "-v", "-f")
    if template.startswith("+%s"):
        return bool(dates)
    # With a second dash in it, as in `-973-01-01`, the word is no option that a program takes.
    return template.startswith(("+%Y", "+%G")) and template[3:4] != "-" and not _is_near(dates)


def _is_near(dates: list[Word]) -> bool:
    """Whether these are too short, with numbers too small, to reach back two thousand years."""
    text = " ".join(word.known for word in dates)
    digits = sum(map(str.isdigit, text))
    return shapes.is_exact(text) and len(text) <= _LONGEST_NEAR_DATE and digits <= 3


def _shape(template: str) -> str | None:
    shape, *fields = template.split("%")
    if not template.isprintable() or any(field[:1] not in _FIELDS for field in fields):
        return None
    for field in fields:
        shape = shape.removesuffix(NUMBER) + _FIELDS[field[0]] + field[1:]
    return shape
