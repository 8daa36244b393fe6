"""Turns a spec's verdicts, and the roles of values and operands, into effects."""

from __future__ import annotations

from shellsift.effects import Kind, Part, Search
from shellsift.lazy import imported
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments, Given
    from shellsift.values import Stream, Word

VERDICTS = {
    "write": (Kind.WRITES, "changes files or state"),
    "runs": (Kind.RUNS, "runs code that is not in the command"),
    "secret": (Kind.DISCLOSES, "may print a secret"),
    "unknown": (Kind.UNKNOWN, "is not known to only read"),
}
ROLES = (
    "text", "read", "tree", "write", "directory", "host", "url", "shell", "program", "command",
    "changes", "runs", "secret", "unknown",
)  # fmt: skip
_MOVE_IN_TURN = ("git", "make", "gmake")  # most programs obey only the last `-C`
_OF_FILES = ("read", "tree", "write")


def apply_verdict(call: Call, verdict: str, reason: str | None, given: Given | None = None) -> None:
    if verdict == "safe":
        return
    kind, usual = VERDICTS[verdict]
    if given is None:
        call.record(kind, reason or usual)
    elif kind is Kind.RUNS:
        # An option that names code to run is a part of its own, which no rule for the verb covers.
        call.inner(Part(given.name, given.word.span)).runs(reason or usual, given.word)
    else:
        call.record(kind, f"{given.name}: {reason or usual}", given.word)


def apply_options(call: Call, arguments: Arguments) -> None:
    before = call.place
    for given in arguments.options:
        if given.values and given.option.roles == ["directory"]:
            if call.place is not before and call.part.label not in _MOVE_IN_TURN:
                call.unknown(f"{given.name} may replace the directory given before it", given.word)
            call.place = call.place.moved(given.values[0].shape)
    after = call.place
    for given in arguments.options:
        for role, value in zip(given.option.roles, given.values, strict=False):
            if role in ("text", "directory"):
                continue
            if after is not before and role in _OF_FILES:
                call.place = before  # programs differ on whether they move before opening it
                apply_role(call, role, value, given.name)
                call.place = after
            apply_role(call, role, value, given.name)


def apply_operands(
    call: Call, arguments: Arguments, roles: list[str], *, strict: bool = True
) -> Stream | None:
    """Give each operand its role; the output, if they make up a command.

    Without `strict` the operands have been judged once already, and only files are added.
    """
    operands = arguments.operands
    if roles == ["text..."]:
        return None
    repeats = bool(roles) and roles[-1][-3:] == "..."
    if repeats:
        roles = [*roles[:-1], roles[-1][:-3]]
    count = len(roles)
    if len(operands) < count and roles[len(operands)] == "read":
        call.take_input()
    shifted = False  # an earlier word may have been several, so this one may stand further on
    for index, word in enumerate(operands):
        position = count - 1 if repeats and index >= count else index
        role = roles[position] if position < count else None
        if role == "command":
            if shifted:
                call.unknown("where the inner command starts is not known", word)
            return call.run(operands[index:])
        shifted = shifted or word.many
        if not strict:
            if role in _OF_FILES:
                apply_role(call, role, word)
        elif role is not None:
            apply_role(call, role, word)
            if shifted:
                _apply_later_roles(call, word, roles[position:], repeats)
        elif arguments.spec.default == "safe":
            call.unknown(f"the operand {word} is not expected", word)
        elif not call.part.effects:
            call.unknown(f"the operand {word} is not expected in this mode", word)
    return None


def _apply_later_roles(call: Call, word: Word, roles: list[str], repeats: bool) -> None:
    """Judge a word in each role after `roles[0]`, any of which it may turn out to have."""
    for role in dict.fromkeys(roles[1:]):
        if role in ("text", "read", "tree"):
            apply_role(call, role, word)
        else:
            call.unknown(f"{word} may be several words, and a later operand is not only read", word)
    if not repeats and len(roles) == 1 and roles[0] not in ("read", "tree"):
        call.unknown(f"{word} may be more operands than expected", word)


def apply_role(call: Call, role: str, word: Word, by: str = "") -> None:
    """Record what it means that `word`, the value of the option `by`, has this role."""
    if role == "text":
        return
    if role in ("read", "tree"):
        if word.shape == "-":
            call.take_input()
        else:
            call.reads(word, Search(follows=True) if role == "tree" else None)
    elif role == "write":
        call.writes_file(word, by)
    elif role == "directory":
        call.place = call.place.moved(word.shape)
    elif role in ("host", "url"):
        imported("shellsift.addresses", f"contact_{role}")(call, word)
    elif role == "shell":
        call.run_code("sh", word, stdin=UNKNOWN)
    elif role == "program":
        call.inner(Part(by or str(word), word.span)).runs(f"starts the program {word}")
    elif role.startswith("code:"):
        call.run_code(role.removeprefix("code:"), word)
    else:
        kind, usual = VERDICTS["write" if role == "changes" else role]
        if by:
            call.record(kind, f"{by}: {usual}", word)
        elif kind is Kind.RUNS:
            call.runs(f"runs {word}, whose code is not in the command", word)
        else:
            call.record(kind, f"{usual} when given {word}", word)
