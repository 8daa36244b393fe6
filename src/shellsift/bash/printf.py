"""The builtin `printf`: `-v` and `%n` assign, and zsh evaluates the arguments of `%d`."""

from __future__ import annotations

import re

from shellsift import shapes
from shellsift.bash.frame import Frame
from shellsift.bash.state import ANYTHING, is_number
from shellsift.lazy import imported
from shellsift.values import NOTHING, UNKNOWN, Lines, Stream, printed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.bash.script import Shell
    from shellsift.bash.state import Outcome, State
    from shellsift.call import Call
    from shellsift.values import Word

_CONVERSION = re.compile(r"%([-+ #'0-9.*]*)(.?)", re.DOTALL)
_PERCENT = re.compile(r"\\[uU]0*25").search


def printf(shell: Shell, state: State, call: Call) -> Outcome:
    words = call.words[1:]
    assigns = len(words) > 2 and words[0].text == "-v"
    if assigns:
        frame, name = Frame(shell, state, call), words[1]
        if name.known.isidentifier() and name.known.isascii():
            assign = imported("shellsift.bash.variables", "assign")
            assign(frame, name.known, (ANYTHING, *state.choices(name.known)), name.span)
        else:
            call.unknown(f"{name} is not a plain name", name)
        state, words = frame.state, words[2:]
    if words and words[0].text == "--":
        words = words[1:]
    elif words and words[0].known.startswith("-v"):
        call.unknown("this form of -v is not modelled", words[0])
    if not words:
        return state, state, NOTHING
    form, arguments = words[0], words[1:]
    # A name can hold a `%` too, and so can zsh's `\\u0025`.
    is_known = shapes.is_exact(form.known.replace(shapes.NUMBER, "")) and not _PERCENT(form.known)
    if not is_known and (arguments or form.many):
        call.unknown(f"the format {form} is not known", form)
    else:
        _check_arguments(call, form, arguments)
    return state, state, UNKNOWN if assigns else _output(form, arguments)


def _check_arguments(call: Call, form: Word, arguments: Sequence[Word]) -> None:
    numeric: list[bool] = []  # for each argument that one use of the format takes
    for flags, letter in _CONVERSION.findall(form.known):
        if letter not in "sbqcdiouxXeEfFgG%" or not letter:
            call.unknown(f"the conversion %{flags}{letter} is not modelled", form)
        numeric += [True] * flags.count("*")
        numeric += [] if letter == "%" else [letter not in "sbqc"]
    shifted = False
    for index, word in enumerate(arguments if any(numeric) else ()):
        shifted = shifted or word.many
        is_code = word.shape[:1] in ("'", '"')  # the character's number, never evaluated
        shape = word.line if isinstance(word, Lines) else word.shape
        if (shifted or numeric[index % len(numeric)]) and not is_number(shape) and not is_code:
            call.unknown(f"zsh evaluates {word} as arithmetic", word)


def _output(form: Word, arguments: Sequence[Word]) -> Stream:
    inherited = any(word.inherited for word in (form, *arguments))
    text = (form.text or "\\").replace("\\n", "\n").replace("\\t", "\t")
    if "\\" in text or "%" in text.replace("%s", "") or text[:1] == "-" or form.many:
        return UNKNOWN
    if all(word.text is not None and not word.many for word in arguments):
        count = text.count("%s")
        values = [word.known for word in arguments]
        rounds = range(0, max(len(values), 1), count) if count else [0]
        if len(rounds) * len(text) < 100_000:
            filled = (text % tuple([*values[n : n + count], *[""] * count][:count]) for n in rounds)
            return Stream(text="".join(filled), inherited=inherited)
    if text != "%s\n":
        return UNKNOWN
    lines = (word.line if isinstance(word, Lines) else word.known for word in arguments)
    single = len(arguments) == 1 and not arguments[0].many and type(arguments[0]) is not Lines
    return printed(lines, once=single, inherited=inherited)
