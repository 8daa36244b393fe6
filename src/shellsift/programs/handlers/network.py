"""Lookups and probes: which hosts they name, and that all they send is in the command."""

from __future__ import annotations

from shellsift import shapes
from shellsift.addresses import contact_host
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_RECORDS = """
    a aaaa any axfr caa cname dnskey ds https mx naptr ns nsec ptr rrsig soa srv sshfp svcb tlsa txt
    in ch chaos
"""
# Each may also start with `no`. Others read a key file, or add to the name or the query.
_DIG_SETTINGS = """
    additional all answer authority cd cdflag cmd comments dnssec identify multi multiline nsid
    nssearch question rec recurse retry search short stats tcp time timeout trace tries ttlid
    ttlunits vc yaml bufsize edns cookie adflag class expire ignore ndots qr rrcomments showsearch
"""
_KEEP_TERSE = {"-t", "-a", "-c", "-i", "-n", "-P", "-p", "-s", "-u", "-w"}


def sent_text(call: Call, word: Word) -> str | None:
    """The text of a word that goes into a request, if it is literal and stays on its line."""
    if word.text is None or word.inherited or not word.text.isprintable():
        call.unknown(f"sends {word}, which is not one line of literal text", word)
        return None
    return word.text


def literal_values(call: Call, arguments: Arguments) -> None:
    for given in arguments.options:
        for value in given.values:
            sent_text(call, value)


def literal(call: Call, arguments: Arguments) -> None:
    literal_values(call, arguments)
    for word in arguments.operands:
        sent_text(call, word)


def dig(call: Call, arguments: Arguments) -> None:
    """An operand is a `@server`, a `+setting`, a record's type or class, or a name."""
    literal_values(call, arguments)
    for word in arguments.operands:
        text = (sent_text(call, word) or "").lower()
        if text.startswith("+"):
            name = text[1:].partition("=")[0]
            if name.removeprefix("no") not in _DIG_SETTINGS.split():
                call.unknown(f"the setting {word} is not listed", word)
        elif text and text not in _RECORDS.split():
            contact_host(call, word.with_shape(text.removeprefix("@").removeprefix("*.")))


def nslookup(call: Call, arguments: Arguments) -> None:
    literal_values(call, arguments)
    if not arguments.operands:
        call.take_input()
        call.unknown("looks up the names in its input")


def lsof(call: Call, arguments: Arguments) -> Stream | None:
    """It looks up the host in `-i tcp@host:port`, and with `-t` prints only process ids."""
    for word in (*arguments.values("-i"), *arguments.operands) if arguments.has("-i") else ():
        before, at, address = word.known.partition("@")
        if at and "/" not in before:
            contact_host(call, word.with_shape(address))
        elif shapes.ANY in before and not any(char in shapes.prefix(before) for char in ":/"):
            call.unknown(f"{word} could name a host", word)
    given = {option.name for option in arguments.options}
    # An option can also start with a plus, and `+r1mTEXT` prints the text.
    has_plus = any(word.code is None or word.code.startswith("+") for word in call.words[1:])
    is_terse = "-t" in given and given <= _KEEP_TERSE and not has_plus
    return Stream(lines=(shapes.NUMBER,)) if is_terse else None


def ss(call: Call, arguments: Arguments) -> None:
    """It looks up the host in a filter such as `dst example.com`."""
    for word in arguments.operands:
        if word.code is None:
            call.unknown(f"the filter {word} could name a host", word)
        for piece in (word.code or "").split():
            if "." in piece and not piece.startswith("/") and any(map(str.isalpha, piece)):
                contact_host(call, word.with_shape(piece))


def handshake(call: Call, arguments: Arguments) -> None:
    """`openssl s_client` sends its input to the server."""
    literal_values(call, arguments)
    if call.take_input().text not in ("", "\n", "Q\n"):
        call.unknown("sends its input, which is not known to be empty")


def local_files(call: Call, arguments: Arguments) -> None:
    """OpenSSL fetches a certificate whose name is a URL."""
    for word in arguments.operands:
        if ":" in word.known or shapes.ANY in word.shape:
            call.unknown(f"{word} may be an address", word)


def one_statement(call: Call, arguments: Arguments) -> None:
    """nft joins its words into a script, in which `;` starts another statement."""
    for word in arguments.operands:
        if not all(char.isalnum() or char in "-_ " for char in word.known):
            call.unknown(f"{word} is not a plain name", word)
