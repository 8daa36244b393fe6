"""Finds what is known of the value of a PowerShell expression."""

from __future__ import annotations

from shellsift.languages.powershell import objects, type_names, variables
from shellsift.languages.powershell.members import Members
from shellsift.languages.powershell.objects import (
    ANY_DATA,
    ANY_TEXT,
    ANYTHING,
    DATA,
    NEW_TABLE,
    Value,
)
from shellsift.languages.powershell.scope import Scope
from shellsift.languages.powershell.syntax import Node
from shellsift.shapes import ANY, NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from shellsift.call import Call

# The other operators may return their operands, or some of their items.
_MAKE_DATA = ("f", "join", "split", "replace", "and", "or", "xor", "is", "isnot", "/", "%", "-")


class Evaluator:
    """For each kind of node, the method `_KIND` records its effects and returns its value."""

    __slots__ = ("scope", "members")

    def __init__(self, call: Call) -> None:
        self.scope = Scope(call)
        self.members = Members(self.scope)

    def block(self, node: Node) -> Value:
        """Walk the statements in `node`, and return their output."""
        raise NotImplementedError

    def value(self, node: Node) -> Value:
        self.scope.call.dispatcher.spend(1)
        visit: Callable[[Node], Value] = getattr(self, f"_{node.kind}")
        return visit(node)

    def _refuse(self, node: Node, label: str, reason: str) -> Value:
        self.scope.part(label, node.span).unknown(reason)
        return ANYTHING

    def _maybe(self, node: Node, current: Value | None = None) -> Value:
        return self.scope.maybe(lambda: self.value(node), current)

    def _string(self, node: Node) -> Value:
        return objects.text(node.text)

    _bare = _string

    def _parameter(self, node: Node) -> Value:
        for child in node.children:
            self.value(child)
        return ANY_TEXT

    def _number(self, node: Node) -> Value:
        is_plain = node.text.isdigit() and (node.text[0] != "0" or node.text == "0")
        return Value(DATA, (node.text if is_plain and len(node.text) < 19 else ANY,))

    def _joined(self, node: Node) -> Value:
        return objects.joined([self.value(child) for child in node.children])

    def _variable(self, node: Node) -> Value:
        return variables.read(self.scope, node.text, node.span)

    def _paren(self, node: Node) -> Value:
        return self._maybe(node.children[0])  # operands are not all evaluated from left to right

    def _array(self, node: Node) -> Value:
        return objects.array([self.value(child) for child in node.children])

    def _hash(self, node: Node) -> Value:
        return NEW_TABLE if all(value.is_inert for value in self._entries(node)) else ANYTHING

    def _entries(self, node: Node) -> list[Value]:
        """A hash table's keys and values, in turn."""
        found = [self.value(child) for child in node.children]
        for key, value in zip(found[::2], found[1::2], strict=True):
            if type_names.may_be_key(key):
                self._refuse(node, "PSTypeName", f"a key that is not plain {type_names.REASON}")
            if not value.is_inert:
                self.scope.keep_live(key.exact or ANY)
        return found

    def truth(self, node: Node) -> Value:
        """Evaluate for truth alone, which tells nothing of an environment variable's value."""
        is_inherited = node.kind == "variable" and node.text.startswith("env:")
        return ANY_DATA if is_inherited else self.value(node)

    def _script(self, node: Node) -> Value:
        self.scope.repeat(lambda: self.block(node), ANYTHING)
        return self._refuse(node, "{ }", "a script block here may run at any time")

    def _type(self, node: Node) -> Value:
        return self._refuse(node, f"[{node.text}]", "a type is not understood as a value")

    def _cast(self, node: Node) -> Value:
        operand = node.children[0]
        keys = operand.children[::2]
        if (node.text, operand.kind) == ("pscustomobject", "hash") and all(
            key.kind in ("bare", "string") for key in keys
        ):
            values = self._entries(operand)[1::2]
            return objects.record({k.text.lower(): v for k, v in zip(keys, values, strict=True)})
        value = self.truth(operand) if node.text in ("bool", "boolean") else self.value(operand)
        return self.members.cast(node.text, value, node.span)

    def _unary(self, node: Node) -> Value:
        operand = node.children[0]
        if node.text in ("++", "--"):
            one = Node("number", node.span, "1")
            operand = Node("assign", node.span, "-=", [operand, one])
        if node.text in ("!", "not"):
            self.truth(operand)
        else:
            self.value(operand)
        return ANY_DATA

    def _operation(self, node: Node) -> Value:
        operators = node.text.split()
        values = [self.value(node.children[0])]
        for operator, operand in zip(operators, node.children[1:], strict=True):
            if operator in ("is", "isnot") and operand.kind == "type":
                values.append(ANY_DATA)
            elif operator == "as":  # the conversion would call the type's constructor
                name = operand.text if operand.kind == "type" else "…"
                values.append(self.members.cast(name, ANY_DATA, operand.span))
            else:
                values.append(self._maybe(operand))
        if set(operators) == {"+"}:
            result = values[0]
            for value in values[1:]:
                result = objects.added(result, value)
            return result
        if operators == [".."] and all((value.exact or "").isdigit() for value in values):
            return Value(DATA, (NUMBER,), many=True)
        if all(operator in _MAKE_DATA for operator in operators):
            return ANY_DATA
        return objects.either(values).opaque

    def _index(self, node: Node) -> Value:
        owner, index = (self.value(child) for child in node.children)
        if owner.kind != objects.FILE and not owner.fields and owner.sequence is None:
            return owner.opaque  # indexing a string gives a character
        return owner.counted(many=index.exact is None, optional=True)

    def _lookup(self, node: Node) -> Value:
        owner, name = (self.value(child) for child in node.children)
        if name.exact is not None:
            return self.members.get(owner, name.exact.lower(), node.span)
        if not owner.is_inert:
            self._refuse(node, ".", "the property's name is not known")
        return ANYTHING  # it could be one that leads back to a live object

    def _member(self, node: Node) -> Value:
        owner = node.children[0]
        if owner.kind == "type":
            return self.members.static(owner.text, node.text, (), node.span)
        return self.members.get(self.value(owner), node.text, node.span)

    def _call(self, node: Node) -> Value:
        first, *rest = node.children
        if first.kind == "type":
            is_test = first.text == "string" and node.text.startswith("isnullor") and len(rest) == 1
            arguments = [*map(self.truth if is_test else self.value, rest)]
            return self.members.static(first.text, node.text, arguments, node.span)
        owner = self.value(first)
        if node.text in ("where", "foreach") and len(rest) == 1 and rest[0].kind == "script":
            # A .NET list's own ForEach leaves $_ alone, and so does an item that is "no output".
            current = objects.either([owner.emitted.item, self.scope.current])
            output = self.scope.repeat(lambda: self.block(rest[0]), current)
            # The result is a list that can be changed, so its items are not kept track of.
            return (owner if node.text == "where" else output).opaque
        return self.members.call(owner, node.text, [*map(self.value, rest)], node.span)
