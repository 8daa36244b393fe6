"""What Python's operations do to values: attributes, calls, indexing and iteration."""

from __future__ import annotations

from shellsift.call import Call
from shellsift.languages.inline import actions
from shellsift.languages.inline.flow import Flow
from shellsift.languages.inline.library import Library
from shellsift.languages.inline.values import (
    ANYTHING,
    DATA,
    Box,
    Function,
    Literal,
    Name,
    Path,
    union,
)
from shellsift.languages.python import methods, models
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.inline.values import Arguments, Value, Values

ENVIRONMENT = Name("os.environ")
_INDEXED = (Name("sys.path"), Name("configparser.ConfigParser()"))
_MODULE_FACTS = ("__doc__", "__file__", "__name__", "__version__")


def spoken(name: Name) -> str:
    return name.text.removeprefix("builtins.")


class Objects(Flow):
    def __init__(self, call: Call) -> None:
        super().__init__(call, Library(__file__, call.context))
        self.command_line = actions.command_line(self, call.words)
        self.reads_args = False

    def lose(self, name: Name) -> None:
        role = self.library.role(name.text)
        if role != "inert" and role not in models.HARMLESS:
            self.check_shown(name)
            self.refuse(f"passes {spoken(name)} on to where it cannot be followed")

    def check_shown(self, name: Name) -> None:
        if name == ENVIRONMENT:
            actions.variable(self, ANYTHING)

    def module(self, dotted: str) -> Values:
        if dotted in self.library.modules:
            return (Name(dotted),)
        return self.note(Call.runs, f"imports {dotted}, which is not listed")

    def member(self, owner: str, name: str) -> Values:
        dotted = f"{owner}.{name}"
        role = self.library.role(dotted)
        if role == "plain" or (name in _MODULE_FACTS and owner in self.library.modules):
            return ANYTHING
        if role == "writes":
            return self.note(Call.changes, f"{dotted} changes files or processes")
        if role == "command_line":
            return self.command_line
        if role == "separator":
            return ("/",)
        if role is not None or dotted in self.library.modules:
            return (Name(dotted),)
        return self.refuse(f"{spoken(Name(dotted))} is not listed")

    def _has_members(self, value: Value) -> bool:
        """Whether the table decides what attributes `value` has. `str.lower` is as `"".lower`."""
        return isinstance(value, Name) and self.library.role(value.text) not in models.HARMLESS

    def attribute(self, owners: Values, name: str) -> Values:
        found = []
        for owner in owners or ANYTHING:
            if isinstance(owner, Name) and self._has_members(owner):
                found.append(self.member(owner.text, name))
            elif isinstance(owner, Path) and (part := methods.path_attribute(self, owner, name)):
                found.append(part)
            else:
                found.append(self._any_attribute(owner, name))
        return union(*found) if owners else ()

    def _any_attribute(self, owner: Value, name: str) -> Values:
        if name == "__class__":
            return (methods.CLASS,)
        if name == "args" and not self.reads_args:
            self.reads_args = self.changed = True
        if name not in self.library.listed("attributes"):
            self.refuse(f"the attribute {name} is not known to be harmless")
        return self.escape((owner,))

    def call_method(self, owners: Values, name: str, arguments: Arguments) -> Values:
        found = []
        for owner in owners or ANYTHING:
            if self._has_members(owner):
                found.append(self.apply(self.attribute((owner,), name), arguments))
            elif (result := methods.call(self, owner, name, arguments)) is not None:
                found.append(result)
            elif owners:
                found.append(self.apply(self.attribute((owner,), name), arguments))
            else:
                self.attribute((), name)
        return union(*found) if owners else ()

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
        role = self.library.role(callee.text) or ""
        model = models.BY_ROLE.get(role)
        if role == "inert":
            # A hook such as `default=` is handed parts of the other arguments.
            if not {"default", "cls", "**"}.isdisjoint(arguments.keywords):
                return self.pass_on(arguments)
            self.show(arguments.everything())
            return self.escape(union(*arguments.keywords.values()))
        result = None if model is None or arguments.is_spread else model(self, callee, arguments)
        if result is not None:
            return result
        if role not in models.HARMLESS and role != "path":
            self.refuse(f"this call of {spoken(callee)} is not understood")
        return self.pass_on(arguments)

    def index(self, owners: Values, keys: Values) -> Values:
        self.escape(keys)  # a KeyError hands them back
        found = []
        for owner in owners:
            if owner == ENVIRONMENT:
                found.append(actions.variable(self, keys))
            elif isinstance(owner, Box) and not owner.escaped:
                found += [self.items(owner, key) for key in keys]
            else:
                # `Popen[str]` can be called as `Popen` can.
                found.append(ANYTHING if owner in _INDEXED else self.escape((owner,)))
        return union(*found)

    def sliced(self, owners: Values) -> Values:
        boxes = tuple(owner for owner in owners if isinstance(owner, Box))
        others = tuple(owner for owner in owners if not isinstance(owner, Box))
        copies = self.collection(self.iterate(boxes)) if boxes else ()
        return union(copies, self.index(others, ANYTHING))

    def store(self, owners: Values, keys: Values, items: Values) -> None:
        self.escape(keys)
        for owner in owners:
            if not isinstance(owner, Box):
                self.escape((owner, *items))
            elif owner.kind == "mapping":
                self.put_entry(owner, keys, items)
            else:
                self.put(owner, items)

    def iterate(self, values: Values) -> Values:
        found = []
        for value in values:
            if isinstance(value, Box):
                found.append(self.keys(value) if value.kind == "mapping" else self.items(value))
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
        texts = [tuple(v for v in side if not isinstance(v, Box | Path)) for side in (left, right)]
        lists = [tuple(v for v in side if isinstance(v, Box)) for side in (left, right)]
        found = []
        if lists[0] and lists[1]:
            found.append(self._joined_lists(*lists))
        if DATA in left or DATA in right:
            self.escape(lists[0] + lists[1])
        self.show(left + right)
        strings = [tuple(v for v in side if not isinstance(v, Literal)) for side in texts]
        if any(isinstance(v, str) for v in strings[0] + strings[1]):
            found.append(self.concatenate(strings))
        if all(any(not isinstance(v, str) for v in side) for side in (left, right)):
            is_lists = len(lists[0]) == len(left) and len(lists[1]) == len(right)
            found.append(() if is_lists else methods.arithmetic(texts[0] + texts[1]))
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
