"""The variables and directory of a PowerShell script, along every way through it."""

from __future__ import annotations

from shellsift.effects import Part
from shellsift.languages.powershell.objects import ANYTHING, NULL, either, text
from shellsift.shapes import ANY
from shellsift.values import Place

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from shellsift.call import Call
    from shellsift.languages.powershell.objects import Value
    from shellsift.values import Span

    T = TypeVar("T")

# These are kept as variables, under names that no script can use.
DIRECTORY = "the directory"
LIVE_NAMES = "the names of live properties"
STRICT_MODE = "the strict mode"
TYPE_KEY = "a key that may be PSTypeName"

_EXACT_ROUNDS = 3  # after these a loop's changing values are widened, so that its walk ends


class Scope:
    __slots__ = ("call", "variables", "history", "types", "current", "pushed", "listed")

    def __init__(self, call: Call) -> None:
        self.call = call
        self.variables = {DIRECTORY: text(call.place.directory)}
        self.history: list[tuple[str, Value]] = []  # every assignment so far
        self.types: dict[str, set[str]] = {}  # `[int]$x = 1` may convert later values too
        self.current = NULL  # $_
        self.pushed: list[str] = []  # directories that Pop-Location may return to
        self.listed: set[str] = set()  # shapes for all the files that cmdlets have found

    @property
    def places(self) -> list[Place]:
        """Each place that the script may be in."""
        start = self.call.place
        return [
            Place(directory, start.home, start.remote, start.windows, start.outputs)
            for directory in self.variables[DIRECTORY].shapes
        ]

    @property
    def may_be_strict(self) -> bool:
        """Whether Set-StrictMode may have run."""
        return STRICT_MODE in self.variables

    def part(self, label: str, span: Span) -> Call:
        """Add a part for the language's own doing, which no rule for a command covers."""
        return self.call.inner(Part(label, span))

    def assign(self, name: str, value: Value, *, surely: bool) -> None:
        """A statement that fails leaves the old value, and the script goes on."""
        if not surely:
            value = either([self.variables.get(name, NULL), value])
        self.variables[name] = value
        self.history.append((name, value))

    def keep_live(self, name: str) -> None:
        """Note that the script has put a live object in a property with this name, or shape."""
        is_plain = name.isascii() and name.isprintable()  # 5.1 compares keys by culture
        self.assign(LIVE_NAMES, text(name.lower() if is_plain else ANY), surely=False)

    def may_be_live(self, name: str) -> bool:
        """Whether a property that is data on PowerShell's own objects may be live on another."""
        return not {name, ANY}.isdisjoint(self.variables.get(LIVE_NAMES, NULL).shapes)

    def maybe(self, run: Callable[[], T], current: Value | None = None) -> T:
        """Walk code that may not run, or may stop anywhere, with `current` as `$_`."""
        self.call.dispatcher.spend(1 + len(self.variables) // 16)
        before, mark, outer = dict(self.variables), len(self.history), self.current
        self.current = current or outer
        output = run()
        self.variables, self.current = before, outer
        for name, value in self.history[mark:]:
            before[name] = either([before.get(name, NULL), value])
        return output

    def _count_facts(self) -> int:
        """A number that grows when a type is declared or a directory is pushed."""
        return sum(map(len, self.types.values())) + bool(self.pushed)

    def repeat(self, run: Callable[[], T], current: Value | None = None) -> T:
        """Walk code that may run any number of times, until no more is learnt."""
        parts, mark = self.call.part.children, len(self.history)
        count, rounds = len(parts), 0
        while True:
            before, facts = dict(self.variables), self._count_facts()
            output = self.maybe(run, current)
            changed = [
                name
                for name in dict(self.history[mark:])
                if name not in before or before[name].key != self.variables[name].key
            ]
            if not changed and facts == self._count_facts():
                return output
            rounds += 1
            for name in changed if rounds >= _EXACT_ROUNDS else ():
                value = self.variables[name]
                self.variables[name] = value.opaque if rounds < 2 * _EXACT_ROUNDS else ANYTHING
            del parts[count:], self.history[mark:]  # the next round finds all this and more
