"""JavaScript's statements and functions. Classes, generators, `this` and `with` are refused."""

from __future__ import annotations

from functools import partial

from shellsift.languages.inline import splices
from shellsift.languages.inline.flow import Variable
from shellsift.languages.inline.values import ANYTHING, exact_texts, union
from shellsift.languages.javascript import endings
from shellsift.languages.javascript.expressions import Expressions, part
from shellsift.languages.javascript.methods import UNDEFINED
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from shellsift.languages.inline.values import Function, Values
    from shellsift.languages.treesitter import Node

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration")
_NAMES = ("identifier", "shorthand_property_identifier_pattern", "undefined")
_LEAVES = ("continue_statement", "break_statement", "return_statement", "throw_statement")


class Program(Expressions):
    def judge(self, tree: Node, text: str) -> None:
        self.run(lambda: self._body(tree.named_children))
        if sum(self.stand_ins.values()) != splices.count(text):
            self.call.unknown("a value from the shell stands outside a plain string")

    # Scopes

    def _body(self, statements: Sequence[Node], parameters: Sequence[str] = ()) -> None:
        """The program, or a function's body: where `var` and `function` declare their names."""
        for name in (name for statement in statements for name in _hoisted(statement)):
            if name not in parameters:
                self.add(self._declare_var(name), UNDEFINED)
        self._declare_lexical(statements)
        functions = [node for node in statements if node.type == "function_declaration"]
        variables = [self._declare_var(self.name_of(part(node, "name"))) for node in functions]
        for node, variable in zip(functions, variables, strict=True):
            self.assign(variable, self._function(node))
        self.visit_all([node for node in statements if node.type != "function_declaration"])

    def _declare_var(self, name: str) -> Variable:
        """At the top it is a property of the global object, which may have a value already."""
        variable = self.declare(self.scope, name)
        if self.scope is self.root and name in self.library.listed("modules"):
            self.assign(variable, self.module(name), in_order=False)
        elif self.scope is self.root and self._may_be_global(name):
            self.refuse(f"may redefine the global name {name}")
        return variable

    def _may_be_global(self, name: str) -> bool:
        is_class = name[0].isupper() and not name.isupper()
        is_known = any(name in self.library.listed(title) for title in ("modules", "reserved"))
        return is_class or is_known or name.startswith("__") or self.is_listed(f"global.{name}")

    def _declare_lexical(self, statements: Sequence[Node]) -> None:
        for node in statements:
            if node.type == "lexical_declaration":
                for declarator in node.named_children:
                    self._declare_all(part(declarator, "name"))
            elif node.type == "import_statement":
                for _, name in _imports(node):
                    self.declare(self.scope, name.text)

    def _declare_all(self, pattern: Node) -> None:
        for name in _bound_names(pattern):
            self.declare(self.scope, name)

    def _scoped(self, node: Node, statements: Sequence[Node], walk: Callable[[], object]) -> None:
        def body() -> None:
            self._declare_lexical(statements)
            walk()

        self.within(node, body)

    # Assignment

    def bind(self, target: Node, values: Values, *, in_order: bool) -> None:
        if target.type in _NAMES:
            name = self.name_of(target)
            variable = self.scope.find(name) or self._implicit_global(name)
            self.assign(variable, values, in_order=in_order)
        elif target.type in ("member_expression", "subscript_expression"):
            if target.text == "process.exitCode" and self.scope.find("process") is None:
                self.escape(values)
            else:
                self.set(*self.place(target), values)
        elif target.type in ("assignment_pattern", "object_assignment_pattern"):
            values = union(values, self.visit(part(target, "right")))
            self.bind(part(target, "left"), values, in_order=in_order)
        elif target.type == "array_pattern":
            self._bind_items(target, values, in_order)
        elif target.type == "object_pattern":
            self._bind_properties(target, values, in_order)
        else:
            self.refuse(f"assigns to the syntax {target.type}, which is not listed")

    def _implicit_global(self, name: str) -> Variable:
        if self._may_be_global(name):
            self.refuse(f"may redefine the global name {name}")
            return Variable(None)  # not declared, so that each pass refuses it
        return self.declare(self.root, name)

    def _bind_items(self, pattern: Node, values: Values, in_order: bool) -> None:
        index = 0
        for child in pattern.children:
            index += child.type == ","
            if child.type == "rest_pattern":
                rest = self.collection(self.iterate(values), "rest")
                self.bind(child.named_children[0], rest, in_order=in_order)
            elif child.is_named and child.type != "comment":
                self.bind(child, self.item(values, index), in_order=in_order)

    def _bind_properties(self, pattern: Node, values: Values, in_order: bool) -> None:
        for child in pattern.named_children:
            if child.type == "rest_pattern":
                target, found = child.named_children[0], self.escape(values)
            elif child.type == "pair_pattern":
                target, found = part(child, "value"), self.get(values, self.key(part(child, "key")))
            else:
                target, found = child, self.get(values, ((child.child("left") or child).text,))
            self.bind(target, found, in_order=in_order)

    def on_lexical_declaration(self, node: Node) -> None:
        for declarator in node.named_children:
            value = declarator.child("value")
            if value is not None or node.type == "lexical_declaration":
                values = UNDEFINED if value is None else self.visit(value)
                self.bind(part(declarator, "name"), values, in_order=True)

    on_variable_declaration = on_lexical_declaration

    def on_import_statement(self, node: Node) -> None:
        names = exact_texts(self.visit(part(node, "source")))
        module = self.module(names[0] if names else ANY)
        for member, name in _imports(node):
            self.bind(name, self.get(module, (member,)), in_order=False)

    # Functions

    def _function(self, node: Node) -> Values:
        listed = node.child("parameters")
        patterns = [part(node, "parameter")] if listed is None else listed.named_children
        names = [name for pattern in patterns for name in _bound_names(pattern)]
        block = part(node, "body")

        def body(function: Function) -> None:
            for name in names:
                self.declare(self.scope, name)
            for index, pattern in enumerate(patterns):
                if pattern.type == "rest_pattern":
                    self.bind(pattern.named_children[0], ANYTHING, in_order=True)
                else:
                    self.bind(pattern, self.parameter(function, index), in_order=True)
            if block.type == "statement_block":
                self.within(block, lambda: self._body(block.named_children, names))
                self.give_back(() if _ends_with(block, ("return_statement",)) else UNDEFINED)
            else:
                self.give_back(self.visit(block))
            if node.children[0].type == "async":  # its callers get a promise
                self.give_back(self.escape(function.result.read()))

        is_variadic = any(pattern.type == "rest_pattern" for pattern in patterns)
        function = self.define(node, [""] * len(patterns), body, is_variadic=is_variadic)
        if node.type != "arrow_function" and function not in self.traceable:
            self.traceable.add(function)
            self.changed = True
        return (function,)

    on_arrow_function = _function

    def on_function_expression(self, node: Node) -> Values:
        name = node.child("name")
        if name is None:
            return self._function(node)
        found: list[Values] = []

        def body() -> None:
            variable = self.declare(self.scope, self.name_of(name))
            found.append(self._function(node))
            self.assign(variable, found[0], in_order=False)

        self.within(node, body)
        return found[0]

    def on_return_statement(self, node: Node) -> None:
        self.give_back(self.visit_all(node.named_children) if node.named_children else UNDEFINED)
        self.give_back(UNDEFINED if "\n" in node.text else ())  # a line break may end it

    # Control

    def on_expression_statement(self, node: Node) -> None:
        expression = node.named_children[0]
        if expression.type == "assignment_expression":
            self.show(self.on_assignment_expression(expression, in_order=True))
        else:
            self.show(self.visit(expression))  # `node -p` prints the last

    def on_statement_block(self, node: Node) -> None:
        self._scoped(node, node.named_children, lambda: self.visit_all(node.named_children))

    def on_if_statement(self, node: Node) -> None:
        condition, consequence = part(node, "condition"), part(node, "consequence")
        self.test(condition)

        def body() -> None:
            self._assume(condition, holds=True)
            self.visit(consequence)

        self.branch(body)
        self.branch(lambda: self.visit_all([node.child("alternative")]))
        if node.child("alternative") is None and _ends_with(consequence, _LEAVES):
            self._assume(condition, holds=False)

    def _assume(self, test: Node, *, holds: bool) -> None:
        for name, found in endings.shown_by(self, test, holds=holds).items():
            self.narrow(name, found)

    def on_else_clause(self, node: Node) -> None:
        self.visit_all(node.named_children)

    def _each_alone(self, groups: Sequence[Sequence[Node]]) -> None:
        """Walk groups of nodes, each of which may be skipped or left midway."""
        for group in groups:
            self.branch(partial(self.visit_all, group))

    def on_for_statement(self, node: Node) -> None:
        first, *others = node.named_children

        def body() -> None:
            self.visit(first)
            self.loop(node, lambda: self._each_alone([[child] for child in others]))

        self._scoped(node, [first], body)

    def on_for_in_statement(self, node: Node) -> None:
        kind, target = node.child("kind"), part(node, "left")
        if node.child("value") is not None or (kind and kind.type not in ("const", "let", "var")):
            self.refuse("this form of loop is not listed")
        values = self.visit(part(node, "right"))
        if part(node, "operator").type == "of":
            items = self.iterate(values)
        else:
            items = union(self.own_keys(values), (ANY,) if self.computes_keys else ())
        if any(child.type == "await" for child in node.children):
            items = self.escape(items)

        def body() -> None:
            if kind is not None and kind.type != "var":
                self._declare_all(target)
            self.bind(target, items, in_order=True)
            self.visit(part(node, "body"))

        self.within(node, lambda: self.loop(node, body))

    def on_while_statement(self, node: Node) -> None:
        self.loop(node, lambda: self._each_alone([[child] for child in node.named_children]))

    on_do_statement = on_while_statement

    def on_switch_statement(self, node: Node) -> None:
        self.show(self.visit(part(node, "value")))
        cases = [case.named_children for case in part(node, "body").named_children]
        statements = [child for case in cases for child in case]
        self._scoped(node, statements, lambda: self.loop(node, lambda: self._each_alone(cases)))

    def on_try_statement(self, node: Node) -> None:
        self.branch(lambda: self.visit(part(node, "body")))
        self.branch(lambda: self.visit_all([node.child("handler")]))
        self.visit_all([node.child("finalizer")])

    def on_catch_clause(self, node: Node) -> None:
        def body() -> None:
            parameter = node.child("parameter")
            if parameter is not None:
                self._declare_all(parameter)
                self.bind(parameter, ANYTHING, in_order=True)
            self.visit(part(node, "body"))

        self.within(node, body)

    on_finally_clause = on_else_clause

    def on_throw_statement(self, node: Node) -> None:
        self.escape(self.visit_all(node.named_children))

    def on_empty_statement(self, node: Node) -> None:
        """These have no effect on values."""

    on_break_statement = on_continue_statement = on_empty_statement


