"""What JavaScript's operations do to values: properties, calls and iteration.

Any property of DATA may be read, since JSON has any keys. With a computed key, such a read could
reach `Function` or a prototype. So DATA is never called, and code that computes a key may also do
nothing through which the language would call DATA or change a prototype. `risk` notes those.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.call import Call
from shellsift.languages.inline import actions, library
from shellsift.languages.inline.flow import Flow
from shellsift.languages.inline.values import (
    ANYTHING,
    COUNT,
    DATA,
    Box,
    Function,
    Literal,
    Name,
    union,
)
from shellsift.languages.javascript import methods, models
from shellsift.languages.javascript.methods import UNDEFINED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.inline.values import Arguments, Value, Values

ENVIRONMENT = Name("process.env")
# The table's lists of the names under which a function may be called.
_CALLABLE = ("methods", "calls_first", "calls_second", "hooks")
# With only the built-in ones, `reduce` can be followed, and a key is the same each time.
_RELIED_ON = ("join", "reduce", "toString", "valueOf")


def _spoken(name: Name) -> str:
    """The name as the code spells it."""
    return name.text.removeprefix("global.")


def _leads_to_code(key: str) -> bool:
    hooks = ("__proto__", "__lookup", "__define")
    return key in ("constructor", "prototype", "caller", "callee") or key.startswith(hooks)


class Objects(Flow):
    def __init__(self, call: Call) -> None:
        super().__init__(call, library.beside(__file__, call.context))
        self.command_line = actions.command_line(self, call.words)
        self.computes_keys = False
        self.traceable: set[Function] = set()  # those with `arguments` and `caller`: not arrows
        self.shortened: set[Box] = set()  # the arrays from which items are taken

    def shorten(self, box: Box) -> None:
        self.loosen(box)
        self.changed |= self.computes_keys and box not in self.shortened
        self.shortened.add(box)

    def note_computed_key(self) -> None:
        if not self.computes_keys:
            self.computes_keys = self.changed = True

    def risk(self, what: str) -> None:
        """The code does something that is harmless only if it computes no keys."""
        if self.computes_keys:
            self.refuse(f"reads properties by computed names, and {what}")

    def check_called(self, values: Values) -> None:
        """The language may call `values`."""
        if DATA in values:
            self.risk("has a value called that is not known to be its own function")

    def lose(self, name: Name) -> None:
        role = self.library.role(name.text)
        # As DATA its members go unchecked and can be replaced, which these two can bear.
        has_members = name.text in self.library.modules and _spoken(name) not in (
            "Number",
            "String",
        )
        is_method = name.text.startswith("process.std")  # on another object it is not known
        if role == "parse":
            self.risk("passes JSON.parse on")
        elif has_members or is_method or role not in ("plain", "inert", *models.HARMLESS):
            self.check_shown(name)
            self.refuse(f"passes {_spoken(name)} on to where it cannot be followed")

    def check_shown(self, name: Name) -> None:
        if name == ENVIRONMENT:
            actions.variable(self, ANYTHING)
        elif name.text in ("process", "global.require") or not self.is_listed(name.text):
            self.refuse(f"may print {_spoken(name)}")

    def is_listed(self, dotted: str) -> bool:
        return dotted in self.library.modules or self.library.role(dotted) is not None

    def module(self, specifier: str) -> Values:
        name = specifier.removeprefix("node:")
        if name in self.library.listed("modules"):
            return (Name(name.replace("/", ".")),)
        return self.note(Call.runs, f"loads {shapes.show(specifier)}, which is not listed")

    def global_value(self, name: str) -> Values:
        """`node -e` has the built-in modules as global names."""
        if name in self.library.listed("modules") and name != "buffer":
            return self.module(name)
        return UNDEFINED if name == "undefined" else self._member("global", name)

    def _member(self, owner: str, name: str) -> Values:
        dotted = f"{owner}.{name}"
        role = self.library.role(dotted) if name.isidentifier() else None
        if role == "value":
            return ANYTHING
        if role == "writes":
            return self.note(Call.changes, f"{dotted} changes files")
        if role == "command_line":
            return self.command_line
        if role == "descriptor":
            return (Literal("0"),)
        if name.isidentifier() and self.is_listed(dotted):
            return (Name(dotted),)
        if name == "default" and owner.replace(".", "/") in self.library.listed("modules"):
            return (Name(owner),)
        return self.refuse(f"{shapes.show(_spoken(Name(dotted)))} is not listed")

    def get(self, owners: Values, keys: Values) -> Values:
        self.show(keys)
        self.tick(len(owners) * len(keys))
        return union(*(self._get(owner, key) for owner in owners for key in keys))

    def _get(self, owner: Value, key: Value) -> Values:
        if isinstance(key, str) and _leads_to_code(key):
            return self.refuse(f"the property {shapes.show(key)} leads to code")
        if owner == ENVIRONMENT:
            return union(actions.variable(self, (key,)), UNDEFINED)
        if isinstance(owner, Name):
            return self._member(owner.text, key if isinstance(key, str) else shapes.ANY)
        if not isinstance(key, Literal) and not (isinstance(key, str) and shapes.is_exact(key)):
            self.note_computed_key()
        if not isinstance(owner, Box) or owner.escaped:
            return self.escape((owner,))
        if owner.kind == "list" and key == "length":
            return (COUNT,)
        field = self.field(owner, key)
        if field is not None and field in owner.fields:
            return self.items(owner, key)
        # It may be inherited; and only through a computed key can a prototype be given items.
        is_index = isinstance(key, Literal) and not self.computes_keys
        return union(self.items(owner, key), UNDEFINED if is_index else ANYTHING)

    def set(self, owners: Values, keys: Values, items: Values) -> None:
        self.show(keys)
        for key in keys:
            self.check_stored(key, items)
        for owner in owners:
            if isinstance(owner, Name):
                self.refuse(f"changes {_spoken(owner)}")
            is_item = all(isinstance(key, Literal) for key in keys)
            if isinstance(owner, Box) and owner.kind == "list" and is_item:
                # This may leave a hole, through which the prototype's item is read.
                self.put(owner, union(items, ANYTHING if self.computes_keys else UNDEFINED))
            elif isinstance(owner, Box) and owner.kind == "mapping":
                self.put_property(owner, keys, items, is_definition=False)
            else:
                self.escape((owner, *items))
            if owner == DATA:
                self.risk("changes an object that could be a prototype")

    def put_property(self, box: Box, keys: Values, items: Values, *, is_definition: bool) -> None:
        names = tuple(key if isinstance(key, str) else shapes.ANY for key in keys)
        if any(shapes.may_equal(name, "__proto__") for name in names):
            items = self.escape(items)  # all that it holds may be inherited
        # The language or a library may call it, as it does `toJSON`, with arguments of its own.
        self.escape(tuple(v for v in items if isinstance(v, Name) and self._can_be_called(v)))
        hooks = self.library.listed("hooks")
        if DATA in items and any(shapes.may_equal(name, hook) for name in names for hook in hooks):
            self.escape((box,))  # a method taken from an array may reorder it
        if not is_definition and any(name not in box.fields for name in names):
            self.put(box, ANYTHING)  # read before this, the property is undefined or inherited
        self.put_entry(box, names, items)

    def _can_be_called(self, name: Name) -> bool:
        return name == models.COMPILED or self.library.role(name.text) is not None

    def check_stored(self, key: Value, items: Values) -> None:
        """Refuse a property that leads to code, or that could be called as a method."""
        if isinstance(key, Literal):
            return
        name = key if isinstance(key, str) else shapes.ANY
        is_relied_on = any(shapes.may_equal(name, method) for method in _RELIED_ON)
        if is_relied_on and any(isinstance(value, Function | Name) for value in items):
            self.risk("stores a function that could stand in for a built-in method")
        is_exact = shapes.is_exact(name)
        if is_exact and _leads_to_code(name):
            self.refuse(f"sets the property {name}")
        if not is_exact or any(name in self.library.listed(title) for title in _CALLABLE):
            self.check_called(items)

    def call_method(self, owners: Values, name: str, arguments: Arguments) -> Values:
        found = []
        for owner in owners or ANYTHING:
            if isinstance(owner, Name):
                found.append(self.apply(self._get(owner, name), arguments))
            elif owner in UNDEFINED and len(owners) > 1:
                found.append(UNDEFINED)  # as `a?.f()` gives
            else:
                found.append(methods.call(self, owner if owners else None, name, arguments))
        return union(*found)

    def apply(self, callees: Values, arguments: Arguments) -> Values:
        if not set(callees) - set(UNDEFINED):
            self.refuse("calls a value that is not known to be its own function")
        found: list[Values] = []
        for callee in callees:
            self.tick()
            if isinstance(callee, Function):
                if not arguments.is_spread and len(arguments.positional) < len(callee.names):
                    for cell in callee.parameters[len(arguments.positional) :]:
                        self.add(cell, UNDEFINED)
                if callee in self.traceable and self._is_traced(callee):
                    self.escape((callee, *arguments.everything()))
                found.append(self.invoke(callee, arguments))
            elif isinstance(callee, Name):
                found.append(self._apply_listed(callee, arguments))
            elif callee in UNDEFINED:
                found.append(UNDEFINED)  # as `f?.()` gives
            else:
                found.append(self.refuse("calls a value that is not known to be its own function"))
        return union(*found)

    def _is_traced(self, function: Function) -> bool:
        """Whether the code could read the `arguments` of `function` while it runs."""
        return function.escaped or (self.computes_keys and any(f.escaped for f in self.traceable))

    def _apply_listed(self, callee: Name, arguments: Arguments) -> Values:
        role = self.library.role(callee.text) or ""
        if role == "inert":
            self.show(arguments.everything())
            # Some take a callback, or options that hold one.
            for values in arguments.positional:
                self.escape(tuple(value for value in values if isinstance(value, Function)))
            if callee.text.endswith(".write"):
                callbacks = union(*arguments.positional[0 if arguments.is_spread else 1 :])
                self.check_called(callbacks)
                self.escape(callbacks)
            return ANYTHING
        if role == "calls":
            self.check_called(arguments.everything() if arguments.is_spread else arguments.get(1))
        self.show(arguments.everything())  # an error may quote any of them
        model = models.BY_ROLE.get(role)
        result = None if model is None or arguments.is_spread else model(self, callee, arguments)
        if result is not None:
            return result
        if role not in ("plain", "calls", *models.HARMLESS):
            self.refuse(f"this call of {_spoken(callee)} is not understood")
        return self.pass_on(arguments)

    def iterate(self, values: Values) -> Values:
        found = []
        for value in values:
            if isinstance(value, Box) and value.kind == "list":
                found.append(self.items(value))
            elif value in models.STREAMS:
                found.append(ANYTHING)
            else:
                found.append(self.escape((value,)))
        return union(*found)

    def own_keys(self, values: Values) -> Values:
        self.show(values)
        return union(
            *(
                self.keys(v) if isinstance(v, Box) and v.kind == "mapping" else (shapes.ANY,)
                for v in values
            )
        )

    def item(self, values: Values, index: int) -> Values:
        """What destructuring an array takes from a place."""
        found = []
        for value in values:
            items = self.in_order(value)
            is_there = items is not None and index < len(items)
            found.append(items[index] if items and is_there else self.iterate((value,)) + UNDEFINED)
        return union(*found)
