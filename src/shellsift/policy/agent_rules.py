"""Holds an agent's own rules on every part, since our approval would run a command past them.

What certainly matches gets the rule's decision. What only could match is left to the agent.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Kind, Search
from shellsift.lazy import imported
from shellsift.policy.rules import base_key, is_understood, lacks, ruling
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from shellsift.effects import Effect, Part
    from shellsift.policy.result import Decision, Finding, Rule
    from shellsift.policy.rules import Rules
    from shellsift.policy.settings import Agent
    from shellsift.values import Place, Word

    Ruled = tuple[Decision, str, Rule]
    Guards = list[tuple[str, Ruled]]
    """Rules for paths, in lower case, each after some text that every match holds."""

# Claude Code looks through these, and no others, when it matches an allow.
_SEEN_THROUGH = ("timeout", "time", "nice", "nohup", "stdbuf")
_ARGUMENTS = "shellsift.policy.arguments"
_DENIALS = "shellsift.policy.denials"
_PATHS = "shellsift.policy.paths"


class Index:
    """An agent's rules, arranged so that a part is tried against few of them."""

    def __init__(self, agent: Agent) -> None:
        # By their first word, or "" if that could be several programs.
        self.allows: dict[str, list[Ruled]] = {}
        self.denials: dict[str, list[Ruled]] = {}
        for ruled in agent.commands:
            first = ruled[1].partition(" ")[0].lower()
            by_name = self.allows if ruled[0] == "allow" else self.denials
            by_name.setdefault("" if "*" in first else first, []).append(ruled)
        self.reads, self.writes = _guards(agent.reads), _guards(agent.writes)


def _guards(rules: list[Ruled]) -> Guards:
    guards = []
    for decision, pattern, rule in rules:
        pattern = pattern.lower()
        pieces = pattern.partition("[")[0].replace("?", "*").split("*")
        guards.append((max(pieces, key=len).strip("/"), (decision, pattern, rule)))
    return guards


def _index(agent: Agent) -> Index:
    if agent.index is None:
        agent.index = Index(agent)
    return agent.index


def _fits(pattern: str, text: str) -> bool:
    """A pattern that ends in ` *` also fits the command without arguments."""
    return shapes.fits(pattern.split("*"), text) or (pattern[-2:] == " *" and pattern[:-2] == text)


def allowing(rules: Rules, part: Part, wrappers: tuple[Part, ...]) -> Rule | None:
    """The allow for a part, or for a wrapper with it: `Bash(uv run pytest *)` names pytest too."""
    inner = part
    outer = [wrapper for wrapper in wrappers if wrapper.program not in _SEEN_THROUGH]
    for wrapper in reversed(wrappers if outer else ()):
        if not imported("shellsift.policy.allows", "wraps")(wrapper, inner):
            return None
        inner = wrapper
    words = outer[0].words if outer else part.words
    text = " ".join([word.known for word in words])
    if not words or ANY in text:
        return None
    is_exact = all(word.text is not None for word in words)
    typed = rules.command[words[0].span[0] : words[-1].span[1]] if is_exact else text
    # `python -m NAME` is Python's own run; any other rule must spell out the inner program.
    is_module = len(outer) == 1 and (outer[0].program or "").startswith("python")
    needed = len(words) - len(part.words) + 1 if outer and not is_module else 0
    allows = _index(rules.agent).allows
    for _, pattern, rule in allows.get(words[0].known.lower(), []) + allows.get("", []):
        is_long_enough = len(pattern.partition("*")[0].split()) >= needed
        if is_long_enough and (_fits(pattern, text) or _fits(pattern, typed)):
            return rule
    return None


def objections(rules: Rules, part: Part) -> list[Finding]:
    """The rules that the part's words, or the paths that it uses, match."""
    index = _index(rules.agent)
    found: list[Finding] = []
    if index.denials and (part.program is not None or part is rules.root):
        found += _commands(rules, part, index.denials)
    for effect in part.effects:
        target = effect.target or ANY
        if effect.kind is Kind.WRITES:
            found += _on_path(rules, part, target, index.writes, is_certain=True)
        elif effect.kind is Kind.READS and not effect.remote and shapes.is_exact(target):
            found += _on_path(rules, part, target, index.reads, is_certain=True)
    return found


def doubts(rules: Rules, part: Part) -> Iterator[Finding]:
    """The rules that it could match. These cost more, and matter only before an approval."""
    index = _index(rules.agent)
    if index.denials and part.program is not None and not is_understood(part):
        yield from _hidden(rules, part, index.denials)
    for effect in part.effects:
        if effect.kind is Kind.READS and not effect.remote:
            yield from _reads(rules, part, effect)
    if (index.reads or index.writes) and part.place and not part.place.remote:
        yield from _named(rules, part, part.place, index)


