"""Python's expressions. A node type with no method here is refused."""

from __future__ import annotations

import _ast
import builtins

from shellsift.languages.inline import paths, splices
from shellsift.languages.inline.values import ANYTHING, Arguments, Literal, Name, printed, union
from shellsift.languages.python import endings, methods
from shellsift.languages.python.methods import SOME_NUMBER
from shellsift.languages.python.objects import Objects

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.inline.flow import Scope
    from shellsift.languages.inline.values import Function, Values

_BUILT_IN = frozenset(
    (*dir(builtins), "copyright", "credits", "exit", "help", "license", "quit", "__file__")
)
_EXEC, _EVAL, _BOOL = ((Name(f"builtins.{name}"),) for name in ("exec", "eval", "bool"))
_LOOKUPS = ((Name("os.getenv"),), (Name("os.environ.get"),))


class Expressions(Objects):
    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.stand_ins: dict[object, int] = {}  # how many each plain string holds
        self.comprehensions: set[Scope] = set()
        self._in_template = False

    # statements.py supplies these four.

    def bind(self, target: _ast.expr, values: Values) -> None:
        raise NotImplementedError

    def bind_name(self, name: str, values: Values, *, in_order: bool = True) -> None:
        raise NotImplementedError

    def function(self, node: _ast.Lambda | _ast.FunctionDef, first: Values = ()) -> Values:
        raise NotImplementedError

    def run_text(self, code: Values, *, expression: bool) -> Values:
        raise NotImplementedError

    def visit(self, node: _ast.expr | _ast.stmt) -> Values:
        self.tick()
        outer, self.at = self.at, node
        kind = type(node).__name__
        method = getattr(self, f"on_{kind}", None)
        values = self.refuse(f"the syntax {kind} is not listed") if method is None else method(node)
        self.at = outer
        return values or ()

    def visit_all(self, nodes: Sequence[_ast.expr | _ast.stmt | None]) -> Values:
        return union(*[self.visit(node) for node in nodes if node is not None])

    def on_Constant(self, node: _ast.Constant) -> Values:
        value = node.value
        if isinstance(value, str):
            if not self._in_template:
                self.stand_ins[node] = splices.count(value)
            return (splices.shape_of(value),)
        if value is None or (isinstance(value, int) and value < 1 << 64):
            return (Literal(splices.shape_of(str(value))),)
        return SOME_NUMBER if isinstance(value, float) else ANYTHING

    def on_JoinedStr(self, node: _ast.JoinedStr) -> Values:
        # Braces in a spliced value would be code.
        outer, self._in_template = self._in_template, True
        pieces = [self.visit(piece) for piece in node.values]
        self._in_template = outer
        return self.concatenate(pieces)

    def on_FormattedValue(self, node: _ast.FormattedValue) -> Values:
        values = self.visit(node.value)
        if node.format_spec is None and node.conversion in (-1, ord("s")):
            return values
        self.visit_all([node.format_spec])
        return self.as_text(values)

    def on_Name(self, node: _ast.Name) -> Values:
        name = node.id
        variable = self.scope.find(name)
        if variable is None:
            values = self.member("builtins", name)
            return values if name in _BUILT_IN else ()  # a later pass may know it
        values = self.read(variable)
        is_global = variable is self.root.variables.get(name)
        if is_global and name in _BUILT_IN and not self.is_certain(variable):
            return union(values, self.member("builtins", name))  # it may not be assigned yet
        return values

    def on_NamedExpr(self, node: _ast.NamedExpr) -> Values:
        values = self.visit(node.value)
        inner = self.scope
        self.scope = next(scope for scope in inner.outwards() if scope not in self.comprehensions)
        self.bind_name(node.target.id, values, in_order=False)
        self.scope = inner
        return values

    def on_Attribute(self, node: _ast.Attribute) -> Values:
        return self.attribute(self.visit(node.value), node.attr)

    def on_Subscript(self, node: _ast.Subscript) -> Values:
        owners, keys = self.visit(node.value), self.visit(node.slice)
        if isinstance(node.slice, _ast.Slice):
            count = _trimmed_length(node.slice)
            if count and all(isinstance(owner, str) for owner in owners):
                return tuple(paths.trimmed(text, count) for text in printed(owners))
            return self.sliced(owners)
        return self.index(owners, keys)

    def on_Slice(self, node: _ast.Slice) -> Values:
        return self.escape(self.visit_all([node.lower, node.upper, node.step]))

    def on_Call(self, node: _ast.Call) -> Values:
        callee = node.func
        owners = self.visit(callee.value if isinstance(callee, _ast.Attribute) else callee)
        walk = self.test if owners == _BOOL else self.visit
        arguments = Arguments(*map(walk, node.args))
        for keyword in node.keywords:
            values = self.visit(keyword.value)
            if keyword.arg is None:
                values = self.escape(values)
            arguments.keywords[keyword.arg or "**"] = values
        arguments.is_spread = "**" in arguments.keywords or _has_star(node.args)
        if isinstance(callee, _ast.Attribute):
            return self.call_method(owners, callee.attr, arguments)
        if owners in (_EXEC, _EVAL) and arguments.fit(1):
            return self.run_text(arguments.get(0), expression=owners == _EVAL)
        return self.apply(owners, arguments)

    def on_Starred(self, node: _ast.Starred) -> Values:
        return self.iterate(self.visit(node.value))

    def on_List(self, node: _ast.List | _ast.Tuple) -> Values:
        if _has_star(node.elts):
            return self.collection(self.visit_all(node.elts))
        return self.sequence([self.visit(item) for item in node.elts])

    on_Tuple = on_List

    def on_Set(self, node: _ast.Set) -> Values:
        return self.collection(self.visit_all(node.elts))

    def on_Dict(self, node: _ast.Dict) -> Values:
        box = self.box("mapping")
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                self.put_entry(box, ANYTHING, self.escape(self.visit(value)))
            else:
                self.put_entry(box, self.visit(key), self.visit(value))
        return (box,)

    def on_ListComp(self, node: _ast.ListComp | _ast.SetComp | _ast.DictComp) -> Values:
        first = self.iterate(self.visit(node.generators[0].iter))
        self.within(node, lambda: self.loop(node, lambda: self._generate(node, first)))
        return (self.box("mapping" if isinstance(node, _ast.DictComp) else "list"),)

    on_SetComp = on_DictComp = on_ListComp

    def on_GeneratorExp(self, node: _ast.GeneratorExp) -> Values:
        """As a function, since it runs later."""
        first = self.iterate(self.visit(node.generators[0].iter))

        def body(_: Function) -> None:
            self.loop(node, lambda: self._generate(node, first))

        self.define(node, [], body, is_variadic=False)
        return (self.box("list"),)

    def _generate(
        self, node: _ast.ListComp | _ast.SetComp | _ast.DictComp | _ast.GeneratorExp, first: Values
    ) -> None:
        self.comprehensions.add(self.scope)
        for index, clause in enumerate(node.generators):
            self.bind(clause.target, self.iterate(self.visit(clause.iter)) if index else first)
            for test in clause.ifs:
                self.test(test)
                endings.assume(self, test, holds=True)
        if isinstance(node, _ast.DictComp):
            self.put_entry(self.box("mapping"), self.visit(node.key), self.visit(node.value))
        else:
            self.put(self.box("list"), self.visit(node.elt))

    def named(self, node: _ast.expr) -> Values:
        """What a name, dotted or not, stands for. Nothing for any other expression."""
        start = node
        while isinstance(start, _ast.Attribute):
            start = start.value
        return self.visit(node) if isinstance(start, _ast.Name) else ()

    def test(self, node: _ast.expr) -> Values:
        """Walk an expression of which only the truth is used. That of a variable is no secret."""
        if isinstance(node, _ast.Call) and len(node.args) == 1 and not node.keywords:
            is_lookup = isinstance(node.args[0], _ast.Constant) and _is_lookup(node.func)
            if is_lookup and self.named(node.func) in _LOOKUPS:
                self.visit(node.args[0])
                return ()
        return self.visit(node)

    def visit_if(
        self, test: _ast.expr, nodes: Sequence[_ast.expr | _ast.stmt], *, holds: bool
    ) -> Values:
        """Walk code that runs only if `test` holds, or only if it fails."""
        found: list[Values] = []

        def body() -> None:
            endings.assume(self, test, holds=holds)
            found.append(self.visit_all(nodes))

        self.branch(body)
        return found[0]

    def on_Lambda(self, node: _ast.Lambda) -> Values:
        return self.function(node)

    def on_Yield(self, node: _ast.Yield | _ast.YieldFrom) -> Values:
        if self.scope.owner is not None:  # what a generator returns is in its StopIteration
            self.escape(self.scope.owner.result.read())
        self.give_back(self.escape(self.visit_all([node.value])))
        return ANYTHING

    on_YieldFrom = on_Yield

    def on_IfExp(self, node: _ast.IfExp) -> Values:
        self.test(node.test)
        chosen = self.visit_if(node.test, [node.body], holds=True)
        return union(chosen, self.visit_if(node.test, [node.orelse], holds=False))

    def on_BoolOp(self, node: _ast.BoolOp) -> Values:
        return self.visit_all(node.values)

    def on_UnaryOp(self, node: _ast.UnaryOp) -> Values:
        values = (self.test if isinstance(node.op, _ast.Not) else self.visit)(node.operand)
        self.show(values)
        return SOME_NUMBER if all(isinstance(v, Literal) for v in values) else _derived(values)

    def on_Compare(self, node: _ast.Compare) -> Values:
        *operands, last = map(self.visit, [node.left, *node.comparators])
        if isinstance(node.ops[-1], _ast.In | _ast.NotIn):  # whether a variable is set is no secret
            last = tuple(value for value in last if not isinstance(value, Name))
        values = union(*operands, last)
        self.show(values)
        return _derived(values)

    def on_BinOp(self, node: _ast.BinOp) -> Values:
        return self.operate(self.visit(node.left), node.op, self.visit(node.right))

    def operate(self, left: Values, operator: _ast.operator, right: Values) -> Values:
        if methods.TABLE in left + right:
            self.escape(tuple(value for value in left + right if value != methods.TABLE))
            return _derived(left + right)
        if isinstance(operator, _ast.Add):
            return self.plus(left, right)
        if all(isinstance(value, Literal) for value in left + right):
            return SOME_NUMBER
        if isinstance(operator, _ast.Div):
            return self.divided(left, right)
        if isinstance(operator, _ast.Mod):
            return methods.interpolate(self, left, right)
        if isinstance(operator, _ast.Sub) and all(map(self.is_followed_list, left + right)):
            return self.collection(self.iterate(left), "difference")
        return self.escape(left + right)


def _trimmed_length(bounds: _ast.Slice) -> int | None:
    """N in `[:-N]`."""
    end = bounds.upper
    if bounds.lower or bounds.step or not isinstance(end, _ast.UnaryOp):
        return None
    count = end.operand.value if isinstance(end.operand, _ast.Constant) else None
    return count if isinstance(end.op, _ast.USub) and isinstance(count, int) else None


def _derived(operands: Values) -> Values:
    """What an operator gives. With a table for an operand, that may be another."""
    return (methods.TABLE,) if methods.TABLE in operands else ANYTHING


def _has_star(nodes: Sequence[_ast.expr]) -> bool:
    return any(isinstance(node, _ast.Starred) for node in nodes)


def _is_lookup(callee: _ast.expr) -> bool:
    return isinstance(callee, _ast.Attribute) and callee.attr in ("get", "getenv")
