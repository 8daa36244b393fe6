"""The go command: its settings, and module paths that it would fetch."""

from __future__ import annotations

from shellsift.addresses import contact_host
from shellsift.disk import portable
from shellsift.shapes import PLACE
from shellsift.values import Word, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream

_DIRECTORIES = ("GOMODCACHE", "GOPATH", "GOROOT", "GOCACHE", "GOTOOLDIR")
_CREDENTIALS = ("GOPROXY", "GOSUMDB", "GOAUTH")
_SETTINGS_FOLDERS = (".config", "Library/Application Support", "AppData/Roaming")


def env(call: Call, arguments: Arguments) -> Stream | None:
    names = [word.text for word in arguments.operands]
    if (not names or any(n is None or n in _CREDENTIALS for n in names)) and _has_credential(call):
        call.discloses("may print the password of a module proxy")
    if len(names) == 1 and names[0] in _DIRECTORIES and not arguments.options and not call.env:
        return one_line(PLACE)
    return None


def _has_credential(call: Call) -> bool:
    if call.place.remote:
        return True
    environ = call.context.environ
    folders = [f"{call.context.home}/{folder}" for folder in _SETTINGS_FOLDERS]
    folders.append(portable(environ.get("XDG_CONFIG_HOME", folders[0])))
    files = [f"{folder}/go/env" for folder in folders]
    files.append(portable(environ.get("GOENV", files[0])))
    settings = [f"{name}={environ[name]}".encode() for name in _CREDENTIALS if name in environ]
    settings += [call.disk.read(file) or b"" for file in files]
    return any(b"@" in text or b"GOAUTH" in text for text in settings)


def packages(call: Call, arguments: Arguments) -> None:
    """A query for a version of a module reaches the host in its path."""
    asks = arguments.has("-versions", "-u", "-retracted") and arguments.has("-m")
    for word in arguments.operands:
        if asks or "@" in word.known:
            host = word.known.partition("/")[0].partition("@")[0]
            if word.text is None:
                call.unknown(f"the module {word} is not known exactly", word)
            elif "." in host.strip("."):
                contact_host(call, word.with_shape(host))


def list_packages(call: Call, arguments: Arguments) -> None:
    packages(call, arguments)
    if not arguments.has("-m"):  # to stamp a main package, go asks git about the checkout
        call.run([Word(text, call.part.span) for text in ("git", "status", "--porcelain")], env={})
