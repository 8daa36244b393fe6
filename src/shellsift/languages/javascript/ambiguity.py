"""Finds the places where the grammar's reading of the text could differ from V8's."""

from __future__ import annotations

from itertools import pairwise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.treesitter import Node

_OTHER_LINE_ENDS = "\r\u2028\u2029"
# The tokens after which `/` starts a regular expression, or divides, whatever the context.
_BEFORE_PATTERN = (*"([{,;:?=!+", "=>", "&&", "||", "??", "${", "return")
_BEFORE_DIVISION = ("identifier", "property_identifier", "number", ")", "]")
_NEVER_AFTER_TYPE = ("identifier", "number", "'", '"', "-", "new")
_POSTFIX = ("call_expression", "member_expression", "subscript_expression")
_OPEN_ENDED = ("expression_statement", "lexical_declaration", "variable_declaration")
_GO_ON = ("(", "[", "`")  # a line that starts so continues one that has no semicolon


def first(tree: Node, text: str) -> Node | None:
    """The first such node, if there is one."""
    if any(char in text.replace("\r\n", "") for char in _OTHER_LINE_ENDS):
        return tree
    previous: Node | None = None  # the last token
    token_end = 0  # the parts of a regular expression are no tokens of their own
    may_be_in_type = False  # there has been a `<`
    for node in tree.walk():
        if node.type == "comment" or node.span[0] < token_end:
            continue
        if node.children and node.type != "regex":
            if _is_misjoined(node):
                return node
            continue
        if _is_misread(previous, node, text):
            return node
        if may_be_in_type and previous is not None and _may_end_type(previous, node, text):
            return previous
        may_be_in_type |= node.type in ("<", "<<")
        previous, token_end = node, node.span[1]
    return None


def _is_misread(previous: Node | None, token: Node, text: str) -> bool:
    """Whether V8 may find another token here: a division, a pattern or a comment."""
    if token.type == "regex":
        return previous is not None and previous.type not in _BEFORE_PATTERN
    if token.type in ("/", "/="):
        return not _divides(previous, token, text)
    if token.type in ("<", "--"):  # in a script these start comments
        return text.startswith(("<!--", "-->"), token.span[0])
    return token.type == "html_comment"


def _may_end_type(token: Node, following: Node, text: str) -> bool:
    """Where V8 refuses the code, Node 22 and later try TypeScript, in which `f<T>(x)` is a call."""
    if token.type not in (">", ">>", ">>>"):
        return False
    is_operand = following.type in _NEVER_AFTER_TYPE and following.text not in ("as", "satisfies")
    return not is_operand or "\n" in text[token.span[1] : following.span[0]]


def _divides(previous: Node | None, slash: Node, text: str) -> bool:
    if previous is None or previous.type not in _BEFORE_DIVISION:
        return False
    return "\n" not in text[previous.span[1] : slash.span[0]]


def _is_misjoined(node: Node) -> bool:
    """Whether V8 may end a statement where the grammar goes on, or the other way round."""
    start = node.children[0]
    if start.type == "arrow_function" and node.type.endswith("_expression"):
        return node.type != "sequence_expression"
    if start.type == "update_expression" and node.type in _POSTFIX:
        return True
    for before, after in pairwise(node.named_children):
        if before.type in _OPEN_ENDED and before.text[-1] != ";" and after.text.startswith(_GO_ON):
            return True
    return False
