"""What is known of a value in inline code. Text is a plain `str` that holds a shape."""

from __future__ import annotations

from shellsift.limits import MAX_VARIANTS
from shellsift.shapes import ANY, NUMBER, is_exact

MAX_GROWTHS = 4  # passes in which a cell may gain new texts


class Atom:
    """An immutable value. Two are equal if their kinds and texts are."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other.text == self.text

    def __hash__(self) -> int:
        return hash(self.text)


class Path(Atom):
    """A path object, by the shape of its name."""


class Literal(Atom):
    """A number, a truth value or a null, by the shape that it prints as."""


class Name(Atom):
    """A module or a member of one, by its dotted name. An open handle's ends in `()`."""

    @property
    def member(self) -> str:
        """The last part: `join` of `os.path.join`."""
        return self.text.rpartition(".")[2]


DATA = Atom(ANY)
ANYTHING = (DATA,)
COUNT = Literal(NUMBER)
"""A whole number that is not negative."""


class Cell:
    """All the values that some place ever holds."""

    __slots__ = ("is_read", "_values", "_last_grew", "_growths", "_is_wide")

    def __init__(self) -> None:
        self.is_read = False
        self._values: dict[Value, None] = {}
        self._last_grew = 0  # in which pass
        self._growths = 0
        self._is_wide = False  # it held too many texts, so all of them count as DATA

    def read(self) -> Values:
        self.is_read = True
        return tuple(self._values)

    def add(self, values: Values, this_pass: int) -> bool:
        """Returns whether any of `values` is new."""
        held = self._values
        count = len(held)
        for value in values:
            held[_widened(value) if self._is_wide else value] = None
        if len(held) == count:
            return False
        if self._last_grew != this_pass:
            self._last_grew = this_pass
            self._growths += 1
        if not self._is_wide and (self._growths > MAX_GROWTHS or len(held) > MAX_VARIANTS):
            self._is_wide = True
            self._values = dict.fromkeys(map(_widened, held))
        return True


def _widened(value: Value) -> Value:
    return value if isinstance(value, Name | Box | Function) else DATA


class Box:
    """All the lists, or all the mappings, that one place in the code makes."""

    __slots__ = ("kind", "fields", "rest", "keys", "is_loose", "escaped", "is_read")

    def __init__(self, kind: str) -> None:
        self.kind = kind  # "list", "mapping" or "entry", which is a directory's
        self.fields: dict[str, Cell] = {}  # by index or by key
        self.rest = Cell()  # items whose index or key is not known
        self.keys = Cell()
        self.is_loose = False  # items may have come, gone or moved, so no index is known
        self.escaped = 0  # the last pass in which it became DATA, after which it holds anything
        self.is_read = False

    def contents(self) -> Values:
        """All its items and keys."""
        self.is_read = True
        return union(*[cell.read() for cell in (*self.fields.values(), self.rest, self.keys)])

    def known_fields(self) -> dict[str, Values] | None:
        """The items by index or by key, if that of each is known."""
        self.is_read = True
        if self.escaped or self.rest.read():
            return None
        return {name: cell.read() for name, cell in self.fields.items()}


class Function:
    """A function that the code defines. All its calls share one cell for each parameter."""

    __slots__ = ("names", "parameters", "is_variadic", "result", "escaped")

    def __init__(self, names: list[str], is_variadic: bool) -> None:
        self.names = names
        self.parameters = [Cell() for _ in names]
        self.is_variadic = is_variadic  # arguments are not matched to its parameters
        self.result = Cell()
        self.escaped = False  # it became DATA, so it may be called with anything


Value = str | Atom | Box | Function
Values = tuple[Value, ...]


class Arguments:
    """What a call passes. If `is_spread`, their number and places are not known."""

    __slots__ = ("positional", "keywords", "is_spread")

    def __init__(self, *positional: Values) -> None:
        self.positional = list(positional)
        self.keywords: dict[str, Values] = {}
        self.is_spread = False

    def get(self, index: int, keyword: str = "", default: Values = ()) -> Values:
        if index < len(self.positional):
            return self.positional[index]
        return self.keywords.get(keyword, default)

    def has(self, index: int, keyword: str = "") -> bool:
        return index < len(self.positional) or keyword in self.keywords

    def fit(self, most: int, keywords: str = "") -> bool:
        """Whether there are at most so many positional arguments, and only these keywords."""
        if self.is_spread or len(self.positional) > most:
            return False
        return not self.keywords or set(self.keywords) <= set(keywords.split())

    def everything(self) -> Values:
        return union(*self.positional, *self.keywords.values())


def union(*groups: Values) -> Values:
    if len(groups) == 1:
        return groups[0]
    return tuple({value: None for group in groups for value in group})


def printed(values: Values) -> list[str]:
    """A shape for each value as text."""
    return [
        v if isinstance(v, str) else v.text if isinstance(v, (Path, Literal)) else ANY
        for v in values
    ]


def exact_texts(values: Values) -> list[str] | None:
    """The values, if each is a string that is known exactly."""
    texts = [value for value in values if isinstance(value, str) and is_exact(value)]
    return texts if texts and len(texts) == len(values) else None


def index_of(value: Value) -> int | None:
    """The value as a small index. A larger number may stand for one that the shell supplies."""
    if isinstance(value, Literal) and len(value.text) < 7 and value.text.isdigit():
        return int(value.text)
    return None


def is_list(value: Value) -> bool:
    return isinstance(value, Box) and value.kind == "list"


def is_count(value: Value) -> bool:
    return isinstance(value, Literal) and (value == COUNT or value.text.isdigit())