def _ruled(part: Part, is_certain: bool | None, decision: Decision, rule: Rule) -> Finding:
    if is_certain:
        return ruling(part, f"matches the agent's {decision} rule", decision, rule)
    return ruling(part, f"could match the agent's {decision} rule", "pass", rule)


def _commands(rules: Rules, part: Part, denials: dict[str, list[Ruled]]) -> Iterator[Finding]:
    typed = rules.command[part.span[0] : part.span[1]].strip()
    programs = dict.fromkeys((base_key(part.program or ""), *(w.known for w in part.words[:1])))
    keys = dict.fromkeys(key.lower() for key in ("", typed.partition(" ")[0], *programs))
    is_named = not part.words or part.words[0].text is not None
    for key in keys if is_named else denials:
        for decision, pattern, rule in denials.get(key, ()):
            answer: bool | None = _fits(pattern, typed)
            verb = pattern.partition(" ")[2].partition(" ")[0]
            if not answer and part.program is not None and not lacks(part, verb):
                spelt = imported(_DENIALS, "spellings")(part)
                answers = (_matches_words(pattern, p, words) for p in programs for words in spelt)
                answer = imported(_DENIALS, "strongest")(answers)
            if answer is not False:
                yield _ruled(part, answer, decision, rule)


def _hidden(rules: Rules, part: Part, denials: dict[str, list[Ruled]]) -> Iterator[Finding]:
    """A program that is not understood may be a wrapper."""
    for words, is_own in imported(_DENIALS, "runs")(rules, part, denials):
        name = base_key(words[0].known)
        for decision, pattern, rule in () if is_own else denials.get(name, ()):
            if _matches_words(pattern, name, words[1:]) is not False:
                yield _ruled(part, None, decision, rule)


def _unquoted(text: str) -> str:
    return " ".join(text.replace('"', "").replace("'", "").split())


def _matches_words(pattern: str, program: str, words: Sequence[Word]) -> bool | None:
    pattern = _unquoted(pattern)
    text = _unquoted(" ".join([program, *(word.known for word in words)]))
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
    could_hold = imported(_DENIALS, "could_hold")
    return None if starts and ends and (ANY in program or could_hold(words, wanted)) else False


def _first_match(rules: Rules, path: str, guards: Guards) -> tuple[Decision, Rule] | None:
    for spelt in dict.fromkeys((path.lower(), rules.context.disk.resolve(path).lower())):
        for held, (decision, pattern, rule) in guards:
            if held in spelt and imported(_PATHS, "matches")(pattern, spelt):
                return decision, rule
    return None


def _on_path(
    rules: Rules, part: Part, shape: str, guards: Guards, *, is_certain: bool
) -> list[Finding]:
    found = [shape] if guards else []
    if guards and not shapes.is_exact(shape):
        found = imported(_PATHS, "resolved")(rules.context, shape) or []
    for path in found:
        # A gap in a name that is not there yet matches only a wildcard.
        if match := _first_match(rules, shapes.show(path), guards):
            return [_ruled(part, is_certain and shapes.is_exact(path), *match)]
    return []


def _named(rules: Rules, part: Part, place: Place, index: Index) -> Iterator[Finding]:
    """Claude Code guards a file wherever it is an argument, whatever is printed of it."""
    if all(effect.kind in (Kind.READS, Kind.CONTACTS) for effect in part.effects):
        for word in part.words[1:] if part.program != "echo" else ():
            if word.text and word.text[0] != "-" and len(word.text) < 1000:
                path = place.path(word.text)
                yield from _on_path(rules, part, path, index.reads, is_certain=False)
    else:
        may_change = imported(_ARGUMENTS, "may_change_them")(part)
        guards = index.reads + index.writes if may_change else index.reads
        for shape in imported(_ARGUMENTS, "named_paths")(part, rules.context):
            for path in (shape, f"{shape}/-"):  # `private/**` guards what is in it
                yield from _on_path(rules, part, path, guards, is_certain=False)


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
    guards = _index(agent).reads
    search = effect.search or Search(recursive=False)
    if shapes.is_exact(target) and not search.recursive:
        return
    secrets = imported("shellsift.policy.secrets", "Secrets")(rules.context, rules.settings)
    patterns = [pattern for _, pattern, _ in agent.reads]
    file = imported("shellsift.policy.searches", "guarded_file")(
        secrets, target, search, patterns, lambda path: bool(_first_match(rules, path, guards))
    )
    if file is not None:
        match = _first_match(rules, file, guards) if shapes.is_exact(file) else None
        yield _ruled(part, None, *(match or (agent.reads[0][0], agent.reads[0][2])))
