"""tar, ar and unzip, whose mode decides whether they list, print or write."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.programs import roles
from shellsift.programs.arguments import parse
from shellsift.programs.handlers.spellings import (
    may_be_address,
    may_start_with,
    refuse_dashes,
    refuse_option_files,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.programs.spec import Spec
    from shellsift.values import Word

_EXTRACT = ("-x", "--extract", "--get")
_CREATE = ("-c", "--create")
_UNZIP_READS = ("-l", "-v", "-t", "-z", "-Z", "-p", "-c")


def tar(call: Call, arguments: Arguments) -> None:
    call.take_input()
    words = list(call.words[1:])
    if words and not words[0].shape.startswith("-"):
        if words[0].text is None or words[0].many:
            call.unknown(f"the options {words[0]} are not known exactly", words[0])
            return
        words = _with_dashes(words, arguments.spec)
        arguments = parse(arguments.spec, words)
        for reason, word in arguments.problems:
            call.unknown(reason, word)
        roles.apply_options(call, arguments)
        if any(given.option.flag for given in arguments.options):
            call.changes("changes an archive")
    archives = arguments.values("-f", "--file")
    for archive in archives:
        if may_be_address(archive):
            call.unknown(f"{archive} may be on another host, reached by a remote shell", archive)
    # To BSD's tar, an option after the first operand is one more member.
    leading = parse(arguments.spec, words, stop=True)
    if arguments.has(*_CREATE):
        _create(call, arguments, leading)
        return
    if arguments.has(*_EXTRACT):
        if not leading.has("-O", "--to-stdout") or arguments.has("-C", "--directory"):
            call.changes("extracts files")
        for member in arguments.operands:
            call.reads(member)
    elif not leading.has("-t", "--list") and not call.part.effects:
        call.unknown("is not known to only list the archive")
    for archive in archives:
        roles.apply_role(call, "read", archive)


def _with_dashes(words: list[Word], spec: Spec) -> list[Word]:
    """Respell `tar tfz a.tgz`, in which each letter's value follows the whole bundle."""
    bundle, *rest = words
    spelt = []
    for letter in bundle.shape:
        spelt.append(bundle.with_shape(f"-{letter}"))
        option = spec.option(f"-{letter}")
        if option is not None and option.roles and rest:
            spelt.append(rest.pop(0))
    return spelt + rest


def _create(call: Call, arguments: Arguments, leading: Arguments) -> None:
    targets = {word.text for word in arguments.values("-f", "--file")}
    if targets != {"-"} or not leading.has("-f", "--file"):
        call.changes("writes an archive")
    elif arguments.has("-C", "--directory") or len(leading.options) != len(arguments.options):
        call.unknown("which files it prints is not known")
    else:
        for word in arguments.operands:
            # BSD's tar obeys `@ARCHIVE` and `-CDIR` even after `--`. To GNU's, `\056` is a dot.
            if may_start_with(word, "@-") or "\\" in word.known or shapes.may_split(word.shape):
                call.unknown(f"{word} may stand for other files than the one so named", word)
            call.reads(word, Search(follows=arguments.has("-h", "--dereference")))


def ar(call: Call, arguments: Arguments) -> None:
    refuse_option_files(call, arguments)
    keys, files = arguments.operands[:1], arguments.operands[1:]
    letters = {letter for key in keys for letter in key.shape.removeprefix("-")}
    if not letters.isdisjoint("dmqrsx"):
        call.changes("changes an archive or extracts from it")
    # `p` is left out: a thin archive's members are whatever files it names.
    elif letters - {"v"} != {"t"}:
        call.unknown("is not known to only list the archive")
    for word in files:
        if word.may_be_option or word.shape.startswith("-"):
            call.unknown(f"{word} may be another operation", word)


def unzip(call: Call, arguments: Arguments) -> None:
    """BusyBox's unzip takes -d after the archive too, and makes that directory in any mode."""
    refuse_dashes(call, arguments)
    for word in arguments.operands[1:] if arguments.has(*_UNZIP_READS) else ():
        if word.may_be_option or (word.known[:1] == "-" and word.text != "-x"):
            call.unknown(f"{word} may be an option", word)
