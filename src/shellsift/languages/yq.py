"""yq expressions: Mike Farah's language, or jq's for the Python program of the same name.

Farah's lexer needs no gap between two operators, takes an object's key for an expression, and
lets a path hold almost any character. So a text passes only where both would find the same names.
"""

from __future__ import annotations

from shellsift.languages import jq
from shellsift.languages.scanner import NAME, Refusal, names
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.languages.scanner import Token
    from shellsift.values import Stream

_PURE = jq.PURE | names("""
    alias all_c anchor any_c array_to_map collect column comments di document_index documentIndex
    downcase fi file_index fileIndex filename filter foot_comment footComment format_datetime
    from_csv from_json from_props from_tsv from_unix from_xml from_yaml fromyaml head_comment
    headComment ireduce is_key key kind line line_comment lineComment omit parent parents pivot
    set_path shuffle sort_keys sortKeys split_doc splitDoc style tag to_csv to_json to_number
    to_props to_string to_tsv to_unix to_xml to_yaml toyaml tz upcase with with_dtf
""")
# Each of Farah's operators that reach outside the document has one of these in its name.
_STEMS = ("env", "load", "eval", "system")
_PATH_ENDS = frozenset(" ;{}:[],|.()=\n!")


def judge(text: str, call: Call) -> Stream:
    try:
        if '\\"' in text or "\\\\(" in text or ("\\(" in text and "#" in text):
            raise Refusal("a string whose end is not certain", text.index("\\"))
        jq.judge_tokens(_without_lookups(_Lexer(text).tokens(), call), call, _PURE)
    except Refusal as refusal:
        refusal.record(call, "yq")
    return UNKNOWN


def _without_lookups(tokens: list[Token], call: Call) -> list[Token]:
    """Judge each `env(NAME)` and `load("file")`, and return the other tokens."""
    rest = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        name = token.text
        if token.kind not in ("name", "format") or not any(stem in name.lower() for stem in _STEMS):
            rest.append(token)
            index += 1
            continue
        following = tokens[index + 1 : index + 4]
        kinds = [each.kind for each in following]
        if name in ("env", "strenv") and kinds == ["(", "name", ")"]:
            call.uses_variable(following[1].text, token.word)
        elif name in ("load", "load_str") and kinds == ["(", "string", ")"]:
            if "\\" in following[1].text:
                raise token.refusal("an escape in a file's name")
            call.reads(token.word.with_shape(following[1].text))
        else:
            raise token.refusal(f"{name}, which may reach the environment, a file or a program")
        index += 4
    return rest


class _Lexer(jq.Lexer):
    __slots__ = ()

    def token(self) -> str:
        if self.accept("..."):
            return "operator"
        kind = super().token()
        if kind == "field":
            self._hyphenated()
        if kind in ("field", "."):
            self._check_path(kind)
        return kind

    def _hyphenated(self) -> None:
        """Take the rest of `.a-b`. To jq it is a subtraction, so a name that counts is left."""
        while self.peek() == "-":
            start = self.position
            self.take()
            if self.run_of(NAME) in ("", "env", *jq.LOADING):
                self.position = start
                return

    def _check_path(self, kind: str) -> None:
        """Refuse a path in which Farah's lexer would take a quote or `#` for part of a key."""
        end = self.position
        if kind == "." and self.peek() == '"':
            name = self.text[end + 1 : self.text.find('"', end + 1)]
            if not name or " " in name:
                raise self.refusal("a quoted key with a blank in it")
            return
        while end < len(self.text) and self.text[end] not in _PATH_ENDS:
            if self.text[end] in '"#':
                raise Refusal("a path whose end is not certain", end)
            end += 1

    def string(self, depth: int) -> None:
        if depth:
            raise self.refusal("a string inside a string")
        super().string(depth)
