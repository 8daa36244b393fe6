"""The operators that cut or change a value: `${f%.py}`, `${f##*/}`, `${f/a/b}`, `${id:0:7}`."""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash import arithmetic, expansion
from shellsift.bash.state import ANY_ARRAY, ANYTHING, EMPTY, Value
from shellsift.limits import MAX_VALUE
from shellsift.shapes import ANY, NUMBER, TOKEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.frame import Frame
    from shellsift.bash.nodes import Parameter, Text
    from shellsift.bash.state import Array

_LONGEST = 1000  # characters of a value that are worth searching


def apply(frame: Frame, piece: Parameter, choices: list[Value | Array]) -> list[Value | Array]:
    frame.may_abort()  # not every shell has every operator
    if piece.operator == ":":
        for operand in piece.operands:
            arithmetic.check(frame, operand)
        patterns: list[list[str] | None] = []
    else:
        patterns = [_pattern(frame, operand) for operand in piece.operands]
    found: list[Value | Array] = []
    for choice in choices:
        if isinstance(choice, tuple):
            found += [ANY_ARRAY, ()]
            continue
        if piece.operator == ":" and choice.shape == NUMBER and not choice.many:
            found += [choice, EMPTY]
            continue
        is_known = not choice.many and len(choice.shape) < _LONGEST
        frame.call.dispatcher.spend(len(choice.shape) // 16 if is_known else 0)
        shape = _changed(choice.shape, piece.operator, patterns) if is_known else ANY
        found.append(ANYTHING if shape == ANY else Value(shape, inherited=choice.inherited))
        if piece.operator[0] == "%":
            shorter = _without_last_name(shape, choice.shape[len(shape) :])
            found += [Value(each, inherited=choice.inherited) for each in shorter]
    return found


def _without_last_name(kept: str, removed: str) -> list[str]:
    """What is left if the `*` of `*a.txt` matched nothing, so that later text starts a name."""
    gap = kept[-1:]
    if not shapes.has_names(gap) or removed[:1] in ("", "/"):
        return []
    if removed[0] == "." and not shapes.has_names(gap, shapes.HIDDEN) and kept[-2:-1] in "/":
        return []
    return [kept[:-1], f"{kept}/"] if shapes.has_names(gap, shapes.DEEP) else [kept[:-1]]


def _pattern(frame: Frame, text: Text) -> list[str] | None:
    """The stretches between the stars of a pattern. None if it is anything more."""
    options = expansion.chunks(frame, text.pieces)
    stretches = [""]
    for value, mode in options[0]:
        special = (
            "" if mode == expansion.QUOTED else "?[(|<^~#%&\\" + "*" * (mode != expansion.TYPED)
        )
        if not shapes.is_exact(value.shape) or value.many or any(c in value.shape for c in special):
            return None
        first, *others = value.shape.split("*") if mode == expansion.TYPED else [value.shape]
        stretches[-1] += first
        stretches += others
    return stretches if len(options) == 1 else None


def _changed(shape: str, operator: str, patterns: list[list[str] | None]) -> str:
    if operator == ":":
        return ANY if shape else ""
    pattern = patterns[0]
    if not shape or pattern is None:
        return ANY if shape or operator[0] == "/" else ""
    if operator[0] in "#%":
        return _trimmed(shape, operator, pattern)
    if not shape.isascii() or len(pattern) > 1:
        return ANY
    if operator in ("^^", ",,") and pattern == [""]:
        return shape.upper() if operator == "^^" else shape.lower()
    replacement = patterns[1] if len(patterns) > 1 else [""]
    if operator in ("/", "//") and pattern[0] and replacement and len(replacement) == 1:
        is_short = len(shape) * len(replacement[0]) < MAX_VALUE
        if is_short and not any(char in replacement[0] for char in "&\\~"):
            return shape.replace(pattern[0], replacement[0], 1 if operator == "/" else -1)
    return ANY


def _trimmed(shape: str, operator: str, pattern: list[str]) -> str:
    is_exact = shapes.is_exact(shape)
    if not is_exact and operator == "##" and pattern == ["", "/"] and not shape.endswith("/"):
        return shapes.base_name(shape)
    from_start, longest = operator[0] == "#", len(operator) == 2
    for size in range(len(shape), -1, -1) if longest else range(len(shape) + 1):
        cut = size if from_start else len(shape) - size
        removed, kept = (shape[:cut], shape[cut:]) if from_start else (shape[cut:], shape[:cut])
        if shapes.fits(pattern, removed):
            if is_exact:
                return kept
            if not _is_certain(removed, pattern, longest):
                return ANY
            # What was in the middle of a name may now start it.
            return _exposed(kept, removed) if from_start else kept
    return shape if is_exact else ANY


def _is_certain(removed: str, pattern: list[str], longest: bool) -> bool:
    """Whether the real match is this one, whatever the gaps hold."""
    if longest and len(pattern) > 1:
        return False
    if shapes.is_exact(removed):
        return True
    gaps = shapes.GAPS.intersection(removed)
    is_one_name = all(g in (NUMBER, TOKEN) or shapes.has_names(g) for g in gaps)
    return pattern == ["/", ""] and is_one_name and not shapes.has_names(removed, shapes.DEEP)


def _exposed(kept: str, removed: str) -> str:
    if kept[:1] not in shapes.GAPS or not removed:
        return kept
    if not removed.endswith("/"):
        return ANY
    return shapes.with_listing(kept, 0) if shapes.may_split(kept) else kept
