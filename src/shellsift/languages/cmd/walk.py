"""Judges a line of cmd: expands its variables, then walks its builtins and programs."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Part
from shellsift.languages import native, windows
from shellsift.languages.cmd.parser import DELIMITERS, parse
from shellsift.languages.scanner import Refusal
from shellsift.limits import MAX_VARIANTS, LimitError
from shellsift.shapes import ANY, NUMBER, TOKEN
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.cmd.parser import Command, Redirect
    from shellsift.values import Place, Span, Stream

_MAX_LINE = 8191  # cmd's own limit
_PRINTS = ("echo", "echo.", "ver", "vol", "cls", "exit")
_MOVES = ("cd", "chdir", "pushd")
_WRITES = ("copy", "del", "erase", "md", "mkdir", "mklink", "move", "rd", "ren", "rename", "rmdir")
_SHOWS_OR_SETS = ("date", "time", "path", "assoc", "ftype", "set")
_OTHERS = (
    "break", "call", "color", "dpath", "endlocal", "for", "goto", "if", "keys", "pause", "popd",
    "prompt", "rem", "setlocal", "shift", "start", "title", "verify",
)  # fmt: skip
_BUILTINS = ("dir", "type", *_PRINTS, *_MOVES, *_WRITES, *_SHOWS_OR_SETS, *_OTHERS)
_COMPUTED = {"ERRORLEVEL": NUMBER, "RANDOM": NUMBER, "DATE": ANY, "TIME": ANY, "OS": TOKEN}


def judge(text: str, call: Call) -> Stream:
    native.check_length(text, _MAX_LINE)
    call.place = windows.windows_place(call.place)
    call.take_input()
    origins: Sequence[int] = range(len(text))
    try:
        line, origins = _expand(text, call)
        native.check_length(line, _MAX_LINE)
        _Walker(call, origins).commands(parse(line), is_sure=True)
    except Refusal as refusal:
        refusal.position = origins[refusal.position]
        refusal.record(call, "cmd")
    windows.refuse_other_names(call)
    return UNKNOWN


def _expand(text: str, call: Call) -> tuple[str, list[int]]:
    """The line with each `%NAME%` replaced, as cmd does before it parses, and its positions."""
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


class _Walker:
    __slots__ = ("call", "origins", "places")

    def __init__(self, call: Call, origins: Sequence[int]) -> None:
        self.call = call
        self.origins = origins
        self.places = [call.place]  # each place that the shell may be in

    def _word(self, shape: str, start: int, end: int) -> Word:
        span = (self.origins[start], self.origins[end])
        inherited = not shapes.is_exact(shape)
        return Word(shape, span, many=ANY in shape, inherited=inherited)

    def commands(self, commands: list[Command], *, is_sure: bool) -> None:
        for command in commands:
            places, self.places = self.places, []
            for place in places:
                for redirect in filter(None, (command.tested, *command.redirects)):
                    self._redirect(redirect, place)
                after = self._simple(command, place) if command.text else [place]
                self.places += after if is_sure and command.is_sure else [place, *after]
            self.places = list({place.directory: place for place in self.places}.values())
            if len(self.places) > MAX_VARIANTS:
                raise LimitError("the command may be in too many directories")
            for branch in command.branches:
                self.commands(branch, is_sure=False)

    def _redirect(self, redirect: Redirect, place: Place) -> None:
        word = self._word(windows.rooted(redirect.target, place), *redirect.span)
        if word.shape.lower() in ("nul", "nul:"):
            return
        call = self.call.inner(Part(redirect.operator, word.span))
        call.place = place
        windows.check_local(call, word)
        if redirect.operator == "<":
            call.reads(word)
        elif redirect.operator != "exist":
            windows.writes_file(call, word)

    def _simple(self, command: Command, place: Place) -> list[Place]:
        """Judge a command, and return the places that it may leave the shell in."""
        words = self._builtin_words(command)
        name = words[0].shape.lower() if words else ""
        # A builtin's name needs no blank after it, but `echo\..\a.bat` runs the file.
        stem = "cd" if name in ("cd..", "cd\\") else name.partition("/")[0]
        if stem not in _BUILTINS or '"' in command.text.lstrip()[: len(stem) + 1]:
            self._program(command, place)
            return [place]
        if stem != name:
            first = words[0]
            words[:1] = first.with_shape(stem), first.with_shape(first.shape[len(stem) :])
        call = native.builtin(self.call, stem, words, (words[0].span[0], words[-1].span[1]), place)
        if stem in _PRINTS:
            return [place]
        if stem in _MOVES:
            return _move(call, words[1:])
        _builtin(call, stem, words[1:], "=" in command.text)
        return [place]

    def _builtin_words(self, command: Command) -> list[Word]:
        words = []
        start, quoted = 0, False
        for index, char in enumerate(command.text + " "):
            quoted ^= char == '"'
            if char in DELIMITERS and (not quoted or index == len(command.text)):
                if index > start:
                    shape = command.text[start:index].replace('"', "")
                    ends = command.positions[start], command.positions[index - 1] + 1
                    words.append(self._word(shape, *ends))
                start = index + 1
        return words

    def _program(self, command: Command, place: Place) -> None:
        found = windows.split_command_line(command.text)
        if not found:
            raise Refusal("a doubled quote", command.positions[0])
        at = command.positions
        words = [self._word(text, at[start], at[end - 1] + 1) for text, start, end in found]
        name = words[0].shape
        # cmd ends the name at any of these, and takes `del.exe` for `del .exe`.
        is_builtin = name.lower().replace("+", ".").partition(".")[0] in _BUILTINS
        if is_builtin or any(char in name for char in ',;=(/"'):
            raise Refusal("an unusual command name", at[0])
        native.check_current_directory(self.call, words[0], place)
        native.run(self.call, words, UNKNOWN, place)


def _builtin(call: Call, name: str, words: list[Word], assigns: bool) -> None:
    texts = [word.shape.lower() for word in words]
    if name in ("dir", "type"):
        for word in words:
            path = word.with_shape(windows.rooted(word.shape, call.place))
            windows.check_local(call, path)
            if name == "type":
                call.reads(path.with_shape(windows.wildcard_shape(path.shape)))
            if name == "type" and "/" in word.shape[1:] and word.text is not None:
                # A slash may start a switch, and so end the name.
                call.reads(word.with_shape(windows.wildcard_shape(word.shape.partition("/")[0])))
    elif name in _WRITES:
        call.changes("changes files")
    elif name in ("date", "time"):
        if texts != ["/t"]:
            call.changes("sets the clock")
    elif name == "set" and not assigns:
        _check_set(call, words)
    elif name in ("call", "start"):
        call.runs("runs a script or program that is not in the command")
    elif name in _OTHERS or name == "set":
        call.unknown("is not known to only read")
    elif assigns or (name == "path" and words) or any(word.text is None for word in words):
        call.changes("changes a setting")


def _check_set(call: Call, words: list[Word]) -> None:
    """`set NAME` prints every variable whose name starts with NAME."""
    if len(words) != 1 or not words[0].text or call.place.remote:
        call.discloses("may print the whole environment")
        return
    start = words[0].text.upper()
    for name in sorted({start, *map(str.upper, (*call.context.environ, *call.env))}):
        if name.startswith(start):
            call.uses_variable(name, words[0])


def _move(call: Call, words: list[Word]) -> list[Place]:
    changes_drive = call.part.label == "pushd"
    if words and words[0].shape.lower() == "/d":
        words, changes_drive = words[1:], True
    if not words:
        return [call.place]
    name = windows.wildcard_shape(windows.rooted(words[0].shape, call.place))
    name = name if len(words) == 1 else ANY
    windows.check_local(call, words[0].with_shape(name))
    path = call.locate(name)
    may_move = changes_drive or ":" not in name
    if may_move and path and path[:2] != "//" and call.disk.is_directory(path):
        return [call.place.moved(name)]
    return [call.place, call.place.moved(name)]
