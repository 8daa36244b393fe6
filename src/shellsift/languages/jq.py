"""jq filters, as jq, gojq and jaq read them.

A filter cannot write or start anything. It can reach the environment and load modules, and
only by name, so it is enough to find each name that is used as a function or a variable.
"""

from __future__ import annotations

from shellsift.languages.scanner import DIGITS, LETTERS, NAME, Refusal, Scanner, Token, names
from shellsift.limits import MAX_NESTING
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Stream

PURE = names("""
    and or not if then elif else end as def reduce foreach try catch label break true false null
    abs add all any arrays ascii ascii_downcase ascii_upcase booleans bsearch builtins capture
    ceil combinations contains debug del delpaths empty endswith error explode finites first
    flatten floor from_entries fromdate fromdateiso8601 fromjson fromstream getpath gmtime
    group_by gsub halt halt_error has have_decnum have_literal_numbers implode in index indices
    infinite input input_filename input_line_number inputs inside isempty isfinite isinfinite
    isnan isnormal iterables join keys keys_unsorted last leaf_paths length limit localtime ltrim
    ltrimstr map map_values match max max_by min min_by mktime nan normals now nth nulls numbers
    objects path paths pick range recurse recurse_down repeat reverse rindex round rtrim rtrimstr
    scalars scalars_or_empty scan select setpath skip sort sort_by split splits startswith stderr
    strflocaltime strftime strings strptime sub test to_entries toarray toboolean todate
    todateiso8601 tojson tonumber tostream tostring transpose trim trimstr truncate_stream type
    unique unique_by until utf8bytelength values walk while with_entries IN INDEX JOIN
    acos acosh asin asinh atan atan2 atanh cbrt copysign cos cosh drem exp exp10 exp2 expm1 fabs
    fdim fma fmax fmin fmod frexp gamma hypot ldexp lgamma log log10 log1p log2 logb modf
    nearbyint pow pow10 remainder rint significand sin sinh sqrt tan tanh tgamma trunc
""")
LOADING = ("import", "include", "module", "modulemeta", "repl")
# Where these want a path and are given `env.X`, the error quotes the start of the environment.
_WANT_PATHS = ("=", "path", "del", "pick")
_PREFIXED = {".": "field", "$": "variable", "@": "format"}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "if": "end"}


def judge(text: str, call: Call) -> Stream:
    try:
        judge_tokens(Lexer(text).tokens(), call, PURE)
    except Refusal as refusal:
        refusal.record(call, "jq")
    return UNKNOWN


def judge_tokens(tokens: list[Token], call: Call, pure: frozenset[str]) -> None:
    """Record what a filter's names reach. Raises Refusal unless each is `pure` or understood."""
    defined = None
    for index in _references(tokens):
        token = tokens[index]
        if token.text in ("env", "$ENV"):
            _environment(tokens, index, call)
        elif token.text in LOADING:
            call.runs(f"{token.text} loads jq code or data from files", token.word)
        elif token.kind == "name" and token.text not in pure:
            defined = defined or _defined(tokens)
            if token.text not in defined:
                raise token.refusal(f"the function {token.text}, which is not listed")


def _environment(tokens: list[Token], index: int, call: Call) -> None:
    at = tokens[index].word
    name = _key(tokens[index + 1 : index + 4])
    wants_paths = any(token.text in _WANT_PATHS for token in tokens if token.kind != "string")
    if name is None or wants_paths or not NAME.issuperset(name):
        call.discloses(f"{at} may print the whole environment", at)
    else:
        call.uses_variable(name, at)
    call.dispatcher.spend(len(tokens))


def _key(tokens: list[Token]) -> str | None:
    """KEY, if the tokens start with `.KEY` or are `["KEY"]`."""
    kinds = [token.kind for token in tokens]
    if kinds[:1] == ["field"]:
        return tokens[0].text[1:]
    return tokens[1].text if kinds == ["[", "string", "]"] else None


def _defined(tokens: list[Token]) -> set[str]:
    """The functions and parameters that the filter defines."""
    found = set()
    in_head = False  # between `def` and its `:`
    for token in tokens:
        in_head = (in_head and token.kind != ":") or (token.kind, token.text) == ("name", "def")
        if in_head and token.kind in ("name", "variable"):
            found.add(token.text.removeprefix("$"))
    return found


def _references(tokens: list[Token]) -> list[int]:
    """The index of each variable, and of each name that is not the key of an object."""
    found = []
    closers: list[str] = []
    binds = set()  # depths at which a comma may belong to the body of `as`, `def` or `label`
    for index, token in enumerate(tokens):
        kind = token.kind
        if kind == "name" and closers[-1:] == ["}"] and tokens[index - 1].kind in ("{", ","):
            following = tokens[index + 1].kind if index + 1 < len(tokens) else ""
            if following == ":" or (following in (",", "}") and len(closers) not in binds):
                continue  # `{env}` is short for `{env: .env}`
        if kind in ("name", "variable"):
            found.append(index)
        mark = token.text if kind == "name" else kind
        if mark in _CLOSERS:
            closers.append(_CLOSERS[mark])
            binds.discard(len(closers))
        elif mark in (")", "]", "}", "end"):
            if not closers or closers.pop() != mark:
                raise token.refusal(f"an unmatched {mark}")
        elif mark in ("as", "def", "label"):
            binds.add(len(closers))
    return found


class Lexer(Scanner):
    """Splits a filter into tokens. Each interpolation in a string becomes a group in brackets.

    The kinds are name, variable, field, format, number, operator, string, template (a string with
    interpolations) and each mark of punctuation.
    """

    __slots__ = ("found",)

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.found: list[Token] = []

    def tokens(self) -> list[Token]:
        self._code(0)
        return self.found

    def _code(self, depth: int) -> None:
        """Take code up to the end of the text, or of the interpolation if `depth` are open."""
        if depth > MAX_NESTING:
            raise self.refusal("strings nested too deeply")
        parentheses = 0
        while True:
            self.run_of(" \t\r\n")
            start, char = self.position, self.peek()
            if not char:
                return
            if char == "#":
                self.comment()
            elif char == '"':
                self.string(depth)
            else:
                kind = self.token()
                self.found.append(Token(kind, self.text[start : self.position], start))
                parentheses += (kind == "(") - (kind == ")")
                if depth and parentheses < 0:
                    return

    def token(self) -> str:
        """Take a token that is not a string, and return its kind."""
        char = self.take()
        if char in LETTERS:
            self.run_of(NAME)
            return "name"
        if char in DIGITS:
            self.run_of(DIGITS)
            if self.peek() in ("e", "E") and (self.peek(1) in DIGITS or self.peek(1) in ("+", "-")):
                self.take()
            return "number"
        if char in _PREFIXED and self.peek() in LETTERS:
            self.run_of(NAME)
            return _PREFIXED[char]
        if (char in "=!<>" and self.accept("=")) or (char == "." and self.accept(".")):
            return "operator"
        if char not in ".[]{}()|,:;?+-*/%=<>" or (char == ":" and self.peek() == ":"):
            raise self.refusal(f"a stray {char!r}")
        return char

    def string(self, depth: int) -> None:
        start, kind = self.position, "string"
        self.take()
        while (char := self.take()) != '"':
            if not char:
                raise Refusal("an unfinished string", start)
            if char == "\\" and self.take() == "(":
                kind = "template"
                self.found.append(Token("(", "(", self.position - 1))
                self._code(depth + 1)
        text = self.text[start + 1 : self.position - 1] if kind == "string" else ""
        self.found.append(Token(kind, text, start))
