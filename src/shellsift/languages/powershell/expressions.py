"""The middle layer of the PowerShell parser: expressions."""

from __future__ import annotations

import re

from shellsift.languages.powershell.syntax import Node
from shellsift.languages.powershell.words import ENDS, Words
from shellsift.languages.scanner import DIGITS, LETTERS, NAME, names
from shellsift.limits import MAX_NESTING, LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

NUMBER = re.compile(
    r"(0x[0-9a-f]*|0b[01]*|([0-9]+(\.(?!\.)[0-9]*)?|\.[0-9]+)(e[+-]?[0-9]+)?)"
    r"(u?[lsy]|[udn])?([kmgtp]b)?",
    re.IGNORECASE | re.ASCII,
)
# These operators may have `i` or `c` before them, to ignore or heed letter case.
_CASED = names("""
    eq ne gt ge lt le like notlike match notmatch contains notcontains in notin replace split
""")
_UNCASED = names("and or xor band bor bxor shl shr f join is isnot as")
_UNARY = ("not", "bnot", "join", "split")
_EXPRESSION_STARTS = frozenset("$(@\"'[{!,+-")
_IN_TYPE = NAME | {"."}


class Expressions(Words):
    __slots__ = ("depth",)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.depth = 0

    def statement(self) -> Node:
        raise NotImplementedError

    def parenthesised(self) -> Node:
        raise NotImplementedError

    def descend(self) -> None:
        self.depth += 1
        if self.depth > 2 * MAX_NESTING:  # a bracket costs a statement and an operand
            raise LimitError("the PowerShell code is nested too deeply")

    def at_expression(self) -> bool:
        return self.peek() in _EXPRESSION_STARTS or self._number_end() > 0

    def _number_end(self) -> int:
        """Where the number that starts here ends; 0 if a word such as `7z` starts here."""
        match = NUMBER.match(self.text, self.position)
        if match is None:
            return 0
        after = self.text[match.end() : match.end() + 1]
        return match.end() if after in ENDS or after in "+-*/%]<>=!#." else 0

    def expression(self, *, commas: bool = True) -> Node:
        """Without `commas` a comma ends it, as among a method's arguments."""
        start = self.position
        operators, operands = [], [self._operand(commas=commas)]
        while operator := self._operator():
            self.skip_lines()
            operators.append(operator)
            operands.append(self._operand(commas=commas))
        if not operators:
            return operands[0]
        return Node("operation", (start, operands[-1].span[1]), " ".join(operators), operands)

    def _operator(self) -> str:
        self.skip()
        char, after = self.peek(), self.peek(1)
        if char == "-" and after in LETTERS:
            self.take()
            name = self.run_of(LETTERS).lower()
            if name in _CASED or name in _UNCASED:
                return name
            if name[0] in "ic" and name[1:] in _CASED:
                return name[1:]
            raise self.refusal(f"the operator -{name}")
        if self.accept("..") or self.accept("?? "):
            return char * 2
        is_arithmetic = char in ("+", "-", "*", "/", "%") and after not in ("=", ">", char)
        return self.take() if is_arithmetic or self.at("? ", ": ") else ""

    def _operand(self, *, commas: bool) -> Node:
        return self.separated(self._unary) if commas else self._unary()

    def separated(self, item: Callable[[], Node]) -> Node:
        """One `item`, or an array of several with commas between them."""
        items = [item()]
        self.skip()
        while self.accept(","):
            self.skip_lines()
            items.append(item())
            self.skip()
        span = (items[0].span[0], items[-1].span[1])
        return Node("array", span, "", items) if len(items) > 1 else items[0]

    def _prefix(self) -> str:
        """Take a unary operator, if one comes next."""
        start = self.position
        if self.accept("++") or self.accept("--"):
            return self.text[start : self.position]
        if self.peek() not in ("!", ",", "+", "-"):
            return ""
        char = self.take()
        name = self.run_of(LETTERS).lower() if char == "-" else ""
        if name and name not in _UNARY:
            self.position = start
            return ""
        return name or char

    def _unary(self) -> Node:
        start = self.position
        self.descend()
        if operator := self._prefix():
            self.skip_lines()
            operand = self._unary()
            node = self.node("array" if operator == "," else "unary", start, operator, operand)
        else:
            node = self._typed() if self.peek() == "[" else self.postfix(self.primary())
            self.skip()
            if self.accept("++") or self.accept("--"):
                node = self.node("unary", start, "++", node)
        self.depth -= 1
        return node

    def type_name(self) -> Node:
        start = self.position
        self.expect("[")
        name, depth = "", 1
        while depth:
            name += self.run_of(_IN_TYPE).lower().removeprefix("system.")
            if self.peek() not in ("[", "]", ","):
                raise self.unexpected()
            name += self.take()
            depth += (name[-1] == "[") - (name[-1] == "]")
        return self.node("type", start, name[:-1])

    def _typed(self) -> Node:
        """A static member, a cast, or a type as a value."""
        name = self.type_name()
        if self.accept("::"):
            return self.postfix(self._member(name))
        self.skip()
        start = self.position
        is_cast = self.peek() != "," and (
            self._prefix() or (self.peek() != "-" and self.at_expression())
        )
        self.position = start
        return self.node("cast", name.span[0], name.text, self._unary()) if is_cast else name

    def primary(self) -> Node:
        start = self.position
        if self.accept("$("):
            return self.statements("sub", ")", start)
        if self.accept("@("):
            return self.statements("list", ")", start)
        if self.accept("{"):
            return self.statements("script", "}", start)
        if self.accept("@{"):
            return self._hash(start)
        if self.peek() == "(":
            return self.node("paren", start, "", self.parenthesised())
        if self.at("'", '"', "@'", '@"'):
            return self.string()
        if self.at_variable():
            return self.variable()
        end = self._number_end()
        if not end:
            raise self.unexpected()
        self.position = end
        return self.node("number", start, self.text[start:end])

    def postfix(self, node: Node) -> Node:
        """`node` with the members and indexes that are stuck to it."""
        depth = self.depth
        while self.peek() == "[" or (self.peek() == "." and self.peek(1) != "."):
            self.descend()
            if self.take() == ".":
                node = self._member(node)
                continue
            self.skip_lines()
            index = self.expression()
            self.skip_lines()
            self.expect("]")
            node = self.node("index", node.span[0], "", node, index)
        self.depth = depth
        return node

    def _name(self) -> Node:
        """A member's name or a table's key."""
        start = self.position
        if self.peek() not in LETTERS:
            return self.primary()
        return self.node("bare", start, self.run_of(NAME))

    def _member(self, owner: Node) -> Node:
        start = owner.span[0]
        if self.peek() in DIGITS:
            raise self.unexpected()
        name = self._name()
        if name.kind not in ("bare", "string") or not name.text.isascii():
            if self.peek() in ("(", "{"):
                raise self.refusal("a method whose name is not known")
            return self.node("lookup", start, "", owner, name)
        if self.peek() == "{":
            return self.node("call", start, name.text.lower(), owner, self.primary())
        if not self.accept("("):
            return self.node("member", start, name.text.lower(), owner)
        arguments: list[Node] = []
        self.skip_lines()
        while not self.accept(")"):
            if arguments:
                self.expect(",")
                self.skip_lines()
            arguments.append(self.expression(commas=False))
            self.skip_lines()
        return self.node("call", start, name.text.lower(), owner, *arguments)

    def _hash(self, start: int) -> Node:
        entries: list[Node] = []
        self.skip(" \t\r\n;")
        while not self.accept("}"):
            entries.append(self._name())
            self.skip()
            self.expect("=")
            self.skip_lines()
            entries.append(self.statement())
            self.skip()
            if self.peek() not in (";", "\r", "\n", "}"):
                raise self.unexpected()
            self.skip(" \t\r\n;")
        return self.node("hash", start, "", *entries)
