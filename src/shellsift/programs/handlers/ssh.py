"""ssh and the programs that copy through it."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.handlers.launchers import joined
from shellsift.programs.handlers.network import literal_values
from shellsift.programs.roles import apply_verdict
from shellsift.values import NOTHING, Word, elsewhere

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# Whatever their value, these start no program, write no file and name no other host.
_SETTINGS = """
    addressfamily batchmode checkhostip ciphers clearallforwardings compression connectionattempts
    connecttimeout hostkeyalgorithms identitiesonly identityfile kbdinteractiveauthentication
    kexalgorithms loglevel numberofpasswordprompts passwordauthentication port
    preferredauthentications pubkeyauthentication serveralivecountmax serveraliveinterval
    tcpkeepalive
"""
_WITH_VALUE = """
    controlmaster=no controlpath=none forwardagent=no forwardx11=no identityagent=none requesttty=no
    stricthostkeychecking=yes stricthostkeychecking=ask userknownhostsfile=/dev/null
"""
_ADDS_HOST = ("no", "off", "accept-new")


def run(call: Call, arguments: Arguments) -> None:
    literal_values(call, arguments)
    _check_settings(call, arguments)
    for user in arguments.values("-l"):  # the configuration can put it into a shell command
        if not all(char.isalnum() or char in "._-" for char in user.known):
            call.unknown(f"the user {user} is not a plain name", user)
    if sum(given.name == "-t" for given in arguments.options) > 1:
        call.unknown("-tt types its input at a terminal, where a pager can run it")
    if not arguments.operands or arguments.has("-G"):
        _check_no_options(call, arguments, 1)
        return
    after = arguments.operands[1:2]
    start = 2 if after and after[0].text == "--" and arguments.dashes is None else 1
    _check_no_options(call, arguments, start)
    command = arguments.operands[start:]
    stdin = NOTHING if arguments.has("-n") else call.take_input()
    call.place, call.env, call.stdin = elsewhere(), {}, stdin
    if command:
        call.run_code("sh", joined(command))
    else:
        _run_input(call)


def _run_input(call: Call) -> None:
    """The login shell may be zsh, which after a syntax error goes on with the next line."""
    lines = (call.stdin.text or "").strip().split("\n")
    span = call.stdin.span or call.part.span
    call.run_input("sh")
    for line in lines[1:]:
        call.redirected(NOTHING, call.place).run_code("sh", Word(line, span))


def _check_no_options(call: Call, arguments: Arguments, start: int) -> None:
    """ssh goes on reading options after the host."""
    for word in arguments.operands[start : start + 1]:
        if word.known[:1] == "-" or word.may_be_option:
            call.unknown(f"{word} stands after the host and could be an option", word)


def _check_settings(call: Call, arguments: Arguments) -> None:
    settings = {}
    for word in arguments.values("-o"):
        name, _, value = (word.text or "").replace(" ", "=", 1).partition("=")
        settings[name.lower(), value] = word
    keeps_no_hosts = ("userknownhostsfile", "/dev/null") in settings
    for (name, value), word in settings.items():
        if name == "stricthostkeychecking" and value in _ADDS_HOST:
            if not keeps_no_hosts:
                call.changes("may add a key to the known hosts", word)
        elif name not in _SETTINGS.split() and f"{name}={value}" not in _WITH_VALUE.split():
            given = next(given for given in arguments.options if word in given.values)
            apply_verdict(call, "runs", f"{word} is not listed, and may start a program", given)


def copy(call: Call, arguments: Arguments) -> None:
    """scp and rsync. Even in a dry run, the other machine's shell expands the path."""
    _check_settings(call, arguments)
    for word in arguments.operands:
        start = word.known.partition("/")[0]
        if ":" in start or shapes.ANY in start:
            call.unknown(f"{word} may be on another machine", word)


def keygen(call: Call, arguments: Arguments) -> None:
    """`-F` prints whole lines of the file that it searches."""
    for word in arguments.values("-f") if arguments.has("-F") else ():
        if shapes.base_name(word.shape) != "known_hosts":
            call.reads(word)
