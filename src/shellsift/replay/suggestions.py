"""Picks the few changes that approve the most commands.

What each command needs only says which change to try next. Every figure comes from judging again
all the commands that the change can touch.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from shellsift.advice.candidates import Needs
from shellsift.advice.changes import Change, edited
from shellsift.advice.trial import Trial, narrows
from shellsift.replay.tally import Case, Tally

Bundle = tuple[Change, ...]
"""Changes that are only of use together, as for `uv run pytest`."""

_MAX_BUNDLE = 3
_MAX_FORMS = 8  # of one command's needs
_TRIALS_EACH = 6


@dataclass(frozen=True, slots=True)
class Suggestion:
    changes: Bundle
    gain: int  # further commands approved with this alone
    total: int  # and with all the earlier suggestions too
    refusals: int  # of `gain`, those that the user refused


def suggest(tally: Tally, config: str, limit: int) -> list[Suggestion]:
    """Up to `limit` suggestions, each the best that was found given those before it."""
    return list(islice(_Search(tally, config).run(limit * _TRIALS_EACH), limit))


def gain(tally: Tally, config: str, changes: Bundle) -> int:
    """How many more commands are approved with these changes."""
    trial = Trial(tally.engine, edited(config, changes))
    cases = _touched(tally, changes)
    return sum((tally.approves(case, trial) - case.is_approved) * case.count for case in cases)


def _touched(tally: Tally, changes: Sequence[Change]) -> list[Case]:
    """The cases whose decision the changes could alter, in the order of the input."""
    cases: set[Case] = set()
    for change in changes:
        for subject, denies in tally.candidates.subjects(change):
            cases.update(tally.ruled.get(subject, ()))
            cases.update(tally.unruled.get(subject, ()) if denies else ())
    return sorted(cases, key=lambda case: case.offset)


class _Search:
    """A greedy search. A case is *won* once the changes chosen so far approve it."""

    def __init__(self, tally: Tally, config: str) -> None:
        self._tally = tally
        self._config = config
        self._chosen: list[Change] = []
        self._won: set[Case] = set()
        self._shortfalls: Counter[Bundle] = Counter()  # by how much an estimate proved too high
        self._rejected: set[Bundle] = set()

    def run(self, trials: int) -> Iterator[Suggestion]:
        """Try the bundle that promises most, and choose it if it is still the best once tried."""
        estimates = self._estimates()
        tried: dict[Bundle, set[Case]] = {}
        while bundle := self._best(estimates):
            if bundle in tried:
                yield self._choose(bundle, tried[bundle])
                estimates, tried = self._estimates(), {}
                continue
            if (trials := trials - 1) < 0:
                return
            won = self._try(self._chosen, bundle, self._won, _touched(self._tally, bundle))
            if won is None:
                self._rejected.add(bundle)
            else:
                tried[bundle] = won
                self._shortfalls[bundle] = estimates[bundle] - _wanted(won)

    def _best(self, estimates: Counter[Bundle]) -> Bundle | None:
        def worth(bundle: Bundle) -> float:
            return (estimates[bundle] - self._shortfalls[bundle]) / len(bundle)

        best = max((b for b in estimates if b not in self._rejected), key=worth, default=None)
        return best if best and worth(best) > 0 else None

    def _estimates(self) -> Counter[Bundle]:
        """For each bundle, the commands that seem to lack just that."""
        counts: Counter[Needs] = Counter()
        for case in self._tally.cases.values():
            if case.needs and case not in self._won:
                counts[case.needs] += case.count - case.refusals
        estimates: Counter[Bundle] = Counter()
        chosen = set(self._chosen)
        for needs, count in counts.items():
            # Leave to write a path also lets `rm` have it, so that is for `explain` to offer.
            lacking = [
                [change for change in choice if change.key != "write_paths"]
                for choice in needs.choices
                if chosen.isdisjoint(choice)
            ]
            forms = (tuple(sorted(set(form))) for form in islice(product(*lacking), _MAX_FORMS))
            for bundle in dict.fromkeys(forms):
                if 0 < len(bundle) <= _MAX_BUNDLE:
                    estimates[bundle] += count
        return estimates

    def _try(
        self, chosen: list[Change], bundle: Bundle, won: set[Case], cases: list[Case]
    ) -> set[Case] | None:
        """Those `cases` that `bundle` adds to the ones `won` by `chosen`. None if it does harm."""
        tally, engine = self._tally, self._tally.engine
        before = Trial(engine, edited(self._config, chosen))
        trial = Trial(engine, edited(self._config, [*chosen, *bundle]))
        added = set()
        for case in cases:
            was, now = case.is_approved or case in won, tally.approves(case, trial)
            if (was and not now) or (now and case.needs and case.needs.is_risky):
                return None
            if now and not was:
                added.add(case)
        context = engine.context()
        is_narrower = narrows(before.settings(context), trial.settings(context))
        return None if is_narrower or trial.narrows else added

    def _choose(self, bundle: Bundle, won: set[Case]) -> Suggestion:
        # Without the earlier changes, only a case that they touch too can come out otherwise.
        earlier = set(_touched(self._tally, self._chosen))
        shared = [case for case in _touched(self._tally, bundle) if case in earlier]
        again = self._try([], bundle, set(), shared)
        alone = set() if again is None else again | (won - earlier)
        self._chosen += bundle
        self._won |= won
        return Suggestion(
            bundle,
            gain=sum(case.count for case in alone),
            total=sum(case.count for case in self._won),
            refusals=sum(case.refusals for case in alone),
        )


def _wanted(cases: set[Case]) -> int:
    """How many of the commands the user did not refuse."""
    return sum(case.count - case.refusals for case in cases)
