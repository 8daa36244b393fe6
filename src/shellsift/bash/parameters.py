"""Expands `$name` and `${...}`: the command's own variables, and those it inherits."""

from __future__ import annotations

from shellsift import environment, shapes
from shellsift.bash import expansion
from shellsift.bash.expansion import ELEMENT, QUOTED, READS_ON, SPLIT
from shellsift.bash.nodes import Literal
from shellsift.bash.state import A_NUMBER, ANY_ARRAY, ANYTHING, EMPTY, Value, union
from shellsift.call import PIPE
from shellsift.disk import portable
from shellsift.lazy import imported
from shellsift.shapes import ANY, NUMBER, TOKEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.bash.expansion import Chunk
    from shellsift.bash.frame import Frame
    from shellsift.bash.nodes import Parameter, Piece
    from shellsift.bash.state import Array
    from shellsift.values import Span

_NUMBERS = frozenset(
    ("?", "$", "!", "#", "RANDOM", "SECONDS", "LINENO", "UID", "EUID", "PPID", "BASHPID",
     "EPOCHSECONDS", "PIPESTATUS", "SHLVL")
)  # fmt: skip
_SHELLS_ARRAYS = ("PIPESTATUS", "BASH_VERSINFO", "BASH_SOURCE")
_SET_BY_ZSH = ("match", "mbegin", "mend")
_SEEN_BY_THE_HOOK = ("TMPDIR", "USER", "LOGNAME", "*_DIR")
_DEFAULTS = (":-", "-", ":=", "=")


def held(frame: Frame, name: str, span: Span, *, is_shown: bool = True) -> list[Value | Array]:
    """The values that a variable may have. If one is inherited and shown, that is recorded."""
    if name == "pipestatus":  # zsh gives all of an array
        return [(Value(NUMBER, many=True),), EMPTY]
    if name in _NUMBERS:
        return [A_NUMBER, EMPTY]
    if name in ("_", "-"):  # the last argument, which has been judged, and the shell's options
        frame.shell.traces |= name == "_"
        return [ANYTHING]
    name = name.lstrip("0") or "0"
    if name.isdigit() and name != "0":
        arrays = (choice for choice in frame.state.choices("@") if isinstance(choice, tuple))
        return [value for array in arrays for value in _element(array, int(name[:9]) - 1)]
    choices = frame.state.choices("@" if name == "*" else name)
    found = [choice for choice in choices if choice is not None]
    if None in choices:
        found += _inherited(frame, name, span, is_shown, was_assigned=bool(found))
    return found


def _inherited(
    frame: Frame, name: str, span: Span, is_shown: bool, was_assigned: bool
) -> list[Value]:
    call = frame.call
    if name in ("HOME", "PWD") or (name == "USERPROFILE" and call.place.windows):
        return [Value(call.place.directory if name == "PWD" else call.place.home, inherited=True)]
    environ = {} if call.place.remote else call.context.environ
    is_own = was_assigned and name.islower() and name not in environ and name not in _SET_BY_ZSH
    if is_own and not environment.is_often_exported(name):
        return [EMPTY, A_NUMBER] if name == "status" else [EMPTY]  # zsh's `$?`
    if not environment.may_print(name):
        if is_shown:
            frame.part(f"${name}", span).discloses(f"may print the inherited variable {name}")
        else:
            frame.shell.only_tested = name
    elif shapes.matches_any(name, _SEEN_BY_THE_HOOK) and not call.place.remote:
        usual = {"TMPDIR": "/tmp", "USER": TOKEN, "LOGNAME": TOKEN}.get(name, ANY)
        value = portable(environ[name]) if name in environ else usual
        return [Value(value, inherited=True), EMPTY]  # the agent's shell may not have it
    return [Value(ANY, inherited=True)]


def _element(array: Array, index: int) -> list[Value]:
    """What may stand at `index`, given that one entry can stand for many."""
    if not any(value.many for value in array[: index + 1]):
        return [array[index] if 0 <= index < len(array) else EMPTY]
    found = [Value(value.shape, inherited=value.inherited) for value in array[: index + 1]]
    return [*found, EMPTY] if index else found


