"""Parses awk tokens, and records what the program opens, starts and looks up.

No tree is built and precedence is ignored: an effect counts wherever it stands, and its file or
command is known only if it is a lone string.
"""

from __future__ import annotations

from shellsift.languages.scanner import Refusal, writes_named_file
from shellsift.limits import MAX_NESTING
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.languages.awk.tokens import Token

_PURE = """
    length substr index split sub gsub match sprintf sin cos atan2 exp log sqrt int rand srand
    tolower toupper close fflush gensub patsplit asort asorti strtonum strftime systime mktime
    and or xor compl lshift rshift isarray typeof
"""
# These reach any variable or function by a computed name, or load a file.
_REFLECTIVE = ("SYMTAB", "FUNCTAB", "extension", "bindtextdomain", "dcgettext", "dcngettext")
_COMPARISONS = frozenset(("==", "!=", "<", "<=", ">", ">="))
_BINARY = _COMPARISONS | {"+", "-", "*", "/", "%", "^", "**", "=", "~", "!~", "&&", "||", "in"}
_PREFIXES = ("-", "+", "!", "++", "--", "$")
_OPERAND_STARTS = frozenset(("name", "number", "string", "regex", "getline", "(", "@", *_PREFIXES))
_TERMINATORS = frozenset((";", "\n", "}", ""))
_ENDS = _TERMINATORS | {")", "]", "{", ",", "&&", "||"}
_REDIRECTS = (">", ">>", "|")


