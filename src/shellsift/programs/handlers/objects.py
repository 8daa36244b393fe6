"""Objects in cloud storage. One that is printed is judged as a file on another machine."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Part
from shellsift.values import elsewhere

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word


def cat(call: Call, arguments: Arguments) -> None:
    for word in arguments.operands:
        read_object(call, word)


def read_object(call: Call, word: Word) -> None:
    scheme, _, path = (word.text or "").partition("://")
    key = path.partition("/")[2]
    # After `#` comes a generation, which would hide the end of the name.
    if scheme not in ("s3", "gs") or not key or any(char in path for char in "*?[#"):
        call.unknown(f"{word} is not one object in a bucket", word)
        return
    reader = call.inner(Part(str(word), word.span, place=elsewhere()))
    reader.place = elsewhere()
    reader.reads(word.with_shape(key))


def remotes(call: Call, arguments: Arguments) -> None:
    """rclone's `:sftp,ssh=...:` and `name,option=...:` set up a remote that may run a program."""
    for word in arguments.operands:
        name, colon, _ = word.shape.partition(":")
        is_path = name.startswith(("/", "./"))
        is_name = shapes.is_exact(name) and "," not in name and bool(name or not colon)
        if not (is_path or is_name) or name.startswith("//"):
            call.unknown(f"{word} is not a configured remote or a path", word)
