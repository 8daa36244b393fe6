"""xargs and parallel: judges their command with each kind of item that the input may hold."""

from __future__ import annotations

from shellsift.programs.handlers.names import filled, spliced_names
from shellsift.shapes import ANY
from shellsift.values import NOTHING, UNKNOWN, Word, mixed, split_blanks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream

_REPLACES = ("-I", "-i", "--replace")
_BY_COUNT = ("-n", "--max-args")
_BY_LINES = ("-L", "-l", "--max-lines")
_CUTS_INPUT = (*_BY_COUNT, *_BY_LINES, "-s", "--max-chars", "-E", "-e", "--eof")
_DELIMITERS = {"\\n": "\n", "\\0": "\0", "\\t": "\t"}
_INTERPRETED = frozenset("'\"\\\r\v\f\0")
_MOST_REPLACED = 5  # words in which BSD's xargs fills in the placeholder
_SMALLEST_BATCH = 2048  # characters that every xargs fits on one command line


def run(call: Call, arguments: Arguments) -> Stream | None:
    from_file = arguments.has("-a", "--arg-file")
    source = UNKNOWN if from_file else call.take_input()
    command = arguments.operands or [Word("echo", call.part.span)]
    commands: list[list[Word]] = []
    replaces = arguments.has(*_REPLACES)
    if replaces:
        commands += _replacing(call, arguments, command, source)
    # In GNU xargs a later -L or -n cancels -I, but `-n 1` does not.
    if not replaces or arguments.has(*_BY_LINES) or _counts(arguments) - {"1"}:
        commands += [[*command, *added] for added in _batches(call, arguments, source)]
    stdin = UNKNOWN if from_file or arguments.has("-o", "--open-tty") else NOTHING
    outputs = [call.run(words, stdin=stdin) for words in commands]
    if from_file:
        call.take_input()
    # Commands that run at the same time can cut into each other's lines.
    return None if arguments.has("-P", "--max-procs") else mixed(outputs)


def _counts(arguments: Arguments) -> set[str | None]:
    return {word.text for word in arguments.values(*_BY_COUNT)}


def _items(arguments: Arguments, source: Stream, *, whole_lines: bool) -> tuple[str, ...]:
    delimiters = {word.text for word in arguments.values("-d", "--delimiter")}
    if arguments.has("-0", "--null"):
        delimiters.add("\0")
    if delimiters:
        delimiter = delimiters.pop() or ""
        delimiter = _DELIMITERS.get(delimiter, delimiter)
        is_known = not delimiters and len(delimiter) == 1 and delimiter.isascii()
        return source.items(delimiter) if is_known else (ANY,)
    items = source.items("\n" if whole_lines else None)
    if not all(map(_INTERPRETED.isdisjoint, items)):
        return (ANY,)
    # GNU xargs drops the blanks before a line; BSD xargs joins its words with one blank.
    trimmed = [
        form for item in items for form in (item.lstrip(" \t"), " ".join(split_blanks(item)))
    ]
    return tuple(dict.fromkeys(filter(None, trimmed)))


def _replacing(
    call: Call, arguments: Arguments, command: list[Word], source: Stream
) -> list[list[Word]]:
    last = next(given for given in reversed(arguments.options) if given.name in _REPLACES)
    placeholder = last.values[0].text if last.values else "{}"
    if not placeholder or placeholder in command[0].known:
        call.unknown("what the placeholder replaces is not known", last.word)
        return [command]
    for word in command:
        if _may_hide(word, placeholder):
            call.unknown(f"the part of {word} that is not known may hold the placeholder", word)
    items: Sequence[str] = _items(arguments, source, whole_lines=True) or ("",)
    if ANY not in items:
        items = spliced_names(source, command, placeholder) or items
    if sum(placeholder in word.known for word in command) > _MOST_REPLACED:
        call.unknown("BSD's xargs leaves the placeholder in some of these words", last.word)
    return [
        [filled(word, placeholder, item, inherited=source.inherited) for word in command]
        for item in items
    ]


def _may_hide(word: Word, placeholder: str) -> bool:
    """Whether a gap may hold the placeholder, as a number may hold that of `-I 1`."""
    return word.text is None and placeholder != "{}" and word.shape != ANY


def _batches(call: Call, arguments: Arguments, source: Stream) -> list[list[Word]]:
    """Each list of words that may be added to the command."""
    end = (call.part.span[1], call.part.span[1])
    items = _items(arguments, source, whole_lines=False)
    text = source.text
    is_split_plainly = ANY not in items and not arguments.has("-0", "--null", "-d", "--delimiter")
    is_one_batch = text is not None and len(text) < _SMALLEST_BATCH
    if text and is_one_batch and is_split_plainly and not arguments.has(*_CUTS_INPUT):
        return [[Word(item, end, inherited=source.inherited) for item in split_blanks(text)]]
    many = _counts(arguments) != {"1"} or arguments.has(*_BY_LINES)
    batches = [[Word(item, end, many, source.inherited)] for item in items]
    # Given no item, GNU xargs still runs the command once: `grep -r x` then searches everything.
    may_be_empty = not text or arguments.has("-E", "-e", "--eof")
    if not batches or (may_be_empty and not arguments.has("-r", "--no-run-if-empty")):
        batches.append([])
    return batches


def parallel(call: Call, arguments: Arguments) -> None:
    """GNU parallel joins its command for a shell, and quotes the one item that it puts in."""
    words = arguments.operands
    end = next((n for n, word in enumerate(words) if word.text == ":::"), len(words))
    command, listed = words[:end], words[end + 1 :]
    source = call.take_input()
    if not command or not all(map(_is_bare, command)) or _may_start_builtin(command):
        call.unknown("its command is not just plain words and `{}`")
        return
    if any(word.text is None and word.many and ANY in word.shape for word in listed) or any(
        word.known.startswith(":::") or "\n" in word.known for word in listed
    ):
        call.unknown("it has more than one list of items")
        return
    if end == len(words):
        items = source.items("\0" if arguments.has("-0", "--null") else "\n")
        listed = [Word(item, call.part.span, inherited=source.inherited) for item in items]
    if not any("{}" in word.known for word in command):
        command = [*command, Word("{}", call.part.span)]
    for item in listed or [Word("", call.part.span)]:
        filled_in = [filled(word, "{}", item.shape, inherited=item.inherited) for word in command]
        call.run(filled_in, stdin=NOTHING)


def _may_start_builtin(command: list[Word]) -> bool:
    """A shell has its own printf and test, which can assign to variables and evaluate subscripts.

    It also has its own `time`, after which those are still its own.
    """
    return command[0].known in ("printf", "test", "time") or "{}" in command[0].known


def _is_bare(word: Word) -> bool:
    """Whether a shell leaves the word alone. After `--`, moreutils' parallel takes its items."""
    text = word.known.replace("{}", "x")
    return text not in ("", "--") and all(char.isalnum() or char in "-_./," for char in text)
