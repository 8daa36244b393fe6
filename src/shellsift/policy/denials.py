"""Whether a run of a program matches a denial, however it is spelt.

Each test answers True, False, or None for "a value that is not known could make it match".
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.policy.names import denial_keys
from shellsift.policy.result import ruling
from shellsift.policy.spellings import MAX_WORDS, after_options, joined, runs, spellings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from shellsift.effects import Part
    from shellsift.policy.patterns import Budget
    from shellsift.policy.result import Decision, Finding, Rule
    from shellsift.policy.rules import Rules
    from shellsift.policy.settings import Entry
    from shellsift.programs.spec import Spec
    from shellsift.values import Word

_PATTERNS = "shellsift.policy.patterns"
_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"


def rulings(rules: Rules, part: Part) -> list[Finding]:
    """The word of each of the user's denials that the part matches, or could."""
    denied, found = rules.settings.denied, []
    for words, is_own in runs(part, rules.command, denied):
        is_known = words[0].text is not None
        keys = denial_keys(part.program or "" if is_own else words[0].known)
        if not is_known:
            shape = shapes.base_name(words[0].shape).lower()
            keys = [key for key in denied if shapes.may_equal(shape, key)]
        spelt = spellings(part) if is_own else after_options(words)
        spec = rules.context.catalog.spec(keys[0]) if is_own and part.subcommand else None
        parsed = None if spec is None else (spec, part.subcommand[0])
        for entry in (entry for key in keys for entry in denied.get(key, ())):
            for rule, matches in _matching(rules, entry, spelt, parsed):
                is_certain = matches and is_known and is_own
                reason = "is denied" if is_certain else "could match a denial"
                if "message" in entry.table:
                    reason += f": {entry.table['message']}"
                decision: Decision = "deny" if entry.blocks and is_certain else "ask"
                found.append(ruling(part, reason, decision, rule))
    return found


def strongest(answers: Iterable[bool | None]) -> bool | None:
    found: bool | None = False
    for answer in answers:
        if answer:
            return True
        found = None if answer is None else found
    return found


def _matching(
    rules: Rules, entry: Entry, spelt: list[Sequence[Word]], parsed: tuple[Spec, str] | None
) -> Iterator[tuple[Rule, bool | None]]:
    """Each denial in `entry` that matches or could match: patterns first, as in cmd-guard."""
    pattern_key, verbs_key = ("pattern", "sub") if entry.blocks else ("deny_pattern", "deny_sub")
    if entry.blocks and not entry.table.get(pattern_key) and not entry.table.get(verbs_key):
        yield entry.rule(), True
    for pattern in entry.table.get(pattern_key, ()):
        # An untrusted project's slow patterns must not use up the time of the user's.
        budget = rules.budgets.setdefault(entry.may_allow, imported(_PATTERNS, "Budget")())
        gaps_count = not (parsed and _is_about_another_verb(pattern, *parsed))
        answer = strongest(_has_pattern(pattern, words, gaps_count, budget) for words in spelt)
        if answer is not False:
            yield entry.rule(pattern_key, pattern), answer
    for verbs in entry.table.get(verbs_key, ()):
        answer = strongest(_has_verbs(verbs, words) for words in spelt)
        if answer is not False:
            yield entry.rule(verbs_key, verbs), answer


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
    answers += [_has_option(text, words) for text in wanted[lead:]]
    return False if False in answers else None if None in answers else True


def _leads(verbs: list[str], words: Sequence[Word], may_skip: bool = False) -> bool | None:
    if not verbs:
        return True
    answers: list[bool | None] = []
    for index, word in enumerate(words):
        if index == MAX_WORDS:
            return strongest(answers) or None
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


def _has_option(wanted: str, words: Sequence[Word]) -> bool | None:
    answer = strongest(_is_option(wanted, word) for word in words)
    is_bundle = wanted[0] == "-" and len(wanted) > 2 and wanted[1:].isalnum()
    if answer is False and is_bundle:  # `-rf` may be spelt `-fr` or `-r -f`
        has_each = all(_has_option(f"-{letter}", words) is not False for letter in wanted[1:])
        return None if has_each else False
    return answer


def _is_option(wanted: str, word: Word) -> bool | None:
    if word.text is None:
        return None if word.may_be_option or shapes.may_equal(word.shape.lower(), wanted) else False
    text = word.text.lower()
    if text == wanted or (wanted[0] == "-" and text.partition("=")[0] == wanted):
        return True
    if len(wanted) == 2 and wanted[0] == "-":  # in a bundle
        letters = text[1 : len(text) - len(text[1:].lstrip(_LETTERS))]
        if text[:1] != "-" or wanted[1] not in letters:
            return False
        return text[1:].isalpha() or None  # the letter may be part of another option's value
    is_abbreviated = wanted.startswith("--") and len(text) > 2 and wanted.startswith(text)
    return None if is_abbreviated else False


def could_hold(words: Sequence[Word], required: Iterable[str]) -> bool:
    """Whether the words' unknown parts could complete a match that holds each of `required`.

    A name or an id can be any one word, but neither an option nor several words.
    """
    if any(word.may_be_option or shapes.ANY in word.known for word in words):
        return True
    text = joined(words).lower()
    options = (token for piece in required for token in piece.split() if token[0] == "-")
    return all(option in text for option in options)


def _has_pattern(
    pattern: str, words: Sequence[Word], gaps_count: bool, budget: Budget
) -> bool | None:
    """Without `gaps_count`, only what is known of the words can match."""
    text = joined(words)
    found = budget.search(pattern, shapes.show(text))
    if found is not False or shapes.is_exact(text) or not gaps_count:
        return found
    required = imported(_PATTERNS, "required_text")(pattern)
    return None if could_hold(words, required) else False
