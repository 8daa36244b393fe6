"""The verbs of git that reach another repository, or print where one is.

A configured remote is the tool's own service. An address in the command names a host.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.addresses import contact_host
from shellsift.effects import Part
from shellsift.programs.handlers.git import credentials
from shellsift.programs.handlers.git.discovery import verb_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_URL_KEYS = ("remote.*", "url.*", "branch.*remote")


def remote(call: Call, arguments: Arguments) -> None:
    action = arguments.subcommand[-1]
    if action in ("show", "prune"):  # these take an address in place of a name
        for word in arguments.operands:
            _reach(call, word)
    if action in ("show", "prune", "get-url") or verb_options(arguments) & {"-v", "--verbose"}:
        credentials.check(call, arguments, *_URL_KEYS)


def ls_remote(call: Call, arguments: Arguments) -> None:
    if arguments.has("--get-url") or not arguments.operands:  # it prints the default's address
        credentials.check(call, arguments, *_URL_KEYS)
    else:
        _reach(call, arguments.operands[0])


def transfer(call: Call, arguments: Arguments) -> None:
    several = arguments.subcommand == ["fetch"] and arguments.has("-m", "--multiple")
    for word in (*arguments.values("--repo"), *arguments.operands[: None if several else 1]):
        _reach(call, word)


def _reach(call: Call, word: Word) -> None:
    """`word` is a remote's name, a path, a URL or `[user@]host:path`."""
    text = word.known
    scheme, is_url, _ = text.partition("://")
    if shapes.ANY in text or shapes.has_names(text) or text.startswith(("//", "\\\\")):
        call.unknown(f"the remote {word} is not known", word)
    elif "::" in text or (is_url and scheme not in ("https", "http", "ssh", "git", "file")):
        call.inner(Part(str(word), word.span)).runs("starts a remote helper")
    elif is_url and not text.startswith("file:///"):
        contact_host(call, word)
    elif not is_url and ":" in text:
        host, _, path = text.partition(":")
        contact_host(call, word.with_shape(f"ssh://{host}/{path}"))
