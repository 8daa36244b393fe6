"""Parses awk tokens, and records what the program opens, starts and looks up.

No tree is built and precedence is ignored: an effect counts wherever it stands, and its file or
command is known only if it is a lone string.
"""

from __future__ import annotations

from shellsift.languages.scanner import names, writes_named_file
from shellsift.limits import MAX_NESTING
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container

    from shellsift.call import Call
    from shellsift.languages.scanner import Refusal, Token
    from shellsift.values import Word

_PURE = names("""
    length substr index split sub gsub match sprintf sin cos atan2 exp log sqrt int rand srand
    tolower toupper close fflush gensub patsplit asort asorti strtonum strftime systime mktime
    and or xor compl lshift rshift isarray typeof
""")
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
    __slots__ = (
        "tokens", "index", "call", "depth", "called", "defined", "starts_command", "uses_environ",
    )  # fmt: skip

    def __init__(self, tokens: list[Token], call: Call) -> None:
        self.tokens = tokens
        self.index = 0
        self.call = call
        self.depth = 0
        self.called: list[Token] = []  # the names of functions
        self.defined: set[str] = set()
        self.starts_command = False
        self.uses_environ = False  # a change to ENVIRON reaches the commands that gawk starts

    # The cursor.

    @property
    def token(self) -> Token:
        return self.tokens[self.index]

    @property
    def kind(self) -> str:
        return self.tokens[self.index].kind

    def _kinds(self, start: int, end: int) -> list[str]:
        """The kinds of a slice of the tokens, counted from the next one."""
        return [token.kind for token in self.tokens[self.index + start : self.index + end]]

    def _accept(self, *kinds: str) -> bool:
        found = self.tokens[self.index].kind in kinds
        if found:
            self.index += 1
        return found

    def _skip(self, *kinds: str) -> None:
        while self.tokens[self.index].kind in kinds:
            self.index += 1

    def _expect(self, kind: str) -> None:
        if not self._accept(kind):
            raise self._unexpected()

    def _unexpected(self) -> Refusal:
        text = self.token.text
        return self.token.refusal(f"an unexpected {text!r}" if text else "an unexpected end")

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.token.refusal("too much nesting")

    # Statements.

    def program(self) -> None:
        self._skip("\n", ";")
        while self.kind:
            self._item()
            self._skip("\n", ";")
        for name in self.called:
            if name.text not in _PURE and name.text not in self.defined:
                raise name.refusal(f"the function {name.text}, which is not listed")
        if self.starts_command and self.uses_environ:
            self.call.unknown("its awk code may change the environment of a command")

    def _item(self) -> None:
        """A function, or a rule: a pattern, a block or both."""
        if self._accept("function"):
            self.defined.add(self.token.text)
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
        """The brackets after if, while or for."""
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
        if self.kind in _REDIRECTS:
            self._redirect()

    def _redirect(self) -> None:
        redirect = self.token.word
        self.index += 1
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
        first, after_getline = self.index, False
        open_ternaries = 0
        while True:
            after_getline |= self._operand()
            kind = self.kind
            if kind == "<" and after_getline:  # busybox takes even a later one for a redirect
                raise self.token.refusal("a < that getline may take for a redirect")
            if printing and kind in _REDIRECTS:
                break
            if kind == "|":
                self._pipe_to_getline(first)
            elif kind in _BINARY or kind == "?" or (kind == ":" and open_ternaries):
                open_ternaries += (kind == "?") - (kind == ":")
                self.index += 1
                # A shell substitution that gave a number may be empty. Every awk then gives up.
                lacks_operand = kind in _COMPARISONS and self.kind in _ENDS
                if lacks_operand and not self._accept("&&", "||", "\n"):
                    break
                self._skip("\n")
            elif kind not in _OPERAND_STARTS:  # two operands in a row are joined
                break
        if open_ternaries and not (printing and self.kind in _REDIRECTS):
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
            self.call.runs("@ loads code or calls a function by a computed name", self.token.word)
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
        """A variable with any subscripts, or a function's name."""
        name, before = self.token, self.tokens[self.index - 1].kind
        self.index += 1
        if name.text in _REFLECTIVE:
            raise name.refusal(f"{name.text}, which is not modelled")
        if name.text == "system":
            self._expect("(")
            self._command(self._lone_string({")"}), name.word)
            self._list(")")
            return
        if name.text == "ENVIRON":
            self._environment(name.word)
        if self.kind == "(" and self.token.start == name.start + len(name.text):
            self.called.append(name)
        is_element = self.kind == "["
        while self._accept("["):
            self._list("]")
        if name.text == "ARGV" and not (is_element and _is_only_read(before, self.kind)):
            self.call.unknown("its awk code may change which files are read", name.word)

    # Effects.

    def _lone_string(self, ends: Container[str]) -> Word | None:
        """Take a string with no escapes if one of `ends` follows it, and return its value."""
        token = self.token
        if token.kind != "string" or "\\" in token.text or self._kinds(1, 2)[0] not in ends:
            return None
        self.index += 1
        return token.word.with_shape(token.text[1:-1])

    def _environment(self, at: Word) -> None:
        """ENVIRON was just taken. `ENVIRON["NAME"]` and `"NAME" in ENVIRON` are understood."""
        self.uses_environ = True
        is_lookup = self._kinds(0, 3) == ["[", "string", "]"]
        if is_lookup and "\\" not in (key := self.tokens[self.index + 1].text):
            self.call.uses_variable(key[1:-1], at)
        elif self._kinds(-3, -1) != ["string", "in"] or self.kind == "[":
            self.call.discloses("ENVIRON may print the whole environment", at)

    def _getline(self) -> None:
        if self.kind in ("name", "$"):
            self._skip("$")
            self._primary()
        redirect = self.token
        if not self._accept("<"):
            return
        name = self._lone_string(_ENDS | _COMPARISONS)
        if name is None or name.shape.startswith("/inet"):
            raise redirect.refusal("a getline from a file that is not known")
        self.call.reads(name)

    def _pipe_to_getline(self, first: int) -> None:
        """`|` follows an expression that began at the token `first`."""
        pipe, end = self.token.word, self.index
        self.index = first
        self._command(self._lone_string({"|"}) if end == first + 1 else None, pipe)
        self.index = end + 1
        if self.kind != "getline":
            raise self._unexpected()

    def _command(self, command: Word | None, at: Word) -> None:
        self.starts_command = True
        if command is None:
            self.call.runs(f"{at} runs a command that is not known", at)
        else:
            self.call.run_code("sh", command, stdin=UNKNOWN)


def _is_only_read(before: str, after: str) -> bool:
    """Whether an operand between tokens of these kinds is just compared or printed."""
    if before in ("==", "!=", "print") and after in _ENDS:
        return True
    return before in _ENDS and after in ("==", "!=")
