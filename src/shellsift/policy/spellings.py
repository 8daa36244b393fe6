"""Where, among a part's words, a denied program or its verb may start.

Past a limit the rest counts as words that are not known, which could match anything.
"""

from __future__ import annotations

from shellsift.policy.arguments import LAUNCHERS
from shellsift.policy.names import (
    SHORTENS_VERBS,
    VERB_ALIASES,
    base_key,
    denial_keys,
    is_understood,
)
from shellsift.shapes import ANY
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator, Sequence

    from shellsift.effects import Part

MAX_WORDS = 50  # before a verb
_MAX_HIDDEN = 20  # commands looked for among words that are not understood
_SYNTAX = str.maketrans(dict.fromkeys("'\"`;&|()", " "))
_UNSEEN = Word(ANY, many=True)


def runs(part: Part, command: str, keys: Container[str]) -> Iterator[tuple[Sequence[Word], bool]]:
    """The part's own words, with True. Then those that may be a run of one of `keys` in it.

    A program that is not understood may be a wrapper, and so may text that was not parsed.
    """
    if part.program is not None:
        yield part.words or [Word(part.program)], True
    if is_understood(part):
        return
    words = list(part.words[1:])
    if part.label == "syntax" or part.program in LAUNCHERS:
        text = joined(words) if words else command
        words = [Word(piece) for piece in text.translate(_SYNTAX).split()]
    words = [Word(w.known[2:]) if w.known[:2] == "-m" and w.known[2:] in keys else w for w in words]
    starts = [
        index
        for index, word in enumerate(words)
        if word.text and any(key in keys for key in denial_keys(word.text))
    ]
    for index in starts[:_MAX_HIDDEN]:
        yield words[index:], False
    for name in dict.fromkeys(words[index].known for index in starts[_MAX_HIDDEN:]):
        yield [Word(name), _UNSEEN], False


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
