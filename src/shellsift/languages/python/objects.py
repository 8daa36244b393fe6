"""What Python's operations do to values: attributes, calls, indexing and iteration."""

from __future__ import annotations

from shellsift.call import Call
from shellsift.languages.inline import actions, library
from shellsift.languages.inline.flow import Flow
from shellsift.languages.inline.values import (
    ANYTHING,
    DATA,
    Box,
    Function,
    Literal,
    Name,
    Path,
    is_list,
    union,
)
from shellsift.languages.python import methods, models, outside
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.inline.values import Arguments, Value, Values

ENVIRONMENT = Name("os.environ")
# What may be indexed, and gives only DATA.
_INDEXED = (Name("sys.path"), Name("configparser.ConfigParser()"))
_SIMPLE_NAMES = (methods.TABLE, Name("builtins.str"))
_MODULE_FACTS = ("__doc__", "__file__", "__name__", "__version__")


def _spoken(name: Name) -> str:
    """The name as the code spells it."""
    return name.text.removeprefix("builtins.")


def _possible_texts(values: Values) -> Values:
    return tuple(value for value in values if not isinstance(value, Box | Path | Literal))


def _has_non_text(values: Values) -> bool:
    return not all(isinstance(value, str) for value in values)


class Objects(Flow):
    def __init__(self, call: Call) -> None:
        super().__init__(call, library.beside(__file__, call.context))
        self.command_line = actions.command_line(self, call.words)
        self.reads_args = False  # the code reads `.args`, which may be a process's own list
        self._own_members: dict[str, bool] = {}  # whether some class has it as a method

    def note_member(self, name: str, *, is_method: bool) -> None:
        """One of the code's own classes defines `name`."""
        is_method = is_method or self._own_members.get(name, False)
        self.changed |= self._own_members.get(name) != is_method
        self._own_members[name] = is_method

    def has_method(self, name: str) -> bool:
        """Whether `name` could be a method of one of the code's classes, or of all classes."""
        return name == "mro" or self._own_members.get(name, False)

    def is_followed_list(self, value: Value) -> bool:
        return isinstance(value, Box) and value.kind == "list" and not value.escaped

    def lose(self, name: Name) -> None:
        role = self.library.role(name.text)
        if role != "inert" and role not in models.HARMLESS:
            self.check_shown(name)
            self.refuse(f"passes {_spoken(name)} on to where it cannot be followed")

    def check_shown(self, name: Name) -> None:
        if name.text.startswith(ENVIRONMENT.text):  # a bound method prints its owner
            actions.variable(self, ANYTHING)

    def module(self, dotted: str) -> Values:
        if dotted in self.library.modules:
            return (Name(dotted),)
        return self.note(Call.runs, f"imports {dotted}, which is not listed")

    def member(self, owner: str, name: str) -> Values:
        """What the table makes of an attribute of a module or a handle."""
        dotted = f"{owner}.{name}"
        role = self.library.role(dotted)
        if role == "plain" or name in _MODULE_FACTS:
            return ANYTHING
        if role == "itself":
            return (Name(owner),)
        if role == "stream":
            return (methods.OPEN_FILE,)
        if role == "writes":
            return self.note(Call.changes, f"{dotted} changes files or processes")
        if role == "command_line":
            return self.command_line
        if role == "separator":
            return ("/",)
        if role is not None or dotted in self.library.modules:
            return (Name(dotted),)
        return self.refuse(f"{_spoken(Name(dotted))} is not listed")

    def _has_members(self, value: Value) -> bool:
        """Whether the table decides what attributes `value` has. `str.lower` is as `"".lower`."""
        return isinstance(value, Name) and self.library.role(value.text) not in models.HARMLESS

    def attribute(self, owners: Values, name: str) -> Values:
        found: list[Values] = []
        for owner in owners or ANYTHING:
            if owner == methods.OWN_CLASS and self._is_class_constant(name):
                found.append(ANYTHING)
            elif isinstance(owner, Name) and self._has_members(owner):
                found.append(self.member(owner.text, name))
            elif isinstance(owner, Path) and (part := methods.path_attribute(self, owner, name)):
                found.append(part)
            else:
                found.append(self._any_attribute(owner, name))
        return union(*found) if owners else ()

    def _is_class_constant(self, name: str) -> bool:
        """Whether every class that has `name` holds DATA there."""
        return name in self._own_members and not self.has_method(name) and name[0] != "_"

    def _any_attribute(self, owner: Value, name: str) -> Values:
        """An attribute that is not followed, so that its owner no longer is either."""
        if owner == methods.OPEN_FILE and name == "buffer":
            return (owner,)
        if name == "__class__":
            return (methods.CLASS,)
        if name == "args" and not self.reads_args:
            self.reads_args = self.changed = True
        is_own = owner == methods.OWN and (name == "__init__" or not name.startswith("__"))
        if not is_own and name not in self.library.listed("attributes"):
            self.refuse(f"the attribute {name} is not known to be harmless")
        return self.escape((owner,))

    def call_method(self, owners: Values, name: str, arguments: Arguments) -> Values:
        if not owners:  # the call is never reached, but an approval does not rest on that
            if methods.call(self, DATA, name, arguments) is None:
                self.attribute((), name)
            return ()
        return union(*[self._call_method(owner, name, arguments) for owner in owners])

    def _call_method(self, owner: Value, name: str, arguments: Arguments) -> Values:
        result = None if self._has_members(owner) else methods.call(self, owner, name, arguments)
        return self.apply(self.attribute((owner,), name), arguments) if result is None else result

    def apply(self, callees: Values, arguments: Arguments) -> Values:
        found = []
        for callee in callees:
            self.tick()
            if isinstance(callee, Function):
                found.append(self.invoke(callee, arguments))
            elif isinstance(callee, Name):
                found.append(self._apply_listed(callee, arguments))
            else:
                found.append(self.pass_on(arguments))
        return union(*found)

    def _apply_listed(self, callee: Name, arguments: Arguments) -> Values:
        if callee == methods.OWN_CLASS:
            self.pass_on(arguments)
            return (methods.OWN,)
        role = self.library.role(callee.text) or ""
        model = outside.BY_ROLE.get(role) or models.BY_ROLE.get(role)
        if role == "inert":
            # A hook such as `default=` is handed parts of the other arguments.
            if not {"default", "cls", "**"}.isdisjoint(arguments.keywords):
                return self.pass_on(arguments)
            self.show(arguments.everything())
            return self.escape(union(*arguments.keywords.values()))
        self.show(arguments.everything())  # an error may quote any of them
        result = None if model is None or arguments.is_spread else model(self, callee, arguments)
        if result is not None:
            return result
        if role not in models.HARMLESS and role != "path":
            self.refuse(f"this call of {_spoken(callee)} is not understood")
        return self.pass_on(arguments)

    def index(self, owners: Values, keys: Values) -> Values:
        if owners and all(self._is_type(owner) for owner in owners):
            self.show(keys)
            return owners
        if owners == (methods.TABLE,) and self.are_simple(keys):
            return owners
        self.escape(keys)  # a KeyError hands them back
        found = []
        for owner in owners:
            if owner == ENVIRONMENT:
                found.append(actions.variable(self, keys))
            elif isinstance(owner, Box) and not owner.escaped:
                found += [self.items(owner, key) for key in keys]
                if DATA in keys and is_list(owner):  # the key may be a slice object
                    found.append(self.collection(self.items(owner)))
            else:
                # `Popen[str]` can be called as `Popen` can.
                found.append(ANYTHING if owner in _INDEXED else self.escape((owner,)))
        return union(*found)

    def are_simple(self, values: Values, depth: int = 3) -> bool:
        """Whether `values` are text, numbers, tables or containers of those: nothing to call."""
        self.tick(len(values))
        for value in values:
            if isinstance(value, Box):
                inside = self.items(value) + self.keys(value)
                if not depth or not self.are_simple(inside, depth - 1):
                    return False
            elif not isinstance(value, str | Literal) and value not in _SIMPLE_NAMES:
                return False
        return True

    def _is_type(self, value: Value) -> bool:
        return isinstance(value, Name) and self.library.role(value.text) == "generic"

    def sliced(self, owners: Values) -> Values:
        lists = tuple(filter(is_list, owners))
        others = tuple(owner for owner in owners if not is_list(owner))
        copies = self.collection(self.iterate(lists)) if lists else ()
        return union(copies, self.index(others, (ANY,)))

    def store(self, owners: Values, keys: Values, items: Values) -> None:
        """A key of DATA may be a slice object, which has a list take the items of `items`."""
        self.escape(keys)
        for owner in owners:
            if not isinstance(owner, Box):
                self.escape((owner, *items))
            elif owner.kind == "mapping":
                self.put_entry(owner, keys, items)
            else:
                self.put(owner, union(items, self.iterate(items)) if DATA in keys else items)

    def store_slice(self, owners: Values, values: Values) -> None:
        """To anything but a list, a slice is just a key."""
        for owner in owners:
            if isinstance(owner, Box) and owner.kind == "list":
                self.put(owner, self.iterate(values))
            else:
                self.store((owner,), ANYTHING, values)

    def iterate(self, values: Values) -> Values:
        found = []
        for value in values:
            if isinstance(value, Box):
                found.append(self.keys(value) if value.kind == "mapping" else self.items(value))
            elif value == methods.TABLE:
                found.append((value,))
            elif self._is_type(value):  # it yields an alias with the attributes of the class
                found.append(self.escape((value,)))
            else:
                self.show((value,))
                found.append(ANYTHING)
        return union(*found)

    def unpack(self, values: Values, count: int) -> list[Values]:
        columns: list[list[Values]] = [[] for _ in range(count)]
        for value in values:
            items = self.in_order(value)
            if items is None or len(items) != count:
                items = [self.iterate((value,))] * count
            for column, item in zip(columns, items, strict=True):
                column.append(item)
        return [union(*column) for column in columns]

    def plus(self, left: Values, right: Values) -> Values:
        """`+`, of lists, text or numbers: each side may be any of these."""
        operands = left + right
        self.show(operands)
        left_lists, right_lists = tuple(filter(is_list, left)), tuple(filter(is_list, right))
        lists = left_lists + right_lists
        found = []
        if left_lists and right_lists:
            found.append(self._joined_lists(left_lists, right_lists))
        if lists and not all(isinstance(v, Box | str | Literal | Path) for v in operands):
            self.escape(lists)  # the other side may be a list that is not followed
        if any(isinstance(value, str) for value in operands):
            found.append(self.concatenate([_possible_texts(left), _possible_texts(right)]))
        if len(lists) < len(operands) and _has_non_text(left) and _has_non_text(right):
            found.append(methods.added(operands))
        return union(*found)

    def _joined_lists(self, left: Values, right: Values) -> Values:
        first, second = self.in_order(left[0]), self.in_order(right[0])
        # In a loop the left side is soon several lists, so they cannot grow without end.
        if first is None or second is None or len(left + right) > 2 or len(first + second) > 64:
            return self.collection(self.iterate(left + right))
        return self.sequence(first + second)

    def divided(self, left: Values, right: Values) -> Values:
        """`/`, which joins paths."""
        self.show(left + right)
        if all(isinstance(v, Path) for v in left) or all(isinstance(v, Path) for v in right):
            return methods.joined_path(self, [left, right])
        return ANYTHING

    def as_text(self, values: Values) -> Values:
        """Some string, made from `values`."""
        self.show(values)
        return (ANY,)
