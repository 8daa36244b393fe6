"""A Windows program gets one line of text, which it splits into arguments and switches itself."""

from __future__ import annotations

from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call


class ProgramWord(Word):
    """A program's name, from a shell that does not rewrite `/c` to `C:/` as Git Bash does."""

    __slots__ = ()


def switch(call: Call, word: Word) -> str | None:
    """What follows the slash, if `word` reaches the program as a switch such as `/c`."""
    text = None if word.many else word.text
    if text is None or text[:1] != "/":
        return None
    if text[:2] == "//":  # Git Bash drops one slash, unless the word looks like a path
        return None if "/" in text[2:] or "\\" in text else text[2:]
    in_git_bash = call.context.windows and not isinstance(call.words[0], ProgramWord)
    return None if in_git_bash and "MSYS_NO_PATHCONV" not in call.env else text[1:]


def split_command_line(line: str) -> list[tuple[str, int, int]] | None:
    """The arguments, with their spans, that the C runtime finds in a command line.

    None if runtimes disagree, as they do over `""` inside quotes.
    """
    found = []
    position = 0
    while position < len(line):
        if line[position] in " \t":
            position += 1
            continue
        start, quoted, slashes = position, False, 0
        text: list[str] = []
        while position < len(line) and (quoted or line[position] not in " \t"):
            char = line[position]
            position += 1
            if char == '"':  # backslashes before it are halved, and an odd one escapes it
                del text[len(text) - (slashes + 1) // 2 :]
            if char != '"' or slashes % 2:
                text.append(char)
            elif quoted and line[position : position + 1] == '"':
                return None
            else:
                quoted = not quoted
            slashes = slashes + 1 if char == "\\" else 0
        found.append(("".join(text), start, position))
    return found


def quote(argument: str, *, escape: bool) -> str:
    """One argument in a command line. Windows PowerShell does not `escape` quotes inside it."""
    is_spaced = not argument or " " in argument or "\t" in argument
    if not escape:
        return f'"{argument}"' if argument and is_spaced else argument
    pieces = argument.split('"')
    doubled = [piece + "\\" * (len(piece) - len(piece.rstrip("\\"))) for piece in pieces]
    if is_spaced:
        return '"' + '\\"'.join(doubled) + '"'
    return '\\"'.join([*doubled[:-1], pieces[-1]])
