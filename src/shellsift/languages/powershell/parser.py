"""A strict parser for PowerShell: statements, pipelines and commands.

PowerShell cuts its text in one way for an expression and in another for a command's arguments,
and a tree-sitter grammar follows neither closely: it takes the redirect in `ls 2>$null` for an
argument, and rejects `git diff -- a.txt`. This parser refuses whatever it does not model, and
the tests compare its trees with PowerShell's own.
"""

from __future__ import annotations

from shellsift.languages.powershell.expressions import NUMBER, Expressions
from shellsift.languages.powershell.syntax import Node
from shellsift.languages.powershell.words import ENDS
from shellsift.languages.scanner import LETTERS, NAME, Refusal, names

_STATEMENT_ENDS = ("", ";", "\r", "\n", ")", "}")
_COMMAND_ENDS = (*_STATEMENT_ENDS, "|", "&")
_IN_PARAMETER = NAME | frozenset("-=/\\%+*?@^~!#")
_STREAMS = frozenset("123456*")
_LEAVES = ("return", "exit", "throw", "break", "continue")
_REFUSED = names("""
    begin catch class clean configuration data define dynamicparam else elseif end enum filter
    finally from function in inlinescript parallel param process sequence trap until using var
    workflow
""")
_COMPOUND = ("if", "foreach", "for", "while", "do", "switch", "try")


def parse(text: str) -> Node:
    """The tree of `text`. Raises Refusal or LimitError."""
    for position, char in enumerate(text):
        if char < " " and char not in "\t\n" and text[position : position + 2] != "\r\n":
            raise Refusal("a control character", position)
    return _Parser(text).statements("block", "", 0)


def _condition(node: Node, keyword: str = "") -> Node:
    return Node("condition", node.span, keyword, [node])


