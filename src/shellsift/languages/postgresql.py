"""The input of psql: PostgreSQL's SQL and backslash commands."""

from __future__ import annotations

import re

from shellsift.call import Call
from shellsift.languages.scanner import names
from shellsift.languages.sql import judge_script
from shellsift.languages.sql.dialect import COMMON_FUNCTIONS, Dialect, Token
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlglot import exp

# Not \des, \deu, \dew, \dRs or \drds, which show the options of connections to other servers.
_READS = names("""
    d da dA db dc dC dd dD ddp dE det df dF dg di dl dL dm dn do dO dp dP drg dRp ds dt dT du dv
    dx dy dti dtv dts l list z sf sv a t x timing conninfo pset echo q quit h help
""")
_CONNECT = re.compile(r"\\c(?:onnect)? +\w[\w-]* *")
# No backtick, variable, second command or redirect.
_COMMAND = re.compile(r"""\\([A-Za-z]+?)S?\+?(?: (?:[\w .*,=()+-]|"[\w .*-]*"|'[\w .*,=-]*')*+)?""")
_SESSION_SETTINGS = names("search_path statement_timeout lock_timeout timezone work_mem")


class _PostgreSQL(Dialect):
    name = "postgres"
    symbol = r"(?:::|[-+*/%<>=!~&|^@#?,.():\[\]])"
    terminator = r";|\\gx?[ \t]*+$"
    command = r"\\(?!gx?[ \t]*+$)[^\n]*+"
    refused = r""":[A-Za-z_'"{]|[Uu]&['"]"""  # psql's variables, and names spelt with escapes
    secrets = names("""
        pg_authid pg_shadow pg_user_mapping pg_user_mappings user_mapping_options
        _pg_user_mappings pg_subscription pg_hba_file_rules pg_file_settings primary_conninfo
    """)
    functions = COMMON_FUNCTIONS | names("""
        age array_agg array_length array_position array_to_json array_to_string bool_and bool_or
        btrim cardinality chr clock_timestamp col_description corr current_database current_schema
        current_schemas current_setting date_bin date_part date_trunc decode encode every
        format_type gen_random_uuid generate_series has_column_privilege has_database_privilege
        has_function_privilege has_schema_privilege has_sequence_privilege has_table_privilege
        inet_client_addr inet_server_addr inet_server_port initcap json_agg json_array_elements
        json_array_elements_text json_array_length json_build_array json_build_object json_each
        json_each_text json_object_agg json_object_keys json_typeof jsonb_agg jsonb_array_elements
        jsonb_array_elements_text jsonb_array_length jsonb_build_array jsonb_build_object jsonb_each
        jsonb_each_text jsonb_extract_path jsonb_extract_path_text jsonb_object_agg
        jsonb_object_keys jsonb_path_query jsonb_pretty jsonb_typeof make_date make_interval mode
        mxid_age obj_description percentile_cont percentile_disc pg_backend_pid pg_blocking_pids
        pg_column_size pg_current_snapshot pg_current_wal_flush_lsn pg_current_wal_insert_lsn
        pg_current_wal_lsn pg_database_size pg_encoding_to_char pg_get_constraintdef pg_get_expr
        pg_get_functiondef pg_get_indexdef pg_get_serial_sequence pg_get_triggerdef pg_get_userbyid
        pg_get_viewdef pg_has_role pg_indexes_size pg_is_in_recovery pg_is_wal_replay_paused
        pg_last_wal_receive_lsn pg_last_wal_replay_lsn pg_last_xact_replay_timestamp
        pg_postmaster_start_time pg_relation_size pg_size_bytes pg_size_pretty pg_table_is_visible
        pg_table_size pg_tablespace_size pg_total_relation_size pg_typeof pg_wal_lsn_diff
        pg_walfile_name plainto_tsquery quote_ident quote_literal regexp_match regexp_matches
        regexp_split_to_array row_to_json split_part starts_with string_agg string_to_array strpos
        timezone to_char to_date to_json to_jsonb to_number to_regclass to_timestamp to_tsquery
        to_tsvector translate ts_rank txid_current_snapshot unnest width_bucket
    """)

    def client_command(self, command: Token, call: Call) -> None:
        match = _COMMAND.fullmatch(command.text.rstrip("; "))
        if not (match and match[1] in _READS) and not _CONNECT.fullmatch(command.text):
            super().client_command(command, call)

    def statement(self, tokens: list[Token], call: Call) -> list[Token]:
        keys = [token.key for token in tokens]
        if keys[0] == "show" or (keys[0] == "set" and _SESSION_SETTINGS.intersection(keys[1:2])):
            return []  # neither takes an expression
        return super().statement(tokens, call)

    def check_query(self, tokens: list[Token], tree: exp.Expr, call: Call) -> None:
        """Refuse `x.f` where it can mean `f(x)`: x is in brackets, or is a function's result."""
        from sqlglot import exp

        for before, dot, field in zip(tokens, tokens[1:], tokens[2:], strict=False):
            if before.text in (")", "]") and dot.text == "." and field.text != "*":
                raise field.refusal(f"the field {field.text}, which may be a function")
        rows: set[str] = set()  # the names of tables, subqueries and lists of values
        results = {token.key for token in tokens} & self.functions  # and of functions' results
        for source in tree.find_all(exp.Table, exp.Subquery, exp.UDTF):
            name = source.alias_or_name.lower()
            is_table = isinstance(source.this, exp.Identifier | exp.Query)
            if is_table or isinstance(source, exp.Values):
                rows.add(name)
            else:
                results.add(name)
        for column in tree.find_all(exp.Column):
            owner = column.table.lower()
            is_result = owner and (owner in results or owner not in rows)
            if is_result and column.name not in ("key", "value", "*"):
                raise tokens[0].refusal(f"the field {column.name}, which may be a function")


_DIALECT = _PostgreSQL()


def judge(text: str, call: Call) -> Stream:
    return judge_script(text, call, _DIALECT)
