"""JavaScript's expressions. A node type with no method here is refused."""

from __future__ import annotations

from itertools import pairwise

from shellsift.languages.inline import splices
from shellsift.languages.inline.flow import ending_in
from shellsift.languages.inline.values import (
    ANYTHING,
    COUNT,
    Arguments,
    Box,
    Literal,
    Name,
    exact_texts,
    is_count,
    union,
)
from shellsift.languages.javascript import endings, methods
from shellsift.languages.javascript.methods import PRIMITIVE, UNDEFINED
from shellsift.languages.javascript.objects import ENVIRONMENT, Objects
from shellsift.languages.treesitter import Node
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.inline.values import Values
    from shellsift.values import Span

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", **{char: char for char in "\\'\"`/.$"}}
_EITHER_SIDE = ("&&", "||", "??")
_PLACES = ("identifier", "member_expression", "property_identifier", "subscript_expression")
_ASSIGNMENTS = ("assignment_expression", "update_expression", "_statement")


def part(node: Node, field: str) -> Node:
    """A child that the grammar requires."""
    child = node.child(field)
    assert child is not None
    return child


class Expressions(Objects):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.stand_ins: dict[Node, int] = {}  # how many each plain string holds

    def bind(self, target: Node, values: Values, *, in_order: bool) -> None:
        raise NotImplementedError

    def span(self) -> Span:
        return self.at.span if isinstance(self.at, Node) else self.call.part.span

    def visit(self, node: Node) -> Values:
        self.tick()
        outer, self.at = self.at, node
        method = getattr(self, f"on_{node.type}", None) if node.is_named else None
        values = method(node) if method else self.refuse(f"the syntax {node.type} is not listed")
        self.at = outer
        return values or ()

    def visit_all(self, nodes: Sequence[Node | None]) -> Values:
        return union(*[self.visit(node) for node in nodes if node is not None])

    def name_of(self, node: Node) -> str:
        """An identifier's name. The grammar takes these words for names where V8 may not."""
        name = node.text
        if not name.isascii() or "\\" in name or name in ("await", "yield", "let", "arguments"):
            self.refuse(f"the name {name} is not plain")
        return name

    # Literals

    def on_number(self, node: Node) -> Values:
        is_plain = node.text.isdigit() and (node.text[0] != "0" or node.text == "0")
        if is_plain and len(node.text) < 16:  # it prints as it is written
            return (Literal(splices.shape_of(node.text)),)
        return PRIMITIVE

    def on_true(self, node: Node) -> Values:
        return (Literal(node.type),)

    on_false = on_null = on_true

    def on_regex(self, node: Node) -> Values:
        return ANYTHING

    def on_string(self, node: Node) -> Values:
        self.stand_ins[node] = splices.count(node.text)
        return self.on_template_string(node)

    def on_template_string(self, node: Node) -> Values:
        text = self.concatenate([self.visit(piece) for piece in node.children[1:-1]])
        return text if all(a.span[1] == b.span[0] for a, b in pairwise(node.children)) else (ANY,)

    def on_string_fragment(self, node: Node) -> Values:
        return (splices.shape_of(node.text),)

    def on_escape_sequence(self, node: Node) -> Values:
        return (_ESCAPES.get(node.text[1:], ANY),)

    def on_template_substitution(self, node: Node) -> Values:
        return self.visit_all(node.named_children)

    on_parenthesized_expression = on_template_substitution

    def on_sequence_expression(self, node: Node) -> Values:
        return [self.visit(child) for child in node.named_children][-1]

    def on_array(self, node: Node) -> Values:
        items = node.named_children
        if _has_holes(node):
            return self.escape(self.visit_all(items))
        if any(item.type == "spread_element" for item in items):
            return self.collection(self.visit_all(items))
        return self.sequence([self.visit(item) for item in items])

    def on_spread_element(self, node: Node) -> Values:
        return self.iterate(self.visit_all(node.named_children))

    def on_object(self, node: Node) -> Values:
        box = self.box("mapping")
        for member in node.named_children:
            if member.type == "spread_element":
                copied = self.escape(self.visit_all(member.named_children))
                self.put_property(box, (ANY,), copied, is_definition=True)
                continue
            if member.type == "pair":
                keys, items = self.key(part(member, "key")), self.visit(part(member, "value"))
            else:
                keys, items = (member.text,), self.visit(member)
            for key in keys:
                self.check_stored(key, items)
            if len(keys) > 1:  # then none of them is sure to be there
                self.put(box, ANYTHING)
            self.put_property(box, keys, items, is_definition=True)
        return (box,)

    def key(self, node: Node) -> Values:
        if node.type == "property_identifier":
            return (self._property_name(node),)
        is_computed = node.type == "computed_property_name"
        keys = self.visit_all(node.named_children if is_computed else [node])
        self.show(keys)
        return keys

    def _property_name(self, node: Node) -> str:
        if "\\" in node.text or splices.count(node.text) or node.type != "property_identifier":
            self.refuse(f"the name {node.text} is not plain")
        return node.text

    # Names and properties

    def on_identifier(self, node: Node) -> Values:
        name = self.name_of(node)
        variable = self.scope.find(name)
        if variable is not None:
            return self.read(variable)
        return self.global_value(name)

    on_shorthand_property_identifier = on_undefined = on_identifier

    def place(self, node: Node) -> tuple[Values, Values]:
        """The objects and keys of `a.b` or `a[b]`."""
        owners = self.visit(part(node, "object"))
        if node.type == "member_expression":
            return owners, (self._property_name(part(node, "property")),)
        return owners, self.visit(part(node, "index"))

    def on_member_expression(self, node: Node) -> Values:
        return self.get(*self.place(node))

    on_subscript_expression = on_member_expression

    # Calls

    def arguments(self, node: Node) -> Arguments:
        listed = node.child("arguments")
        if listed is not None and listed.type != "arguments":
            self.refuse("tagged templates are not listed")
        nodes = [] if listed is None else listed.named_children
        arguments = Arguments(*map(self.visit, nodes))
        arguments.is_spread = any(argument.type == "spread_element" for argument in nodes)
        return arguments

    def on_call_expression(self, node: Node) -> Values:
        callee, arguments = part(node, "function"), self.arguments(node)
        if callee.type == "import":  # a promise, which `await` gives back as it is
            names = exact_texts(arguments.get(0)) if arguments.fit(1) else None
            return union(*map(self.module, names or [ANY]))
        if callee.type != "member_expression":
            return self.apply(self.visit(callee), arguments)
        owners = self.visit(part(callee, "object"))
        name = self._property_name(part(callee, "property"))
        if name == "reduce" and _reads_by_key(part(node, "arguments")):
            folded = methods.reduced(self, owners, arguments)
            if folded is not None:
                return folded
        found = self.call_method(owners, name, arguments)
        return self._filtered(found, part(node, "arguments")) if name == "filter" else found

    def _filtered(self, results: Values, arguments: Node) -> Values:
        """The result of `names.filter(name => name.endsWith(...))`."""
        test = next(iter(arguments.named_children), arguments)
        if test.type != "arrow_function" or test.children[0].type == "async":
            return results
        parameter = (test.child("parameter") or part(test, "parameters")).text.strip("()")
        body = part(test, "body")
        found = endings.shown_by(self, body, holds=True).get(parameter)
        assigns = any(node.type.endswith(_ASSIGNMENTS) for node in body.walk())
        if not found or assigns or not all(isinstance(result, Box) for result in results):
            return results
        return self.collection(ending_in(self.iterate(results), found), "narrowed")

    def test(self, node: Node) -> Values:
        """Walk an expression of which only the truth is used. That of a variable is no secret."""
        if node.type == "parenthesized_expression" and len(node.named_children) == 1:
            return self.test(node.named_children[0])
        if node.type != "member_expression":
            return self.visit(node)
        owners, keys = self.place(node)
        return PRIMITIVE if owners == (ENVIRONMENT,) else self.get(owners, keys)

    def on_new_expression(self, node: Node) -> Values:
        classes = self.visit(part(node, "constructor"))
        roles = {isinstance(value, Name) and self.library.role(value.text) for value in classes}
        if roles == {"compiles"}:
            return self.apply(classes, self.arguments(node))
        if roles != {"plain"}:
            self.refuse("makes an object of a class that is not listed")
        return self.pass_on(self.arguments(node))

    def on_await_expression(self, node: Node) -> Values:
        values = self.visit_all(node.named_children)
        # An object may have its own `then`.
        objects = tuple(v for v in values if isinstance(v, Box) and v.kind == "mapping")
        return union(values, self.escape(objects)) if objects else values

    # Operators

    def on_ternary_expression(self, node: Node) -> Values:
        self.test(part(node, "condition"))
        return self.visit_all([node.child("consequence"), node.child("alternative")])

    def on_unary_expression(self, node: Node) -> Values:
        operator, argument = part(node, "operator").type, part(node, "argument")
        if operator == "delete" and argument.type in ("member_expression", "subscript_expression"):
            self.set(*self.place(argument), UNDEFINED)
        elif operator == "delete":
            self.refuse("deletes something other than a property")
        else:
            self.show(self.test(argument) if operator == "!" else self.visit(argument))
        return (ANY,) if operator == "typeof" else PRIMITIVE

    def on_binary_expression(self, node: Node) -> Values:
        left, operator = part(node, "left"), part(node, "operator").type
        return self.operate(self.visit(left), operator, self.visit(part(node, "right")))

    def operate(self, left: Values, operator: str, right: Values) -> Values:
        if operator in _EITHER_SIDE:
            return union(left, right)
        self.show(left + tuple(v for v in right if operator != "in" or v != ENVIRONMENT))
        if operator != "+":
            return PRIMITIVE
        if all(isinstance(value, Literal) for value in left + right):
            return (COUNT,) if all(map(is_count, left + right)) else PRIMITIVE
        if any(not isinstance(v, str) for v in left) and any(not isinstance(v, str) for v in right):
            return (ANY,)  # a string or a number
        return self.concatenate([left, right])

    def on_assignment_expression(self, node: Node, *, in_order: bool = False) -> Values:
        target, source = part(node, "left"), part(node, "right")
        values = self.visit(source)
        is_default = _is_default_for(target, source)  # as `||=`, it stores nothing else that is new
        stored = self.visit(part(source, "right")) if is_default else values
        self.bind(target, stored, in_order=in_order)
        return values

    def on_augmented_assignment_expression(self, node: Node) -> Values:
        target, operator = part(node, "left"), part(node, "operator").type[:-1]
        right = self.visit(part(node, "right"))
        values = self.operate(self.visit(target), operator, right)
        self.bind(target, right if operator in _EITHER_SIDE else values, in_order=False)
        return values

    def on_update_expression(self, node: Node) -> Values:
        target = part(node, "argument")
        before = self.visit(target)
        self.show(before)
        is_upward = part(node, "operator").type == "++" and all(map(is_count, before))
        values = (COUNT,) if is_upward else PRIMITIVE
        self.bind(target, values, in_order=False)
        return values


def _is_default_for(target: Node, source: Node) -> bool:
    """Whether these are the sides of `a[key] = a[key] || []`."""
    if target.type != "subscript_expression" or source.operator not in ("||", "??"):
        return False
    is_steady = all(node.type in _PLACES for node in target.walk() if node.is_named)
    return is_steady and part(source, "left").text == target.text


def _reads_by_key(node: Node) -> bool:
    """Whether there is an `a[key]` in `node` that is not just assigned to."""
    return any(
        child.type == "subscript_expression"
        and part(child, "index").type not in ("number", "string")
        and (parent.type, child.field) != ("assignment_expression", "left")
        for parent in node.walk()
        for child in parent.children
    )


def _has_holes(array: Node) -> bool:
    types = [child.type for child in array.children if child.type != "comment"]
    return any(a in ("[", ",") and b == "," for a, b in pairwise(types))
