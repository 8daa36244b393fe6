"""Expands words to what is known of them: every way in which each may come out.

A word's pieces become chunks, which remember whether they are quoted. Each combination of the
pieces' possible values is then split into fields, and the fields are matched against the disk.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash.nodes import Arithmetic, Literal, Parameter, Substitution, Text
from shellsift.bash.state import A_NUMBER, ANYTHING, EMPTY, Value
from shellsift.call import PIPE
from shellsift.lazy import imported
from shellsift.limits import MAX_VALUE, MAX_VARIANTS, LimitError
from shellsift.shapes import ANY, NEGATIVE, WHOLE
from shellsift.values import UNKNOWN, Lines, Stream, Word, split_blanks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from shellsift.bash.frame import Frame
    from shellsift.bash.nodes import Piece
    from shellsift.values import Span

    Item = TypeVar("Item")
    Chunk = tuple[Value, int]
    Field = list[tuple[str, bool]]
    """Stretches of one word, each with whether its glob characters count."""

# How a chunk is treated.
QUOTED = 0  # as it is
TYPED = 1  # as a pattern
SPLIT = 2  # split at blanks, then as a pattern
ELEMENT = 3  # a word of its own, as in "$@", unless it is the first or the last
GLOB = frozenset("*?[")
_BLANKS = frozenset(" \t\n")
READS_ON = Value(ANY)
"""Told by its identity: a parameter that takes the text after it as its own, as `$f:h` in zsh."""


def command_lines(
    frame: Frame, typed: Sequence[Word | Text], is_command: bool = True
) -> list[list[Word]]:
    """Each list of words that these may expand to."""
    tested = _tested_operand(typed) if is_command else None
    choices = [
        [[word]]
        if isinstance(word, Word)
        else fields(frame, only_tested(frame, word) if word is tested else word)
        for word in typed
    ]
    if is_command and len(choices[0]) > 1:
        # Zsh does not split `$command`, and finds no program with a blank in its name.
        choices[0] = [w for w in choices[0] if not _names_no_program(w)] or choices[0]
    return _product(choices, lambda index: [Word(ANY, typed[index].span, many=True)])


def literal(word: Word | Text) -> str | None:
    """The value of a simple command's word, if nothing in it expands."""
    return word.shape if isinstance(word, Word) else None


def _tested_operand(typed: Sequence[Word | Text]) -> Text | None:
    """The word in `[ -n "word" ]`. Among more words, or split, an error message could quote it."""
    program = literal(typed[0])
    if program != "test" and (program != "[" or literal(typed[-1]) != "]"):
        return None
    operands = typed[1:-1] if program == "[" else typed[1:]
    before = list(map(literal, operands[:-1]))
    if before not in (["-n"], ["-z"], ["!", "-n"], ["!", "-z"]):
        return None
    last = operands[-1]
    return last if isinstance(last, Text) and all(piece.quoted for piece in last.pieces) else None


def _names_no_program(words: list[Word]) -> bool:
    return len(words) == 1 and " " in words[0].shape.partition("/")[0] and "/" not in words[0].shape


def only_tested(frame: Frame, text: Text) -> Text:
    """`text`, or if it is just an inherited variable, an unknown word that discloses nothing."""
    piece = text.pieces[0] if len(text.pieces) == 1 else None
    if not isinstance(piece, Parameter) or piece.subscript or piece.zsh_differs:
        return text
    has_default = piece.operator in (":-", "-") and not piece.operands[0].pieces
    if (piece.operator and not has_default) or None not in frame.state.choices(piece.name):
        return text
    if not piece.name.isidentifier():
        return text
    frame.shell.only_tested, frame.may_fail = piece.name, True
    return Text(text.span, None, [Literal(ANY, piece.quoted)])


def _product(
    choices: list[list[list[Item]]], anything: Callable[[int], list[Item]]
) -> list[list[Item]]:
    """Each way to take one of each and join them.

    If there are too many, the most varied become `anything` of their index.
    """
    if len(choices) == 1 and len(choices[0]) <= MAX_VARIANTS:
        return choices[0]
    count = 1
    for size, index in sorted([(len(c), n) for n, c in enumerate(choices) if len(c) > 1]):
        if count * size > MAX_VARIANTS:
            choices[index] = [anything(index)]
        else:
            count *= size
    results: list[list[Item]] = [[]]
    for options in choices:
        results = extended(results, options)
    return results


def extended(results: list[list[Item]], options: list[list[Item]]) -> list[list[Item]]:
    """Each result followed by each option. A lone option is added in place, to stay linear."""
    if len(options) != 1:
        return [result + option for result in results for option in options]
    for result in results:
        result += options[0]
    return results


