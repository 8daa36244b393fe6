"""Whether a run of a program matches a denial, however it is spelt.

Each test answers True, False, or None for "a value that is not known could make it match".
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.policy.rules import VERB_ALIASES, base_key, denial_keys, is_understood, ruling
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Iterator, Sequence

    from shellsift.effects import Part
    from shellsift.policy.result import Decision, Finding, Rule
    from shellsift.policy.rules import Rules
    from shellsift.policy.settings import Entry
    from shellsift.programs.spec import Spec

_ARGUMENTS = "shellsift.policy.arguments"
_MAX_WORDS = 50  # before a verb
_MAX_HIDDEN = 20  # commands looked for among words that are not understood
_SYNTAX = str.maketrans(dict.fromkeys("'\"`;&|()", " "))


def rulings(rules: Rules, part: Part) -> list[Finding]:
    """The word of each of the user's denials that the part matches, or could."""
    denied, found = rules.settings.denied, []
    for words, is_own in runs(rules, part, denied):
        is_known = words[0].text is not None
        keys = denial_keys(part.program or "" if is_own else words[0].known)
        if not is_known:
            shape = shapes.base_name(words[0].shape).lower()
            keys = [key for key in denied if shapes.may_equal(shape, key)]
        spelt = spellings(part) if is_own else _after_options(words)
        spec = rules.context.catalog.spec(keys[0]) if is_own and part.subcommand else None
        parsed = None if spec is None else (spec, part.subcommand[0])
        for entry in (entry for key in keys for entry in denied.get(key, ())):
            for rule, matches in _matching(entry, spelt, parsed, rules.started):
                is_certain = matches and is_known and is_own
                reason = "is denied" if is_certain else "could match a denial"
                if "message" in entry.table:
                    reason += f": {entry.table['message']}"
                decision: Decision = "deny" if entry.blocks and is_certain else "ask"
                found.append(ruling(part, reason, decision, rule))
    return found


def runs(rules: Rules, part: Part, keys: Container[str]) -> Iterator[tuple[Sequence[Word], bool]]:
    """The part's own words, with True. Then those that may be a run of one of `keys` in it.

    A program that is not understood may be a wrapper, and so may text that was not parsed.
    """
    if part.program is not None:
        yield part.words or [Word(part.program)], True
    if is_understood(part):
        return
    words = list(part.words[1:])
    if part.label == "syntax" or part.program in imported(_ARGUMENTS, "LAUNCHERS"):
        text = joined(words) if words else rules.command
        words = [Word(piece) for piece in text.translate(_SYNTAX).split()]
    words = [Word(w.known[2:]) if w.known[:2] == "-m" and w.known[2:] in keys else w for w in words]
    starts = [
        index
        for index, word in enumerate(words)
        if word.text and any(key in keys for key in denial_keys(word.text))
    ]
    yield from ((words[index:], False) for index in starts[:_MAX_HIDDEN])


def strongest(answers: Iterable[bool | None]) -> bool | None:
    found: bool | None = False
    for answer in answers:
        if answer:
            return True
        found = None if answer is None else found
    return found


def spellings(part: Part) -> list[Sequence[Word]]:
    """The arguments, and the same from each place where the program's own options may end."""
    arguments = part.words[1:]
    if not part.subcommand or not is_understood(part):
        found = _after_options(part.words)
    else:
        places = (n for n, word in enumerate(arguments) if n and word.text == part.subcommand[0])
        found = [arguments, *(arguments[n:] for n in list(places)[:_MAX_WORDS])]
    aliases = VERB_ALIASES.get(base_key(part.program or ""), {})
    aliased = [words for words in found if words and words[0].known in aliases]
    return found + [[Word(aliases[words[0].known]), *words[1:]] for words in aliased]


def _after_options(words: Sequence[Word]) -> list[Sequence[Word]]:
    """The same for a program's words without its spec, where any option may take a value."""
    found = [words[1:]]
    for index in range(1, min(len(words), _MAX_WORDS)):
        if words[index].known[:1] not in ("-", "+"):
            found += [words[index:]] if index > 1 else []
            before = words[index - 1].known
            if before[:1] != "-" or "=" in before:
                break
    return found


def _matching(
    entry: Entry, spelt: list[Sequence[Word]], parsed: tuple[Spec, str] | None, started: float
) -> Iterator[tuple[Rule, bool | None]]:
    """Each denial in `entry` that matches or could match: patterns first, as in cmd-guard."""
    keys = ("pattern", "sub") if entry.blocks else ("deny_pattern", "deny_sub")
    if entry.blocks and not any(entry.table.get(key) for key in keys):
        yield entry.rule(), True
    for pattern in entry.table.get(keys[0], ()):
        is_open = not (parsed and _is_about_another_verb(pattern, *parsed))
        answer = strongest(_has_pattern(pattern, words, is_open, started) for words in spelt)
        if answer is not False:
            yield entry.rule(keys[0], pattern), answer
    for verbs in entry.table.get(keys[1], ()):
        answer = strongest(_has_verbs(verbs, words) for words in spelt)
        if answer is not False:
            yield entry.rule(keys[1], verbs), answer


def _is_about_another_verb(pattern: str, spec: Spec, verb: str) -> bool:
    """`push\\s.*--force` is not about what the message of a `git commit` may hold."""
    first = pattern.removeprefix("^").replace("\\s", " ").partition(" ")[0].lower()
    if "|" in pattern or first == pattern or not first.isalpha():
        return False
    names = [key.split("|") for key in spec.subcommands]
    return any(first in group and verb not in group for group in names)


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
    for index, word in enumerate(words[:_MAX_WORDS]):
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


def _has_pattern(pattern: str, words: Sequence[Word], is_open: bool, started: float) -> bool | None:
    """Without `is_open`, only what is known of the words counts."""
    text = joined(words)
    search = imported("shellsift.policy.patterns", "search")
    found: bool | None = search(pattern, shapes.show(text), started)
    if found is not False or shapes.is_exact(text) or not is_open:
        return found
    required = imported("shellsift.policy.patterns", "required_text")(pattern)
    return None if could_hold(words, required) else False
