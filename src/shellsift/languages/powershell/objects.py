"""What is known of a PowerShell value.

PowerShell passes objects, and a live one can act: `Replace` edits a string but overwrites a file.
So a value has a kind, which says what may be done with it. No value is ever a script block, as
those are accepted only where they are judged as code.
"""

from __future__ import annotations

from shellsift.shapes import ANY, base_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

TEXT = "text"  # strings
DATA = "data"  # numbers, dates, parsed JSON and the like: inert all the way down
TABLE = "table"  # one hash table or list of data, which alone may be changed in place
FILE = "file"  # files and directories, whose shapes are their absolute paths
LIVE = "live"  # anything else

MAX_SHAPES = 32
MAX_SHAPE = 10_000  # characters


class Value:
    """One object, or with `many` an array of them. Treat it as frozen."""

    __slots__ = ("kind", "shapes", "many", "optional", "fields", "sequence")

    def __init__(
        self,
        kind: str,
        shapes: Iterable[str] = (ANY,),
        *,
        many: bool = False,
        optional: bool = False,
        fields: Mapping[str, Value] | None = None,
        sequence: Sequence[str] | None = None,
    ) -> None:
        found = tuple(dict.fromkeys(shapes))
        is_vague = ANY in found or len(found) > MAX_SHAPES or any(len(s) > MAX_SHAPE for s in found)
        self.kind = kind
        self.shapes = (ANY,) if is_vague else found  # each object as a string; none for $null
        self.many = many
        self.optional = optional  # it may be $null or empty
        self.fields = fields or {}  # known properties, by their lower-case names
        self.sequence = sequence  # for an array, all its items in order

    @property
    def key(self) -> object:
        """Equal for values of which the same is known."""
        fields = {name: value.key for name, value in self.fields.items()}
        return self.kind, set(self.shapes), self.many, self.optional, fields, self.sequence

    @property
    def is_inert(self) -> bool:
        return self.kind in (TEXT, DATA, TABLE)

    @property
    def strings(self) -> tuple[str, ...]:
        """What it may become inside a string."""
        if self.many and self.shapes:
            return (ANY,)
        # Windows PowerShell gives a listed file's bare name.
        found = (*self.shapes, *map(base_name, self.shapes)) if self.kind == FILE else self.shapes
        return (*found, "") if self.optional else found

    @property
    def exact(self) -> str | None:
        """The one shape that it surely has, if any."""
        return self.strings[0] if len(self.strings) == 1 and self.strings[0] != ANY else None

    def counted(self, *, many: bool, optional: bool) -> Value:
        kind = DATA if self.kind == TABLE else self.kind  # a list gives up its items
        optional = optional or not self.shapes
        return Value(kind, self.shapes, many=many, optional=optional, fields=self.fields)

    @property
    def item(self) -> Value:
        """One of its objects, as a pipeline delivers them. $null is delivered too."""
        holds_null = "" in self.shapes or ANY in self.shapes
        return self.counted(many=False, optional=holds_null or (self.optional and not self.many))

    @property
    def emitted(self) -> Value:
        """As an expression's output, in which $null is an item and has the empty shape."""
        if not self.optional:
            return self
        shapes = (*self.shapes, "")
        return Value(self.kind, shapes, many=self.many, optional=True, fields=self.fields)

    @property
    def some(self) -> Value:
        """Any number of its objects."""
        return self.counted(many=True, optional=True)

    @property
    def opaque(self) -> Value:
        """Anything that can be reached from it."""
        return ANY_DATA if self.is_inert else ANYTHING


NULL = Value(TEXT, (), optional=True)
EMPTY = Value(TEXT, (), many=True, optional=True)
ANY_TEXT = Value(TEXT, many=True, optional=True)
ANY_DATA = Value(DATA, many=True, optional=True)
ANYTHING = Value(LIVE, many=True, optional=True)
NEW_TABLE = Value(TABLE)


def text(*shapes: str) -> Value:
    return Value(TEXT, shapes)


def record(fields: Mapping[str, Value]) -> Value:
    return Value(DATA if all(v.is_inert for v in fields.values()) else LIVE, fields=fields)


def either(values: Sequence[Value]) -> Value:
    """A value that is one of these."""
    if len(values) == 1:
        return values[0]
    present = [value for value in values if value.shapes]
    kinds = {value.kind for value in present} or {TEXT}
    mixed = DATA if all(value.is_inert for value in present) else LIVE
    names = present[0].fields if present else {}
    shared = [name for name in names if all(name in value.fields for value in present)]
    sequences = {value.sequence for value in values}
    return Value(
        kinds.pop() if len(kinds) == 1 else mixed,
        (shape for value in present for shape in value.shapes),
        many=any(value.many for value in values),
        optional=not values or any(value.optional for value in values),
        fields={name: either([value.fields[name] for value in present]) for name in shared},
        sequence=sequences.pop() if len(sequences) == 1 else None,
    )


def collected(values: Sequence[Value]) -> Value:
    """The output of several statements, any of which may fail."""
    present = [value for value in values if value.shapes]
    many = len(present) > 1 or any(value.many or value.kind == TABLE for value in present)
    return either(present).counted(many=many, optional=True)


def array(values: Sequence[Value]) -> Value:
    """The array `a, b`, which keeps any inner array whole."""
    whole = either(values)
    if any(value.many or value.kind == TABLE for value in values):
        return whole.opaque
    # A program is given an empty string, but not $null.
    items = tuple(v.exact for v in values if v.exact is not None and not v.optional)
    return Value(
        whole.kind,
        (*whole.shapes, "") if whole.optional else whole.shapes,
        many=True,
        optional=whole.optional,
        fields=whole.fields,
        sequence=items if len(items) == len(values) and whole.is_inert else None,
    )


def joined(values: Sequence[Value]) -> Value:
    """The string made of these, one after another."""
    result = text("")
    for value in values:
        result = text(*(start + end for start in result.shapes for end in value.strings))
    return result


def added(left: Value, right: Value) -> Value:
    """`left + right`, which joins strings, adds numbers or extends an array."""
    if left.kind == TEXT and left.shapes and not left.many:
        string = joined([left, right])
        return either([string, right]) if left.optional else string
    if not left.shapes or left.sequence is not None or left.kind == FILE:
        return either([left, right]).some
    # What may be an array may also be one string or number, which makes a new one.
    whole = either([left, right])
    return whole.some if left.fields else whole.opaque
