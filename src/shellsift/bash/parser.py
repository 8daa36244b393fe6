"""Parses lists, pipelines, simple commands and redirects, in one pass with no backtracking.

Text that is not bash, or that is not modelled, raises `ParseError`. Text that bash accepts but
zsh or sh would read in another way is parsed as bash, and noted in `doubts`.
"""

from __future__ import annotations

from shellsift.bash import nodes, parse_words
from shellsift.bash.nodes import Command, Redirect, Text
from shellsift.bash.parse_words import ENDS, RUN
from shellsift.lazy import imported
from shellsift.limits import MAX_NESTING, MAX_STEPS, LimitError
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    from shellsift.values import Span

_CLOSERS = frozenset(("then", "elif", "else", "fi", "do", "done", "esac", "}", "in", "]]"))
_OPENERS = frozenset(("if", "for", "while", "until", "case", "function", "{", "[["))
_RESERVED = _CLOSERS | _OPENERS | {"!", "coproc", "select"}
_MAX_COMMANDS = MAX_STEPS // 4
_DECLARERS = frozenset(("export", "local", "declare", "typeset", "readonly"))
_REDIRECTS = frozenset(("<<<", "<<-", "&>>", "<<", "<&", "<>", ">>", ">&", ">|", "&>", "<", ">"))


class ParseError(Exception):
    def __init__(self, reason: str, span: Span) -> None:
        super().__init__(reason)
        self.span = span


def keep_open(command: Command, descriptor: str) -> None:
    """In zsh a pipe stays beside a redirect of the same descriptor, as if `1>&1` came first."""
    if isinstance(command, (nodes.Simple, nodes.Redirected)) and command.redirects:
        usual = "<" if descriptor == "0" else ">&"
        for found in command.redirects:
            if found.descriptor == descriptor or (
                not found.descriptor and found.operator[0] in usual
            ):
                same = Redirect(
                    descriptor, f"{usual[0]}&", Text(found.span, descriptor), found.span
                )
                command.redirects.insert(0, same)
                return


