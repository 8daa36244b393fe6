"""Judges a line of cmd: expands its variables, then walks its commands."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Part
from shellsift.languages import native, other_shells, windows
from shellsift.languages.cmd import builtins, variables
from shellsift.languages.cmd.parser import DELIMITERS, parse
from shellsift.languages.scanner import Refusal
from shellsift.limits import MAX_VARIANTS, LimitError
from shellsift.shapes import ANY
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.cmd.parser import Command, Redirect
    from shellsift.values import Place, Stream

_MAX_LINE = 8191  # cmd's own limit


def judge(text: str, call: Call) -> Stream:
    other_shells.check_length(text, _MAX_LINE)
    call.place = windows.windows_place(call.place)
    call.take_input()
    origins: Sequence[int] = range(len(text))
    try:
        line, origins = variables.expand(text, call)
        other_shells.check_length(line, _MAX_LINE)
        _Walker(call, origins).commands(parse(line), is_sure=True)
    except Refusal as refusal:
        refusal.position = origins[refusal.position]
        refusal.record(call, "cmd")
    windows.refuse_other_names(call)
    return UNKNOWN


def _may_fail_to_move(command: Command) -> bool:
    """A redirect that fails skips the command, and `cd` takes `,;=` for part of the name."""
    has_file = any(redirect.target.lower() != "nul" for redirect in command.redirects)
    return has_file or any(char in command.text for char in ",;=")


class _Walker:
    __slots__ = ("call", "origins", "places")

    def __init__(self, call: Call, origins: Sequence[int]) -> None:
        self.call = call
        self.origins = origins  # for each position in the expanded line, the one in the text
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
                is_done = is_sure and command.is_sure and not _may_fail_to_move(command)
                self.places += after if is_done else [place, *after]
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
        if stem not in builtins.NAMES or '"' in command.text.lstrip()[: len(stem) + 1]:
            self._program(command, place)
            return [place]
        if stem != name:
            first = words[0]
            words[:1] = first.with_shape(stem), first.with_shape(first.shape[len(stem) :])
        call = other_shells.builtin(
            self.call, stem, words, (words[0].span[0], words[-1].span[1]), place
        )
        return builtins.judge(call, assigns="=" in command.text)

    def _builtin_words(self, command: Command) -> list[Word]:
        """The command's words as a builtin splits them, which is not how a program does."""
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
        is_builtin = name.lower().replace("+", ".").partition(".")[0] in builtins.NAMES
        if is_builtin or any(char in name for char in ',;=(/"'):
            raise Refusal("an unusual command name", at[0])
        native.check_current_directory(self.call, words[0], place)
        native.run(self.call, words, UNKNOWN, place)
