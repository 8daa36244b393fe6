"""curl: approves a plain GET or HEAD whose address and headers are all in the command."""

from __future__ import annotations

from shellsift.programs.addresses import contact_url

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
    user-agent x-api-key x-github-api-version x-request-id x-requested-with
"""
# Given no scheme, curl guesses one from the start of the host's name.
_OTHER_PROTOCOLS = ("ftp.", "dict.", "ldap.", "imap.", "smtp.", "pop3.")


def sent_text(call: Call, word: Word) -> str | None:
    """The text of a word that goes into a request, if it is literal and stays on its line."""
    if word.text is None or word.inherited or not word.text.isprintable():
        call.unknown(f"sends {word}, which is not one line of literal text", word)
        return None
    return word.text


def check_header(call: Call, word: Word) -> None:
    text = sent_text(call, word)
    if text is not None and text.partition(":")[0].lower() not in _HEADERS.split():
        call.unknown(f"the header {text.partition(':')[0]} is not listed", word)


def request(call: Call, arguments: Arguments) -> None:
    for word in (*arguments.operands, *arguments.values("--url")):
        _check_address(call, word, globs=not arguments.has("-g", "--globoff"))
    for word in arguments.values(*_OUTPUTS):
        if word.text != "-":
            call.writes_file(word)
    for word in arguments.values(*_SENT):
        sent_text(call, word)
    for word in arguments.values("-H", "--header"):
        check_header(call, word)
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
