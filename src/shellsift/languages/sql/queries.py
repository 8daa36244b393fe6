"""Checks a query: its shape by sqlglot's tree, and its functions by the names as they are spelt.

The tree cannot serve for functions, as sqlglot gives one node to names from many databases.
"""

from __future__ import annotations

import itertools
import logging
import re

import sqlglot
from sqlglot import exp

from shellsift.call import Call
from shellsift.languages.scanner import names
from shellsift.languages.sql.dialect import Dialect, Token

# sqlglot warns of syntax that it does not know, which would otherwise reach standard error.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())

_STEPS_PER_TOKEN = 10
_NODES_PER_TOKEN = 20  # the parser backtracks, and some nestings would take exponential time
# Keywords that a `(` may follow.
_BEFORE_BRACKET = names("""
    select distinct all any some from join lateral on using where group by having filter over
    union intersect except as materialized in exists not and or is like ilike between case when
    then else limit offset values row array rollup cube sets interval
""")
_INNER_STATEMENTS = names("table summarize describe show pivot pivot_wider unpivot pivot_longer")
_CREDENTIAL = re.compile(
    r"(\w*_)?(password|passwd|secret|(api|private|secret)_?key|(access|refresh|auth|api)_?token)"
    r"(_?(hash|digest))?|authentication_string",
    re.IGNORECASE,
)


def judge_query(tokens: list[Token], call: Call, dialect: Dialect, *, runs: bool) -> None:
    """Judge a query, or unless it `runs`, a change that is only planned."""
    call.dispatcher.spend(_STEPS_PER_TOKEN * len(tokens))
    first = tokens[0]
    into = next((token for token in tokens if token.key == "into"), None)
    if into and (runs or first.key != "insert"):
        call.changes("INTO stores the rows in a table, a file or a variable", into.word)
        return
    for before, token in itertools.pairwise(tokens):
        # sqlglot takes some of these for a table's name, and the table for its alias.
        if token.key in _INNER_STATEMENTS or (before.text, token.key) == ("(", "desc"):
            raise token.refusal(f"{token.text} inside a query")
    text, by_offset = _render(tokens)
    tree = _parse(text, tokens, dialect)
    for node in tree.walk():
        if runs and isinstance(node, exp.DML | exp.DDL):
            call.changes(f"{node.key.upper()} changes the database", first.word)
            return
        if isinstance(node, exp.Lock | exp.NextValueFor):
            raise first.refusal("a query that takes a lock or advances a sequence")
        if isinstance(node, exp.Column) and _CREDENTIAL.fullmatch(node.name):
            call.discloses(f"the column {node.name} may hold credentials", first.word)
    for body in (tree, *(cte.this for cte in tree.find_all(exp.CTE))):
        if not isinstance(body, exp.Query | exp.Values | exp.Insert | exp.Update | exp.Delete):
            raise first.refusal("a statement that is not known to be a query")
    aliases = (alias.this for alias in tree.find_all(exp.TableAlias) if alias.this)
    _check_calls(tokens, {by_offset.get(name.meta.get("start")) for name in aliases}, dialect)
    dialect.check_query(tokens, tree, call)


def _render(tokens: list[Token]) -> tuple[str, dict[int | None, Token]]:
    """The statement without its comments, and each token by its offset in that text."""
    pieces = []
    by_offset: dict[int | None, Token] = {}
    offset = end = 0
    for token in tokens:
        gap = "" if token.start == end else " "
        by_offset[offset + len(gap)] = token
        pieces.append(gap + token.text)
        offset, end = offset + len(pieces[-1]), token.start + len(token.text)
    return "".join(pieces), by_offset


def _parse(text: str, tokens: list[Token], dialect: Dialect) -> exp.Expr:
    budget = _NODES_PER_TOKEN * len(tokens)
    try:
        (tree,) = sqlglot.parse(text, read=dialect.name, max_nodes=budget)
    except Exception as error:  # a function with odd arguments can raise anything
        raise tokens[0].refusal("a statement that could not be parsed") from error
    if tree is None:
        raise tokens[0].refusal("an empty statement")
    return tree


def _check_calls(tokens: list[Token], aliases: set[Token | None], dialect: Dialect) -> None:
    """Whatever is named before a `(` is a keyword, a known function or an alias with columns."""
    for index, token in enumerate(tokens[:-1]):
        if tokens[index + 1].text != "(" or token.kind in ("symbol", "number") or token in aliases:
            continue
        before = [earlier.key for earlier in tokens[max(index - 2, 0) : index]]
        if before[-1:] == ["."] and before != ["pg_catalog", "."]:
            raise token.refusal(f"the function {token.text} of a schema that is not known")
        if token.key not in dialect.functions and token.key not in _BEFORE_BRACKET:
            raise token.refusal(f"the function {token.text}, which is not listed")