def _ends_with(statement: Node, types: Sequence[str]) -> bool:
    inside = statement.named_children if statement.type == "statement_block" else [statement]
    return bool(inside) and inside[-1].type in types


def _bound_names(pattern: Node) -> Iterator[str]:
    if pattern.type in _NAMES:
        yield pattern.text
    elif inner := pattern.child("left") or pattern.child("value"):
        yield from _bound_names(inner)
    else:
        for child in pattern.named_children:
            yield from _bound_names(child)


def _imports(statement: Node) -> Iterator[tuple[str, Node]]:
    """Each member that an `import` takes, with the name that it gets."""
    for node in statement.walk():
        if node.type == "import_specifier":
            yield part(node, "name").text, node.child("alias") or part(node, "name")
        elif node.type in ("import_clause", "namespace_import"):
            yield from (("default", name) for name in node.children if name.type == "identifier")


def _hoisted(node: Node) -> Iterator[str]:
    """The names that `var` declares in a statement, at any depth."""
    if node.type == "variable_declaration":
        for declarator in node.named_children:
            yield from _bound_names(part(declarator, "name"))
    elif node.type == "for_in_statement" and (kind := node.child("kind")) and kind.type == "var":
        yield from _bound_names(part(node, "left"))
    if node.type not in _FUNCTIONS and not node.type.endswith("expression"):
        for child in node.named_children:
            yield from _hoisted(child)
