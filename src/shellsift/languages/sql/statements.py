"""Sorts a statement by its first word: a query, a change, or one of a dialect's own."""

from __future__ import annotations

from shellsift.call import Call
from shellsift.languages.scanner import names
from shellsift.languages.sql.dialect import Dialect, Token
from shellsift.lazy import imported

QUERIES = names("select with values from (")
_ROW_CHANGES = names("insert update delete")
_CHANGES = _ROW_CHANGES | names("""
    replace merge create alter drop truncate rename comment grant revoke vacuum analyze reindex
    refresh cluster optimize flush kill
""")
_TRANSACTIONS = (
    "begin", "begin transaction", "begin read only", "start transaction",
    "start transaction read only", "commit", "rollback",
)  # fmt: skip
_EXPLAIN_OPTIONS = names("""
    analyze analyse verbose query plan extended format = json text yaml xml tree traditional
    costs buffers timing summary settings wal true false on off ,
""")


def judge_statement(tokens: list[Token], call: Call, dialect: Dialect) -> None:
    runs = True
    if tokens[0].key == "explain":
        tokens, runs = _explained(tokens)
    first = tokens[0]
    if first.key in _CHANGES and (runs or first.key not in _ROW_CHANGES):
        call.changes(f"{first.text.upper()} changes the database", first.word)
        return
    if " ".join(token.key for token in tokens[:5]) in _TRANSACTIONS:
        return
    for token in tokens:
        if token.value.lower() in dialect.secrets:
            call.discloses(f"{token.value} may hold credentials", token.word)
    if first.key not in QUERIES | _ROW_CHANGES:
        tokens = dialect.statement(tokens, call)
    if tokens:  # sqlglot is slow to import, so only a query loads it
        imported("shellsift.languages.sql.queries", "judge_query")(tokens, call, dialect, runs=runs)


def _explained(tokens: list[Token]) -> tuple[list[Token], bool]:
    """The statement after EXPLAIN and its options, and whether it is run as well as planned."""
    keys = [*(token.key for token in tokens), ""]
    bracketed = keys[1] == "(" and keys[2] in _EXPLAIN_OPTIONS
    end = 2 if bracketed else 1
    while keys[end] in _EXPLAIN_OPTIONS:
        end += 1
    start = end + 1 if bracketed else end
    if (bracketed and keys[end] != ")") or start >= len(tokens):
        raise tokens[0].refusal("an EXPLAIN that is not understood")
    return tokens[start:], "analyze" in keys[:end] or "analyse" in keys[:end]
