"""Whether a run of a program matches a denial, however it is spelt.

Each test answers True, False, or None for "a value that is not known could make it match".
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind
from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from shellsift.effects import Part
    from shellsift.policy.result import Rule
    from shellsift.policy.settings import Entry
    from shellsift.values import Word


def strongest(answers: Iterable[bool | None]) -> bool | None:
    found: bool | None = False
    for answer in answers:
        if answer:
            return True
        found = None if answer is None else found
    return found


def _is_value(words: Sequence[Word], index: int) -> bool:
    before = words[index - 1].known
    return index > 1 and before[:1] == "-" and "=" not in before


def spellings(part: Part) -> list[Sequence[Word]]:
    """The arguments, and the same from each place where the program's own options may end."""
    arguments = part.words[1:]
    found = [arguments]
    is_parsed = part.subcommand and not any(e.kind is Kind.UNKNOWN for e in part.effects)
    for index, word in enumerate(arguments[:50]):
        is_option = word.known[:1] in ("-", "+")
        if index and not is_option and (not is_parsed or word.text == part.subcommand[0]):
            found.append(arguments[index:])
        if not is_option and not _is_value(part.words, index + 1) and not is_parsed:
            break
    return found


def matching(entry: Entry, part: Part) -> Iterator[tuple[Rule, bool | None]]:
    """Each denial in `entry` that matches or could match: patterns first, as in cmd-guard."""
    keys = ("pattern", "sub") if entry.blocks else ("deny_pattern", "deny_sub")
    if entry.blocks and not any(entry.table.get(key) for key in keys):
        yield entry.rule(), True
    for key, test in zip(keys, (_has_pattern, _has_verbs), strict=True):
        for value in entry.table.get(key, ()):
            answer = strongest(test(value, words) for words in spellings(part))
            if answer is not False:
                yield entry.rule(key, value), answer


def _has_verbs(entry: str, words: Sequence[Word]) -> bool | None:
    """The entry's verbs lead, with any options between them; its options stand anywhere."""
    wanted = entry.lower().split()
    lead = next((n for n, text in enumerate(wanted) if text[0] == "-"), len(wanted))
    answers = [_leads(wanted[:lead], words)]
    answers += [strongest(_is_option(text, word) for word in words) for text in wanted[lead:]]
    return False if False in answers else None if None in answers else True


def _leads(verbs: list[str], words: Sequence[Word], may_skip: bool = False) -> bool | None:
    if not verbs:
        return True
    answers: list[bool | None] = []
    for index, word in enumerate(words[:50]):
        if word.text is None or word.many:
            could_hide = word.may_be_option or shapes.may_equal(word.shape.lower(), verbs[0])
            if could_hide and (
                word.many or _leads(verbs[1:], words[index + 1 :], True) is not False
            ):
                answers.append(None)
        elif word.text.lower() == verbs[0]:
            answers.append(_leads(verbs[1:], words[index + 1 :], True))
        is_option = word.known[:1] == "-" or word.may_be_option
        follows_option = index > 0 and words[index - 1].known[:1] == "-"
        if not may_skip or not (is_option or follows_option):
            break
    return strongest(answers)


def _is_option(wanted: str, word: Word) -> bool | None:
    if word.text is None:
        return None if word.may_be_option or shapes.may_equal(word.shape.lower(), wanted) else False
    text = word.text.lower()
    if text == wanted or (wanted[0] == "-" and text.partition("=")[0] == wanted):
        return True
    if len(wanted) == 2 and wanted[0] == "-":  # in a bundle
        return text[:1] == "-" and text[1:].isalpha() and wanted[1] in text
    is_abbreviated = wanted.startswith("--") and len(text) > 3 and wanted.startswith(text)
    return None if is_abbreviated else False


def joined(words: Sequence[Word]) -> str:
    return " ".join([word.known for word in words])


def could_hold(words: Sequence[Word], required: Iterable[str]) -> bool:
    """Whether the words' unknown parts could complete a match that holds each of `required`.

    A name or an id can be any one word, but neither an option nor several words.
    """
    if any(word.may_be_option or shapes.ANY in word.known for word in words):
        return True
    text = joined(words).lower()
    options = (token for piece in required for token in piece.split() if token[0] == "-")
    return all(option in text for option in options)


def _has_pattern(pattern: str, words: Sequence[Word]) -> bool | None:
    text = joined(words)
    found: bool | None = imported("shellsift.policy.patterns", "search")(pattern, shapes.show(text))
    if found is not False or shapes.is_exact(text):
        return found
    required = imported("shellsift.policy.patterns", "required_text")(pattern)
    return None if could_hold(words, required) else False
