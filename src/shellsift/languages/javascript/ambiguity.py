"""Finds the places where the grammar's reading of the text could differ from V8's."""

from __future__ import annotations

from itertools import pairwise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.treesitter import Node

_OTHER_LINE_ENDS = "\r\u2028\u2029"
# After these, `/` starts a regular expression whatever the context; after those, it divides.
_BEFORE_PATTERN = (*"([{,;:?=!+", "=>", "&&", "||", "??", "${", "return")
_BEFORE_DIVISION = ("identifier", "property_identifier", "number", ")", "]")
_POSTFIX = ("call_expression", "member_expression", "subscript_expression")
_OPEN_ENDED = ("expression_statement", "lexical_declaration", "variable_declaration")


def first(tree: Node, text: str) -> Node | None:
    """The first such node, if there is one."""
    if any(char in text.replace("\r\n", "") for char in _OTHER_LINE_ENDS):
        return tree
    previous: Node | None = None  # the last token
    pattern_end = 0
    for node in tree.walk():
        if node.type == "comment" or node.span[0] < pattern_end:
            continue
        if node.type == "html_comment" or _is_misjoined(node):
            return node
        if node.type == "regex":
            if previous is not None and previous.type not in _BEFORE_PATTERN:
                return node
            previous, pattern_end = node, node.span[1]
        elif not node.children:
            if node.type in ("/", "/=") and not _divides(previous, node, text):
                return node
            if node.type in ("<", "--") and text.startswith(("<!--", "-->"), node.span[0]):
                return node  # these start comments in a script
            previous = node
    return None


def _divides(previous: Node | None, slash: Node, text: str) -> bool:
    if previous is None or previous.type not in _BEFORE_DIVISION:
        return False
    return "\n" not in text[previous.span[1] : slash.span[0]]


def _is_misjoined(node: Node) -> bool:
    """Whether V8 may end a statement where the grammar goes on, or the other way round."""
    start = node.children[0] if node.children else node
    if start.type == "arrow_function" and node.type.endswith("_expression"):
        return node.type != "sequence_expression"
    if start.type == "update_expression" and node.type in _POSTFIX:
        return True
    operators = [part.child("operator") for part in (start, node)]
    if [operator and operator.type for operator in operators] == ["<", ">"]:
        return True  # newer Nodes fall back on TypeScript, where `f<a>(b)` is a call
    return any(
        before.type in _OPEN_ENDED and before.text[-1] != ";" and after.text[:1] in ("(", "[", "`")
        for before, after in pairwise(node.named_children)
    )
