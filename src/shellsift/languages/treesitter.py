"""Parses text with a tree-sitter grammar, strictly.

Tree-sitter is made for editors: it recovers from errors, and its trees may pass over text. Here
either is a refusal. The result is a plain tree whose spans count characters, not bytes.
"""

from __future__ import annotations

import time

from tree_sitter import Language, Parser

from shellsift.limits import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tree_sitter import TreeCursor

    from shellsift.values import Span

MAX_TEXT = 100_000  # characters
MAX_DEPTH = 150  # nodes inside nodes
MAX_SECONDS = 0.5  # error recovery can take quadratic time
_CHUNK = 4096
_BLANKS = " \t\r\n"


class ParseError(Exception):
    """The grammar does not account for the text at `span`."""

    def __init__(self, span: Span) -> None:
        super().__init__(span)
        self.span = span


class Node:
    """A piece of syntax. The `type` of punctuation or a keyword is its text."""

    __slots__ = ("type", "is_named", "field", "span", "children", "named_children", "_source")

    def __init__(
        self, type: str, is_named: bool, field: str | None, span: Span, source: str
    ) -> None:
        self.type = type
        self.is_named = is_named
        self.field = field  # its role in its parent
        self.span = span
        self.children: list[Node] = []
        self.named_children: list[Node] = []  # those other than punctuation, keywords and comments
        self._source = source

    def __repr__(self) -> str:
        return f"Node({self.type}, {self.children or self.text!r})"

    @property
    def text(self) -> str:
        return self._source[self.span[0] : self.span[1]]

    @property
    def operator(self) -> str | None:
        child = self.child("operator")
        return None if child is None else child.type

    def append(self, child: Node) -> None:
        self.children.append(child)
        if child.is_named and child.type != "comment":
            self.named_children.append(child)

    def child(self, field: str) -> Node | None:
        """The first child with this role."""
        for child in self.children:
            if child.field == field:
                return child
        return None

    def walk(self) -> Iterator[Node]:
        """This node and all inside it, in the order of the text."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.children[::-1]


def parse(grammar: object, text: str) -> Node:
    """The tree of `text`, by the grammar that a package's `language()` returns.

    Only blanks may lie between a node's children. Raises ParseError or LimitError.
    """
    if len(text) > MAX_TEXT:
        raise LimitError(f"the code is longer than {MAX_TEXT:,} characters")
    data = text.encode()
    deadline = time.monotonic() + MAX_SECONDS
    parser = Parser(Language(grammar))
    try:
        # Progress is reported only for a source that is read through a function.
        tree = parser.parse(
            lambda offset, _point: data[offset : offset + _CHUNK],
            progress_callback=lambda _offset, _has_error: time.monotonic() > deadline,
        )
    except ValueError:
        raise LimitError("the code takes too long to parse") from None
    root = _convert(tree.walk(), text, _character_offsets(text))
    if tree.root_node.has_error:  # a missing token may be hidden from the tree
        raise ParseError((0, len(text)))
    _check_covered(text, (0, len(text)), [root])
    return root


def _character_offsets(text: str) -> Sequence[int]:
    """For each byte offset, the index of the character there."""
    if text.isascii():
        return range(len(text) + 1)
    return [*(index for index, char in enumerate(text) for _ in char.encode()), len(text)]


def _convert(cursor: TreeCursor, text: str, offsets: Sequence[int]) -> Node:
    parents: list[Node] = []
    while True:
        found = cursor.node
        assert found is not None
        span = (offsets[found.start_byte], offsets[found.end_byte])
        if found.is_error or found.is_missing:
            raise ParseError(span)
        node = Node(found.type, found.is_named, cursor.field_name, span, text)
        if parents:
            parents[-1].append(node)
        if cursor.goto_first_child():
            parents.append(node)
            if len(parents) > MAX_DEPTH:
                raise LimitError("the code is nested too deeply")
            continue
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return node
            node = parents.pop()
            _check_covered(text, node.span, node.children)


def _check_covered(text: str, span: Span, nodes: list[Node]) -> None:
    position = span[0]
    for node in nodes:
        start, end = node.span
        if start > position and text[position:start].strip(_BLANKS):
            raise ParseError((position, start))
        position = end
    if text[position : span[1]].strip(_BLANKS):
        raise ParseError((position, span[1]))
