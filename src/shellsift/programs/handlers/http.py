"""curl, wget and HTTPie: approves a GET or HEAD whose address and headers are in the command."""

from __future__ import annotations

from shellsift.addresses import contact_url
from shellsift.programs.handlers.network import sent_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_OUTPUTS = ("-o", "--output", "-D", "--dump-header", "-c", "--cookie-jar", "--stderr")
_DATA = ("-d", "--data", "--data-ascii", "--data-binary", "--data-raw", "--data-urlencode")
_SENT = (
    "-A", "--user-agent", "-e", "--referer", "-u", "--user", "-r", "--range", "--oauth2-bearer",
)  # fmt: skip
# Any other could change the method or the site that answers, as `Host` does.
_HEADERS = """
    accept accept-charset accept-encoding accept-language access-control-request-headers
    access-control-request-method api-key apikey authorization cache-control connection
    content-type cookie if-match if-modified-since if-none-match origin pragma range referer
    user-agent x-api-key x-github-api-version x-request-id x-requested-with x-auth-token
    x-csrf-token git-protocol if-range last-event-id prefer private-token
"""
# Given no scheme, curl guesses one from the start of the host's name.
_OTHER_PROTOCOLS = ("ftp.", "dict.", "ldap.", "imap.", "smtp.", "pop3.")
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."


def _check_header(call: Call, word: Word) -> None:
    text = sent_text(call, word)
    if text is not None and text.partition(":")[0].lower() not in _HEADERS.split():
        call.unknown(f"the header {text.partition(':')[0]} is not listed", word)


def curl(call: Call, arguments: Arguments) -> None:
    for word in (*arguments.operands, *arguments.values("--url")):
        _check_address(call, word, globs=not arguments.has("-g", "--globoff"))
    for word in arguments.values(*_OUTPUTS):
        if "#" in word.known:  # `#1` is filled in from the address
            call.changes(f"writes to files named like {word}", word)
        elif word.text != "-":
            call.writes_file(word)
    for word in arguments.values(*_SENT):
        sent_text(call, word)
    for word in arguments.values("-H", "--header"):
        _check_header(call, word)
    for word in arguments.values("-b", "--cookie"):
        if "=" not in (sent_text(call, word) or "="):
            call.unknown(f"sends cookies from the file {word}", word)
    for word in arguments.values(*_DATA):
        if not arguments.has("-G", "--get"):
            call.changes("sends data with POST", word)
        elif "@" in (sent_text(call, word) or ""):
            call.unknown(f"may send the content of a file: {word}", word)
    for word in arguments.values("-w", "--write-out"):
        if word.text is None or word.text.startswith("@") or "%output{" in word.text.lower():
            call.unknown("the format may read or write a file", word)


def _check_address(call: Call, word: Word, globs: bool) -> None:
    text = word.known.lower()
    before_query = text.partition("?")[0].replace("//[::1]", "", 1)
    if globs and any(char in before_query for char in "{["):
        call.unknown(f"curl expands the address {word} to several", word)
    elif text.startswith(_OTHER_PROTOCOLS):
        call.unknown(f"the address {word} is not http or https", word)
    else:
        contact_url(call, word)


def wget(call: Call, arguments: Arguments) -> None:
    documents = arguments.values("-O", "--output-document")
    for word in documents:
        if word.text != "-":
            call.writes_file(word)
    if not documents and not arguments.has("--spider"):
        call.changes("saves the reply to a file")
    for word in arguments.values("-U", "--user-agent", "--referer"):
        sent_text(call, word)
    for word in arguments.values("--header"):
        _check_header(call, word)


def httpie(call: Call, arguments: Arguments) -> None:
    """The operands are `[METHOD] URL [ITEM...]`."""
    words = arguments.operands
    if not arguments.has("-I", "--ignore-stdin"):
        call.take_input()
        call.unknown("without --ignore-stdin it sends its input, by default with POST")
    if len(words) > 1 and words[0].known.isalpha():  # even `localhost` is then the method
        method, words = words[0].known.upper(), words[1:]
        if method in ("POST", "PUT", "PATCH", "DELETE"):
            call.changes(f"sends a {method} request")
        elif method not in ("GET", "HEAD"):
            call.unknown(f"the method {method} is not GET or HEAD")
    for address in words[:1]:
        if address.known[:1] == ":" and address.known[1:2].isdigit():
            address = address.with_shape("localhost" + address.known)
        contact_url(call, address)
    for item in words[1:]:
        _check_item(call, item)


def _check_item(call: Call, item: Word) -> None:
    """The first separator says what an item is. With `@` in it, the value comes from a file."""
    text = sent_text(call, item)
    if text is None:
        return
    rest = text.lstrip(_NAME_CHARACTERS)
    if rest.startswith(("=", ":=", "@")) and not rest.startswith("=="):
        call.changes("sends data", item)
    elif rest.startswith(":") and not rest.startswith(":@"):
        _check_header(call, item)
    elif not rest.startswith("==") or rest.startswith("==@"):
        call.unknown(f"the item {item} may send the content of a file", item)
