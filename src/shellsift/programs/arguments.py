"""The one option parser: a spec and some words in, options and operands out.

It never guesses. What the spec does not list, and any word that could be an option but is not
known, goes into `problems`.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.programs.spec import Option, Spec
    from shellsift.values import Word


class Given:
    """An option as it was given, under its full name, at the level `spec`."""

    __slots__ = ("option", "name", "values", "word", "spec")

    def __init__(self, option: Option, values: list[Word], word: Word, spec: Spec) -> None:
        self.option = option
        self.name = option.name
        self.values = values
        self.word = word
        self.spec = spec


class Arguments:
    __slots__ = ("spec", "levels", "subcommand", "options", "operands", "dashes", "problems")

    def __init__(self, spec: Spec) -> None:
        self.spec = spec  # the deepest level reached
        self.levels = [spec]
        self.subcommand: list[str] = []
        self.options: list[Given] = []
        self.operands: list[Word] = []
        self.dashes: int | None = None  # how many operands stand before `--`
        self.problems: list[tuple[str, Word]] = []

    def has(self, *names: str) -> bool:
        for given in self.options:  # noqa: SIM110  (a generator takes thrice as long)
            if given.name in names:
                return True
        return False

    def values(self, *names: str) -> list[Word]:
        """The values of all the options with these names, in order."""
        values = []
        for given in self.options:
            if given.name in names:
                values += given.values
        return values

    def value(self, *names: str) -> Word | None:
        """The last such value."""
        values = self.values(*names)
        return values[-1] if values else None


def parse(spec: Spec, words: Sequence[Word], *, stop: bool = False) -> Arguments:
    """Parse the words after the program's name. With `stop`, the first operand ends the options."""
    return _Parser(spec, words, stop).parse()


class _Parser:
    __slots__ = ("found", "words", "stop")

    def __init__(self, spec: Spec, words: Sequence[Word], stop: bool) -> None:
        self.found = Arguments(spec)
        self.words = iter(words)  # those not yet taken
        self.stop = stop

    def parse(self) -> Arguments:
        found = self.found
        for word in self.words if "raw" not in found.spec.style else ():
            text = word.text
            if text is None or word.many:
                self._check_inexact(word)
                text = word.known
            if text[:1] != "-" or text == "-":
                if found.spec.subcommands and self._descend(word):
                    if "raw" in found.spec.style:
                        break
                elif self._operand(word):
                    break
            elif text != "--":
                self._option(word, text)
            else:
                found.dashes = len(found.operands)
                if not found.spec.subcommands or found.operands or found.spec.operands:
                    break
                self._problem("`--` stands where a subcommand is expected", word)
        found.operands += self.words
        return found

    def _problem(self, reason: str, word: Word) -> None:
        self.found.problems.append((reason, word))

    def _is_open(self) -> bool:
        """Whether the spec lets options pass that it does not list."""
        return "open" in self.found.spec.style

    def _check_inexact(self, word: Word) -> None:
        if self._is_open() and not any(level.tokens for level in self.found.levels):
            return
        # Options that come in a bunch could come in any order, and take each other as values.
        if word.may_be_option or (word.many and word.shape[:1] == "-"):
            self._problem(f"the argument {word} is not known and could be an option", word)

    def _descend(self, word: Word) -> bool:
        """Take a subcommand, if the word is one."""
        found = self.found
        if found.operands and not self._is_open():
            return False
        text = None if word.many else word.text
        level = None if text is None else found.spec.subcommand(text)
        if text is None:
            names = (name for key in found.spec.subcommands for name in key.split("|"))
            may_be_one = any("*" in name or shapes.may_equal(word.shape, name) for name in names)
            if may_be_one or not found.spec.operands:
                self._problem(f"the subcommand {word} is not known exactly", word)
        elif level is None and not found.spec.operands:
            self._problem(f"the subcommand {word} is not listed", word)
        if text is None or level is None:
            if not found.spec.operands:  # its options are not listed either
                self.stop = True
            return False
        found.spec, found.operands = level, []
        found.levels.append(level)
        found.subcommand.append(text)
        return True

    def _operand(self, word: Word) -> bool:
        """Take an operand, and say whether it ends the options."""
        found = self.found
        found.operands.append(word)
        return self.stop or len(found.operands) >= found.spec.stops_after

    def _option(self, word: Word, text: str) -> None:
        spec = self.found.spec
        name, equals, attached = text.partition("=")
        is_long = text[1] == "-" or "whole" in spec.style
        is_one = is_long or len(name) > 2 or text[1:].isalpha()
        option = spec.option(name) if is_one else None
        if option is None and (text[1:].isdigit() or text[1:] == NUMBER):
            option = spec.option("-NUM")
            if option is not None:
                self.found.options.append(Given(option, [word.with_shape(text[1:])], word, spec))
                return
        if option is None and text[1] == "-":
            option = spec.abbreviated(name)
        if option is not None:
            self._take(option, attached if equals else None, word)
        elif is_long:
            self._unlisted(name, word)
        else:
            self._bundle(word, text)

    def _bundle(self, word: Word, text: str) -> None:
        spec = self.found.spec
        for index in range(1, len(text)):
            option = spec.option("-" + text[index])
            if option is None:
                if text[index] == " " and index > 1 and self._is_unsplit(word):
                    return
                self._unlisted("-" + text[index], word)
                if not self._is_open():
                    return
                continue
            rest = text[index + 1 :]
            if not option.roles:
                self._take(option, None, word)
                continue
            if rest[:1] == "=" and "equals" in spec.style and len(rest) > 1:
                rest = rest[1:]
            self._take(option, rest or None, word)
            return

    def _is_unsplit(self, word: Word) -> bool:
        """Whether `word` is harmless options with blanks between them, as zsh passes `$flags`.

        Most programs refuse that, Python's take it for an operand, and a few split it themselves.
        """
        spec = self.found.spec
        modes = (flag.get("operands", ()) for _, flag in spec.tokens.values() if flag)
        roles = {role.removesuffix("...") for each in (spec.operands, *modes) for role in each}
        if " " not in word.known.strip() or not roles <= {"text", "read", "tree"}:
            return False
        split = parse(spec, [word.with_shape(piece) for piece in word.known.split()])
        acts = any(given.option.flag or given.option.acts for given in split.options)
        return not (split.problems or split.operands or acts)

    def _unlisted(self, name: str, word: Word) -> None:
        if " " in name and self._is_unsplit(word):
            return
        if shapes.is_exact(name):
            if not self._is_open():
                self._problem(f"the option {name} is not listed", word)
        elif not self._is_open() or any(level.tokens for level in self.found.levels):
            self._problem(f"the option {word} is not known exactly", word)

    def _take(self, option: Option, attached: str | None, word: Word) -> None:
        values = []
        if attached is not None:
            values.append(word.with_shape(attached))
            # `--dry-run=false` turns a flag off, so only listed values say what it does.
            if not option.roles and not (self._is_open() and word.text is not None):
                self._problem(f"the option {option.name} takes no value", word)
            elif set(attached) == {shapes.ANY} and word.known[1] != "-" and not option.optional:
                self._problem(f"the value of {option.name} could be the next word", word)
        while len(values) < len(option.roles) and not option.optional:
            value = next(self.words, None)
            if value is None:
                break  # the program refuses to run
            values.append(value)
            if value.many and value.text is None:  # all but the first are further arguments
                self._check_inexact(value)
                self.found.operands.append(value)
            elif value.many:
                self._problem(f"the value of {option.name} could be several words", value)
        self.found.options.append(Given(option, values, word, self.found.spec))
