"""PowerShell's syntax tree.

| `kind`                   | `text`               | `children`                                |
|--------------------------|----------------------|-------------------------------------------|
| block, script, sub, list |                      | statements, bare or in `{}`, `$()`, `@()` |
| paren                    |                      | one statement                             |
| branches, loop           |                      | parts that may run, once or repeatedly    |
| condition                | "if" in an `if`      | a statement whose output is dropped       |
| chain                    | `&&` and `||`        | pipelines                                 |
| foreach                  | its variable         | the items, the body                       |
| switch                   |                      | the items, then conditions and bodies     |
| catch, leave             | for leave, a keyword | the body; any value                       |
| assign                   | the operator         | the target, a statement                   |
| pipeline                 |                      | commands, after at most one expression    |
| redirected               |                      | a stage, then its redirects               |
| redirect                 | the operator         | the target, unless it merges streams      |
| command                  | `&`, `.` or nothing  | the name, then the arguments              |
| parameter                | as typed, less a `:` | the value after that `:`                  |
| bare, string, number     | the value            |                                           |
| joined                   | "bare" if unquoted   | the pieces of an expandable string        |
| variable, type           | the lower-case name  |                                           |
| array, hash              |                      | the items; keys and values in turn        |
| operation                | operators, by blanks | the operands, with no regard to priority  |
| unary, cast              | the operator or type | the operand                               |
| member, call             | the lower-case name  | the object or type, then any arguments    |
| index, lookup            |                      | the object; an index, or a computed name  |
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.values import Span


class Node:
    __slots__ = ("kind", "span", "text", "children")

    def __init__(
        self, kind: str, span: Span, text: str = "", children: Sequence[Node] = ()
    ) -> None:
        self.kind = kind
        self.span = span
        self.text = text
        self.children = children

    def __repr__(self) -> str:
        return f"Node({self.kind}, {self.text!r}, {list(self.children)})"
