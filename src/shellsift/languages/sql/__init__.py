"""SQL as a database's command-line client takes it.

`lexer` splits the text as the client does, `statements` sorts the statements, and `queries` checks
a query with sqlglot. Each client is a language of its own, which holds a `Dialect`. The database's
own views and functions are trusted, as the programs on `PATH` are.
"""

from __future__ import annotations

from shellsift.call import Call
from shellsift.languages.scanner import Refusal
from shellsift.languages.sql.dialect import Dialect
from shellsift.languages.sql.lexer import split
from shellsift.languages.sql.statements import judge_statement
from shellsift.values import UNKNOWN, Stream


def judge_script(text: str, call: Call, dialect: Dialect) -> Stream:
    try:
        for tokens in split(text, dialect):
            if tokens[0].kind == "command":
                dialect.client_command(tokens[0], call)
            else:
                judge_statement(tokens, call, dialect)
    except Refusal as refusal:
        refusal.record(call, "SQL")
    return UNKNOWN
