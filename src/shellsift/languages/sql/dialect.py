"""What differs between the SQL clients, and the tokens that their input is split into."""

from __future__ import annotations

from shellsift.languages import scanner
from shellsift.languages.scanner import names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlglot import exp

    from shellsift.call import Call


class Token(scanner.Token):
    """The kinds are name, quoted (a name in quotes), string, number, symbol and command."""

    __slots__ = ()

    @property
    def key(self) -> str:
        """A keyword or symbol in lower case. Quotes stay, so a quoted one is no keyword."""
        return self.text.lower()

    @property
    def value(self) -> str:
        """The text without its quotes."""
        if self.kind not in ("quoted", "string"):
            return self.text
        return self.text[1:-1].replace(self.text[-1] * 2, self.text[-1])


# A string ends at the same quote whether or not a backslash escapes, which settings decide.
STRING = r"'(?:[^'\\]|''|\\[^'])*+'"
QUOTED = r'"(?:[^"]|"")*+"'

COMMON_FUNCTIONS = names("""
    abs acos ascii asin atan atan2 avg bit_and bit_length bit_or cast ceil ceiling char
    char_length character_length coalesce concat concat_ws cos count cume_dist date degrees
    dense_rank exp extract first_value floor format greatest grouping hex ifnull instr json_array
    json_object lag last_value lead least left length ln log log10 log2 lower lpad ltrim max md5
    min mod now nth_value ntile nullif octet_length percent_rank pi position pow power radians
    random rank regexp_replace repeat replace reverse right round row_number rpad rtrim sign sin
    sqrt stddev stddev_pop stddev_samp substr substring sum tan time timestamp trim trunc upper
    var_pop var_samp variance version decimal numeric varchar
""")


class Dialect:
    """One client, with its server."""

    name: str  # sqlglot's name for it
    functions: frozenset[str]  # those known to only compute or look up
    secrets: frozenset[str] = frozenset()  # tables and settings that hold credentials

    # Regular expressions for the lexer. `(?!)` matches nothing.
    string = STRING
    quoted = QUOTED
    symbol: str
    comment = r"--[^\n]*+"
    terminator = ";"
    command = "(?!)"  # a command of the client's own
    refused = "(?!)"  # text that the client or the server reads in a way of its own

    def client_command(self, command: Token, call: Call) -> None:
        """Judge a token that fits `command`."""
        raise command.refusal(f"the command {command.text.split()[0]}, which is not listed")

    def statement(self, tokens: list[Token], call: Call) -> list[Token]:
        """Judge a statement that only this dialect has. Returns any query that it holds."""
        raise tokens[0].refusal(f"a {tokens[0].text.upper()} statement that is not listed")

    def check_query(self, tokens: list[Token], tree: exp.Expr, call: Call) -> None:
        """Record what else a query can reach in this dialect."""


def keywords(text: str, at: Token) -> list[Token]:
    """Tokens that turn part of a statement into a query."""
    return [Token("name" if word.isalpha() else "symbol", word, at.start) for word in text.split()]
