"""`replay --apply`: asks which suggestions the user wants, and adds them to their config."""

from __future__ import annotations

import sys

from shellsift import atomic
from shellsift.advice.changes import edited
from shellsift.advice.config import config_path, read_config
from shellsift.cli.messages import UserError
from shellsift.cli.screen import Screen, with_tilde
from shellsift.replay.suggestions import Suggestion, gain
from shellsift.replay.tally import Tally
from shellsift.replay.wording import counted


def offer(screen: Screen, tally: Tally, suggestions: list[Suggestion]) -> None:
    path = config_path(tally.engine)
    print(f"\nAdd which to {with_tilde(path)}? Numbers, all or none [none]: ", end="", flush=True)
    answer = sys.stdin.readline(1000)
    if not sys.stdin.isatty():
        print()
    picked = _picked(answer, len(suggestions))
    changes = tuple(change for index in picked for change in suggestions[index].changes)
    if not changes:
        screen.say("Nothing was changed.")
        return
    try:
        config = read_config(tally.engine)  # it may have been edited while we waited
        content = edited(config, changes).encode()
    except ValueError as error:
        raise UserError(f"{path}: {error}; nothing was changed") from None
    removed = gain(tally, config, changes)
    atomic.write(path, content, 0o644)
    added = ", ".join(map(str, changes))
    screen.say(with_tilde(f"Added {added}. That removes {counted(removed, 'prompt')}."))


def _picked(answer: str, count: int) -> list[int]:
    """The indexes that an answer such as `1 3`, `2-4` or `all` names."""
    words = answer.lower().replace(",", " ").split()
    if words in ([], ["none"], ["n"], ["no"]):
        return []
    if words in (["all"], ["a"], ["y"], ["yes"]):
        return list(range(count))
    picked: set[int] = set()
    for word in words:
        ends = word.split("-", 1)
        if (
            not all(end.isdecimal() for end in ends)
            or not 1 <= int(ends[0]) <= int(ends[-1]) <= count
        ):
            raise UserError(f"`{word}` is not a number from 1 to {count}; nothing was changed")
        picked.update(range(int(ends[0]) - 1, int(ends[-1])))
    return sorted(picked)