def fields(frame: Frame, text: Text) -> list[list[Word]]:
    """Each list of words that one word may expand to."""
    if text.plain is not None:
        return [[Word(text.plain, text.span)]]
    braced = [text.pieces]
    if "{" in "".join(_unquoted(text.pieces)):
        braced = imported("shellsift.bash.braces", "expand")(frame, text)
    choices, is_split = [], False
    for pieces in braced:
        options: dict[object, list[Word]] = {}
        for variant in with_tildes(frame, pieces, is_assigned=False):
            for option in _with_late_starts(frame, variant):
                found = _words(frame, option, text.span)
                if len(braced) > 1 and (_has_blanks(option) or any(len(w) != 1 for w in found)):
                    is_split = True
                for words in found:
                    options[tuple((w.shape, w.many, w.inherited, w.text) for w in words)] = words
        if len(pieces) > 1 and _may_vanish(pieces):
            options[()] = []
        choices.append(list(options.values()))
    anything = [Word(ANY, text.span, many=True)]
    # Zsh splits first, which may take the braces apart or give them to one of the words.
    return [anything] if is_split else _product(choices, lambda _: anything)


def _may_vanish(pieces: Sequence[Piece]) -> bool:
    """Whether it is like `"$x$@"`, which is no word at all when both are empty."""
    if any(isinstance(piece, Literal) and piece.text for piece in pieces):
        return False
    return any(isinstance(piece, Parameter) and piece.is_spread for piece in pieces)


def _has_blanks(option: list[Chunk]) -> bool:
    unquoted = (value for value, mode in option if mode == SPLIT)
    return any(
        v.many or shapes.may_split(v.shape) or not _BLANKS.isdisjoint(v.shape) for v in unquoted
    )


def _unquoted(pieces: Sequence[Piece]) -> list[str]:
    """The stretches of text that are typed without quotes."""
    return [piece.text for piece in pieces if not piece.quoted and isinstance(piece, Literal)]


def strings(frame: Frame, text: Text, appended_to: str | None = None) -> list[Value]:
    """Each value of a word that is neither split nor matched, as in an assignment."""
    pieces = text.pieces if text.plain is None else [Literal(text.plain, True)]
    pieces = with_tildes(frame, pieces, is_assigned=True)[0]
    options = _with_late_starts(frame, pieces)
    if appended_to is not None:
        if any(isinstance(choice, tuple) for choice in frame.state.choices(appended_to)):
            frame.part(f"{appended_to}+=", text.span).unknown("shells disagree on this append")
        olds = chunks(frame, [Parameter(appended_to, text.span, quoted=True, braced=True)])
        options = _product([olds, options], lambda _: [(ANYTHING, QUOTED)])
        frame.call.dispatcher.spend(len(options))
    return list(dict.fromkeys(map(joined, options)))


def _with_late_starts(frame: Frame, pieces: Sequence[Piece]) -> list[list[Chunk]]:
    """The chunks, and what zsh makes of a `~` or `=` that comes first once the rest is expanded."""
    options = chunks(frame, pieces)
    if any(stretch[:1] in ("~", "=") for stretch in _unquoted(pieces)):
        options += imported("shellsift.bash.tildes", "late")(frame, options)
    return options


def joined(option: list[Chunk]) -> Value:
    """Chunks as one string."""
    parts = [chunk for chunk in option if chunk[0].shape or chunk[1] == ELEMENT]
    if len(parts) == 1 and parts[0][1] != ELEMENT:
        return parts[0][0]
    shape = ""
    for index, (value, mode) in enumerate(parts):
        if mode == ELEMENT and index and parts[index - 1][1] == ELEMENT:
            shape += "" if value.many or parts[index - 1][0].many else " "  # it may be no word
        shape += ANY if value.many and mode == ELEMENT else _as_one(value)
    return Value(_bounded(shape), inherited=any(value.inherited for value, _ in parts))


def _bounded(shape: str) -> str:
    if len(shape) > MAX_VALUE:
        raise LimitError(f"a word is longer than {MAX_VALUE:,} characters")
    return shape


def _as_one(value: Value) -> str:
    """The shape of all of a value's lines together."""
    if not value.many or ANY in value.shape:
        return value.shape
    is_plain = shapes.has_names(value.shape, shapes.PLAIN)
    first = shapes.with_listing(value.shape, WHOLE) if is_plain else value.shape
    return first + shapes.names(WHOLE)  # the later lines may have another shape


