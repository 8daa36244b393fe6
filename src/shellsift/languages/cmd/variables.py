"""Replaces each `%NAME%` in a line, as cmd does before it parses."""

from __future__ import annotations

from shellsift import shapes
from shellsift.languages import windows
from shellsift.languages.scanner import Refusal
from shellsift.shapes import ANY, NUMBER, TOKEN
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Span

_COMPUTED = {"ERRORLEVEL": NUMBER, "RANDOM": NUMBER, "DATE": ANY, "TIME": ANY, "OS": TOKEN}


def expand(text: str, call: Call) -> tuple[str, list[int]]:
    """The expanded line, and where in `text` each of its characters and its end came from."""
    if text.count("!") > 1:
        raise Refusal("a `!`, which delayed expansion acts on", text.index("!"))
    pieces, origins = [], []
    position = 0
    while position < len(text):
        name, end = _reference(text, position)
        if name:
            if end > position + len(name) + 1:
                raise Refusal("an edit of a variable's value", position)
            # If the variable is not set, its second `%` starts the next name.
            if any(map(str.isalpha, _reference(text, end)[0])):
                raise Refusal("a `%` that may end one name or start another", end)
            pieces.append(_variable(name.upper(), call, (position, end + 1)))
        else:  # no variable has such a name, so the text stays
            pieces.append(text[position])
            end = position
        origins += [position] * len(pieces[-1])
        call.dispatcher.spend(len(pieces[-1]) // 16)
        position = end + 1
    return "".join(pieces), [*origins, len(text)]


def _reference(text: str, start: int) -> tuple[str, int]:
    """The variable that a `%` at `start` names, if any, and where its second `%` is."""
    end = text.find("%", start + 1) if text[start] == "%" else -1
    name = text[start + 1 : max(end, 0)].partition(":")[0]
    is_name = all(char.isalnum() or char in "_-.()=$#" for char in name)
    return name if is_name else "", end


def _variable(name: str, call: Call, span: Span) -> str:
    given = next((word for key, word in call.env.items() if key.upper() == name), None)
    if given is not None or name == "CD":
        value = given.shape if given else windows.spelt(call.place.directory, call.place)
        if not shapes.is_exact(value):
            raise Refusal(f"%{name}%, whose value is not known", span[0])
        return value
    if folder := windows.folder(name, call.place):
        return folder.replace("/", "\\")
    if name not in _COMPUTED:
        call.uses_variable(name, Word(name, span))
    return _COMPUTED.get(name, ANY)
