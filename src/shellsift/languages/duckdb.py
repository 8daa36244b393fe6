"""The input of the duckdb shell, in which a table's name can be a file's."""

from __future__ import annotations

from shellsift import shapes
from shellsift.call import Call
from shellsift.effects import Search
from shellsift.languages.scanner import names
from shellsift.languages.sql import judge_script
from shellsift.languages.sql.dialect import COMMON_FUNCTIONS, Token, keywords
from shellsift.languages.sql.statements import QUERIES
from shellsift.languages.sqlite import Shell
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlglot import exp

_FILE_READERS = names("""
    read_csv read_csv_auto sniff_csv read_json read_json_auto read_json_objects read_ndjson
    read_ndjson_auto read_parquet parquet_scan parquet_schema parquet_metadata read_text read_blob
""")
_PRAGMAS = names("table_info database_list database_size show_tables storage_info version")


class _DuckDB(Shell):
    name = "duckdb"
    symbol = r"(?!\{[{%])[-+*/%<>=!~&|^@,.():\[\]{}]"
    refused = rf"""{Shell.refused}|[Uu]&['"]|[EeXx]'"""  # an escape could spell a file's name
    secrets = names("pg_settings")
    functions = (COMMON_FUNCTIONS | _FILE_READERS) | names("""
        any_value approx_count_distinct approx_quantile arg_max arg_min array_agg array_length
        bool_and bool_or columns contains corr count_if date_diff date_part date_trunc datediff day
        dayname duckdb_columns duckdb_tables duckdb_views ends_with epoch epoch_ms exclude first
        generate_series hour if json_array_length json_extract json_extract_string json_keys
        json_type last len list list_contains list_extract max_by median min_by mode month printf
        quantile quantile_cont quantile_disc range regexp_extract regexp_matches split_part
        starts_with strftime string_agg string_split strptime struct_pack time_bucket to_json
        to_timestamp today try_cast typeof unnest year
    """)

    def statement(self, tokens: list[Token], call: Call) -> list[Token]:
        first, *rest = tokens
        if rest and first.key in ("describe", "desc", "show", "summarize"):
            if all(token.kind == "name" for token in rest) and rest[-1].key == "tables":
                return []
            return rest if rest[0].key in QUERIES else keywords("select * from", first) + rest
        is_literal = all(token.kind == "string" or token.text in "()" for token in rest[1:])
        if rest and first.key == "pragma" and rest[0].key in _PRAGMAS and is_literal:
            return []
        return super().statement(tokens, call)

    def check_query(self, tokens: list[Token], tree: exp.Expr, call: Call) -> None:
        from sqlglot import exp

        for table in tree.find_all(exp.Table):
            name = ".".join(part.name for part in table.parts)
            if isinstance(table.this, exp.Identifier | exp.Dot) and "." in name:
                _read(name, tokens[0], call)
        for index, token in enumerate(tokens[:-1]):
            if token.key in _FILE_READERS and tokens[index + 1].text == "(":
                for path in _paths(token, tokens[index + 2 :]):
                    _read(path.value, path, call)


def _paths(function: Token, rest: list[Token]) -> list[Token]:
    """The function's first argument, which must be a string or a list of strings."""
    texts = [token.text for token in rest]
    end = texts.index("]") + 1 if texts[0] == "[" else 1
    paths = [token for token in rest[:end] if token.text not in ("[", ",", "]")]
    if texts[end : end + 1] not in ([","], [")"]) or any(path.kind != "string" for path in paths):
        raise function.refusal(f"a {function.text} of a file that is not known")
    return paths


def _read(path: str, at: Token, call: Call) -> None:
    if ":" in path or "\\" in path:
        raise at.refusal(f"the name {path}, which may not be a local file's")
    if path.startswith("~"):
        path = call.place.home + path[1:]
    flags = shapes.HIDDEN | (shapes.DEEP if "**" in path else 0)
    name = at.word.with_shape(shapes.from_glob(path, flags))
    call.reads(name, Search(follows=True))  # given a directory, it reads the files below


_DIALECT = _DuckDB()


def judge(text: str, call: Call) -> Stream:
    return judge_script(text, call, _DIALECT)
