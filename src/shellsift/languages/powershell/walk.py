"""Walks the statements, pipelines and commands of a PowerShell script."""

from __future__ import annotations

from shellsift.languages import other_shells, windows
from shellsift.languages.powershell import jumps, objects, paths, programs, type_names, variables
from shellsift.languages.powershell.binding import Cmdlets
from shellsift.languages.powershell.cmdlets import Run
from shellsift.languages.powershell.evaluate import Evaluator
from shellsift.languages.powershell.objects import (
    ANY_DATA,
    ANYTHING,
    EMPTY,
    NULL,
    TABLE,
    Value,
)
from shellsift.languages.powershell.parser import parse
from shellsift.languages.powershell.scope import LIVE_NAMES, TYPE_KEY
from shellsift.languages.powershell.syntax import Node
from shellsift.languages.scanner import Refusal
from shellsift.shapes import ANY
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.values import Stream

_LITERALS = ("string", "bare", "number")
_COLLECTIONS = ("joined", "array", "list", "hash")
_MAY_GIVE_NULL = ("variable", "member", "lookup", "index", "call", "operation", "assign")
_SETTABLE = ("console::inputencoding", "console::outputencoding")


def judge(text: str, call: Call) -> Stream:
    other_shells.check_length(text)
    try:
        tree = parse(text)
        jumps.check(tree)
        Walker(call).block(tree)
    except Refusal as refusal:
        refusal.record(call, "PowerShell")
    call.take_input()
    if call.place.windows:
        windows.refuse_other_names(call)
    return UNKNOWN


def _as_output(node: Node, value: Value) -> Value:
    """A command that finds nothing outputs nothing, but an expression outputs $null."""
    while node.kind in ("paren", "redirected"):
        node = node.children[0]
    is_cast = node.kind == "cast" and node.text != "void"
    return value.emitted if is_cast or node.kind in _MAY_GIVE_NULL else value


