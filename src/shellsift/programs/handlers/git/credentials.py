"""The verbs that print git's configuration, which is a secret only if it holds a credential."""

from __future__ import annotations

from shellsift.disk import portable
from shellsift.effects import Kind
from shellsift.programs.handlers.git import configuration, discovery
from shellsift.programs.handlers.spellings import refuse_paths
from shellsift.shapes import matches_any

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.programs.handlers.git.configuration import Setting

_SYSTEM_FILES = ("/etc/gitconfig", "/usr/local/etc/gitconfig", "/opt/homebrew/etc/gitconfig")
_SECRET_NAMES = ("*token*", "*pass*", "*secret*", "*key", "*auth", "*header", "*pwd", "pat")
_PUBLIC_NAMES = ("signingkey", "askpass", "singlekey", "sslkey")
_SECRET_MARKS = ("password=", "token=", "secret=", "key=", "authorization:", "bearer ")
_LONGEST_USER = 19  # access tokens, which can stand as the user's name, are longer


def config(call: Call, arguments: Arguments) -> None:
    for blob in arguments.values("--blob"):
        call.discloses("the configuration in a blob cannot be checked for credentials", blob)
    if any(effect.kind is Kind.WRITES for effect in call.part.effects):
        return  # git takes one action at a time, and this one prints nothing
    key = arguments.operands[0].text if arguments.operands else None
    is_search = arguments.has("--get-regexp", "--regexp", "--get-urlmatch", "--url", "-l", "--list")
    if arguments.has("--get-regexp") and key is not None and _is_simple(key):
        start = key.lower().removeprefix("^").removesuffix("$").replace("\\.", ".")
        check(call, arguments, "*" + start.replace(".", "*") + "*")
    else:
        check(call, arguments, "*" if key is None or is_search else key.lower())


def _is_simple(regex: str) -> bool:
    """Whether a regular expression has only anchors, letters, dots and `.*`."""
    rest = regex.removeprefix("^").removesuffix("$").replace("\\.", "").replace(".*", "")
    return rest.replace(".", "").isalpha()


def var(call: Call, arguments: Arguments) -> None:
    if arguments.has("-l"):
        check(call, arguments, "*")


def aliases(call: Call, arguments: Arguments) -> None:
    refuse_paths(call, arguments)  # it hands the name to man
    check(call, arguments, "alias.*")


def check(call: Call, arguments: Arguments, *keys: str) -> None:
    """Record it if a setting that fits one of `keys` holds a credential."""
    files = _files(call, arguments)
    settings = None if files is None else configuration.load(call, files)
    if settings is None:
        call.discloses("prints configuration that cannot be checked for credentials")
        return
    for key, value in (*settings, *_inherited(call)):
        if matches_any(key, keys) and holds_credential(key, value):
            call.discloses(f"prints a credential from the `{key.partition('.')[0]}` settings")
            return


def _files(call: Call, arguments: Arguments) -> list[str] | None:
    named = arguments.value("-f", "--file")
    if named is not None:
        path = None if named.text == "-" else call.locate(named.shape)
        return None if path is None else [path]
    repositories = discovery.find(call, arguments)
    if repositories is None:
        return None
    files = []
    if not arguments.has("--global", "--system"):
        files = [
            path for each in repositories for path in configuration.repository_files(call, each)
        ]
    if not arguments.has("--local", "--worktree"):
        home, environ = call.context.home, call.context.environ
        folder = portable(environ.get("XDG_CONFIG_HOME") or f"{home}/.config")
        files += [f"{home}/.gitconfig", f"{folder}/git/config", *_SYSTEM_FILES]
        moved = (environ.get(f"GIT_CONFIG{scope}") for scope in ("", "_GLOBAL", "_SYSTEM"))
        files += [portable(path) for path in moved if path and path != "/dev/null"]
    return files


def _inherited(call: Call) -> list[Setting]:
    environ = call.context.environ
    settings: list[Setting] = []
    while (key := environ.get(f"GIT_CONFIG_KEY_{len(settings)}")) is not None:
        settings.append((key.lower(), environ.get(f"GIT_CONFIG_VALUE_{len(settings)}", "")))
    for pair in environ.get("GIT_CONFIG_PARAMETERS", "").split("' '"):
        key, _, value = pair.replace("'", "").partition("=")
        settings.append((key.lower(), value))
    return settings


def holds_credential(key: str, value: str) -> bool:
    name = key.rpartition(".")[2]
    is_alias = key.startswith("alias.")
    is_named_so = matches_any(name, _SECRET_NAMES) and name not in _PUBLIC_NAMES and not is_alias
    if is_named_so and value not in ("", "true", "false"):
        return True
    text = f"{key} {value}".lower()
    if name.endswith("proxy"):  # its scheme is optional
        text += f" ://{value}"
    return any(mark in text for mark in _SECRET_MARKS) or any(
        _has_login(rest.partition("/")[0]) for rest in text.split("://")[1:]
    )


def _has_login(authority: str) -> bool:
    user = authority.rpartition("@")[0]
    return ":" in user or "_" in user or len(user) > _LONGEST_USER
