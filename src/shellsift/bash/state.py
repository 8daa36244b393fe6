"""What is known of a shell at one point: every value its variables and directory may have."""

from __future__ import annotations

from shellsift.limits import LimitError
from shellsift.shapes import ANY, NEGATIVE, NUMBER
from shellsift.values import either

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from shellsift.bash.compounds import Function
    from shellsift.values import Stream, Word

    Array = tuple["Value", ...]
    Choices = tuple["Value | Array | None", ...]
    """The values that a variable may have. None is whatever the environment gave it."""

    Outcome = tuple["State", "State", Stream]
    """The state after a command succeeds, the state after it fails, and its output."""

MAX_CHOICES = 48
MAX_DIRECTORIES = 8
MAX_ELEMENTS = 1000


class Value:
    """A string. If `many`, it is lines of this shape, or in an array, elements of this shape."""

    __slots__ = ("shape", "many", "inherited")

    def __init__(self, shape: str, many: bool = False, inherited: bool = False) -> None:
        self.shape = shape
        self.many = many
        self.inherited = inherited

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Value)
            and self.shape == other.shape
            and self.many == other.many
            and self.inherited == other.inherited
        )

    def __hash__(self) -> int:
        return hash(self.shape)


EMPTY = Value("")
ANYTHING = Value(ANY)
A_NUMBER = Value(NUMBER)
A_NEGATIVE = Value(NEGATIVE)
ANY_ARRAY = (Value(ANY, many=True),)
UNSET: Choices = (None,)


def value_of(word: Word) -> Value:
    if word.known != word.shape:  # a pattern that matched nothing, and may match when used again
        return Value(word.known, inherited=word.inherited)
    return Value(word.shape, word.many, word.inherited)


def array_of(values: Iterable[Value]) -> Array:
    array = tuple(values)
    if len(array) > MAX_ELEMENTS:
        raise LimitError(f"an array has more than {MAX_ELEMENTS:,} elements")
    return array


def is_number(shape: str) -> bool:
    """Whether arithmetic can evaluate this text without looking anything up."""
    return not shape.strip(f" \t\n+-.0123456789{NUMBER}")


def is_count(shape: str) -> bool:
    """Whether this is digits alone, and too few of them to overflow."""
    return len(shape) < 16 and not shape.strip(f"0123456789{NUMBER}")


def widened(choices: Choices) -> Choices:
    """Few choices that cover these, and whatever a loop is likely to add."""
    unset = UNSET if None in choices else ()
    if any(isinstance(choice, tuple) for choice in choices):
        return (ANY_ARRAY, (), *unset)
    values = [choice for choice in choices if isinstance(choice, Value)]
    if any(v.many or v.shape == "-" or not is_count(v.shape.removeprefix("-")) for v in values):
        return (ANYTHING, *unset)
    negative = (A_NEGATIVE,) if any(value.shape[:1] == "-" for value in values) else ()
    return (A_NUMBER, *negative, EMPTY, *unset)


def union(first: Choices, second: Choices) -> Choices:
    """The choices of both: `first` itself if it covers `second`."""
    if first is second:
        return first
    added = [choice for choice in dict.fromkeys(second) if not _covers(first, choice)]
    if not added:
        return first
    both = (*first, *added)
    return both if len(both) <= MAX_CHOICES else widened(both)


def _covers(choices: Choices, choice: Value | Array | None) -> bool:
    if choice in choices:
        return True
    if not choice:
        return False
    if isinstance(choice, tuple) or ANY_ARRAY in choices:
        return ANY_ARRAY in choices
    if ANYTHING in choices:
        return True
    return A_NUMBER in choices and choice.shape != "" and not choice.many and is_count(choice.shape)


class State:
    """Treat it as frozen: each change makes a new one, so branches can share the rest.

    `exported` names the variables that the command has set and that may reach programs. The
    positional parameters are the array `@`.
    """

    __slots__ = ("variables", "exported", "directories", "functions")

    def __init__(
        self,
        variables: dict[str, Choices],
        exported: frozenset[str],
        directories: tuple[str, ...],
        functions: dict[str, tuple[Function | None, ...]],
    ) -> None:
        self.variables = variables
        self.exported = exported
        self.directories = directories
        self.functions = functions

    def choices(self, name: str) -> Choices:
        return self.variables.get(name, UNSET)

    def assigned(self, name: str, choices: Choices, exported: bool = False) -> State:
        names = self.exported | {name} if exported else self.exported
        return State(self.variables | {name: choices}, names, self.directories, self.functions)

    def with_scalar(self, name: str, choices: Choices, exported: bool = False) -> State:
        """As `assigned`, but a string given to an array replaces only its first element in bash."""
        was_array = any(isinstance(old, tuple) for old in self.choices(name))
        if was_array and any(isinstance(new, Value) for new in choices):
            choices = union(choices, (ANY_ARRAY,))
        return self.assigned(name, choices, exported)

    def exporting(self, names: frozenset[str]) -> State:
        return State(self.variables, names, self.directories, self.functions)

    def moved(self, directories: tuple[str, ...]) -> State:
        return State(self.variables, self.exported, directories, self.functions)

    def merged(self, other: State) -> State:
        """A state that covers both: this one itself if it covers `other`."""
        if other is self:
            return self
        variables = self.variables
        if other.variables is not variables:
            changed = {}
            for name in variables | other.variables:
                mine = variables.get(name, UNSET)
                if (both := union(mine, other.variables.get(name, UNSET))) is not mine:
                    changed[name] = both
            variables = variables | changed if changed else variables
        directories = self.directories
        if ANY not in directories:
            directories += tuple(d for d in other.directories if d not in directories)
        functions = self.functions
        if other.functions != functions:
            functions = {
                name: tuple(dict.fromkeys((*functions.get(name, (None,)), *others)))
                for name in functions | other.functions
                for others in [other.functions.get(name, (None,))]
            }
        is_same = variables is self.variables and directories == self.directories
        if is_same and functions == self.functions and other.exported <= self.exported:
            return self
        if len(directories) > MAX_DIRECTORIES:
            directories = (ANY,)
        return State(variables, self.exported | other.exported, directories, functions)

    def widened_since(self, earlier: State) -> State:
        """This state, with whatever has grown since `earlier` made to stop growing."""
        variables = {
            name: choices if choices is earlier.variables.get(name) else widened(choices)
            for name, choices in self.variables.items()
        }
        directories = self.directories if self.directories == earlier.directories else (ANY,)
        return State(variables, self.exported, directories, self.functions)


def merge(states: Iterable[State]) -> State:
    first, *others = states
    for other in others:
        first = first.merged(other)
    return first


def any_of(outcomes: list[Outcome]) -> Outcome:
    """The outcome of a command that runs in one of several ways."""
    if len(outcomes) == 1:
        return outcomes[0]
    passed, failed, outputs = zip(*outcomes, strict=True)
    return merge(passed), merge(failed), either(outputs)