class Walker(Evaluator):
    """Adds statements and pipelines to expressions."""

    __slots__ = ("cmdlets", "launcher")

    def __init__(self, call: Call) -> None:
        super().__init__(call)
        self.cmdlets = Cmdlets(call)
        self.launcher = call.part.label  # "pwsh", "powershell", or nothing for the outer shell

    @property
    def may_be_legacy(self) -> bool:
        """Whether this may be Windows PowerShell 5.1."""
        return self.launcher == "powershell" or (
            not self.launcher and self.scope.call.place.windows
        )

    # Statements.

    def block(self, node: Node) -> Value:
        outputs = []
        for statement in node.children:
            is_atomic = self._is_atomic(statement)
            value = self.value(statement) if is_atomic else self._maybe(statement)
            if statement.kind != "assign":
                outputs.append(_as_output(statement, value))
        is_sure = len(node.children) == 1 and self._cannot_fail(node.children[0])
        # Output is unrolled, so a list gives up its items and an array of one is that one.
        if is_sure and outputs[0].kind != TABLE and len(outputs[0].sequence or ()) != 1:
            return outputs[0]
        return objects.collected(outputs)

    _block = block

    def _is_atomic(self, statement: Node) -> bool:
        """Whether a statement cannot fail after it has set a variable or the directory."""
        if statement.kind == "assign":
            return self._cannot_fail(statement.children[1])
        if statement.kind == "chain":
            return self._is_atomic(statement.children[0])
        return statement.kind == "command" and all(
            self._cannot_fail(child) or (child.kind == "parameter" and not child.children)
            for child in statement.children
        )

    def _cannot_fail(self, node: Node) -> bool:
        if node.kind == "variable":  # under Set-StrictMode, reading an unset one is an error
            value = self.scope.variables.get(node.text)
            return value is None or not value.optional or not self.scope.may_be_strict
        if node.kind == "hash" and any(key.kind not in _LITERALS for key in node.children[::2]):
            return False  # a computed key may be $null, or come twice
        if node.kind in _COLLECTIONS:
            return all(map(self._cannot_fail, node.children))
        return node.kind in _LITERALS

    def _sub(self, node: Node) -> Value:
        return self.scope.maybe(lambda: self.block(node))

    def _list(self, node: Node) -> Value:
        value = self._sub(node)
        if value.sequence is not None:
            return value
        return value.some if value.shapes else EMPTY

    def _branches(self, node: Node) -> Value:
        return objects.collected([_as_output(part, self._maybe(part)) for part in node.children])

    def _chain(self, node: Node) -> Value:
        """`a && b`: each runs only after all before it, unless `||` skips some."""
        first = _as_output(node.children[0], self.value(node.children[0]))
        rest = Node("branches" if "||" in node.text else "block", node.span, "", node.children[1:])
        return objects.collected([first, self._maybe(rest)])

    def _condition(self, node: Node) -> Value:
        if node.text == "if":
            self.truth(node.children[0])
        else:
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
        items = self.value(node.children[0]).emitted
        clauses = Node("branches", node.span, "", node.children[1:])
        return self.scope.repeat(lambda: self.value(clauses), items.item).some

    def _catch(self, node: Node) -> Value:
        return self._maybe(node.children[0], ANYTHING)

    def _leave(self, node: Node) -> Value:
        value = self._branches(node)
        return value if node.text == "return" else NULL

    def _assign(self, node: Node) -> Value:
        target, source = node.children
        surely = node.text == "=" and self._cannot_fail(source)
        value = self._maybe(source)  # the target may be read before the source sets it
        declared = None
        if target.kind == "cast" and target.children[0].kind == "variable":
            declared, target = target.text, target.children[0]
        if node.text != "=":
            value = self._combined(target, node.text, value)
        if declared is None:
            self._store(target, value, surely=surely)
        else:
            self.scope.types.setdefault(target.text, set()).add(declared)
            converted = self.members.cast(declared, value, target.span)
            variables.write(self.scope, target.text, converted, target.span, surely=False)
        return value.opaque if target.text in self.scope.types else value

    def _combined(self, target: Node, operator: str, value: Value) -> Value:
        """What `target += value`, or another compound assignment, stores."""
        is_variable = target.kind == "variable" and target.text.isidentifier()
        if is_variable and target.text not in self.scope.variables:
            self._set(target.text, NULL, target, surely=False)
        old = self.value(target)
        if operator != "+=":
            return objects.either([old, value]).opaque
        # In a script block, `+=` starts from $null even if the variable is set outside.
        return objects.either([objects.added(old, value), value])

    def _store(self, target: Node, value: Value, *, surely: bool) -> None:
        if target.kind == "variable":
            self._set(target.text, value, target, surely=surely)
        elif target.kind == "array":
            for item in target.children:
                self._store(item, value.opaque, surely=False)
        elif target.kind not in ("member", "index"):
            self._refuse(target, "=", "this target is not understood")
        elif target.children[0].kind == "type":
            if f"{target.children[0].text}::{target.text}" not in _SETTABLE:
                self._refuse(target, "=", "sets a .NET type's property")
        else:
            owner, *index = [self.value(child) for child in target.children]
            type_names.note_key(self.scope, index[0] if index else objects.text(target.text))
            if owner.kind == objects.FILE:
                self.scope.part("=", target.span).changes("changes a file's properties")
            elif owner.kind != TABLE or not all(v.is_inert for v in (value, *index)):
                self._refuse(target, "=", "changes an object that is not a table of plain data")

    def _set(self, name: str, value: Value, node: Node, *, surely: bool) -> None:
        if types := self.scope.types.get(name):
            # The declaration may have been skipped, and does not hold inside a script block.
            converted = [self.members.cast(each, value, node.span) for each in sorted(types)]
            value, surely = objects.either([value, *converted]), False
        variables.write(self.scope, name, value, node.span, surely=surely)

    # Pipelines.

    def _pipeline(self, node: Node) -> Value:
        """The stages take turns, so what a later one sets can reach an earlier one."""

        def stages() -> Value:
            given, taken = None, set[str]()
            for stage in node.children:
                mark = len(self.scope.history)
                given = _as_output(stage, self._stage(stage, given))
                names = {name for name, _ in self.scope.history[mark:]} - {LIVE_NAMES, TYPE_KEY}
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
        # Targets are evaluated from right to left, and after a command's arguments.
        self.scope.repeat(lambda: self._redirect_targets(redirects))
        mark = len(self.scope.history)
        value = self._stage(stage, given)
        if len(self.scope.history) > mark:
            self.scope.repeat(lambda: self._redirect_targets(redirects))
        if any(not redirect.children for redirect in redirects):  # such as 2>&1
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
            entry = self.cmdlets.get(cmdlet)
            # A cmdlet runs its script blocks in an order of its own, and each sees what others set.
            run = self.scope.repeat(lambda: Run(self, entry, node, given).apply_roles())
            outputs.append(run.output())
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
