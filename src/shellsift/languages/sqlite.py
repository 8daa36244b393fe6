"""The input of the sqlite3 shell: SQL, PRAGMAs and dot commands."""

from __future__ import annotations

import re

from shellsift.call import Call
from shellsift.languages.scanner import names
from shellsift.languages.sql import judge_script
from shellsift.languages.sql.dialect import COMMON_FUNCTIONS, QUOTED, Dialect, Token
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlglot import exp

# With an argument, the first kind looks it up and the second kind sets it.
_LOOKUPS = names("""
    table_info table_xinfo table_list index_list index_info index_xinfo foreign_key_list
    foreign_key_check integrity_check quick_check
""")
_SETTINGS = names("""
    application_id auto_vacuum busy_timeout cache_size collation_list compile_options data_version
    database_list encoding foreign_keys freelist_count function_list journal_mode locking_mode
    max_page_count mmap_size module_list page_count page_size pragma_list schema_version
    synchronous temp_store user_version wal_autocheckpoint
""")
_PRAGMA_TABLES = frozenset(f"pragma_{name}" for name in _LOOKUPS | _SETTINGS)
_FILE_TABLES = ("fsdir", "zipfile")  # these take a path from WHERE as well as from brackets

# The shell takes any unique start of a name, so only whole names are known.
_DOT_READS = names("""
    .bail .changes .databases .dbinfo .dump .echo .eqp .exit .explain .fullschema .header .headers
    .help .indexes .indices .maxrows .maxwidth .mode .nullvalue .print .quit .schema .separator
    .show .stats .table .tables .timeout .timer .version .width
""")
_DOT_WRITES = names(".backup .clone .import .log .once .output .restore .save")
_DOT_RUNS = names(".excel .load .read .shell .system")
# Were the shell to take the line for SQL after all, these could not end or open anything.
_DOT_ARGUMENTS = re.compile(r"""(?:[^'"`;\[/]|'[^';]*'|"[^";]*")*+""")


class Shell(Dialect):
    """What DuckDB's shell took over from SQLite's."""

    command = r"^\.[^\n]*+"
    # On a line of its own, `go` or `/` ends a statement.
    refused = r"^[ \t]*+(?:\.|(?i:go)\b|/(?!\*))"

    def client_command(self, command: Token, call: Call) -> None:
        name = command.text.split()[0]
        if name in _DOT_WRITES:
            call.changes(f"{name} writes to a file or the database", command.word)
        elif name in _DOT_RUNS:
            call.runs(f"{name} runs a program or a file", command.word)
        elif name not in _DOT_READS or not _DOT_ARGUMENTS.fullmatch(command.text):
            super().client_command(command, call)


class _SQLite(Shell):
    name = "sqlite"
    string = r"'(?:[^']|'')*+'"
    quoted = rf"{QUOTED}|`(?:[^`]|``)*+`|\[[^\]]*+\](?!\])"
    symbol = r"[-+*/%<>=!~&|,.()]"
    functions = (COMMON_FUNCTIONS | _PRAGMA_TABLES) | names("""
        bm25 changes datetime generate_series glob group_concat highlight if iif json
        json_array_length json_each json_extract json_group_array json_group_object json_insert
        json_patch json_pretty json_quote json_remove json_replace json_set json_tree json_type
        json_valid julianday last_insert_rowid printf quote randomblob snippet sqlite_version
        strftime string_agg timediff total typeof unhex unicode unixepoch zeroblob
    """)

    def statement(self, tokens: list[Token], call: Call) -> list[Token]:
        keys = [token.key for token in tokens]
        if keys[2:3] == ["."]:  # the name of a schema
            del keys[1:3]
        if keys[0] != "pragma" or len(keys) < 2:
            return super().statement(tokens, call)
        if keys[1] in _SETTINGS and len(keys) > 2:
            call.changes(f"PRAGMA {keys[1]} changes a setting", tokens[0].word)
        elif keys[1] not in _LOOKUPS | _SETTINGS:
            raise tokens[1].refusal(f"the PRAGMA {keys[1]}, which is not listed")
        return []

    def check_query(self, tokens: list[Token], tree: exp.Expr, call: Call) -> None:
        for token in tokens:  # even a string can name a table
            name = token.value.lower()
            if name in _FILE_TABLES or (name.startswith("pragma_") and name not in _PRAGMA_TABLES):
                raise token.refusal(f"the table {name}, which is not listed")


_DIALECT = _SQLite()


def judge(text: str, call: Call) -> Stream:
    return judge_script(text, call, _DIALECT)
