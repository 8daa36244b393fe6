"""The narrowest changes that approve one command."""

from __future__ import annotations

from itertools import islice, product

from shellsift.advice.candidates import Candidates
from shellsift.advice.changes import Change, edited
from shellsift.advice.trial import Trial
from shellsift.engine import Engine
from shellsift.policy.result import Result

_MAX_CHANGES = 6
_MAX_TRIALS = 8


def remedy(
    engine: Engine, config: str, result: Result, cwd: str | None, shell: str
) -> list[Change]:
    """Changes to `config` under which the command was judged again and approved, or none."""
    choices = Candidates(engine).needs(result, engine.context(cwd)).choices
    if len(choices) > _MAX_CHANGES:
        return []
    for picked in islice(product(*choices), _MAX_TRIALS):
        changes = list(dict.fromkeys(picked))
        trial, context = Trial(engine, edited(config, changes)), engine.context(cwd)
        settings = trial.settings(context)
        again = engine.judge(result.command, context, shell, settings=settings)
        if again.decision == "allow" and not trial.narrows:
            return changes
    return []