def expand(frame: Frame, piece: Parameter) -> list[list[Chunk]]:
    """Each list of chunks that a parameter may become."""
    operator = piece.operator
    is_shown = operator not in ("length", "keys", ":+", "+")
    choices = _subscripted(frame, piece, held(frame, piece.name, piece.span, is_shown=is_shown))
    size = sum(len(c.shape) // 2000 if isinstance(c, Value) else len(c) // 4 for c in choices)
    frame.call.dispatcher.spend(size + len(choices) // 4)
    values = (v for c in choices for v in (c if isinstance(c, tuple) else (c,)))
    if any(PIPE in value.shape for value in values):  # it only stands for the real name
        frame.leaks = True
        choices = [ANYTHING, ANY_ARRAY, ()] if operator else choices
    frame.may_fail |= EMPTY in choices or () in choices  # it may be unset, under `set -u`
    if operator == "length":
        return [[(A_NUMBER, QUOTED)]]
    if operator == "keys":
        return [[(Value(NUMBER, many=True), ELEMENT)], []]
    others: list[list[Chunk]] = []
    if operator in (*_DEFAULTS, ":+", "+", ":?", "?"):
        choices, others = _with_word(frame, piece, choices)
    elif operator:
        choices = imported("shellsift.bash.trimming", "apply")(frame, piece, choices)
    if piece.zsh_differs:
        others.append([(READS_ON, QUOTED if piece.quoted else SPLIT)])
    options = [option for choice in dict.fromkeys(choices) for option in _chunks(piece, choice)]
    return options + others


def _subscripted(
    frame: Frame, piece: Parameter, choices: list[Value | Array]
) -> list[Value | Array]:
    subscript = piece.subscript
    if piece.name in ("@", "*"):
        return choices
    if subscript and subscript.plain and piece.name in _SHELLS_ARRAYS:
        return [(Value(NUMBER if piece.name in _NUMBERS else ANY, many=True),), ()]
    if subscript and subscript.plain:  # a variable that is not set has no element at all
        is_unsure = any(isinstance(c, Value) and c.shape in ("", ANY) for c in choices)
        return [*choices, ()] if is_unsure or piece.operator == ":" else choices
    if subscript is not None:
        imported("shellsift.bash.arithmetic", "check")(frame, subscript)
        frame.may_abort()
    found: list[Value | Array] = []
    for choice in choices:
        if isinstance(choice, Value):
            # Zsh takes a subscript of a string as one of its characters.
            is_kept = subscript is None or choice.shape in (NUMBER, "")
            found += [choice] if is_kept else [ANYTHING]
        elif subscript is None:  # bash gives the first element, and zsh all
            found += [*_element(choice, 0), choice]
        else:  # bash counts from 0, and zsh from 1
            found += [*(Value(v.shape, inherited=v.inherited) for v in choice), EMPTY]
            if any(isinstance(p, Literal) and "," in p.text for p in subscript.pieces):
                found += [ANY_ARRAY, ()]  # to zsh, a range
    return found


def _with_word(
    frame: Frame, piece: Parameter, choices: list[Value | Array]
) -> tuple[list[Value | Array], list[list[Chunk]]]:
    """For `${name:-word}` and its kin: the variable's values that remain, and the word's."""
    operator, word = piece.operator, piece.operands[0]
    pieces = expansion.with_tildes(frame, word.pieces, is_assigned=True)[0]
    options = expansion.chunks(frame, pieces, SPLIT)
    if piece.quoted:
        options = [option or [(EMPTY, QUOTED)] for option in options]
    else:  # zsh does not split the word
        options += [[(expansion.joined(option), QUOTED)] for option in options if option]
        options += [[(ANYTHING, SPLIT)]] if _may_start_late(pieces) else []
    if operator[-1] == "+":
        return [EMPTY, *([()] if any(isinstance(c, tuple) for c in choices) else [])], options
    if operator[-1] == "?":
        frame.may_fail = True
        return choices, []
    if operator[-1] == "=" and (piece.subscript or not piece.name.isidentifier()):
        frame.part("${...}", piece.span).unknown("assigns to something other than a plain name")
    if operator[-1] == "=":
        values = tuple(expansion.joined(option) for option in options)
        assign = imported("shellsift.bash.variables", "assign")
        assign(frame, piece.name, union(frame.state.choices(piece.name), values), piece.span)
        return [*choices, *values], []
    is_set = all(isinstance(c, Value) and c.shape and shapes.is_exact(c.shape) for c in choices)
    if is_set and not any(isinstance(c, Value) and c.inherited for c in choices):
        return choices, []
    return [c for c in choices if c != EMPTY or operator == "-"], options


def _may_start_late(pieces: Sequence[Piece]) -> bool:
    """Whether zsh may find a `~` or `=` at the start, once what is before it has come out empty."""
    first = next((piece for piece in pieces if isinstance(piece, Literal) and piece.text), None)
    return first is not None and not first.quoted and first.text[0] in "~="


def _chunks(piece: Parameter, choice: Value | Array) -> list[list[Chunk]]:
    if isinstance(choice, Value):
        if piece.quoted:
            return [[(choice, QUOTED)]]
        is_split_alike = not choice.many and not any(char in choice.shape for char in " \t\n*?[")
        # Zsh neither splits nor matches a variable's value.
        return [[(choice, SPLIT)]] if is_split_alike else [[(choice, SPLIT)], [(choice, QUOTED)]]
    elements: list[Chunk] = [(value, ELEMENT) for value in choice]
    if piece.quoted:
        return [elements if piece.is_spread else [(expansion.joined(elements), QUOTED)]]
    split: list[Chunk] = []
    for value in choice:
        split += [(Value(" "), SPLIT), (value, SPLIT)] if split else [(value, SPLIT)]
    # Zsh drops the empty elements, but not one that other text is joined to.
    kept = [element for element in elements if element[0].shape]
    joinable = [e for n, e in enumerate(elements) if e[0].shape or n in (0, len(elements) - 1)]
    return [split, kept, joinable] if len(joinable) > len(kept) else [split, kept]
