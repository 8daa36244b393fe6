"""What the programs that take a path apart, resolve it or measure its file print."""

from __future__ import annotations

from shellsift import shapes
from shellsift.shapes import ANY, DEEP, NUMBER, PLACE, REF
from shellsift.values import Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

# GNU's formats, then BSD's. To GNU, `-f %z` in two words asks about a file system.
_NUMERIC_FORMATS = (
    ["-c", "%s"], ["-c%s"], ["--format=%s"], ["-c", "%Y"], ["-c%Y"], ["--format=%Y"],
    ["-f%z"], ["-f%m"],
)  # fmt: skip


def _is_one_path(word: Word) -> bool:
    """Whether the word is one operand. These specs are open, so nothing else has checked."""
    return not word.many and not word.may_be_option and word.shape[:1] not in ("", "-")


def _line(source: Word, *possible: str) -> Stream:
    if len(possible) == 1 and shapes.is_exact(possible[0]):
        return Stream(text=f"{possible[0]}\n", inherited=source.inherited)
    return Stream(lines=tuple(dict.fromkeys(possible)), single=True, inherited=source.inherited)


def basename(call: Call, arguments: Arguments) -> Stream | None:
    words = call.words[1:]
    if len(words) not in (1, 2) or not all(map(_is_one_path, words)):
        return None
    name = shapes.base_name(words[0].shape)
    suffix = words[1].text if len(words) == 2 else ""
    if suffix is None or not (name.endswith(suffix) or shapes.is_exact(name)):
        return None
    return _line(words[0], name.removesuffix(suffix) or name)


def _parent(shape: str) -> str:
    head, slash, _ = shape.rstrip("/").rpartition("/")
    return head.rstrip("/") or ("/" if slash or shape.startswith("/") else ".")


def dirname(call: Call, arguments: Arguments) -> Stream | None:
    if len(call.words) != 2 or not _is_one_path(call.words[1]) or call.place.windows:
        return None
    word = call.words[1]
    path = word.shape.rstrip("/")
    name = path.rpartition("/")[2]
    if ANY in name or REF in name or PLACE in name:
        return None
    possible = [_parent(word.shape)]
    if name and not any(shapes.literals(name)):  # the gap may be empty
        possible.append(_parent(possible[0]))
    for end in range(len(path) - len(name), len(path)):
        if shapes.has_names(path[end], DEEP):  # the last slash may lie in this gap
            possible.append(path[: end + 1])
    return _line(word, *possible)


def _resolved(call: Call, word: Word) -> Stream | None:
    path = call.locate(word.shape) if _is_one_path(word) else None
    # Below these two, a link leads somewhere else for each process.
    if path is None or "/proc/" in path or "/dev/" in path or not call.disk.exists(path):
        return None
    return _line(word, call.disk.resolve(path))


def realpath(call: Call, arguments: Arguments) -> Stream | None:
    return _resolved(call, call.words[1]) if len(call.words) == 2 else None


def readlink(call: Call, arguments: Arguments) -> Stream | None:
    resolves = len(call.words) == 3 and call.words[1].text in ("-f", "-e", "-m")
    return _resolved(call, call.words[2]) if resolves else None


def stat(call: Call, arguments: Arguments) -> Stream | None:
    options = [word.text for word in call.words[1:-1]]
    is_number = options in _NUMERIC_FORMATS and _is_one_path(call.words[-1])
    return one_line(NUMBER) if is_number else None
