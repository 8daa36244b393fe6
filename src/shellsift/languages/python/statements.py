"""Python's statements. A node type with no method here is refused: `async`, above all."""

from __future__ import annotations

import _ast

from shellsift.call import Call
from shellsift.languages.inline import splices
from shellsift.languages.inline.values import (
    ANYTHING,
    DATA,
    Arguments,
    Box,
    Name,
    exact_texts,
    union,
)
from shellsift.languages.python import endings, source
from shellsift.languages.python.expressions import Expressions
from shellsift.languages.python.methods import NONE, OPEN_FILE, OWN
from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.languages.inline.flow import Scope, Variable
    from shellsift.languages.inline.values import Function, Values
    from shellsift.values import Span

MAX_INNER_CODE = 5  # `exec` inside `exec`
_LEAVES = (_ast.Continue, _ast.Break, _ast.Return, _ast.Raise)
# The attributes of listed names that may be set, each with the value that it may be given.
_SETTINGS = (
    ("sqlite3.connect()", "row_factory", Name("sqlite3.Row")),
    ("sys", "stdout", OPEN_FILE),
    ("sys", "stderr", OPEN_FILE),
)


class Program(Expressions):
    def __init__(self, text: str, call: Call) -> None:
        super().__init__(call)
        self.text = text
        self._lines = source.Lines(text)
        self._inner: dict[tuple[str, bool], list[_ast.stmt] | str] = {}  # parsed for `exec`
        self._runners: list[object] = []  # the calls of `exec` that the walk is inside

    def judge(self) -> None:
        statements = source.parse(self.text)
        if isinstance(statements, str):
            self.call.unknown(f"its code {statements}")
            return
        self.run(lambda: self.visit_all(statements))
        spliced = splices.count(self.text)
        # An escape, or code inside a string, could make up the count of stand-ins.
        may_be_forged = "\\U0010" in self.text or bool(self._inner)
        if spliced and (may_be_forged or sum(self.stand_ins.values()) != spliced):
            self.call.unknown("a value from the shell stands outside a plain string")

    def span(self) -> Span:
        return self._lines.span(self._runners[0] if self._runners else self.at)

    def run_text(self, code: Values, *, expression: bool) -> Values:
        """`exec` or `eval`. Inside a function they have scopes of their own."""
        texts = exact_texts(code)
        if texts is None or self.scope is not self.root or len(self._runners) >= MAX_INNER_CODE:
            return self.note(Call.runs, "runs code that is not literal, or not at the top level")
        self._runners.append(self.at)
        for text in texts:
            if (text, expression) not in self._inner:
                self._inner[text, expression] = source.parse(text, expression=expression)
            statements = self._inner[text, expression]
            if isinstance(statements, str):
                self.refuse(f"runs code that {statements}")
            else:
                self.block(statements)
        self._runners.pop()
        return ANYTHING

    def block(self, statements: Sequence[_ast.stmt]) -> None:
        """Statements that may be skipped, or left midway."""
        self.branch(lambda: self.escape(self.visit_all(statements)))

    # Assignment

    def bind_name(self, name: str, values: Values, *, in_order: bool = True) -> None:
        variable = self._declare_plain(self.scope, name)
        self.assign(variable, values, in_order=in_order and not self._runners)

    def _declare_plain(self, scope: Scope, name: str) -> Variable:
        """Python itself sets some names that start with `__`, and renames the rest in a class."""
        if name.startswith("__"):
            self.refuse(f"makes a variable of the special name {name}")
        return self.declare(scope, name)

    def bind(self, target: _ast.expr, values: Values) -> None:
        if isinstance(target, _ast.Name):
            self.bind_name(target.id, values)
        elif isinstance(target, _ast.Subscript):
            owners, keys = self.visit(target.value), self.visit(target.slice)
            if isinstance(target.slice, _ast.Slice):
                self.store_slice(owners, values)
            else:
                self.store(owners, keys, values)
        elif isinstance(target, _ast.Tuple | _ast.List):
            self._unpack_into(target.elts, values)
        elif isinstance(target, _ast.Attribute):
            self._set_attribute(self.visit(target.value), target.attr, values)
        else:
            self.refuse(f"assigns to the syntax {type(target).__name__}")

    def _unpack_into(self, targets: list[_ast.expr], values: Values) -> None:
        if any(isinstance(target, _ast.Starred) for target in targets):
            columns = [self.iterate(values)] * len(targets)
        else:
            columns = self.unpack(values, len(targets))
        for target, items in zip(targets, columns, strict=True):
            if isinstance(target, _ast.Starred):
                self.bind(target.value, self.collection(items, "starred"))
            else:
                self.bind(target, items)

    def _set_attribute(self, owners: Values, name: str, values: Values) -> None:
        for owner in owners or ANYTHING:
            if owner == OWN and not name.startswith("__"):
                self.escape(values)
            elif not isinstance(owner, Name) or (owner.text, name, *values) not in _SETTINGS:
                self.refuse("assigns to an attribute")

    def on_Assign(self, node: _ast.Assign) -> None:
        values = self.visit(node.value)
        for target in node.targets:
            self.bind(target, values)

    def on_AnnAssign(self, node: _ast.AnnAssign) -> None:
        self.annotation(node.annotation)
        if node.value is not None:
            self.bind(node.target, self.visit(node.value))
        elif not isinstance(node.target, _ast.Name):
            self.visit(node.target)

    def annotation(self, node: _ast.expr | None) -> Values:
        """It may be evaluated later or never, so it may only name things."""
        values = self._annotated(node)
        self.show(values)  # a dataclass prints it
        return values

    def _annotated(self, node: _ast.expr | None) -> Values:
        if isinstance(node, _ast.Subscript):
            inside = self.annotation(node.slice)
            if self._is_generic(node.value):  # in `list[Path]` the class goes nowhere
                return ANYTHING
            return self.index(self.annotation(node.value), inside)
        if isinstance(node, _ast.Tuple | _ast.List):
            return union(*map(self.annotation, node.elts))
        if isinstance(node, _ast.BinOp) and isinstance(node.op, _ast.BitOr):
            return union(self.annotation(node.left), self.annotation(node.right))
        if isinstance(node, _ast.Attribute):
            return self.attribute(self.annotation(node.value), node.attr)
        if node is not None and not isinstance(node, _ast.Name | _ast.Constant):
            self.refuse("an annotation does more than name a type")
        return self.visit_all([node])

    def _is_generic(self, node: _ast.expr) -> bool:
        name = node.id if isinstance(node, _ast.Name) else ""
        return name in ("dict", "list", "set", "tuple") and self.scope.find(name) is None

    def on_AugAssign(self, node: _ast.AugAssign) -> None:
        left, right = self.visit(node.target), self.visit(node.value)
        lists = tuple(value for value in left if isinstance(value, Box))
        self.escape(tuple(value for value in left if isinstance(value, Name)))
        if isinstance(node.op, _ast.Add):
            if DATA in left or OWN in left:
                self.escape(right)
            for box in lists:  # it grows in place
                self.put(box, self.iterate(right))
        self.bind(node.target, union(lists, self.operate(left, node.op, right)))

    def on_Delete(self, node: _ast.Delete) -> None:
        for target in node.targets:
            if isinstance(target, _ast.Name):
                self.bind_name(target.id, (), in_order=False)
            elif isinstance(target, _ast.Subscript):
                self.store(self.visit(target.value), self.visit(target.slice), ())
            else:
                self.refuse("deletes an attribute")

    def on_Global(self, node: _ast.Global) -> None:
        for name in node.names:
            self.share(name, self._declare_plain(self.root, name))

    def on_Nonlocal(self, node: _ast.Nonlocal) -> None:
        for name in node.names:
            variable = None if self.scope.parent is None else self.scope.parent.find(name)
            if variable is None or variable.owner is None:
                self.refuse(f"the variable {name} is not found")
            else:
                self.share(name, variable)

    def on_Import(self, node: _ast.Import) -> None:
        for alias in node.names:
            module, top = self.module(alias.name), alias.name.partition(".")[0]
            is_whole = alias.asname is not None or module == ANYTHING
            self.bind_name(alias.asname or top, module if is_whole else self.module(top))

    def on_ImportFrom(self, node: _ast.ImportFrom) -> None:
        dotted = "." * node.level + (node.module or "")
        is_listed = self.module(dotted) != ANYTHING
        for alias in node.names:
            member = self.member(dotted, alias.name) if is_listed else ANYTHING
            self.bind_name(alias.asname or alias.name, member)

    # Functions

    def function(self, node: _ast.Lambda | _ast.FunctionDef, first: Values = ()) -> Values:
        """`first` is all that a method's first parameter can be."""
        if isinstance(node, _ast.FunctionDef):
            self.annotation(node.returns)
        if getattr(node, "type_params", None):
            self.refuse("type parameters are not listed")
        given = node.args
        positional = [*given.posonlyargs, *given.args]
        named = [*positional, *given.kwonlyargs]
        gathered = [parameter for parameter in (given.vararg, given.kwarg) if parameter]
        defaults = [*[None] * (len(positional) - len(given.defaults)), *given.defaults]
        initial = [self.visit_all([default]) for default in (*defaults, *given.kw_defaults)]
        for parameter in (*named, *gathered):
            self.annotation(parameter.annotation)

        def body(function: Function) -> None:
            for index, parameter in enumerate(named):
                is_self = first and index == 0 and positional
                values = first if is_self else self.parameter(function, index)
                self.bind_name(parameter.arg, union(values, initial[index]))
            for parameter in gathered:
                self.bind_name(parameter.arg, ANYTHING)
            if isinstance(node, _ast.Lambda):
                self.give_back(self.visit(node.body))
            else:
                self.visit_all(node.body)
                self.give_back(() if isinstance(node.body[-1], _ast.Return) else NONE)

        names = [parameter.arg for parameter in named]
        return (self.define(node, names, body, is_variadic=bool(gathered)),)

    def on_FunctionDef(self, node: _ast.FunctionDef) -> None:
        decorators = [self.visit(decorator) for decorator in node.decorator_list]
        values = self.function(node)
        for decorator in reversed(decorators):
            values = self.apply(decorator, Arguments(values))
        self.bind_name(node.name, values)

    def on_ClassDef(self, node: _ast.ClassDef) -> None:
        define = imported("shellsift.languages.python.classes", "define")
        self.bind_name(node.name, define(self, node))

    def on_Return(self, node: _ast.Return) -> None:
        self.give_back(NONE if node.value is None else self.visit(node.value))

    # Control

    def on_Expr(self, node: _ast.Expr) -> Values:
        values = self.visit(node.value)
        return values if self._runners else ()

    def on_If(self, node: _ast.If) -> None:
        self.test(node.test)
        self.visit_if(node.test, node.body, holds=True)
        self.visit_if(node.test, node.orelse, holds=False)
        if isinstance(node.body[-1], _LEAVES) and not node.orelse:
            endings.assume(self, node.test, holds=False)

    def on_Match(self, node: _ast.Match) -> None:
        self.escape(self.visit(node.subject))
        for case in node.cases:
            self._case(case)

    def _case(self, case: _ast.match_case) -> None:
        def body() -> None:
            self._pattern(case.pattern)
            self.visit_all([case.guard, *case.body])

        self.branch(body)

    def _pattern(self, node: _ast.pattern) -> None:
        """Whatever a pattern takes from its subject is DATA."""
        for attribute in getattr(node, "kwd_attrs", ()):
            self.attribute(ANYTHING, attribute)
        for field in node._fields:
            found = getattr(node, field)
            for part in found if isinstance(found, list) else [found]:
                if isinstance(part, _ast.pattern):
                    self._pattern(part)
                elif isinstance(part, _ast.expr):
                    (self.show if field == "cls" else self.escape)(self.visit(part))
                elif part is not None and field in ("name", "rest"):
                    self.bind_name(part, ANYTHING)

    def on_For(self, node: _ast.For) -> None:
        items = self.iterate(self.visit(node.iter))

        def body() -> None:
            self.bind(node.target, items)
            self.visit_all(node.body)

        self.loop(node, body)
        self.block(node.orelse)

    def on_While(self, node: _ast.While) -> None:
        self.loop(node, lambda: self.visit_all([node.test, *node.body]))
        self.block(node.orelse)

    def on_With(self, node: _ast.With) -> None:
        def body() -> None:  # a branch, since a context manager may swallow an exception
            for item in node.items:
                values = self.visit(item.context_expr)
                if item.optional_vars is not None:
                    self.bind(item.optional_vars, values)
            self.visit_all(node.body)

        self.branch(body)

    def on_Try(self, node: _ast.Try) -> None:
        self.block([*node.body, *node.orelse])
        for handler in node.handlers:
            self._handler(handler)
        self.visit_all(node.finalbody)

    def _handler(self, handler: _ast.ExceptHandler) -> None:
        def body() -> None:
            self.show(self.visit_all([handler.type]))
            if handler.name is not None:
                self.bind_name(handler.name, ANYTHING)
            self.visit_all(handler.body)

        self.branch(body)

    def on_Raise(self, node: _ast.Raise) -> None:
        self.escape(self.visit_all([node.exc, node.cause]))

    def on_Assert(self, node: _ast.Assert) -> None:
        self.visit(node.test)
        self.escape(self.visit_all([node.msg]))

    def on_Pass(self, node: _ast.stmt) -> None:
        """These have no effect on values."""

    on_Break = on_Continue = on_Pass
