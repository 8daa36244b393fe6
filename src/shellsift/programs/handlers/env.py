"""env, sudo and printenv: programs that set or print the environment."""

from __future__ import annotations

from shellsift import shapes
from shellsift.values import split_blanks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream, Word

_SPLITS = ("-S", "--split-string")


def env(call: Call, arguments: Arguments) -> Stream | None:
    words = arguments.operands
    cleared = arguments.has("-i", "--ignore-environment")
    if arguments.has(*_SPLITS):
        split = _split_string(call, arguments)
        if split is None:
            return None
        words = [*split, *words]
    elif words and words[0].text == "-":
        cleared, words = True, words[1:]
    removed = {word.text for word in arguments.values("-u", "--unset")}
    kept = {} if cleared else {name: v for name, v in call.env.items() if name not in removed}
    variables, command = _assignments(call, kept, words)
    if not command:
        if not cleared:
            call.discloses("prints the whole environment")
        return None
    output = call.run(command, env=variables)
    if cleared or "PATH" in removed or None in removed:
        _check_default_path(call)
    return output


def _check_default_path(call: Call) -> None:
    """Without PATH, bash and some C libraries look for a program in the current directory too."""
    for part in call.part.walk():
        if part is call.part or not part.place or not part.program or part.place.remote:
            continue
        path = part.place.path(part.program)
        if not shapes.is_exact(path) or (
            call.disk.exists(path) and not call.disk.is_directory(path)
        ):
            call.runs(f"without PATH, {part.program} may be the file of that name", part.words[0])


def _split_string(call: Call, arguments: Arguments) -> list[Word] | None:
    """The words of `-S`, if it is the last option and holds nothing that env interprets."""
    string, *others = arguments.values(*_SPLITS) or [call.words[0]]
    text = string.text or ""
    is_last = not others and arguments.options[-1].name in _SPLITS and arguments.dashes is None
    is_plain = text.isprintable() and not any(char in text for char in "'\"\\$#")
    if not is_last or not is_plain or text.strip()[:1] in ("", "-"):
        call.unknown("how -S splits its value is not known", string)
        return None
    return [string.with_shape(piece) for piece in split_blanks(text)]


def _assignments(
    call: Call, variables: dict[str, Word], words: list[Word]
) -> tuple[dict[str, Word], list[Word]]:
    """`variables` with the leading `NAME=value` words added, and the words after those."""
    for index, word in enumerate(words):
        name, equals, value = word.known.partition("=")
        # Anything else is judged as a program's name, and is not a known one.
        if not equals or word.many or not (shapes.is_exact(name) and name.isidentifier()):
            return variables, words[index:]
        variables[name] = word.with_shape(value)
    return variables, []


def sudo(call: Call, arguments: Arguments) -> Stream | None:
    if arguments.has("-S", "--stdin"):
        call.take_input()
    if arguments.has("-l", "--list"):  # it only says whether the command is permitted
        return None
    variables, command = _assignments(call, dict(call.env), arguments.operands)
    if command and command[0].known[:1] == "-":
        call.unknown("an option follows an assignment", command[0])
    return call.run(command, env=variables)


def printenv(call: Call, arguments: Arguments) -> None:
    if not arguments.operands:
        call.discloses("prints the whole environment")
    for word in arguments.operands:
        if word.text is None:
            call.discloses(f"may print any variable, as {word} is not known", word)
        elif word.text not in call.env:
            call.uses_variable(word.text, word)
