"""svn: a target is a path in the working copy, or a URL that names a host."""

from __future__ import annotations

from shellsift import shapes
from shellsift.addresses import contact_host
from shellsift.effects import Part, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_PRINTING = ("cat", "blame", "praise", "annotate", "ann", "diff", "di")
_SCHEMES = ("http", "https", "svn", "svn+ssh")


def judge(call: Call, arguments: Arguments) -> None:
    prints = "".join(arguments.subcommand) in _PRINTING or arguments.has("--diff")
    sides = arguments.values("--old", "--new")  # these may be directories that svn does not track
    for word in (*arguments.operands, *sides):
        scheme, is_url, rest = word.known.partition("://")
        if shapes.ANY in word.known or "%" in word.known:
            call.unknown(f"the target {word} is not known", word)
        elif is_url and scheme in _SCHEMES:
            contact_host(call, word)
        elif is_url and scheme != "file":
            call.inner(Part(str(word), word.span)).runs("may start a tunnel")
        if prints:
            path = rest.partition("/")[2] if is_url else word.known.removeprefix("^/")
            path = path.rpartition("@")[0] or path  # less the revision
            file = word.with_shape(f"/{path}" if is_url and scheme == "file" else path)
            is_on_disk = word in sides and not is_url and not word.known.startswith("^/")
            call.reads(file, Search() if is_on_disk else None)
