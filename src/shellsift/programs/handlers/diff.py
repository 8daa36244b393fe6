"""diff: it prints from its operands, and from the files inside those that are directories."""

from __future__ import annotations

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
    excluded = [word.text for word in arguments.values("-x", "--exclude") if word.text]
    search = Search(
        follows=not arguments.has("--no-dereference"),
        exclude=[name for name in excluded if not any(char in name for char in "?[\\")],
    )
    for word in arguments.operands:
        if word.shape in ("-", "/dev/stdin"):
            call.take_input()
        elif not brief:
            call.reads(word, None if _is_no_directory(call, word) else search)


def _is_no_directory(call: Call, word: Word) -> bool:
    path = call.locate(word.shape)
    return path is not None and not call.disk.is_directory(path)


def delta(call: Call, arguments: Arguments) -> None:
    """delta takes its settings from the repository, and gives two files to `git diff`."""
    call.take_input()
    imported("shellsift.programs.handlers.git", "use_repository")(call, arguments)
