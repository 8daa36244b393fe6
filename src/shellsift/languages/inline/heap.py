"""Follows values through containers and calls, without regard to order.

The whole program is walked again whenever something has changed after it was read, since what was
made of it then is out of date. Only the last pass's effects are recorded.
"""

from __future__ import annotations

from shellsift.call import Call
from shellsift.languages.inline.values import (
    ANYTHING,
    DATA,
    Box,
    Cell,
    Function,
    Name,
    index_of,
    printed,
    union,
)
from shellsift.limits import MAX_VARIANTS, LimitError
from shellsift.shapes import ANY, is_exact
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterable, Sequence

    from shellsift.languages.inline.library import Library
    from shellsift.languages.inline.values import Arguments, Value, Values
    from shellsift.values import Span

MAX_PASSES = 16
MAX_TEXT = 8192  # characters in a string that is followed
_TICKS_PER_STEP = 4


class Heap:
    """A language supplies `span`, `lose` and `check_shown`."""

    def __init__(self, call: Call, library: Library) -> None:
        self.call = call
        self.library = library
        self.at: object = None  # the node being walked
        self.passes = 0
        self.changed = False  # this pass has read something that no longer holds
        self._ticks = 0
        self._boxes: dict[Hashable, Box] = {}
        self._effects: dict[Hashable, tuple[Callable[[Word], object], Word]] = {}

    def span(self) -> Span:
        """Where the node being walked stands in the code."""
        raise NotImplementedError

    def lose(self, name: Name) -> None:
        """Refuse `name` unless it is harmless as DATA."""
        raise NotImplementedError

    def check_shown(self, name: Name) -> None:
        """Refuse `name` unless it may be printed."""
        raise NotImplementedError

    def settle(self, walk: Callable[[], object]) -> None:
        self.changed = True
        while self.changed:
            self.passes += 1
            if self.passes > MAX_PASSES:
                raise LimitError("the values in the code are too tangled to follow")
            self.changed = False
            self._effects.clear()
            walk()
        for record, word in self._effects.values():
            record(word)

    def tick(self, work: int = 1) -> None:
        """Count work against the command's limit, in batches."""
        self._ticks += work
        if self._ticks > 256:
            self.call.dispatcher.spend(self._ticks // _TICKS_PER_STEP)
            self._ticks = 0

    # Effects

    def defer(self, key: Hashable, record: Callable[[Word], object], shape: str = "") -> None:
        """If this is the last pass, call `record` once with a word at the current node."""
        if (key, shape) not in self._effects:
            self._effects[key, shape] = record, Word(shape, self.span())

    def note(self, effect: Callable[[Call, str, Word], None], reason: str) -> Values:
        """Record an effect such as `Call.runs`. Returns DATA, so that the walk can go on."""
        self.defer(reason, lambda word: effect(self.call, reason, word))
        return ANYTHING

    def refuse(self, reason: str) -> Values:
        return self.note(Call.unknown, reason)

    # Cells

    def add(self, cell: Cell, values: Values) -> None:
        self.tick(len(values))
        if cell.add(values, self.passes) and cell.is_read:
            self.changed = True

    def escape(self, values: Values) -> Values:
        """Stop following `values`: from here on they may turn up wherever DATA does."""
        self.tick(len(values))
        for value in values:
            if isinstance(value, Name):
                self.lose(value)
            elif isinstance(value, Function) and not value.escaped:
                value.escaped = self.changed = True
            elif isinstance(value, Box) and value.escaped != self.passes:
                self.changed |= value.is_read and not value.escaped
                value.escaped = self.passes
                self.escape(value.contents())
        return ANYTHING

    def show(self, values: Values) -> None:
        """`values` are printed, compared or counted, but neither kept nor changed."""
        self.tick(len(values))
        seen: set[Box] = set()
        pending = [*values]
        while pending:
            value = pending.pop()
            if isinstance(value, Name):
                self.check_shown(value)
            elif isinstance(value, Box) and value not in seen:
                seen.add(value)
                contents = value.contents()
                self.tick(len(contents))
                pending += contents

    # Text

    def combinations(self, groups: Iterable[Sequence[str]]) -> list[tuple[str, ...]] | None:
        """Each way to take one text from each group. None if there are too many."""
        found: list[tuple[str, ...]] = [()]
        for group in groups:
            if len(found) * len(group) > MAX_VARIANTS:
                return None
            found = [(*start, text) for start in found for text in group]
            self.tick(len(found) * (1 + len(found[0]) // 16) if found else 1)
        return found

    def concatenate(self, pieces: Sequence[Values]) -> Values:
        for piece in pieces:
            self.show(piece)
        found = self.combinations(map(printed, pieces))
        if found is None or any(sum(map(len, texts)) > MAX_TEXT for texts in found):
            return (ANY,)
        return tuple(dict.fromkeys("".join(texts) for texts in found))

    # Containers

    def box(self, kind: str, tag: Hashable = "") -> Box:
        """The container that the current node makes. `tag` tells apart several."""
        key = (self.at, kind, tag)
        if key not in self._boxes:
            self._boxes[key] = Box(kind)
        return self._boxes[key]

    def sequence(self, items: Sequence[Values], tag: str = "") -> Values:
        """A list of these items, in this order."""
        box = self.box("list", (tag, len(items)))
        for index, item in enumerate(items):
            self.put(box, item, str(index))
        return (box,)

    def collection(self, items: Values, tag: str = "") -> Values:
        """A list of any number of these items."""
        box = self.box("list", tag)
        self.put(box, items)
        return (box,)

    def loosen(self, box: Box) -> None:
        if not box.is_loose:
            box.is_loose = True
            self.changed |= box.is_read

    def put(self, box: Box, items: Values, field: str | None = None) -> None:
        # The language itself may call a function that it finds in a container.
        self.escape(items if box.escaped else tuple(v for v in items if isinstance(v, Function)))
        if field is None:
            self.loosen(box)
        elif field not in box.fields:
            box.fields[field] = Cell()
            self.changed |= box.is_read
        self.add(box.rest if field is None else box.fields[field], items)

    def put_entry(self, box: Box, keys: Values, items: Values) -> None:
        """Store `items` in a mapping."""
        if box.escaped:
            self.escape(keys)
        self.add(box.keys, keys)
        for key in keys:
            self.put(box, items, key if isinstance(key, str) and is_exact(key) else None)

    def items(self, box: Box, key: Value = DATA) -> Values:
        """What a container may hold under `key`."""
        if box.escaped:
            return ANYTHING
        box.is_read = True
        self.tick(len(box.fields))
        field = self.field(box, key)
        cells = box.fields.values() if field is None else [box.fields.get(field, box.rest)]
        return union(*[cell.read() for cell in (*cells, box.rest)])

    def field(self, box: Box, key: Value) -> str | None:
        """The one field that `key` can name, if that is known."""
        if box.kind == "list":
            index = index_of(key)
            return None if index is None or box.is_loose else str(index)
        return key if isinstance(key, str) and is_exact(key) else None

    def in_order(self, value: Value) -> list[Values] | None:
        """The items of a list, if their number and order are known."""
        if not isinstance(value, Box) or value.kind != "list" or value.is_loose:
            return None
        fields = value.known_fields()
        return None if fields is None else list(fields.values())

    def keys(self, box: Box) -> Values:
        box.is_read = True
        return ANYTHING if box.escaped else box.keys.read()

    # Calls

    def pass_on(self, arguments: Arguments) -> Values:
        """Call something that is harmless, but may keep, change or call its arguments."""
        return self.escape(arguments.everything())

    def invoke(self, function: Function, arguments: Arguments) -> Values:
        if function.is_variadic or arguments.is_spread:
            self.escape((function,))
            return self.pass_on(arguments)
        for index, name in enumerate(function.names):
            self.add(function.parameters[index], arguments.get(index, name))
        return function.result.read()
