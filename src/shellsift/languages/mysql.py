"""The input of the mysql and mariadb clients."""

from __future__ import annotations

from shellsift.call import Call
from shellsift.languages.scanner import names
from shellsift.languages.sql import judge_script
from shellsift.languages.sql.dialect import COMMON_FUNCTIONS, Dialect, Token, keywords
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlglot import exp

_SHOWN = names("""
    binary character charset collation columns databases engine engines errors events fields
    function index indexes keys master open plugins privileges procedure processlist replica
    schemas slave status table tables triggers variables warnings
""")
_DEFINITIONS = names("database event function procedure schema table trigger view")
_ACCOUNT_TABLES = names("user servers")


class _MySQL(Dialect):
    name = "mysql"
    quoted = r'"(?:[^"\\]|""|\\[^"])*+"|`(?:[^`\\]|``)*+`'
    symbol = r"[-+*/%<>=!~&|^@,.()]"
    comment = r"(?:--(?=[ \t\n])|#)[^\n\\]*+"
    terminator = r";|\\[Gg]"
    # The client acts on a line that starts with one of its commands, such as `use` and its name.
    refused = r"(?i:delimiter|nextval)\b|^[ \t]*+(?i:use)[ \t]*+(?![ \t\w`])"
    secrets = names("global_priv password_history slave_master_info")
    functions = COMMON_FUNCTIONS | names("""
        adddate against any_value bin bin_to_uuid binary connection_id conv convert convert_tz
        crc32 curdate current_date current_timestamp current_user curtime database date_add
        date_format date_sub datediff day dayname dayofmonth dayofweek field find_in_set
        from_unixtime group_concat hour if index inet_aton inet_ntoa isnull json_arrayagg
        json_contains json_extract json_keys json_length json_objectagg json_pretty json_type
        json_unquote json_valid last_day lcase locate match mid minute month monthname quarter rand
        regexp_like regexp_substr schema second sha1 sha2 str_to_date subdate substring_index
        sysdate timediff timestampadd timestampdiff to_days truncate ucase unhex unix_timestamp
        user utc_timestamp uuid uuid_to_bin week weekday year yearweek
    """)

    def statement(self, tokens: list[Token], call: Call) -> list[Token]:
        first, *rest = tokens
        keys = [token.key for token in rest]
        if first.key == "show":
            return self._show(tokens, call)
        if first.key == "use" and len(rest) == 1:
            return []
        # With more words, DESCRIBE is EXPLAIN, which can run a statement.
        is_one_table = len(keys) == 1 or (len(keys) == 3 and keys[1] == ".")
        if first.key in ("describe", "desc") and is_one_table:
            return []
        return super().statement(tokens, call)

    def _show(self, tokens: list[Token], call: Call) -> list[Token]:
        keys = [token.key for token in tokens]
        subject = [key for key in keys[1:4] if key not in ("full", "global", "session")]
        what, which, *_ = *subject, "", ""
        if what == "grants" or (what == "create" and which in ("user", "server")):
            call.discloses("SHOW may print a password or its hash", tokens[0].word)
        elif what not in _SHOWN and not (what == "create" and which in _DEFINITIONS):
            return super().statement(tokens, call)
        end = keys.index("where") if "where" in keys else len(keys)
        if "(" in keys[:end]:
            raise tokens[0].refusal("a SHOW that is not understood")
        return keywords("select *", tokens[0]) + tokens[end:] if tokens[end:] else []

    def check_query(self, tokens: list[Token], tree: exp.Expr, call: Call) -> None:
        from sqlglot import exp

        if all(isinstance(star.parent, exp.Count) for star in tree.find_all(exp.Star)):
            return  # each column is named, and has been judged by its name
        for table in tree.find_all(exp.Table):
            if table.name.lower() in _ACCOUNT_TABLES and table.db.lower() in ("", "mysql"):
                call.discloses(f"the table {table.name} may hold passwords", tokens[0].word)


_DIALECT = _MySQL()


def judge(text: str, call: Call) -> Stream:
    return judge_script(text, call, _DIALECT)