class _Parser(Expressions):
    __slots__ = ()

    def statements(self, kind: str, closer: str, start: int) -> Node:
        found = []
        self.skip(" \t\r\n;")
        while self.peek() != closer:
            is_compound = self._word_ahead() in _COMPOUND
            found.append(self.statement())
            self.skip()
            if self.peek() not in _STATEMENT_ENDS and not is_compound:
                raise self.unexpected()
            self.skip(" \t\r\n;")
        self.take()
        return self.node(kind, start, "", *found)

    def _word_ahead(self) -> str:
        """The next word in lower case, if it is all letters. It is not taken."""
        start = self.position
        word = self.run_of(LETTERS).lower()
        is_whole = self.peek() in ENDS
        self.position = start
        return word if is_whole else ""

    def _keyword(self, *words: str) -> str:
        """Take one of these words, if it is the next on this line or a later one."""
        start = self.position
        self.skip_lines()
        word = self._word_ahead()
        if word not in words:
            self.position = start
            return ""
        self.position += len(word)
        return word

    def statement(self) -> Node:
        start, word = self.position, self._word_ahead()
        if word in _REFUSED:
            raise Refusal(f"the keyword `{word}`", start)
        if not self._keyword(*_COMPOUND, *_LEAVES):
            return self._chain()
        self.descend()
        self.skip()
        if word in _COMPOUND:
            node: Node = getattr(self, f"_{word}")(start)
        elif self.peek() in _STATEMENT_ENDS or word in ("break", "continue"):
            node = self.node("leave", start, word)
        else:
            node = self.node("leave", start, word, self._chain())
        self.depth -= 1
        return node

    def parenthesised(self) -> Node:
        self.skip_lines()
        self.expect("(")
        return self._chain_until(")")

    def _chain_until(self, closer: str) -> Node:
        self.skip_lines()
        node = self._chain()
        self.skip_lines()
        self.expect(closer)
        return node

    def _body(self) -> Node:
        self.skip_lines()
        self.expect("{")
        return self.statements("block", "}", self.position - 1)

    def _if(self, start: int) -> Node:
        parts = [_condition(self.parenthesised(), "if"), self._body()]
        while self._keyword("elseif"):
            parts += _condition(self.parenthesised(), "if"), self._body()
        if self._keyword("else"):
            parts.append(self._body())
        return self.node("branches", start, "", *parts)

    def _while(self, start: int) -> Node:
        return self.node("loop", start, "", _condition(self.parenthesised()), self._body())

    def _do(self, start: int) -> Node:
        body = self._body()
        if not self._keyword("while", "until"):
            raise self.unexpected()
        return self.node("loop", start, "", body, _condition(self.parenthesised()))

    def _for(self, start: int) -> Node:
        self.expect("(")
        first, test, step = (_condition(self._chain_until(closer)) for closer in ";;)")
        loop = self.node("loop", start, "", test, self._body(), step)
        return self.node("block", start, "", first, loop)

    def _foreach(self, start: int) -> Node:
        self.expect("(")
        self.skip_lines()
        name = self.variable().text
        if not self._keyword("in"):
            raise self.unexpected()
        return self.node("foreach", start, name, self._chain_until(")"), self._body())

    def _switch(self, start: int) -> Node:
        while self.accept("-"):
            if not self._keyword("regex", "wildcard", "exact", "casesensitive"):
                raise self.unexpected()
            self.skip()
        parts = [self.parenthesised()]
        self.skip_lines()
        self.expect("{")
        self.skip_lines()
        while not self.accept("}"):
            parts += _condition(self._body() if self.peek() == "{" else self._item()), self._body()
            self.skip(" \t\r\n;")
        return self.node("switch", start, "", *parts)

    def _try(self, start: int) -> Node:
        parts = [self._body()]
        while self._keyword("catch"):
            self.skip_lines()
            while self.peek() == "[":
                self.type_name()
                self.skip(" \t\r\n,")
            parts.append(self.node("catch", start, "", self._body()))
        if self._keyword("finally"):
            parts.append(self._body())
        return self.node("branches", start, "", *parts)

    def _chain(self) -> Node:
        self.descend()
        start, operators, pipelines = self.position, [], [self._pipeline()]
        while self.accept("&&") or self.accept("||"):
            operators.append(self.text[self.position - 2 : self.position])
            self.skip_lines()
            pipelines.append(self._pipeline())
        self.depth -= 1
        if not operators:
            return pipelines[0]
        return self.node("chain", start, " ".join(operators), *pipelines)

    def _pipeline(self) -> Node:
        start = self.position
        if self.at_expression():
            first = self.expression()
            for operator in ("=", "+=", "-=", "*=", "/=", "%="):
                if self.accept(operator):
                    self.skip_lines()
                    return self.node("assign", start, operator, first, self.statement())
            redirects = []
            while redirect := self._redirect():
                redirects.append(redirect)
            stages = [self.node("redirected", start, "", first, *redirects) if redirects else first]
        else:
            stages = [self._command()]
        while self._pipe():
            stages.append(self._command())
        span = (start, stages[-1].span[1])
        return Node("pipeline", span, "", stages) if len(stages) > 1 else stages[0]

    def _pipe(self) -> bool:
        self.skip()
        start = self.position
        self.skip_lines()
        if not self.at("|") or self.at("||"):
            self.position = start
            return False
        self.take()
        self.skip_lines()
        return True

    def _redirect(self) -> Node | None:
        self.skip()
        start = self.position
        has_stream = self.peek() in _STREAMS
        if self.peek(1 if has_stream else 0) != ">":
            return None
        self.run_of(_STREAMS)
        if self.accept(">&"):
            self.expect("1")
            return self.node("redirect", start, self.text[start : self.position])
        self.accept(">>") or self.accept(">")
        operator = self.text[start : self.position]
        self.skip()
        return self.node("redirect", start, operator, self._item())

    def _command(self) -> Node:
        start = self.position
        operator = self.take() if self.at("&", ". ") else ""
        self.skip()
        if not operator and (self.at_expression() or self.peek() in ("=", ":", "]")):
            raise self.unexpected()
        name = self._item() if operator else self.bare()
        # Here PowerShell does not expand variables.
        if not operator and (name.text != self.text[start : self.position] or name.text == "."):
            raise Refusal("a command whose name is not plain", start)
        arguments, redirects, end = [name], [], self.position
        while True:
            redirect = self._redirect()
            if redirect is not None:
                redirects.append(redirect)
            elif self.peek() in _COMMAND_ENDS:
                break
            else:
                arguments.append(self._parameter() or self._argument())
            end = max(node.span[1] for node in (arguments[-1], *redirects[-1:]))
        command = Node("command", (start, arguments[-1].span[1]), operator, arguments)
        return Node("redirected", (start, end), "", [command, *redirects]) if redirects else command

    def _parameter(self) -> Node | None:
        start = self.position
        if self.at("--") and self.peek(2) in ENDS:
            self.position += 2
            return self.node("parameter", start, "--")
        if self.peek() != "-" or not (self.peek(1) in LETTERS or self.peek(1) == "?"):
            return None
        name = self.run_of(_IN_PARAMETER)
        if self.peek() in ("'", '"'):
            self.position = start
            return None
        if self.accept(":"):
            self.skip()
            value = self._argument()
            return Node("parameter", (start, value.span[1]), name, [value])
        if self.peek() not in ENDS:  # a dot would start a new argument, and `$` would not expand
            raise self.unexpected()
        return self.node("parameter", start, name)

    def _argument(self) -> Node:
        return self.separated(self._item)

    def _at_expression_argument(self) -> bool:
        """Whether the next argument is an expression, such as `$x.Name`, and not a word: `$x/a`."""
        if not self.at_variable():
            return self.at("(", "$(", "@", '"', "'", "{")
        start = self.position
        self.variable()
        found = self.peek() in ENDS or self.at(".", "[", ":", "=")
        self.position = start
        return found

    def _item(self) -> Node:
        """One value among a command's arguments."""
        start = self.position
        if self._at_expression_argument():
            node = self.postfix(self.primary())
            if self.peek() not in ENDS and self.peek() != ">":  # it would be another argument
                raise self.unexpected()
            return node
        is_parameter = self.peek() == "-" and (self.peek(1).isalpha() or self.peek(1) in ("_", "?"))
        if is_parameter:  # only a quote makes it a string
            self.run_of(_IN_PARAMETER)
            is_parameter, self.position = self.peek() not in ("'", '"'), start
        node = self.bare()
        typed = self.text[start : self.position]
        is_label = typed[0] == ":" and typed != node.text  # a label has no escapes
        if node.text == "--%" or typed[0] in "]`" or is_parameter or is_label:
            raise Refusal(f"the argument {typed}", start)
        return self.node("number", start, typed) if NUMBER.fullmatch(typed) else node
