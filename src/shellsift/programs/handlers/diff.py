"""diff: it prints from its operands, and from the files inside those that are directories."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.lazy import imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

# With any other option, BSD's diff may let a later output format replace --brief.
_KEEP_BRIEF = (
    "-q", "--brief", "-r", "--recursive", "-s", "-N", "--new-file", "-x", "--exclude", "-a", "-b",
    "-B", "-i", "-w", "--no-dereference", "--strip-trailing-cr",
)  # fmt: skip


def compare(call: Call, arguments: Arguments) -> None:
    brief = arguments.has("-q", "--brief") and all(
        given.name in _KEEP_BRIEF for given in arguments.options
    )
    search = Search(follows=not arguments.has("--no-dereference"), exclude=_excluded(arguments))
    for word in arguments.operands:
        if word.shape in ("-", "/dev/stdin"):
            call.take_input()
        elif not brief:
            call.reads(word, None if _is_no_directory(call, word) else search)


def _excluded(arguments: Arguments) -> list[str]:
    """The globs of -x that hold. `diff DIR FILE` opens FILE's namesake in DIR whatever they say."""
    compared = (*arguments.operands, *arguments.values("--from-file", "--to-file"))
    names = [shapes.base_name(word.known) for word in compared]
    if not all(map(shapes.is_exact, names)) or any(word.many for word in compared):
        return []
    globs = [word.text for word in arguments.values("-x", "--exclude") if word.text]
    return [
        glob
        for glob in globs
        if not any(char in glob for char in "?[\\")
        and not any(shapes.matches_any(name, [glob]) for name in names)
    ]


def _is_no_directory(call: Call, word: Word) -> bool:
    path = call.locate(word.shape)
    return path is not None and not call.disk.is_directory(path)


def delta(call: Call, arguments: Arguments) -> None:
    """delta takes its settings from the repository, and gives two files to `git diff`."""
    call.take_input()
    imported("shellsift.programs.handlers.git", "use_repository")(call, arguments)
