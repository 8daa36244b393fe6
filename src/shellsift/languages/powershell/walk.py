"""Walks a PowerShell script, and finds what is known of each value in it."""

from __future__ import annotations

from shellsift.languages import windows
from shellsift.languages.powershell import objects, paths, programs, variables
from shellsift.languages.powershell.binding import Cmdlets
from shellsift.languages.powershell.cmdlets import Run
from shellsift.languages.powershell.members import Members
from shellsift.languages.powershell.objects import (
    ANY_DATA,
    ANY_TEXT,
    ANYTHING,
    DATA,
    EMPTY,
    NEW_TABLE,
    NULL,
    TABLE,
    Value,
)
from shellsift.languages.powershell.parser import parse
from shellsift.languages.powershell.scope import Scope
from shellsift.languages.powershell.syntax import Node, Refusal
from shellsift.shapes import ANY, NUMBER
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from shellsift.call import Call
    from shellsift.values import Stream

# The other operators may return their operands, or some of their items.
_MAKE_DATA = ("f", "join", "split", "replace", "and", "or", "xor", "is", "isnot", "/", "%", "-")
_CANNOT_FAIL = ("string", "bare", "number", "variable", "joined", "array", "list", "hash")


def judge(text: str, call: Call) -> Stream:
    try:
        Walker(call).block(parse(text))
    except Refusal as refusal:
        call.unknown(f"in PowerShell, {refusal} is not understood", Word("", refusal.span))
    call.take_input()
    if call.place.windows:
        windows.refuse_other_names(call)
    return UNKNOWN


def _cannot_fail(node: Node) -> bool:
    return node.kind in _CANNOT_FAIL and all(map(_cannot_fail, node.children))