def chunks(frame: Frame, pieces: Sequence[Piece], typed: int = TYPED) -> list[list[Chunk]]:
    """Each combination of the pieces' values. Judges whatever the pieces run."""
    choices: list[list[list[Chunk]]] = []
    for piece in pieces:
        mode = QUOTED if piece.quoted else SPLIT
        if isinstance(piece, Literal):
            choices.append([[(Value(piece.text), QUOTED if piece.quoted else typed)]])
        elif isinstance(piece, Parameter):
            choices.append(imported("shellsift.bash.parameters", "expand")(frame, piece))
        elif isinstance(piece, Substitution):
            choices.append([[(value, mode)] for value in _substituted(frame, piece)])
        elif isinstance(piece, Arithmetic):
            numbers = imported("shellsift.bash.arithmetic", "check")(frame, piece.expression)
            frame.may_abort()
            choices.append([[(number, QUOTED)] for number in numbers])
        else:
            raise TypeError(f"no handler for {type(piece).__name__}")
    if len(pieces) > 1 and sum(map(_has_elements, choices)) > 1:
        return [[(ANYTHING, SPLIT)]]  # the last element of one array joins the first of the next
    results = _product(choices, lambda n: [(ANYTHING, QUOTED if _is_one(pieces[n]) else SPLIT)])
    size = sum(len(value.shape) for value, _ in results[-1])
    frame.call.dispatcher.spend(len(results) * (1 + len(pieces) // 4 + size // 500))
    if len(pieces) > 1:
        for option in results:
            _fit_together(option)
    return results


def _has_elements(options: list[list[Chunk]]) -> bool:
    return any(option and option[0][1] == ELEMENT for option in options)


def _fit_together(option: list[Chunk]) -> None:
    """Apply what one chunk does to those after it."""
    is_swallowed, last = False, ""
    for index, (value, mode) in enumerate(option):
        if is_swallowed:
            option[index] = (ANYTHING, QUOTED if mode == QUOTED else SPLIT)
        elif value.shape == NEGATIVE and last in (",", "+", "-") and mode == QUOTED:
            option[index] = (A_NUMBER, mode)  # here a sign makes no option
        is_swallowed, last = is_swallowed or value is READS_ON, value.shape[-1:] or last


def _is_one(piece: Piece) -> bool:
    return piece.quoted and not (isinstance(piece, Parameter) and piece.operator != "length")


def output_of(frame: Frame, piece: Substitution) -> Stream:
    label = "process substitution" if piece.direction else "command substitution"
    call = frame.part(label, piece.span)
    if piece.direction == ">":
        call.stdin, frame.leaks = UNKNOWN, True
    return frame.shell.run(piece.body, frame.state, call)[2]


def _substituted(frame: Frame, piece: Substitution) -> list[Value]:
    output = output_of(frame, piece)
    if piece.direction:
        frame.leaks = True
        return [Value(PIPE)]
    if output.text is not None and "\0" not in output.text:
        return [Value(output.text.rstrip("\n"), inherited=output.inherited)]
    lines = (ANY,) if output.text is not None else output.items("\n")
    if ANY in lines:
        return [ANYTHING]
    many = not output.single  # then an empty line may come before others
    return [*(Value(line, many, output.inherited) for line in lines if line or many), EMPTY]


def with_tildes(frame: Frame, pieces: Sequence[Piece], is_assigned: bool) -> list[Sequence[Piece]]:
    if "~" not in "".join(_unquoted(pieces)):
        return [pieces]
    expand = imported("shellsift.bash.tildes", "expand")
    found: list[Sequence[Piece]] = expand(frame, pieces, is_assigned)
    return found


def _words(frame: Frame, option: list[Chunk], span: Span) -> list[list[Word]]:
    """Split one combination of chunks into words, and match those against the disk."""
    if len(option) == 1 and option[0][1] == QUOTED and not (value := option[0][0]).many:
        frame.call.dispatcher.spend(1)
        return [[Word(_bounded(value.shape), span, inherited=value.inherited)]]
    inherited = any(value.inherited for value, _ in option)
    present = [chunk for chunk in option if chunk[0].shape]
    many = False
    for value, mode in present:
        if mode == SPLIT and shapes.may_split(value.shape):
            return [[Word(ANY, span, many=True)]]
        if value.many and mode == QUOTED and len(present) == 1:
            return [[Lines(_as_one(value), value.shape, span, inherited)]]
        if value.many and mode != QUOTED:
            if len(present) > 1 and any(other != ELEMENT for _, other in present):
                return [[Word(ANY, span, many=True)]]
            many = many or mode != ELEMENT
    choices: list[list[list[Word]]] = []
    for field, is_many in _split(option):
        if any(is_pattern and not GLOB.isdisjoint(text) for text, is_pattern in field):
            matches = imported("shellsift.bash.globs", "expand")(frame.call, field, span, inherited)
            choices.append([[word] for word in matches])
            frame.may_fail = True  # in zsh, if nothing matches
        else:
            shape = _bounded("".join([text for text, _ in field]))
            choices.append([[Word(shape, span, many or is_many, inherited)]])
    frame.call.dispatcher.spend(len(choices))
    return _product(choices, lambda _: [Word(ANY, span, many=True)])


def _split(option: list[Chunk]) -> list[tuple[Field, bool]]:
    """The fields, each with whether it stands for several elements of an array."""
    found: list[tuple[Field, bool]] = []
    field: Field = []
    is_many, previous = False, QUOTED
    for value, mode in option:
        shape = _as_one(value) if mode == QUOTED else value.shape
        pieces = split_blanks(shape) if mode == SPLIT else [shape]
        starts_anew = shape[:1] in _BLANKS if mode == SPLIT else mode == previous == ELEMENT
        for index, piece in enumerate(pieces or [""]):
            if field and (index or starts_anew):
                found.append((field, is_many))
                field, is_many = [], False
            if piece or mode in (QUOTED, ELEMENT):
                field.append((piece, mode in (TYPED, SPLIT)))
        is_many = is_many or (value.many and mode == ELEMENT)
        if field and mode == SPLIT and shape[-1:] in _BLANKS:
            found.append((field, is_many))
            field, is_many = [], False
        previous = mode
    return [*found, (field, is_many)] if field else found
