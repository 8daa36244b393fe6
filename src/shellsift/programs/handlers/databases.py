"""Database clients: which database they open, and where their SQL comes from."""

from __future__ import annotations

from shellsift.addresses import contact_host
from shellsift.values import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_READING_QUERIES = ("mode=ro", "mode=ro&immutable=1", "immutable=1")
# `service` names an entry of the user's own ~/.pg_service.conf.
_PLAIN_SETTINGS = (
    "dbname", "user", "password", "port", "sslmode", "connect_timeout", "application_name",
    "target_session_attrs", "channel_binding", "service",
)  # fmt: skip
_POSTGRES_SCHEMES = ("postgres://", "postgresql://")


def sqlite(call: Call, arguments: Arguments) -> None:
    _embedded(call, arguments, "sqlite")


def duckdb(call: Call, arguments: Arguments) -> None:
    _embedded(call, arguments, "duckdb")


def _embedded(call: Call, arguments: Arguments, language: str) -> None:
    """A shell whose first operand is a database file, and whose others are code."""
    for word in arguments.operands:
        if word.known.lower().endswith((".sql", ".txt")):  # as SQLite's newest shells do
            call.runs(f"may run {word} as a script", word)
    if arguments.operands:
        name, read_only = arguments.operands[0], arguments.has("-readonly", "--readonly")
        if language == "sqlite":  # to DuckDB, `file:` names an extension to fetch
            name, read_only = _from_uri(name, read_only=read_only)
        _open_file(call, name, read_only=read_only)
    code = [*arguments.values("-c", "-s"), *arguments.operands[1:]]
    for word in code:
        call.run_code(language, word, stdin=UNKNOWN)
    if not code:
        call.run_input(language)


def _from_uri(name: Word, *, read_only: bool) -> tuple[Word, bool]:
    """The file behind one of SQLite's URIs for reading, and whether it is opened read-only."""
    path, _, query = name.known.removeprefix("file:").partition("?")
    if name.known.startswith("file:") and query in _READING_QUERIES and path:
        return name.with_shape(path), read_only or query != "immutable=1"
    return name, read_only


def _open_file(call: Call, name: Word, *, read_only: bool) -> None:
    text = name.known
    if text in ("", ":memory:"):
        return
    # A URI has escapes and options, DuckDB has services such as `md:`, and both expand `~`.
    if name.many or text.startswith(("~", "//")) or ":" in text[2:] or "%" in text or "#" in text:
        call.unknown(f"the database {name} is not known to be one local file", name)
        return
    name = name.with_shape(text)
    call.reads(name)
    if read_only:
        return
    found = call.locate(text)
    if found is None:
        call.unknown(f"creates {name} if it does not exist, which cannot be checked", name)
        return
    directory = call.disk.resolve(found).rpartition("/")[0] or "/"
    if not call.disk.exists(found) and call.disk.is_directory(directory):
        call.writes_file(name, "opening a new database")


def postgres_connection(call: Call, arguments: Arguments) -> None:
    """The hosts of a PostgreSQL client. A database's name may be a URI or `key=value` pairs."""
    for host in arguments.values("-h", "--host"):
        if host.text is None or not host.text.startswith("/") or "," in host.text:
            contact_host(call, host)  # else it is the directory of a socket
    for name in (*arguments.values("-d", "--dbname"), *arguments.operands[:1]):
        if name.text is None:
            call.unknown(f"the database {name} is not known, and could name a host", name)
        elif name.text.startswith(_POSTGRES_SCHEMES):
            _postgres_uri(call, name, name.text)
        elif "=" in name.text:
            _postgres_settings(call, name, name.text.split())


def _postgres_uri(call: Call, word: Word, uri: str) -> None:
    address, _, query = uri.partition("://")[2].partition("?")
    if "@" in query:  # libpq takes all before it for the user, and what follows for the host
        call.unknown(f"the host in {word} is not understood", word)
    if authority := address.partition("/")[0]:
        contact_host(call, word.with_shape(authority))
    _postgres_settings(call, word, query.split("&") if query else [])


def _postgres_settings(call: Call, word: Word, settings: list[str]) -> None:
    for setting in settings:
        key, _, value = setting.partition("=")
        is_plain = bool(value) and "'" not in value and "\\" not in value
        if is_plain and key == "host":
            contact_host(call, word.with_shape(value))
        elif not is_plain or key not in _PLAIN_SETTINGS:
            call.unknown(f"the connection setting {key} is not listed", word)


def psql(call: Call, arguments: Arguments) -> None:
    postgres_connection(call, arguments)
    for output in arguments.values("-o", "--output"):
        if output.text is None or output.text.startswith("|"):
            call.runs(f"may send its results to the command {output}", output)
        else:
            call.writes_file(output, "-o")
    files = arguments.values("-f", "--file")
    has_code = arguments.has("-c", "--command", "-f", "--file", "-l", "--list")
    if not has_code or any(file.text == "-" for file in files):
        call.run_input("postgresql")


def mysql(call: Call, arguments: Arguments) -> None:
    code = arguments.values("-e", "--execute")
    if len(code) > 1:
        call.unknown("joins the values of several -e into one text", code[1])
    if not code:
        call.run_input("mysql")


def mysqldump(call: Call, arguments: Arguments) -> None:
    for name in arguments.operands:
        if name.text is None or name.text.lower() == "mysql":
            call.discloses(f"the database {name} may hold the accounts' passwords", name)