class Walker:
    """Has a method for each kind of node, which records its effects and returns its value."""

    __slots__ = ("scope", "members", "cmdlets", "launcher")

    def __init__(self, call: Call) -> None:
        self.scope = Scope(call)
        self.members = Members(self.scope)
        self.cmdlets = Cmdlets(call)
        self.launcher = call.part.label  # "pwsh", "powershell", or nothing for the outer shell

    @property
    def may_be_legacy(self) -> bool:
        """Whether this may be Windows PowerShell 5.1."""
        return self.launcher == "powershell" or (not self.launcher and self.scope.call.place.windows)

    def value(self, node: Node) -> Value:
        self.scope.call.dispatcher.spend(1)
        visit: Callable[[Node], Value] = getattr(self, f"_{node.kind}")
        return visit(node)

    def _refuse(self, node: Node, label: str, reason: str) -> Value:
        self.scope.part(label, node.span).unknown(reason)
        return ANYTHING

    def _maybe(self, node: Node, current: Value | None = None) -> Value:
        return self.scope.maybe(lambda: self.value(node), current)

    # Statements.

    def block(self, node: Node) -> Value:
        outputs = []
        for statement in node.children:
            value = self.value(statement) if _is_simple(statement) else self._maybe(statement)
            if statement.kind != "assign":
                outputs.append(value)
        if len(outputs) == 1 and _cannot_fail(node.children[-1]) and outputs[0].kind != TABLE:
            return outputs[0] if len(node.children) == 1 else objects.collected(outputs)
        return objects.collected(outputs)

    _block = block

    def _sub(self, node: Node) -> Value:
        return self.scope.maybe(lambda: self.block(node))

    def _list(self, node: Node) -> Value:
        value = self._sub(node)
        if value.sequence is not None:
            return value
        return value.some if value.shapes else EMPTY

    def _branches(self, node: Node) -> Value:
        return objects.collected([self._maybe(child) for child in node.children])

    def _chain(self, node: Node) -> Value:
        """`a && b`: each runs only after all before it, unless `||` skips some."""
        first = self.value(node.children[0])
        rest = Node("branches" if "||" in node.text else "block", node.span, "", node.children[1:])
        return objects.collected([first, self._maybe(rest)])

    def _condition(self, node: Node) -> Value:
        self.value(node.children[0])
        return NULL

    def _loop(self, node: Node) -> Value:
        return self.scope.repeat(lambda: self._branches(node)).some

    def _foreach(self, node: Node) -> Value:
        items = self.value(node.children[0])

        def body() -> Value:
            self._set(node.text, items.item, node, surely=True)
            return self.value(node.children[1])

        return self.scope.repeat(body).some

    def _switch(self, node: Node) -> Value:
        items = self.value(node.children[0])
        clauses = Node("branches", node.span, "", node.children[1:])
        return self.scope.repeat(lambda: self.value(clauses), items.item).some

    def _catch(self, node: Node) -> Value:
        return self._maybe(node.children[0], ANYTHING)

    def _leave(self, node: Node) -> Value:
        value = self.block(node)
        return value if node.text == "return" else NULL

    def _assign(self, node: Node) -> Value:
        target, source = node.children
        value = self.value(source)
        if target.kind == "cast" and target.children[0].kind == "variable":
            self.scope.types[target.children[0].text] = target.text
            target = target.children[0]
        if node.text != "=":
            is_new = target.kind == "variable" and target.text.isidentifier()
            if is_new and target.text not in self.scope.variables:
                self._set(target.text, NULL, node, surely=False)
            old = self.value(target)
            mixed = objects.either([old, value]).opaque
            value = objects.added(old, value) if node.text == "+=" else mixed
        self._store(target, value, node.text == "=" and _cannot_fail(source))
        return value.opaque if target.text in self.scope.types else value

    def _store(self, target: Node, value: Value, surely: bool) -> None:
        if target.kind == "variable":
            self._set(target.text, value, target, surely=surely)
        elif target.kind == "array":
            for item in target.children:
                self._store(item, value.opaque, surely=False)
        elif target.kind not in ("member", "index"):
            self._refuse(target, "=", "this target is not understood")
        elif target.children[0].kind == "type":
            if (target.children[0].text, target.text[-10:]) != ("console", "utencoding"):
                self._refuse(target, "=", "sets a .NET type's property")
        else:
            owner, *index = [self.value(child) for child in target.children]
            if owner.kind == objects.FILE:
                self.scope.part("=", target.span).changes("changes a file's properties")
            elif owner.kind != TABLE or not all(v.is_inert for v in (value, *index)):
                self._refuse(target, "=", "changes an object that is not a table of plain data")

    def _set(self, name: str, value: Value, node: Node, *, surely: bool) -> None:
        if name in self.scope.types:
            value = objects.either([self.members.cast(self.scope.types[name], value, node.span)])
            surely = False
        variables.write(self.scope, name, value, node.span, surely=surely)

    # Pipelines.

    def _pipeline(self, node: Node) -> Value:
        """The stages take turns, so what a later one sets can reach an earlier one."""

        def stages() -> Value:
            given, taken = None, set[str]()
            for stage in node.children:
                mark = len(self.scope.history)
                given = self._stage(stage, given)
                names = {name for name, _ in self.scope.history[mark:]}
                if names & taken:
                    self._refuse(stage, "|", f"two stages set {min(names & taken)}")
                taken |= names
            return given or NULL

        return self.scope.repeat(stages)

    def _stage(self, node: Node, given: Value | None) -> Value:
        if node.kind == "command":
            return self._command(node, given)
        return self._redirected(node, given) if node.kind == "redirected" else self.value(node)

    def _redirected(self, node: Node, given: Value | None = None) -> Value:
        stage, *redirects = node.children
        self._redirect_targets(redirects)
        value = self._stage(stage, given)
        if any(not redirect.children for redirect in redirects):
            # A cmdlet's error holds the object that it failed on; a program's is a line of text.
            first = stage.children[0] if stage.kind == "command" else stage
            is_native = first.kind == "bare" and self._meanings(first.text.lower())[0] is None
            return ANY_DATA if is_native else ANYTHING
        return value.counted(many=value.many, optional=True)

    def _redirect_targets(self, redirects: Sequence[Node]) -> None:
        for redirect in redirects:
            for target in redirect.children:
                names = [name for name in self.value(target).strings if name]
                call = self.scope.part(redirect.text, redirect.span)
                for word in (Word(name, target.span) for name in names):
                    found = paths.resolve(call, word, self.scope.places, shows=False)
                    for path in found or [ANY]:
                        windows.writes_file(call, word.with_shape(path))

    def _command(self, node: Node, given: Value | None = None) -> Value:
        first = node.children[0]
        if first.kind == "script" and len(node.children) == 1:
            current = objects.either([self.scope.current, ANYTHING]) if given else None
            return self.scope.maybe(lambda: self.block(first), current)
        name = self.value(first).exact or ANY
        word = Word(name, first.span)
        if node.text == "." or name.lower().endswith(".ps1"):
            for argument in node.children[1:]:
                self.value(argument)
            self.scope.part(str(word), node.span).runs("runs a script that is not in the command")
            return ANYTHING
        node = Node("command", node.span, "", [Node("bare", first.span, name), *node.children[1:]])
        outputs = []
        cmdlet, is_native = self._meanings(name.lower())
        if cmdlet is not None:
            outputs.append(Run(self, self.cmdlets.get(cmdlet), node, given).judge())
        if is_native:
            outputs.append(programs.run(self, word, node, given))
        return objects.either(outputs)

    def _meanings(self, name: str) -> tuple[str | None, bool]:
        """The cmdlet that `name` may stand for, and whether it may be a native program."""
        if name in self.cmdlets.names:
            return self.cmdlets.names[name], False
        call, cmdlet = self.scope.call, self.cmdlets.windows_names.get(name)
        # On Linux, `powershell` may be pwsh, or a link to the Windows program.
        if not (call.place.windows or call.place.remote or self.launcher == "powershell"):
            return None, True
        if cmdlet == "Invoke-WebRequest":  # PowerShell 7 dropped the aliases curl and wget
            is_legacy = self.launcher == "powershell" and call.place.windows
            return (cmdlet if self.may_be_legacy else None), not is_legacy
        return cmdlet, cmdlet is None or not call.place.windows

    # Expressions.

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
        return self.value(node.children[0])

    def _array(self, node: Node) -> Value:
        return objects.array([self.value(child) for child in node.children])

    def _hash(self, node: Node) -> Value:
        values = [self.value(child) for child in node.children]
        return NEW_TABLE if all(value.is_inert for value in values) else ANYTHING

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
            values = map(self.value, operand.children[1::2])
            return objects.record({k.text.lower(): v for k, v in zip(keys, values, strict=True)})
        return self.members.cast(node.text, self.value(operand), node.span)

    def _unary(self, node: Node) -> Value:
        operand = node.children[0]
        if node.text in ("++", "--"):
            one = Node("number", node.span, "1")
            return self._assign(Node("assign", node.span, "-=", [operand, one])) and ANY_DATA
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

    def _member(self, node: Node) -> Value:
        owner = node.children[0]
        if owner.kind == "type":
            return self.members.static(owner.text, node.text, (), node.span)
        return self.members.get(self.value(owner), node.text, node.span)

    def _call(self, node: Node) -> Value:
        first, *rest = node.children
        if first.kind == "type":
            return self.members.static(first.text, node.text, [*map(self.value, rest)], node.span)
        owner = self.value(first)
        if node.text in ("where", "foreach") and len(rest) == 1 and rest[0].kind == "script":
            output = self.scope.repeat(lambda: self.block(rest[0]), owner.item)
            # The result is a list that can be changed, so its items are not kept track of.
            return (owner if node.text == "where" else output).opaque
        return self.members.call(owner, node.text, [*map(self.value, rest)], node.span)


def _is_simple(statement: Node) -> bool:
    """Whether a statement sets nothing before it may fail, so that it needs no second reading."""
    if statement.kind == "assign":
        return statement.children[1].kind != "assign" and _cannot_fail(statement.children[1])
    if statement.kind == "chain":
        return _is_simple(statement.children[0])
    return statement.kind == "command" and all(
        _cannot_fail(child) or (child.kind == "parameter" and not child.children)
        for child in statement.children
    )
