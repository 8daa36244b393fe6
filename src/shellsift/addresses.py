"""Reads hosts and URLs strictly: whatever two programs could read differently is refused."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Word

_HOST_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyz0123456789.-_")
_IPV6_CHARACTERS = frozenset("0123456789abcdef:.")


def host_of(address: str) -> str | None:
    """The host in `host`, `host:port` or `[v6]:port`. None if it is anything else."""
    address = address.lower()
    if address.count(":") > 1 and _IPV6_CHARACTERS.issuperset(address):
        return address
    if address.startswith("["):
        host, bracket, port = address[1:].partition("]")
        is_host = bool(bracket) and _IPV6_CHARACTERS.issuperset(host) and port[:1] in ("", ":")
        port = port[1:]
    else:
        host, _, port = address.partition(":")
        is_host = _HOST_CHARACTERS.issuperset(host) and not host.startswith("-")
    return host if host and is_host and (not port or port.isdigit()) else None


def _literal(call: Call, word: Word) -> str | None:
    if word.text is None or word.inherited:
        call.unknown(f"the address {word} is not literal", word)
        return None
    return word.text


def contact_host(call: Call, word: Word) -> None:
    """`word` is `[user@]host[:port]`, or a URL of any scheme."""
    text = _literal(call, word)
    if text is None:
        return
    authority, _, path = (
        text.partition("://")[2].partition("/") if "://" in text else (text, "", "")
    )
    user, _, address = authority.rpartition("@")
    host = host_of(address)
    # Programs differ on whether a later `@` ends the user's name.
    if host is None or "@" in path or not all(char.isalnum() or char in "._-:" for char in user):
        call.unknown(f"the host {word} is not understood", word)
    else:
        call.contacts(host, word, f"/{path}" if path else "")


def contact_url(call: Call, word: Word) -> None:
    """`word` is fetched with a GET. Without a scheme it is http; `file:` is a path."""
    text = _literal(call, word)
    if text is None:
        return
    if text[:5].lower() == "file:":
        _read_file_url(call, word, text[5:])
        return
    scheme, found, rest = text.partition("://")
    if not found or "/" in scheme:
        scheme, rest = "http", text
    end = min((rest.index(char) for char in "/?#" if char in rest), default=len(rest))
    host = host_of(rest[:end])
    if scheme.lower() not in ("http", "https"):
        call.unknown(f"the scheme {scheme} is not http or https", word)
    elif host is None or not text.isprintable():
        call.unknown(f"the address {word} is not understood", word)
    else:
        call.contacts(host, word, "/" + rest[end:].removeprefix("/"))


def _read_file_url(call: Call, word: Word, rest: str) -> None:
    path = rest.removeprefix("//localhost") if rest.startswith("//localhost/") else rest
    path = path.removeprefix("//") if path.startswith("///") else path
    if path[:1] != "/" or path[:2] == "//" or any(char in path for char in "%?#{}[]\\"):
        call.unknown(f"the address {word} is not understood", word)
    else:
        call.reads(word.with_shape(path))
