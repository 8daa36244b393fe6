"""Holds an agent's own rules on every part, since our approval would run a command past them.

What certainly matches gets the rule's decision. What only could match is left to the agent.
"""

from __future__ import annotations

from itertools import compress

from shellsift import shapes
from shellsift.context import is_within
from shellsift.effects import Kind, Search
from shellsift.lazy import imported
from shellsift.limits import MAX_PATH
from shellsift.policy.names import base_key, lacks, may_hide_a_run, searchable
from shellsift.policy.result import ruling
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from shellsift.disk import Disk
    from shellsift.effects import Effect, Part
    from shellsift.policy.result import Decision, Finding, Rule
    from shellsift.policy.rules import Rules
    from shellsift.policy.settings import Agent
    from shellsift.values import Place, Word

    Ruled = tuple[Decision, str, Rule]

# Claude Code looks through these, and no others, when it matches an allow.
_SEEN_THROUGH = ("timeout", "time", "nice", "nohup", "stdbuf")
_ARGUMENTS = "shellsift.policy.arguments"
_DENIALS = "shellsift.policy.denials"
_SPELLINGS = "shellsift.policy.spellings"
_PATHS = "shellsift.policy.paths"


class Guards:
    """Rules for paths. Most paths lack the plain text that each pattern holds, and cost little."""

    def __init__(self, rules: list[Ruled]) -> None:
        self.rules = [(decision, pattern.lower(), rule) for decision, pattern, rule in rules]
        self._held = [_longest_literal(pattern) for _, pattern, _ in self.rules]

    def first_match(self, path: str, disk: Disk) -> tuple[Decision, Rule] | None:
        """The first rule for `path`, as it is spelt or where its links lead."""
        resolved = disk.resolve(path)
        for spelt in (path.lower(),) if resolved == path else (path.lower(), resolved.lower()):
            for decision, pattern, rule in compress(
                self.rules, map(spelt.__contains__, self._held)
            ):
                if imported(_PATHS, "matches")(pattern, spelt):
                    return decision, rule
        return None


def _longest_literal(pattern: str) -> str:
    return max(pattern.partition("[")[0].replace("?", "*").split("*"), key=len).strip("/")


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
        self.reads, self.writes = Guards(agent.reads), Guards(agent.writes)


