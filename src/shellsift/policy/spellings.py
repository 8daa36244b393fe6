"""Where, among a part's words, a denied program or its verb may start.

Past a limit the rest counts as words that are not known, which could match anything.
"""

from __future__ import annotations

from shellsift.policy.arguments import LAUNCHERS
from shellsift.policy.names import (
    SHORTENS_VERBS,
    UNPARSED,
    VERB_ALIASES,
    base_key,
    denial_keys,
    is_understood,
    may_hide_a_run,
)
from shellsift.shapes import ANY
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Sequence

    from shellsift.effects import Part

MAX_WORDS = 50  # before a verb
_MAX_HIDDEN = 20  # commands looked for among words that are not understood
_SYNTAX = str.maketrans(dict.fromkeys("'\"`;&|(){,}", " "))
_TAKE_CODE = LAUNCHERS | {"trap", "su", "flock"}
_MAX_ARGUMENTS = 1000
_UNSEEN = Word(ANY, many=True)


def runs(part: Part, command: str, keys: Container[str]) -> Iterator[tuple[Sequence[Word], bool]]:
    """The part's own words, with True. Then those that may be a run of one of `keys` in it.

    A program that is not understood may be a wrapper, and so may text that was not parsed.
    """
    if part.program is not None:
        yield part.words or [Word(part.program)], True
    if not may_hide_a_run(part):
        return
    words = list(part.words[1:])
    if part.label in UNPARSED or part.program in _TAKE_CODE:
        texts = (joined(words) if words else command).translate(_SYNTAX).split()
        words = []
    else:
        texts = [word.known for word in words]
    names = {text: _named(text, keys) for text in set(texts)}
    starts = [index for index, text in enumerate(texts) if names[text]]
    for index in starts[:_MAX_HIDDEN]:
        end = index + _MAX_ARGUMENTS
        rest = words[index + 1 : end] or list(map(Word, texts[index + 1 : end]))
        yield [Word(names[texts[index]]), *rest, *[_UNSEEN] * (end < len(texts))], False
    for name in dict.fromkeys(names[texts[index]] for index in starts[_MAX_HIDDEN:]):
        yield [Word(name), _UNSEEN], False


def _named(text: str, keys: Container[str]) -> str:
    """The program that this word names, if it is one of `keys`; else ""."""
    if text[:2] == "-m" and text[2:] in keys:  # python -mpip
        return text[2:]
    return text if any(key in keys for key in denial_keys(text)) else ""


def spellings(part: Part) -> list[Sequence[Word]]:
    """The arguments, and the same from each place where the program's own options may end."""
    arguments, program = part.words[1:], base_key(part.program or "")
    if not part.subcommand or not is_understood(part):
        found = after_options(part.words)
    else:
        places = [n for n, word in enumerate(arguments) if n and word.text == part.subcommand[0]]
        found = [arguments, *(arguments[n:] for n in places[:MAX_WORDS])]
        found += [[_UNSEEN]] if places[MAX_WORDS:] else []
    aliases, others = VERB_ALIASES.get(program, {}), []
    for verb, *rest in filter(None, found):
        if verb.known in aliases:
            others.append([Word(aliases[verb.known]), *rest])
        elif program in SHORTENS_VERBS and not part.subcommand and verb.known[:1].isalpha():
            others.append([Word(verb.known[0] + ANY), *rest])
    return [*found, *others]


def after_options(words: Sequence[Word]) -> list[Sequence[Word]]:
    """The same for a program's words without its spec, where any option may take a value."""
    found = [words[1:]]
    for index in range(1, len(words)):
        if index == MAX_WORDS:
            return [*found, [_UNSEEN]]
        if words[index].known[:1] not in ("-", "+"):
            found += [words[index:]] if index > 1 else []
            before = words[index - 1].known
            if before[:1] != "-" or "=" in before:
                break
    return found


def joined(words: Sequence[Word]) -> str:
    return " ".join([word.known for word in words])