class Parser:
    """A position in some text. `portable` text is for an `sh` that may be dash or bash."""

    __slots__ = (
        "text", "position", "offset", "portable", "doubts", "depth", "heredocs", "substituting",
        "commands",
    )  # fmt: skip

    def __init__(self, text: str, portable: bool) -> None:
        self.text = text + "\0\0\0"  # so that looking ahead needs no check of the length
        self.position = 0
        self.offset = 0  # where `text` starts in the whole command
        self.portable = portable
        self.doubts: list[tuple[str, Span]] = []
        self.depth = 0
        self.heredocs: list[Redirect] = []  # their bodies follow the next newline
        self.substituting = False
        self.commands = 0

    def within(self, text: str, start: int) -> Parser:
        """A parser for `text`, which stands at `start` once its escapes are put back."""
        inner = Parser(text, self.portable)
        inner.offset, inner.doubts, inner.depth = self.offset + start, self.doubts, self.depth
        inner.commands = self.commands
        return inner

    def span(self, start: int) -> Span:
        return self.offset + start, self.offset + self.position

    def fail(self, reason: str, start: int | None = None) -> NoReturn:
        start = self.offset + (self.position if start is None else start)
        raise ParseError(reason, (start, start + 1))

    def unexpected(self, wanted: str = "") -> NoReturn:
        char = self.text[self.position]
        found = {"\0": "the end", "\n": "a newline"}.get(char, f"`{self.keyword() or char}`")
        self.fail(f"expected {wanted} but found {found}" if wanted else f"did not expect {found}")

    def doubt(self, what: str, start: int) -> None:
        self.doubts.append((f"shells disagree on {what}", self.span(start)))

    def bash_only(self, what: str, start: int) -> None:
        if self.portable:
            self.doubt(f"{what}, and `sh` may be any of them", start)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"the command is nested more than {MAX_NESTING} deep")

    # Between words.

    def blanks(self) -> str:
        """Skip blanks, continuations and a comment. Returns the next character."""
        char = self.text[self.position]
        if char == " ":
            self.position += 1
            char = self.text[self.position]
        if char not in " \t\\#":
            return char
        text, position = self.text, self.position
        while char in " \t\\#":
            if char == "#":
                end = text.find("\n", position)
                position = len(text) - 3 if end < 0 else end
            elif char != "\\":
                position += 1
            elif text[position + 1] == "\n":
                if text[position - 1] in "&|;<>(" and text[position + 2] in "&|;<>()\\":
                    self.doubt("a line break inside an operator", position)
                position += 2
            else:
                break
            char = text[position]
        self.position = position
        return char

    def newlines(self) -> str:
        """As `blanks`, but also skip newlines, and the here-documents that follow them."""
        while (char := self.blanks()) == "\n":
            self.position += 1
            if self.heredocs:
                imported("shellsift.bash.parse_heredoc", "read_bodies")(self)
        return char

    def keyword(self) -> str:
        """The next word, if it is unquoted, and so could be a reserved one."""
        end = RUN(self.text, self.position).end()
        follower = self.text[end]
        if follower not in ENDS or (follower in "<>" and self.text[end + 1] == "("):
            return ""
        return self.text[self.position : end]

    def take(self, token: str) -> bool:
        """Pass the reserved word or operator `token`, if it comes next."""
        if token[0] in ENDS:
            found = self.text.startswith(token, self.position)
        else:
            found = self.keyword() == token
        if found:
            self.position += len(token)
        return found

    def expect(self, token: str) -> None:
        if not self.take(token):
            self.unexpected(f"`{token}`")

    # Commands.

    def script(self) -> list[Command]:
        """The whole text, as the lines that a shell reads and runs one after another."""
        lines = []
        char = self.newlines()
        while char != "\0":
            lines.append(self.commands_until(one_line=True))
            if (char := self.text[self.position]) == "\n":
                char = self.newlines()
            elif char != "\0":
                self.unexpected()
        if self.heredocs:
            self.fail("a here-document has no body")
        return lines

    def commands_until(self, *, one_line: bool = False, optional: bool = False) -> Command:
        """Commands up to whatever closes the construct around them."""
        self.descend()
        items: list[Command] = []
        while (self.blanks() if one_line else self.newlines()) not in "\0\n);":
            if not one_line and self.keyword() in _CLOSERS:
                break
            items.append(self._chain())
            char = self.text[self.position]
            if char == "&":
                items[-1] = nodes.Subshell(items[-1], background=True)
                self.position += 1
            elif char == ";" and self.text[self.position + 1] not in ";&":
                self.position += 1
            elif char != "\n":
                break
        if not items and not optional:
            self.unexpected("a command")
        self.depth -= 1
        return items[0] if len(items) == 1 else nodes.List(items)

    def _chain(self) -> Command:
        first = self._pipeline()
        rest = []
        while (operator := self.text[self.position : self.position + 2]) in ("&&", "||"):
            self.position += 2
            self.newlines()
            rest.append((operator, self._pipeline()))
        return nodes.Chain(first, rest) if rest else first

    def _pipeline(self) -> Command:
        negated = prefixed = False
        while (keyword := self.keyword()) in ("!", "time"):
            self.position += len(keyword)
            if prefixed:
                self.doubt("more than one `!` or `time`", self.position - len(keyword))
            negated, prefixed = negated ^ (keyword == "!"), True
            if keyword == "!" and self.text[self.position] == "(":
                self.doubt("`!(`", self.position - 1)
            if keyword == "time":
                self._after_time()
            self.blanks()
        stages = [self.command(keyword)]
        if prefixed and isinstance(stages[0], imported("shellsift.bash.compounds", "Function")):
            self.doubt("a function defined after `time` or `!`", self.position - 1)
        while self.text[self.position] == "|" and self.text[self.position + 1] != "|":
            self.position += 1
            if self.text[self.position] == "&":
                self.position += 1
                self.bash_only("`|&`", self.position - 2)
                span = self.span(self.position - 2)
                stages[-1] = nodes.Redirected(
                    stages[-1], [Redirect("2", ">&", Text(span, "1"), span)]
                )
            keep_open(stages[-1], "1")
            self.newlines()
            stages.append(self.command(self.keyword()))
            keep_open(stages[-1], "0")
        return nodes.Pipeline(stages, negated) if prefixed or len(stages) > 1 else stages[0]

    def _after_time(self) -> None:
        start = self.position - len("time")
        self.bash_only("`time`", start)  # in dash it is a program, which knows no functions
        if self.blanks() == "-" and self.take("-p"):
            self.blanks()
        is_compound = self.keyword() in _OPENERS or self.text[self.position] == "("
        if self.substituting and is_compound:  # bash may miss the reserved word
            self.doubt("`time` inside a substitution", start)

    def command(self, keyword: str) -> Command:
        """One command, which starts with `keyword`, and the blanks after it."""
        self.commands += 1
        if self.commands > _MAX_COMMANDS:
            raise LimitError(f"the command has more than {_MAX_COMMANDS:,} parts")
        if keyword not in _RESERVED and self.text[self.position] != "(":
            return self._simple(keyword)
        if keyword in _CLOSERS or keyword == "!":
            self.unexpected("a command")
        if keyword in ("coproc", "select"):
            self.doubts.append((f"`{keyword}` is not modelled", self.span(self.position)))
            return self._simple(keyword)
        body: Command = imported("shellsift.bash.parse_compound", "compound")(self, keyword)
        redirects = []
        while self.blanks() in "<>&0123456789":
            start, descriptor = self.position, self.keyword()
            operator = self.text[start + len(descriptor) : start + len(descriptor) + 2]
            if operator[0] not in "<>" and (descriptor or operator != "&>"):
                break
            self.position += len(descriptor)
            redirects.append(self._redirect(descriptor, start))
        if redirects and self.keyword():  # after a redirect, no word is a reserved one
            self.unexpected()
        return nodes.Redirected(body, redirects) if redirects else body

    def _simple(self, keyword: str) -> Command:
        text, first = self.text, self.position
        assignments: list[nodes.Assignment] = []
        words: list[Word | Text] = []
        redirects: list[Redirect] = []
        declares, expands = keyword in _DECLARERS, False
        is_program = keyword.isalpha()  # so no assignment comes first
        char, end = text[first], first
        while char not in "\n;|)\0":
            start = self.position
            if char not in ENDS or (char in "<>" and text[start + 1] == "("):
                may_assign = declares or not (words or is_program)
                if may_assign and (found := parse_words.assignment(self, declares)):
                    if redirects and isinstance(found.value, list):
                        self.doubt("an array after a redirect", start)
                    assignments.append(found)
                elif declares or redirects or not parse_words.bare_words(self, words):
                    expands |= self._word_or_redirect(words, redirects)
            elif char == "(" and len(words) == 1 and not assignments and not redirects:
                define = imported("shellsift.bash.parse_compound", "function")
                function: Command = define(self, words[0].span)
                return function
            elif char in "<>" or text.startswith("&>", start):
                redirects.append(self._redirect("", start))
            else:
                break
            end = self.position
            char = self.blanks()
        if end == first:
            self.unexpected("a command")
        span = (self.offset + first, self.offset + end)
        if not declares or not words:
            return nodes.Simple(span, assignments, words, redirects, expands)
        declaration = nodes.Declaration(span, words, assignments)
        return nodes.Redirected(declaration, redirects) if redirects else declaration

    def _word_or_redirect(self, words: list[Word | Text], redirects: list[Redirect]) -> bool:
        """Add the next word, or the redirect that it numbers. True for a word that expands."""
        start = self.position
        word = parse_words.word(self)
        if self.text[self.position] in "<>&" and self._is_descriptor(start):
            redirects.append(self._redirect(self.text[start : self.position], start))
            return False
        if self.portable and any(redirect.operator[0] == "&" for redirect in redirects):
            self.bash_only("words after `&>`", start)
        words.append(word if word.plain is None else Word(word.plain, word.span))
        return word.plain is None

    def _is_descriptor(self, start: int) -> bool:
        """Whether the word just parsed belongs to the redirect that follows it."""
        typed, follower = self.text[start : self.position], self.text[self.position]
        if follower == "&":
            if typed.isdigit() and self.text[self.position + 1] == ">":
                self.doubt("a number before `&>`", start)
            return False
        if typed[0] == "{" and typed[-1] == "}" and len(typed) > 2:
            self.fail("a redirect that sets a variable is not modelled", start)
        return typed.isascii() and typed.isdigit()

    def _redirect(self, descriptor: str, start: int) -> Redirect:
        ahead = self.text[self.position : self.position + 3]
        operator = ahead if ahead in _REDIRECTS else ahead[:2]
        if operator not in _REDIRECTS:
            operator = ahead[0]
        self.position += len(operator)
        if len(descriptor) > 1 or (descriptor and not descriptor.isdigit()):
            self.doubt("descriptors above 9", start)
        if operator == "<<<":
            self.bash_only("`<<<`", start)
        attached = self.position
        if self.blanks() in ENDS and not self.text.startswith(("<(", ">("), self.position):
            self.unexpected("the redirect's target")
        if operator in ("<<", "<<-"):
            target: Text = imported("shellsift.bash.parse_heredoc", "delimiter")(self)
        else:
            target = parse_words.word(self)
        typed = self.text[attached : self.position]
        if self.text[self.position] in "<>" and not typed.strip(" \t0123456789-"):
            self.doubt("a number between two redirects", start)  # zsh's `<1-5>` is a glob
        if operator[-1] == "&" and typed.lstrip()[:1] == "-" and typed.strip() != "-":
            self.doubt("text after a closed descriptor", start)
        redirect = Redirect(descriptor, operator, target, self.span(start))
        if operator in ("<<", "<<-"):
            self.heredocs.append(redirect)
        return redirect
