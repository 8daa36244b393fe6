"""Holds an agent's own rules on every part, since our approval would run a command past them.

What certainly matches gets the rule's decision. What only could match is left to the agent.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind, Search
from shellsift.lazy import imported
from shellsift.policy.rules import ruling
from shellsift.policy.settings import program_key
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from shellsift.effects import Effect, Part
    from shellsift.policy.result import Decision, Finding, Rule
    from shellsift.policy.rules import Rules
    from shellsift.values import Word

    PathRules = list[tuple[Decision, str, Rule]]

# Claude Code looks through these, and no others, when it matches an allow.
_SEEN_THROUGH = ("timeout", "time", "nice", "nohup", "stdbuf")
_PATHS = "shellsift.policy.paths"


def _fits(pattern: str, text: str) -> bool:
    """A pattern that ends in ` *` also fits the command without arguments."""
    return shapes.fits(pattern.split("*"), text) or (pattern[-2:] == " *" and pattern[:-2] == text)


def allowing(rules: Rules, part: Part, wrappers: tuple[Part, ...]) -> Rule | None:
    if any(wrapper.program not in _SEEN_THROUGH for wrapper in wrappers):
        return None
    text = " ".join([word.known for word in part.words])
    if ANY in text:
        return None
    fitting = (r for kind, p, r in rules.agent.commands if kind == "allow" and _fits(p, text))
    return next(fitting, None)


def objections(rules: Rules, command: str, part: Part, is_root: bool) -> Iterator[Finding]:
    agent = rules.agent
    if is_root or part.program is not None:
        typed = command[part.span[0] : part.span[1]].strip()
        for decision, pattern, rule in agent.commands:
            if decision != "allow" and (found := _matches(pattern, typed, part)) is not False:
                yield _ruled(part, found, decision, rule)
    for effect in part.effects:
        if effect.kind is Kind.READS and not effect.remote:
            yield from _reads(rules, part, effect)
        elif effect.kind is Kind.WRITES and effect.target and agent.writes:
            yield from _on_path(rules, part, effect.target, agent.writes, is_certain=True)
    guarded = [*agent.reads, *(agent.writes if part.effects else ())]
    if guarded and part.program and part.place and not part.place.remote and part.program != "echo":
        for word in part.words[1:]:
            if word.text and word.text[0] != "-" and len(word.text) < 1000:
                yield from _on_path(
                    rules, part, part.place.path(word.text), guarded, is_certain=False
                )


def _ruled(part: Part, is_certain: bool | None, decision: Decision, rule: Rule) -> Finding:
    if is_certain:
        return ruling(part, f"matches the agent's {decision} rule", decision, rule)
    return ruling(part, f"could match the agent's {decision} rule", "pass", rule)


def _matches(pattern: str, typed: str, part: Part) -> bool | None:
    if _fits(pattern, typed):
        return True
    if part.program is None:
        return False
    name = program_key(part.program).rpartition("/")[2]
    first = pattern.partition(" ")[0].partition("*")[0]
    is_named = not part.words or part.words[0].text is not None
    if is_named and "/" not in first and not name.startswith(first.lower()):
        return False
    denials = "shellsift.policy.denials"
    programs = dict.fromkeys((name, *(word.known for word in part.words[:1])))
    answers = (
        _matches_words(pattern, program, words)
        for program in programs
        for words in imported(denials, "spellings")(part)
    )
    found: bool | None = imported(denials, "strongest")(answers)
    return found


def _matches_words(pattern: str, program: str, words: Sequence[Word]) -> bool | None:
    text = " ".join([program, *(word.known for word in words)])
    if _fits(pattern.lower(), text.lower()):
        return _fits(pattern, text) or None
    known, wanted = shapes.literals(text), pattern.split("*")
    if len(known) == 1:
        return False
    if len(wanted) == 1:
        return None if shapes.fits(known, pattern) else False
    # Two texts with wildcards can be made equal if their starts agree and their ends agree.
    starts = known[0].startswith(wanted[0]) or wanted[0].startswith(known[0])
    ends = known[-1].endswith(wanted[-1]) or wanted[-1].endswith(known[-1])
    could_hold = imported("shellsift.policy.denials", "could_hold")
    return None if starts and ends and (ANY in program or could_hold(words, wanted)) else False


def _first_match(rules: Rules, path: str, guarded: PathRules) -> tuple[Decision, Rule] | None:
    matches = imported(_PATHS, "matches")
    spellings = {path.lower(), rules.context.disk.resolve(path).lower()}
    for decision, pattern, rule in guarded:
        tail = pattern.rpartition("*")[2].lower()
        for spelt in spellings:
            if ("?" in tail or "[" in tail or tail in spelt) and matches(pattern.lower(), spelt):
                return decision, rule
    return None


def _on_path(
    rules: Rules, part: Part, shape: str, guarded: PathRules, *, is_certain: bool
) -> Iterator[Finding]:
    found = (
        [shape] if shapes.is_exact(shape) else imported(_PATHS, "resolved")(rules.context, shape)
    )
    for path in found or ():
        if shapes.is_exact(path) and (match := _first_match(rules, path, guarded)):
            yield _ruled(part, is_certain, *match)
            return


def _reads(rules: Rules, part: Part, effect: Effect) -> Iterator[Finding]:
    agent, target = rules.agent, effect.target or ANY
    if agent.stays_within:
        matches = imported(_PATHS, "matches")
        found = imported(_PATHS, "resolved")(rules.context, target) or [ANY]
        if not all(any(matches(p, path) for p, _ in agent.stays_within) for path in found):
            yield ruling(
                part, "reads outside the working directories", "pass", agent.stays_within[0][1]
            )
    if not agent.reads:
        return
    search = effect.search or Search(recursive=False)
    if shapes.is_exact(target):
        yield from _on_path(rules, part, target, agent.reads, is_certain=True)
        if not search.recursive:
            return
    secrets = imported("shellsift.policy.secrets", "Secrets")(rules.context, rules.settings)
    patterns = [pattern for _, pattern, _ in agent.reads]
    file = imported("shellsift.policy.searches", "guarded_file")(
        secrets, target, search, patterns, lambda path: bool(_first_match(rules, path, agent.reads))
    )
    if file is not None:
        match = _first_match(rules, file, agent.reads) if shapes.is_exact(file) else None
        yield _ruled(part, None, *(match or (agent.reads[0][0], agent.reads[0][2])))