class Parser:
    __slots__ = ("tokens", "index", "call", "depth", "called", "defined", "starts", "environ")

    def __init__(self, tokens: list[Token], call: Call) -> None:
        self.tokens = tokens
        self.index = 0
        self.call = call
        self.depth = 0
        self.called: dict[str, int] = {}
        self.defined: set[str] = set()
        self.starts = False  # it starts a command
        self.environ = False  # it mentions ENVIRON, a change to which reaches gawk's commands

    # The cursor.

    @property
    def kind(self) -> str:
        return self.tokens[self.index][0]

    def _kinds(self, count: int) -> list[str]:
        return [kind for kind, _, _ in self.tokens[self.index : self.index + count]]

    def _word(self) -> Word:
        _, text, start = self.tokens[self.index]
        return Word(text, (start, start + len(text)))

    def _accept(self, *kinds: str) -> bool:
        found = self.kind in kinds
        self.index += found
        return found

    def _skip(self, *kinds: str) -> None:
        while self._accept(*kinds):
            pass

    def _expect(self, kind: str) -> None:
        if not self._accept(kind):
            raise self._unexpected()

    def _unexpected(self) -> Refusal:
        _, text, start = self.tokens[self.index]
        return Refusal(f"an unexpected {text!r}" if text else "an unexpected end", start)

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise Refusal("too much nesting", self.tokens[self.index][2])

    # Statements.

    def program(self) -> None:
        self._skip("\n", ";")
        while self.kind:
            self._item()
            self._skip("\n", ";")
        known = {*_PURE.split(), *self.defined} if self.called else ()
        for name, start in self.called.items():
            if name not in known:
                raise Refusal(f"the function {name}, which is not listed", start)
        if self.starts and self.environ:
            self.call.unknown("its awk code may change the environment of a command")

    def _item(self) -> None:
        if self._accept("function"):
            self.defined.add(self._word().shape)
            self._expect("name")
            self._expect("(")
            self._list(")")
            self._skip("\n")
        elif not self._accept("BEGIN", "END") and self.kind != "{":
            self._expression()
            if self._accept(","):
                self._skip("\n")
                self._expression()
            if self.kind in ("\n", ";", ""):
                return
        self._block()

    def _block(self) -> None:
        self._expect("{")
        self._skip("\n", ";")
        while not self._accept("}"):
            self._statement()
            self._skip("\n", ";")

    def _statement(self) -> None:
        self._descend()
        self._skip("\n")
        if self.kind == "{":
            self._block()
        elif self.kind == "if":
            self._conditional()
        elif self._accept("while", "for"):  # this also takes the end of `do ... while (x)`
            self._header()
            if self.kind != "}":
                self._statement()
        elif self._accept("do"):
            self._statement()
        elif not self._accept(";"):
            self._simple_statement()
        self.depth -= 1

    def _conditional(self) -> None:
        while self._accept("if"):
            self._header()
            self._statement()
            self._skip("\n", ";")
            if not self._accept("else"):
                return
            self._skip("\n")
        self._statement()

    def _header(self) -> None:
        self._expect("(")
        while not self._accept(")"):
            if self._accept(";"):
                self._skip("\n")
            else:
                self._expression()
                if self.kind not in (";", ")"):
                    raise self._unexpected()

    def _simple_statement(self) -> None:
        if self._accept("print", "printf"):
            self._print()
        elif self._accept("exit", "return", "delete"):
            if self.kind not in _TERMINATORS:
                self._expression()
        elif not self._accept("break", "continue", "next"):
            self._expression()
        if self.kind not in _TERMINATORS:
            raise self._unexpected()

    def _print(self) -> None:
        if self.kind not in _TERMINATORS and self.kind not in _REDIRECTS:
            self._expression(printing=True)
            while self._accept(","):
                self._skip("\n")
                self._expression(printing=True)
        redirect = self._word()
        if not self._accept(*_REDIRECTS):
            return
        target = self._lone_string(_TERMINATORS)
        if redirect.shape == "|":
            self._command(target, redirect)
        elif target is None or target.shape.startswith("/inet"):
            self.call.changes(f"print {redirect} writes to a file or a socket", redirect)
        else:
            writes_named_file(self.call, target, "print")
        if target is None:
            self._expression()

    # Expressions.

    def _expression(self, *, printing: bool = False) -> None:
        """Operands and the operators between them. When `printing`, a redirect ends it."""
        self._descend()
        first, questions, after_getline = self.index, 0, False
        while True:
            after_getline |= self._operand()
            if self.kind == "|" and not printing:
                self._pipe_to_getline(first)
                continue
            if self.kind == "<" and after_getline:  # busybox takes even a later one for a redirect
                raise Refusal("a < that getline may take for a redirect", self._word().span[0])
            if self.kind == "?" or (self.kind == ":" and questions):
                questions += 1 if self.kind == "?" else -1
            elif self.kind not in _BINARY or (printing and self.kind == ">"):
                if self.kind not in _OPERAND_STARTS:
                    break
                continue
            compares = self.kind in _COMPARISONS
            self.index += 1
            # A shell substitution that gave a number may be empty. Every awk then gives up.
            if compares and not self._accept("&&", "||") and self.kind in _ENDS - {"\n"}:
                break
            self._skip("\n")
        if questions and not (printing and self.kind in _REDIRECTS):
            raise self._unexpected()
        self.depth -= 1

    def _operand(self) -> bool:
        """Take an operand, and say whether it is a getline."""
        self._skip(*_PREFIXES)
        if self._accept("getline"):
            self._getline()
            return True
        self._primary()
        self._accept("++", "--")
        return False

    def _primary(self) -> None:
        if self._accept("("):
            self._list(")")
        elif self.kind == "name":
            self._name()
        elif self.kind == "@":
            self.call.runs("@ loads code or calls a function by a computed name", self._word())
            raise self._unexpected()
        elif not self._accept("number", "string", "regex"):
            raise self._unexpected()

    def _list(self, closer: str) -> None:
        while not self._accept(closer):
            self._expression()
            if self.kind != closer:
                self._expect(",")
                self._skip("\n")

    def _name(self) -> None:
        name, before = self._word(), self.tokens[self.index - 1][0]
        self.index += 1
        if name.shape in _REFLECTIVE:
            raise Refusal(f"{name}, which is not modelled", name.span[0])
        if name.shape == "system":
            self._expect("(")
            self._command(self._lone_string(frozenset(")")), name)
            self._list(")")
            return
        if name.shape == "ENVIRON":
            self._environment(name)
        if self.kind == "(" and self._word().span[0] == name.span[1]:
            self.called[name.shape] = name.span[0]
        subscripted = self.kind == "["
        while self._accept("["):
            self._list("]")
        if name.shape == "ARGV":
            compared = before in ("==", "!=", "print") and self.kind in _ENDS
            if not subscripted or not (compared or (before in _ENDS and self.kind in ("==", "!="))):
                self.call.unknown("its awk code may change which files are read", name)

    # Effects.

    def _lone_string(self, ends: frozenset[str]) -> Word | None:
        """Take a string with no escapes if one of `ends` follows it, and return its value."""
        word = self._word()
        if self.kind != "string" or self._kinds(2)[1] not in ends or "\\" in word.shape:
            return None
        self.index += 1
        return word.with_shape(word.shape[1:-1])

    def _environment(self, at: Word) -> None:
        self.environ = True
        before = [kind for kind, _, _ in self.tokens[self.index - 3 : self.index - 1]]
        if self._kinds(3) == ["[", "string", "]"] and "\\" not in self.tokens[self.index + 1][1]:
            self.call.uses_variable(self.tokens[self.index + 1][1][1:-1], at)
        elif before != ["string", "in"] or self.kind == "[":
            self.call.discloses("ENVIRON may print the whole environment", at)

    def _getline(self) -> None:
        if self.kind in ("name", "$"):
            self._skip("$")
            self._primary()
        redirect = self._word()
        if not self._accept("<"):
            return
        name = self._lone_string(_ENDS | _COMPARISONS)
        if name is None or name.shape.startswith("/inet"):
            raise Refusal("a getline from a file that is not known", redirect.span[0])
        self.call.reads(name)

    def _pipe_to_getline(self, first: int) -> None:
        """`|` follows an expression that began at the token `first`."""
        pipe, end = self._word(), self.index
        self.index = first
        self._command(self._lone_string(frozenset("|")) if end == first + 1 else None, pipe)
        self.index = end + 1
        if self.kind != "getline":
            raise self._unexpected()

    def _command(self, command: Word | None, at: Word) -> None:
        self.starts = True
        if command is None:
            self.call.runs(f"{at} runs a command that is not known", at)
        else:
            self.call.run_code("sh", command, stdin=UNKNOWN)
