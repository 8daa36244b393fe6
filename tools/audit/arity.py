"""Finds out from a program's complaints how many words an option takes.

Two probes decide. An option that takes a value and stands last makes the program say so. And a
made-up option that follows is refused, unless it was taken for a value.
"""

import re
from collections.abc import Callable, Sequence

from tools.audit.session import Outcome

MADE_UP = "--qzprobe"
_MISSING = re.compile(
    r"(requires?|needs?|expects?|expected|takes) (an?|one|two|\d|at least|exactly|additional) "
    r".*(arg|value|param|name)|(requires|needs) (arg|value|param)|value is required"
    r"|missing (\w+ )*(arg|value|param)"
    r"|(argument|value|parameter) (is )?(missing|required|expected)",
    re.IGNORECASE,
)
_UNKNOWN = re.compile(
    r"(unknown|unrecogni[sz]ed|invalid|illegal|unexpected|unsupported|bad|no such|not an?)"
    r"( \w+| command[- ]line)? (option|flag|switch|predicate|arguments?[:;.]|argument '-)"
    r"|provided but not defined|not recogni[sz]ed|is unknown|is ambiguous|wasn't expected",
    re.IGNORECASE,
)
_VARYING = re.compile(r"\x1b\[[\d;]*m|\d+")  # colours, and the position of a word
_NAMES_ONE = re.compile(r"(?<!\w)--?\w|option|flag|switch")


class AbsentError(Exception):
    """This version of the program has no such option."""


class UndecidedError(Exception):
    """The program's answers do not show the arity. The message says why."""


class Arity:
    """Probes the options that may follow `lead`, which is a program and its subcommands."""

    def __init__(self, run: Callable[[Sequence[str]], Outcome], lead: Sequence[str]) -> None:
        self._run = run
        self._lead = lead
        plain = set(run(lead).output.splitlines())
        refusal = run([*lead, MADE_UP])
        lines = [line for line in refusal.output.splitlines() if line.strip()]
        self._usual = plain.union(lines)
        new = [line for line in lines if line not in plain and not refusal.completed]
        # Of the new lines, the one that most plainly refuses it.
        self._refusal = max(
            new, key=lambda line: (bool(_UNKNOWN.search(line)), MADE_UP[2:] in line), default=None
        )

    def agrees(self, option: str, count: int) -> bool:
        """Whether `option` takes exactly `count` of the words that follow it."""
        last = self._probe(option, *["1"] * count)
        if self._says(_UNKNOWN, option, last) and not count:
            raise AbsentError
        if self._says(_MISSING, option, last):
            return False
        if count:
            short = self._probe(option, *["1"] * (count - 1))
            if self._says(_MISSING, option, short):
                return True
            if self._says(_UNKNOWN, option, short) and self._says(_UNKNOWN, option, last):
                raise AbsentError
        if self._refusal is None or self._refuses(last):
            raise UndecidedError("its complaints are all alike")
        given = ["1"] * max(count - 1, 0)
        followed = self._probe(option, *given, MADE_UP)
        if self._refuses(followed):
            return not count
        is_bad_value = MADE_UP in followed.output and not followed.completed
        if is_bad_value or self._refuses(self._probe(option, *given, MADE_UP, MADE_UP)):
            return bool(count)
        raise UndecidedError("it stops before the next word")

    def _probe(self, *words: str) -> Outcome:
        return self._run([*self._lead, *words])

    def _refuses(self, outcome: Outcome) -> bool:
        lines = _VARYING.sub("", outcome.output).splitlines()
        return self._refusal is not None and _VARYING.sub("", self._refusal) in lines

    def _says(self, complaint: re.Pattern[str], option: str, outcome: Outcome) -> bool:
        """Whether a line that is not part of the usage makes this complaint about `option`."""
        name = re.compile(rf"(?<![^\W_]){re.escape(option.lstrip('-'))}(?![^\W_])")
        lines = [line for line in outcome.output.splitlines() if line not in self._usual]
        # An alias may be reported by its main name, so the first line need only name some option.
        return outcome.status != 0 and any(
            complaint.search(line)
            and (name.search(line) or (not index and _NAMES_ONE.search(line)))
            for index, line in enumerate([line for line in lines if line.strip()][:6])
        )