class AgentRules:
    """An agent's rules, applied to one command."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._context = rules.context
        self._agent = rules.agent
        self._index = rules.agent.index = rules.agent.index or Index(rules.agent)

    def allowing(self, part: Part, wrappers: tuple[Part, ...]) -> Rule | None:
        """The allow for a part, or for a wrapper with it: `Bash(uv run pytest *)` names pytest."""
        outer = [wrapper for wrapper in wrappers if wrapper.program not in _SEEN_THROUGH]
        words = outer[0].words if outer else part.words
        by_name = self._index.allows
        allows = by_name.get(words[0].known.lower(), []) + by_name.get("", []) if words else []
        if not allows:
            return None
        inner = part
        for wrapper in reversed(wrappers if outer else ()):
            if not imported("shellsift.policy.allows", "wraps")(wrapper, inner):
                return None
            inner = wrapper
        text = " ".join([word.known for word in words])
        if ANY in text:
            return None
        is_exact = all(word.text is not None for word in words)
        typed = self._rules.command[words[0].span[0] : words[-1].span[1]] if is_exact else text
        # `python -m NAME` is Python's own run; any other rule must spell out the inner program.
        is_module = len(outer) == 1 and (outer[0].program or "").startswith("python")
        needed = len(words) - len(part.words) + 1 if outer and not is_module else 0
        for _, pattern, rule in allows:
            is_long_enough = len(pattern.partition("*")[0].split()) >= needed
            if is_long_enough and (_fits(pattern, text) or _fits(pattern, typed)):
                return rule
        return None

    def objections(self, part: Part) -> list[Finding]:
        """The rules that the part's words, or the paths that it uses, match."""
        index = self._index
        found: list[Finding] = []
        if index.denials and (part.program is not None or part is self._rules.root):
            found += self._on_words(part)
        for effect in part.effects:
            target = effect.target or ANY
            if effect.kind is Kind.WRITES:
                found += self._on_path(part, target, index.writes, is_certain=True)
            elif effect.kind is Kind.READS and not effect.remote and shapes.is_exact(target):
                found += self._on_path(part, target, index.reads, is_certain=True)
        return found

    def doubts(self, part: Part) -> list[Finding]:
        """The rules that it could match. These cost more, and matter only before an approval."""
        found: list[Finding] = []
        if self._index.denials and part.program is not None and may_hide_a_run(part):
            found += self._on_hidden_runs(part)
        for effect in part.effects:
            if effect.kind is Kind.READS and not effect.remote:
                found += self._on_read(part, effect)
            elif effect.kind is Kind.WRITES and part.program not in ("mkdir", "touch"):
                found += self._on_folder_above(part, effect.target or ANY, self._index.writes)
        if (self._agent.reads or self._agent.writes) and part.place and not part.place.remote:
            found += self._on_arguments(part, part.place)
        return found

    def _on_words(self, part: Part) -> list[Finding]:
        denials = self._index.denials
        typed = self._rules.command[part.span[0] : part.span[1]].strip()
        program = base_key(part.program or "")
        first = part.words[0].known if part.words else program
        if part.words and part.words[0].text is None:
            keys: Iterable[str] = denials
        else:
            keys = dict.fromkeys(("", typed.partition(" ")[0].lower(), program, first.lower()))
        candidates = [ruled for key in keys if key in denials for ruled in denials[key]]
        text = searchable(part) if candidates else None
        found = []
        for decision, pattern, rule in candidates:
            verb = pattern.partition(" ")[2].partition(" ")[0]
            answer: bool | None = (verb in typed or "*" in verb) and _fits(pattern, typed)
            if not answer and part.program is not None and not lacks(text, verb):
                spelt = imported(_SPELLINGS, "spellings")(part)
                names = dict.fromkeys((program, first))
                answers = (_matches_words(pattern, n, words) for n in names for words in spelt)
                answer = imported(_DENIALS, "strongest")(answers)
            if answer is not False:
                found.append(_ruled(part, answer, decision, rule))
        return found

    def _on_hidden_runs(self, part: Part) -> Iterator[Finding]:
        """A program that is not understood may be a wrapper."""
        denials = self._index.denials
        for words, is_own in imported(_SPELLINGS, "runs")(part, self._rules.command, denials):
            name = base_key(words[0].known)
            for decision, pattern, rule in () if is_own else denials.get(name, ()):
                if _matches_words(pattern, name, words[1:]) is not False:
                    yield _ruled(part, None, decision, rule)

    def _on_path(
        self, part: Part, shape: str, guards: Guards, *, is_certain: bool
    ) -> list[Finding]:
        if not guards.rules:
            return []
        found = [shape]
        if not shapes.is_exact(shape):
            found = imported(_PATHS, "resolved")(self._context, shape) or []
        for path in found:
            # A gap in a name that is not there yet matches only a wildcard.
            if match := guards.first_match(shapes.show(path), self._context.disk):
                return [_ruled(part, is_certain and shapes.is_exact(path), *match)]
        return []

    def _on_arguments(self, part: Part, place: Place) -> Iterator[Finding]:
        """Claude Code guards a file wherever it is an argument, whatever is printed of it."""
        guards = self._index.reads
        if all(effect.kind in (Kind.READS, Kind.CONTACTS) for effect in part.effects):
            for word in part.words[1:] if part.program != "echo" else ():
                if word.text and word.text[0] != "-" and len(word.text) <= MAX_PATH:
                    yield from self._on_path(part, place.path(word.text), guards, is_certain=False)
            return
        may_change = imported(_ARGUMENTS, "may_change_them")(part)
        for shape in imported(_ARGUMENTS, "named_paths")(part, self._context):
            for path in (shape, f"{shape}/-"):  # `private/**` guards what is in it
                yield from self._on_path(part, path, guards, is_certain=False)
                if may_change:
                    yield from self._on_path(part, path, self._index.writes, is_certain=False)

    def _on_folder_above(self, part: Part, path: str, guards: Guards) -> Iterator[Finding]:
        """`rm -r out` and `git show HEAD -- out` reach a guarded `out/keep`."""
        if shapes.is_exact(path):
            resolved = self._context.disk.resolve(path).lower()
            for decision, pattern, rule in guards.rules:
                if is_within(pattern, resolved):
                    yield _ruled(part, None, decision, rule)

    def _on_read(self, part: Part, effect: Effect) -> Iterator[Finding]:
        agent, context, target = self._agent, self._context, effect.target or ANY
        if agent.stays_within:
            matches = imported(_PATHS, "matches")
            found = imported(_PATHS, "resolved")(context, target) or [ANY]
            if not all(any(matches(p, path) for p, _ in agent.stays_within) for path in found):
                rule = agent.stays_within[0][1]
                yield ruling(part, "reads outside the working directories", "pass", rule)
        is_one_file = shapes.is_exact(target) and not (effect.search and effect.search.recursive)
        guards = self._index.reads
        if is_one_file and part.program == "git" and effect.search is None:
            yield from self._on_folder_above(part, target, guards)
        if not agent.reads or is_one_file:
            return
        file = imported("shellsift.policy.searches", "guarded_file")(
            imported("shellsift.policy.secrets", "Secrets")(context, self._rules.settings),
            target,
            effect.search or Search(recursive=False),
            [pattern for _, pattern, _ in agent.reads],
            lambda path: bool(guards.first_match(path, context.disk)),
        )
        if file is not None:
            match = guards.first_match(file, context.disk) if shapes.is_exact(file) else None
            yield _ruled(part, None, *(match or (agent.reads[0][0], agent.reads[0][2])))


def _ruled(part: Part, is_certain: bool | None, decision: Decision, rule: Rule) -> Finding:
    if is_certain:
        return ruling(part, f"matches the agent's {decision} rule", decision, rule)
    return ruling(part, f"could match the agent's {decision} rule", "pass", rule)


def _fits(pattern: str, text: str) -> bool:
    """A pattern that ends in ` *` also fits the command without arguments."""
    return shapes.fits(pattern.split("*"), text) or (pattern[-2:] == " *" and pattern[:-2] == text)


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
