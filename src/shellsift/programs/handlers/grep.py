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
_UGREPS = ("ugrep", "ug")
_DISPUTED = {"--context", "--group-separator"}
_DIRECTORIES = {"-d", "--directories"}
_PATTERN_OPTIONS = {"-e", "--regexp", "-f", "--file"}
NUMBERED = {"-n", "--line-number"}
QUIET = {"-q", "--quiet", "--silent"}
COUNTS = {"-c", "--count"}
NAMES = {"-l", "--files-with-matches", "-L", "--files-without-match"}
_FOLLOWS = {"-R", "--dereference-recursive", "-S"}
RECURSIVE = {"-r", "--recursive", "-R", "--dereference-recursive"}
FILTERS = {"--include", "--include-dir", "--exclude", "--exclude-dir", "--exclude-from"}
_UGREP_FILTERS = {"-g", "--glob", "--iglob", "-t", "--file-type", "--file-extension"}
# `-3` is context to grep, and to ugrep a depth to recurse to.
_UGREP_DEPTHS = {"--depth", "-NUM", "-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9"}
_UNCHECKED_PATTERNS = {"-f", "--file", "-P", "--perl-regexp"}
# These only choose lines or files, and leave what is printed of them as it is.
CHOOSING = {
    "-G", "--basic-regexp", "-F", "--fixed-strings", "-E", "--extended-regexp", "-P",
    "--perl-regexp", "-e", "--regexp", "-f", "--file", "-i", "--ignore-case", "-v",
    "--invert-match", "-w", "--word-regexp", "-x", "--line-regexp", "-m", "--max-count", "-s",
    "--no-messages", "-a", "--text", "-I", "--line-buffered",
}  # fmt: skip


def patterns_and_files(arguments: Arguments, given: set[str]) -> tuple[list[Word], list[Word]]:
    """The patterns and the files. Unless an option gives them, the first operand is a pattern."""
    operands = arguments.operands
    if given & _PATTERN_OPTIONS:
        return arguments.values("-e", "--regexp"), operands
    if not operands or not operands[0].many:
        return operands[:1], operands[1:]
    # A glob in the pattern's place may go on to supply files, or may not.
    without_files = [Word(name, operands[0].span) for name in ("-", ".")]
    return operands[:1], operands if operands[1:] else operands + without_files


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
    may_be_ugrep = program in _UGREPS or (
        program == "grep" and call.from_shell and not call.place.remote
    )
    if given & _DISPUTED:
        _refuse_disputed(call, arguments)
    patterns, files = patterns_and_files(arguments, given)
    actions: set[str | None] = set()  # what to do with a directory, where that may enter it
    if given & _DIRECTORIES:
        actions = {word.text for word in arguments.values(*_DIRECTORIES)} - {"read", "skip"}
    recursive = bool(given & RECURSIVE or actions) or program == "rgrep"
    found = Search(
        recursive=recursive or (may_be_ugrep and _ugrep_recurses(call, given, files)),
        follows=bool(given & _FOLLOWS or actions - {"recurse"}),
        needles=lambda: imported(_SEARCHES, "needles_of")(program, patterns, given, may_be_ugrep),
    )
    if found.recursive and given & FILTERS and not given & _UGREP_FILTERS:
        found.include, found.exclude = imported(_SEARCHES, "file_filters")(arguments)
    if files or found.recursive:
        search_files(call, files, found)
    else:
        call.take_input()
    has_several = found.recursive or len(files) > 1 or bool(files and files[0].many)
    for file in files if may_be_ugrep and not found.recursive else ():
        if file.shape != "-" and may_be_directory(call, file):  # ugrep searches the files in it
            call.reads(file.with_shape(imported(_SEARCHES, "files_in")(file.shape)), found)
            has_several = True

    if given & QUIET:
        return NOTHING
    if given & NAMES:
        names: Stream | None = imported(_SEARCHES, "names")(call, given, files, found, may_be_ugrep)
        return names
    if has_several:  # each line starts with a file's name
        return None
    if given & NUMBERED and given - NUMBERED <= CHOOSING:
        return None if may_be_ugrep and _may_span_lines(patterns, given) else numbered_lines(files)
    if not given - COUNTS <= CHOOSING:
        return None
    if given & COUNTS:
        return one_line(shapes.NUMBER)
    return None if files else call.stdin.some_lines()


def _refuse_disputed(call: Call, arguments: Arguments) -> None:
    for option in arguments.options:
        if option.name in _DISPUTED and not option.values:
            call.unknown(f"greps differ on whether {option.name} takes the next word", option.word)


def _ugrep_recurses(call: Call, given: set[str], files: list[Word]) -> bool:
    """Whether ugrep searches a whole tree, although no option of grep asks for that."""
    if given & _UGREP_DEPTHS:
        return True
    if files:
        return False
    # The agent that puts ugrep in grep's place gives its commands no terminal.
    may_be_at_terminal = call.part.label in _UGREPS and not call.stdin.piped
    return may_be_at_terminal or bool(given & FILTERS or given & _UGREP_FILTERS)


def _may_span_lines(patterns: list[Word], given: set[str]) -> bool:
    """Whether a match may hold a newline. ugrep then prints its later lines as `2|text`."""
    if given & _UNCHECKED_PATTERNS:
        return True
    for pattern in patterns:
        text = pattern.text
        if text is None or not text.isprintable() or "[:" in text or "\\b-" in text:
            return True
        for escaped in text.split("\\")[1:]:
            if escaped[:1].isalnum() and escaped[0] not in "bdsw":
                return True
    return False


def numbered_lines(files: list[Word]) -> Stream | None:
    """The output of `-n` for one file, or for standard input.

    A note that a binary file matches is no number, but no program takes it for an option either.
    That holds as long as the file's name, which is in the note, is plain.
    """
    if files and (files[0].text is None or not shapes.is_plain(files[0].shape)):
        return None
    return Stream(lines=(f"{shapes.NUMBER}:{shapes.ANY}",))


def may_be_directory(call: Call, file: Word) -> bool:
    path = call.locate(file.shape)
    return path is None or call.disk.is_directory(path, is_relied_on=False)
