"""Reading and setting PowerShell's variables: the script's, its own, and the environment's."""

from __future__ import annotations

from shellsift import environment
from shellsift.languages import windows
from shellsift.languages.powershell import type_names
from shellsift.languages.powershell.objects import (
    ANY_DATA,
    ANYTHING,
    LIVE,
    NULL,
    TEXT,
    Value,
    text,
)
from shellsift.languages.powershell.scope import DIRECTORY
from shellsift.languages.scanner import NAME, names
from shellsift.shapes import ANY, PLACE, matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from shellsift.call import Call
    from shellsift.languages.powershell.scope import Scope
    from shellsift.values import Place, Span

# These change only what is shown, or whether an error stops the script.
_PREFERENCES = names("""
    erroractionpreference progresspreference warningpreference verbosepreference
    informationpreference outputencoding formatenumerationlimit errorview
""")
# PowerShell sets these, to plain data.
_FACTS = names("""
    true false ? lastexitcode matches pid psversiontable psedition psculture psuiculture
    iswindows islinux ismacos iscoreclr shellid
""")
_CONSTANTS = {"null": NULL, "pshome": text(PLACE), "error": ANYTHING, "host": ANYTHING}
# Setting one of these changes what later statements do.
_ACTED_ON = names("""
    _ args input this foreach switch home pwd profile ofs executioncontext myinvocation stacktrace
    transcript event eventargs sender nestedpromptlevel consolefilename
""")
_SETTINGS = ("ps*", "*preference", "maximum*count", "log*event")
_SECRET_WORDS = ("token", "secret", "password", "apikey", "api_key", "cred")
_UNIX_FOLDERS = {"HOME": "USERPROFILE", "TMPDIR": "TEMP"}  # with their names on Windows
_DIRECTORIES = ("*_HOME", "*_DIR", "*_ROOT", "*_PREFIX", "GOPATH", "GOROOT", "VIRTUAL_ENV")


def path_info(shapes: Iterable[str]) -> Value:
    """What `Get-Location` and `Resolve-Path` return."""
    path = text(*shapes)
    fields = {"path": path, "providerpath": path}
    return Value(LIVE, path.shapes, fields=fields)


def some_path(place: Place) -> Value:
    """A path that the user's own settings give: unknown, but neither a drive nor an option."""
    return Value(TEXT, (f"C:/{ANY}" if place.windows else f"/{ANY}",), optional=True)


def location(scope: Scope) -> Value:
    directories = scope.variables[DIRECTORY].shapes
    return path_info(windows.spelt(directory, scope.call.place) for directory in directories)


def read(scope: Scope, name: str, span: Span) -> Value:
    if name.startswith("env:"):
        found = read_environment(scope.part(f"${name}", span), name[4:])
        # Outside Windows, $env:home is not $env:HOME.
        is_same = scope.call.place.windows or name[4:].upper() in scope.call.source[slice(*span)]
        return found if is_same else found.counted(many=False, optional=True)
    if name in ("_", "psitem"):
        return scope.current
    if name == "pwd":
        return location(scope)
    if name == "home":
        return text(windows.spelt(scope.call.place.home, scope.call.place))
    if name == "profile":
        return some_path(scope.call.place)
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    if name == "matches":  # a table, whose keys are the names of a pattern's groups
        type_names.note_key(scope)
    if name in _FACTS or name in _PREFERENCES:
        return ANY_DATA
    value = scope.variables.get(name)
    # Unless the script surely set it, it may hold what the user's profile left there.
    if value is None or (value.optional and any(word in name for word in _SECRET_WORDS)):
        scope.part(f"${name}", span).unknown("may not have been set by this command")
    return value or ANYTHING


def read_environment(call: Call, name: str) -> Value:
    name, place = name.upper(), call.place
    if any(key.upper() == name for key in call.env):
        call.uses_variable(name)
        return Value(TEXT, optional=True)
    if folder := windows.folder(_UNIX_FOLDERS.get(name, name), place):
        is_set = name not in _UNIX_FOLDERS if place.windows else name == "HOME"
        return Value(TEXT, (folder,), optional=not is_set)
    call.uses_variable(name)
    return some_path(place) if matches_any(name, _DIRECTORIES) else Value(TEXT, optional=True)


def write(scope: Scope, name: str, value: Value, span: Span, *, surely: bool) -> None:
    # `read` takes these for data, and in a script block nothing converts what they are given.
    holds_data = name == "matches" or name in _PREFERENCES
    if name == "null" or (holds_data and value.is_inert):
        return
    if name.startswith("env:"):
        key, exact = name[4:].upper(), value.exact
        # cmd would splice any other value into its code.
        is_plain = exact is not None and all(char in NAME or char in "-./:" for char in exact)
        is_plain = is_plain and not matches_any(key, _DIRECTORIES)  # these are read as paths
        is_pager = environment.names_a_command(key) and exact in ("", "cat")
        if not is_pager and not (is_plain and environment.is_harmless(key, exact)):
            scope.part(f"${name}=", span).unknown(f"programs may take orders from {key}")
        return
    is_own = name in _CONSTANTS or name in _ACTED_ON or name in _FACTS
    if holds_data or is_own or matches_any(name, _SETTINGS) or not name.isidentifier():
        scope.part(f"${name}=", span).unknown("may change how PowerShell behaves")
    else:
        scope.assign(name, value, surely=surely)
