"""Follows values through variables.

A variable holds all that is ever assigned to it. But where its last assignment is certain, in the
same run of the same function, it holds only that: names such as `f` and `p` are often reused.
"""

from __future__ import annotations

from shellsift.languages.inline import paths
from shellsift.languages.inline.heap import Heap
from shellsift.languages.inline.values import ANYTHING, Cell, Function, Path, union

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable, Iterator, Sequence

    from shellsift.call import Call
    from shellsift.languages.inline.library import Library
    from shellsift.languages.inline.values import Values


class Variable(Cell):
    __slots__ = ("owner", "is_volatile")

    def __init__(self, owner: Function | None) -> None:
        super().__init__()
        self.owner = owner
        self.is_volatile = False  # it may be assigned at any moment


class Scope:
    __slots__ = ("parent", "owner", "variables", "missed")

    def __init__(self, parent: Scope | None, owner: Function | None) -> None:
        self.parent = parent
        self.owner = owner  # the function whose runs each have their own copy
        self.variables: dict[str, Variable] = {}
        self.missed: set[str] = set()  # the names that were looked for here, and not found

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def find(self, name: str) -> Variable | None:
        if name in self.variables:
            return self.variables[name]
        self.missed.add(name)
        return None if self.parent is None else self.parent.find(name)


class Flow(Heap):
    def __init__(self, call: Call, library: Library) -> None:
        super().__init__(call, library)
        self.root = self.scope = Scope(None, None)
        self.certain: dict[Variable, Values] = {}
        self._assigned: list[Variable] = []  # in this pass, in order
        self._loops: dict[object, set[Variable]] = {}  # what each loop is known to reassign
        self._scopes: dict[Hashable, Scope] = {}
        self._functions: dict[object, Function] = {}

    def run(self, walk: Callable[[], object]) -> None:
        """Walk the program until all its values are known, and record its effects."""

        def one_pass() -> None:
            self.certain, self._assigned = {}, []
            walk()

        self.settle(one_pass)

    def declare(self, scope: Scope, name: str) -> Variable:
        if name not in scope.variables:
            scope.variables[name] = Variable(scope.owner)
            self.changed |= name in scope.missed
        return scope.variables[name]

    def share(self, name: str, variable: Variable) -> None:
        """In this scope, `name` stands for a variable of an outer one."""
        self.changed |= self.scope.variables.get(name) is not variable
        self.scope.variables[name] = variable

    def read(self, variable: Variable) -> Values:
        return self.certain[variable] if self.is_certain(variable) else variable.read()

    def is_certain(self, variable: Variable) -> bool:
        return variable in self.certain and not variable.is_volatile

    def assign(self, variable: Variable, values: Values, *, in_order: bool = True) -> None:
        """Without `in_order` it happens inside an expression, so perhaps late or not at all."""
        if not variable.is_volatile and not (in_order and variable.owner is self.scope.owner):
            variable.is_volatile = self.changed = True
        self.add(variable, values)
        self.certain[variable] = values
        self._assigned.append(variable)

    def narrow(self, name: str, endings: Sequence[str]) -> None:
        """The file name in a variable has just been seen to have one of these endings."""
        variable = self.scope.find(name)
        if variable is not None and self.is_certain(variable):
            self.certain[variable] = ending_in(self.certain[variable], endings)

    def branch(self, walk: Callable[[], object]) -> list[Variable]:
        """Walk code that may be skipped or left midway. Returns what is no longer certain."""
        before, start = dict(self.certain), len(self._assigned)
        walk()
        assigned = self._assigned[start:]
        self.tick((len(before) + len(assigned)) // 16)
        self.certain = before
        return [variable for variable in assigned if before.pop(variable, None) is not None]

    def loop(self, node: object, walk: Callable[[], object]) -> None:
        """Walk code that runs any number of times."""
        reassigned = self._loops.setdefault(node, set())
        for variable in reassigned:
            self.certain.pop(variable, None)
        wrongly_certain = self.branch(walk)  # they held their first value only for one round
        if wrongly_certain:
            reassigned.update(wrongly_certain)
            self.changed = True

    def within(self, key: Hashable, walk: Callable[[], object]) -> None:
        """Walk code that has a scope of its own, and runs at once."""
        self._enter(key, self.scope.owner, walk)

    def _enter(self, key: Hashable, owner: Function | None, walk: Callable[[], object]) -> None:
        outer = self.scope
        if key not in self._scopes:
            self._scopes[key] = Scope(outer, owner)
        self.scope = self._scopes[key]
        walk()
        self.scope = outer

    def define(
        self,
        node: object,
        names: list[str],
        walk: Callable[[Function], object],
        *,
        is_variadic: bool,
    ) -> Function:
        """Walk a function's body, whether or not anything calls it."""
        if node not in self._functions:
            self._functions[node] = Function(names, is_variadic)
        function = self._functions[node]
        outer, self.certain = self.certain, {}
        self._enter(function, function, lambda: walk(function))
        self.certain = outer
        if function.escaped:
            self.escape(function.result.read())
        return function

    def parameter(self, function: Function, index: int) -> Values:
        values = function.parameters[index].read()
        return union(values, ANYTHING) if function.escaped else values

    def give_back(self, values: Values) -> None:
        """Return `values` from the function being walked."""
        if self.scope.owner is not None:
            self.add(self.scope.owner.result, values)


def ending_in(values: Values, endings: Sequence[str]) -> Values:
    """What is left of `values` after a test that the name has one of these endings."""
    narrowed: list[Values] = []
    for value in values:
        if isinstance(value, str):
            narrowed.append(tuple(paths.with_ending(value, ending) for ending in endings))
        elif isinstance(value, Path):
            narrowed.append(tuple(Path(paths.with_ending(value.text, e)) for e in endings))
        else:
            narrowed.append((value,))
    return tuple(dict.fromkeys(union(*narrowed)))
