"""Refuses a `return`, `break`, `continue` or `exit` that leaves an expression half evaluated.

What the expression has collected by then becomes the output of the script block around it:
`& { $x = $(Get-Item a; return) }` outputs the file.
"""

from __future__ import annotations

from shellsift.languages.scanner import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.powershell.syntax import Node

_JUMPS = frozenset(("return", "break", "continue", "exit"))
_STATEMENTS = ("block", "branches", "catch")
_LOOPS = ("loop", "foreach", "switch")
_COMMANDS = ("chain", "pipeline", "redirected", "command", "script")


def check(node: Node, allowed: frozenset[str] = _JUMPS) -> None:
    """Raise Refusal if `node` holds a jump that leaves it, other than those `allowed`."""
    if node.kind == "leave" and node.text in _JUMPS - allowed:
        raise Refusal(f"`{node.text}` out of an expression or a script block", node.span[0])
    for child in node.children:
        check(child, _allowed_in(child, node, allowed))


def _allowed_in(child: Node, parent: Node, allowed: frozenset[str]) -> frozenset[str]:
    if parent.kind in _STATEMENTS:
        return allowed
    if parent.kind in _LOOPS and child.kind == "block":
        return allowed | {"break", "continue"}
    kept = allowed & {"exit"} if parent.kind in _COMMANDS else frozenset()
    return kept | {"return"} if parent.kind == "script" else kept
