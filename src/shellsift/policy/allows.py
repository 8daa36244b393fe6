"""Which rule, if any, allows a run of a program."""

from __future__ import annotations

import posixpath

from shellsift.context import is_within
from shellsift.effects import Kind
from shellsift.policy.settings import EVERYTHING, READING, VERB, program_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.context import Context
    from shellsift.effects import Part
    from shellsift.policy.result import Rule
    from shellsift.policy.settings import Entry
    from shellsift.values import Word

_WITH_NO_VERB = {"make": "all", "yarn": "install"}


def allowing(entries: list[Entry], part: Part, context: Context) -> tuple[int, Rule] | None:
    """The rule that goes furthest for `part`, and how far."""
    entries = [e for e in entries if not e.blocks and _names(e.name, part, context)]
    # As in cmd-guard, the lists for one program are joined, and a bare table adds nothing to them.
    is_limited = any(entry.table.get("sub") for entry in entries)
    found = []
    spellings = _spellings(part)
    for entry in entries:
        table, original = entry.table, entry.read_only
        if not entry.may_allow:
            continue
        # What a user adds to a read-only preset is an ordinary allow.
        usual = VERB if entry.preset and not entry.preset.endswith("-readonly") else EVERYTHING
        only_denies = table.get("deny_sub") or table.get("deny_pattern")
        if not table.get("sub") and not only_denies and (not is_limited or original is not None):
            found.append((usual if original is None else READING, entry.rule()))
        for verbs in table.get("sub", ()):
            wanted = verbs.lower().split()
            if any(spelt[: len(wanted)] == wanted for spelt in spellings):
                is_original = original is not None and _is_listed(verbs, original.get("sub"))
                found.append((READING if is_original else usual, entry.rule("sub", verbs)))
    return max(found, key=lambda reach: reach[0], default=None)


def _is_listed(verbs: str, listed: list[str] | None) -> bool:
    return listed is not None and verbs.lower().split() in (v.lower().split() for v in listed)


def _names(name: str, part: Part, context: Context) -> bool:
    """Whether a rule's name is this program: a known name, or the same file by its path."""
    wanted, program = program_key(name), program_key(part.program or "")
    if "/" not in wanted:
        return wanted == program
    if "/" not in program:  # /usr/bin/make has become make
        return bool(part.words) and program_key(part.words[0].known) == wanted
    place = part.place
    if place is None or place.remote or part.words[0].text is None:
        return False
    path = posixpath.normpath(place.path(part.words[0].known))
    if "/../" in f"/{program}" or not path.startswith("/") or not path.isprintable():
        return False
    if wanted.startswith(("/", "~/")):
        return program_key(path) == wanted.replace("~", context.home.lower(), wanted[0] == "~")
    # A relative one is the project's own script, wherever in the project it is run from.
    directory = context.disk.resolve(posixpath.dirname(path))
    is_same = posixpath.normpath(program) == posixpath.normpath(wanted)
    from_root = program_key(posixpath.normpath(f"{context.project}/{wanted}"))
    is_that_file = program_key(f"{directory}/{posixpath.basename(path)}") == from_root
    return is_that_file or (is_same and is_within(directory, context.project))


def _spellings(part: Part) -> list[list[str | None]]:
    """The arguments in lower case: as typed, and without the options that a spec knows."""
    texts = _texts(part.words[1:])
    found = [texts]
    subcommand = [name.lower() for name in part.subcommand]
    doubts = [effect for effect in part.effects if effect.kind is Kind.UNKNOWN]
    if subcommand and subcommand[-1] in texts:
        last = texts.index(subcommand[-1])
        # An unlisted option before the verb could take it as a value.
        end = part.words[last + 1].span[0]
        if not any(doubt.span != part.span and doubt.span[0] < end for doubt in doubts):
            found.append([*subcommand, *texts[last + 1 :]])
    if not doubts:
        found += [[*subcommand, *_texts(c.words)] for c in part.children if wraps(part, c)]
        if not subcommand and part.program in _WITH_NO_VERB:
            found.append([_WITH_NO_VERB[part.program]])
    return found


def _texts(words: Sequence[Word]) -> list[str | None]:
    return [None if word.many or word.text is None else word.text.lower() for word in words]


def wraps(part: Part, inner: Part) -> bool:
    """Whether `inner` is the command that the last of the part's own words make up."""
    count = len(inner.words)
    return 0 < count < len(part.words) and part.words[-count] is inner.words[0]
