"""grep and its kin: which files may have lines printed, and what the output is.

Claude Code defines `grep` as a shell function that runs ugrep. So a grep that the shell itself
starts is judged as GNU grep, BSD grep and ugrep at once.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.lazy import imported
from shellsift.values import NOTHING, Stream, Word, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_SEARCHES = "shellsift.programs.handlers.grep_searches"
_DISPUTED = ("--context", "--group-separator")
NUMBERED = {"-n", "--line-number"}
QUIET = {"-q", "--quiet", "--silent"}
COUNTS = {"-c", "--count"}
NAMES = {"-l", "--files-with-matches", "-L", "--files-without-match"}
_FOLLOWS = {"-R", "--dereference-recursive", "-S"}
RECURSIVE = {"-r", "--recursive", "-R", "--dereference-recursive"}
# ugrep starts to recurse when given one of these and no file.
SELECTS_FILES = {"--include", "--include-dir", "--exclude", "--exclude-dir", "--exclude-from"}
_UGREP_SELECTS = {"-g", "--glob", "--iglob", "-t", "--file-type", "--file-extension"}
# These only choose lines or files, and leave what is printed of them as it is.
CHOOSING = {
    "-G", "--basic-regexp", "-F", "--fixed-strings", "-E", "--extended-regexp", "-P",
    "--perl-regexp", "-e", "--regexp", "-f", "--file", "-i", "--ignore-case", "-v",
    "--invert-match", "-w", "--word-regexp", "-x", "--line-regexp", "-m", "--max-count", "-s",
    "--no-messages", "-a", "--text", "-I", "--line-buffered",
}  # fmt: skip


def patterns_and_files(arguments: Arguments, *sources: str) -> tuple[list[Word], list[Word]]:
    """The patterns and the files. Unless an option gives them, the first operand is a pattern."""
    operands = arguments.operands
    if arguments.has("-e", "--regexp", *sources):
        return arguments.values("-e", "--regexp"), operands
    # A glob in the pattern's place may go on to supply files.
    return operands[:1], operands if operands and operands[0].many else operands[1:]


def search_files(call: Call, files: list[Word], search: Search) -> None:
    """Search these files, or else standard input or the current directory."""
    if not files:
        call.take_input()
    for file in files or [Word(".", call.part.span)]:
        if file.shape == "-":
            call.take_input()
        else:
            call.reads(file, search)


def search(call: Call, arguments: Arguments) -> Stream | None:
    program = call.part.label
    given = {option.name for option in arguments.options}
    is_ugrep = program in ("ugrep", "ug")
    may_be_ugrep = is_ugrep or (program == "grep" and call.from_shell and not call.place.remote)
    for option in arguments.options:
        if option.name in _DISPUTED and not option.values:
            call.unknown(f"greps differ on whether {option.name} takes the next word", option.word)
    patterns, files = patterns_and_files(arguments, "-f", "--file")
    actions = {word.text for word in arguments.values("-d", "--directories")} - {"read", "skip"}
    recursive = bool(given & RECURSIVE or actions) or program == "rgrep"
    if may_be_ugrep:
        selects = not files and given & (SELECTS_FILES | _UGREP_SELECTS)
        recursive = recursive or bool(selects) or "--depth" in given or _has_depth(arguments)
    found = Search(
        recursive=recursive,
        follows=bool(given & _FOLLOWS or actions - {"recurse"}),
        needles=lambda: imported(_SEARCHES, "needles_of")(program, patterns, given, may_be_ugrep),
    )
    if recursive and not given & _UGREP_SELECTS:
        found.include, found.exclude = imported(_SEARCHES, "file_filters")(arguments)
    if not files:
        call.take_input()
    shallow = may_be_ugrep and not recursive
    for file in files or ([Word(".", call.part.span)] if recursive else []):
        if file.shape == "-":
            call.take_input()
            continue
        call.reads(file, found)
        if shallow and _may_be_directory(call, file):  # ugrep searches the files in it
            call.reads(file.with_shape(imported(_SEARCHES, "files_in")(file.shape)), found)
    if given & QUIET:
        return NOTHING
    if given & NAMES:
        names: Stream | None = imported(_SEARCHES, "names")(call, given, files, found, may_be_ugrep)
        return names
    if not recursive and given & NUMBERED and given - NUMBERED <= CHOOSING:
        return numbered_lines(call, files)
    if recursive or not given - COUNTS <= CHOOSING:
        return None
    if given & COUNTS:
        is_one = len(files) < 2 and not any(file.many for file in files)
        is_plain = is_one and not (shallow and files and _may_be_directory(call, files[0]))
        return one_line(shapes.NUMBER) if is_plain else None
    return None if files else call.stdin.some_lines()


def numbered_lines(call: Call, files: list[Word]) -> Stream | None:
    """The output of `-n`, unless each line may start with a file's name.

    A note that a binary file matches is no number, but no program takes it for an option either.
    """
    if len(files) > 1 or any(
        file.many or _may_be_directory(call, file) or not shapes.is_plain(file.shape)
        for file in files
    ):
        return None
    return Stream(lines=(f"{shapes.NUMBER}:{shapes.ANY}",))


def _has_depth(arguments: Arguments) -> bool:
    """Whether ugrep would take `-3`, which is context to grep, as a depth to recurse to."""
    return any(option.name[1:].isdigit() or option.name == "-NUM" for option in arguments.options)


def _may_be_directory(call: Call, file: Word) -> bool:
    path = call.locate(file.shape)
    return path is None or call.disk.is_directory(path, is_relied_on=False)
