"""grep and its kin: which files may have lines printed, and what the output is.

Claude Code defines `grep` as a shell function that runs ugrep. So a grep that the shell itself
starts is judged as GNU grep, BSD grep and ugrep at once.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.needles import BASIC, EXTENDED, FIXED, needles
from shellsift.programs.handlers.names import ANY_NAME, UNLIMITED, Listing, endings, inside
from shellsift.values import NOTHING, Stream, Word, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_DIALECTS = {
    "-G": BASIC, "--basic-regexp": BASIC, "-F": FIXED, "--fixed-strings": FIXED,
    "-E": EXTENDED, "--extended-regexp": EXTENDED, "-P": EXTENDED, "--perl-regexp": EXTENDED,
}  # fmt: skip
_DISPUTED = ("--context", "--group-separator")
NUMBERED = {"-n", "--line-number"}
_QUIET = {"-q", "--quiet", "--silent"}
_COUNTS = {"-c", "--count"}
_NAMES = {"-l", "--files-with-matches", "-L", "--files-without-match"}
_FOLLOWS = {"-R", "--dereference-recursive", "-S"}
_RECURSIVE = {"-r", "--recursive", "-R", "--dereference-recursive"}
# ugrep starts to recurse when given one of these and no file.
_SELECTS_FILES = {"--include", "--include-dir", "--exclude", "--exclude-dir", "--exclude-from"}
_UGREP_SELECTS = {"-g", "--glob", "--iglob", "-t", "--file-type", "--file-extension"}
# With these a line can be printed although it holds no literal of the pattern.
_UNMATCHED = {"-v", "--invert-match", "-f", "--file", "-y", "--any-line", "--passthru"}
_UGREP_UNMATCHED = {"-z", "-Z", "--decompress", "--fuzzy", "--bool"}
# These only choose lines or files, and leave what is printed of them as it is.
_CHOOSING = {
    *_DIALECTS, "-e", "--regexp", "-f", "--file", "-i", "--ignore-case", "-v", "--invert-match",
    "-w", "--word-regexp", "-x", "--line-regexp", "-m", "--max-count", "-s", "--no-messages", "-a",
    "--text", "-I", "--line-buffered",
}  # fmt: skip
_KEEPS_NAMES = _CHOOSING | _NAMES | _RECURSIVE | _SELECTS_FILES | {"-n", "-H", "--null", "-Z"}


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
    recursive = bool(given & _RECURSIVE or actions) or program == "rgrep"
    if may_be_ugrep:
        selects = not files and given & (_SELECTS_FILES | _UGREP_SELECTS)
        recursive = recursive or bool(selects) or "--depth" in given or _has_depth(arguments)
    found = Search(
        recursive=recursive,
        follows=bool(given & _FOLLOWS or actions - {"recurse"}),
        needles=lambda: _needles(program, patterns, given, may_be_ugrep),
    )
    if recursive and not given & _UGREP_SELECTS:
        found.include, found.exclude = _file_filters(arguments)
    if not files:
        call.take_input()
    shallow = may_be_ugrep and not recursive
    for file in files or ([Word(".", call.part.span)] if recursive else []):
        if file.shape == "-":
            call.take_input()
            continue
        call.reads(file, found)
        if shallow and _may_be_directory(call, file):  # ugrep searches the files in it
            call.reads(file.with_shape(inside(file.shape) + ANY_NAME), found)
    if given & _QUIET:
        return NOTHING
    if given & _NAMES:
        return _names(call, given, files, found, may_be_ugrep)
    if not recursive and given & NUMBERED and given - NUMBERED <= _CHOOSING:
        return numbered_lines(call, files)
    if recursive or not given - _COUNTS <= _CHOOSING:
        return None
    if given & _COUNTS:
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


def _needles(
    program: str, patterns: list[Word], given: set[str], may_be_ugrep: bool
) -> list[str] | None:
    if given & (_QUIET | _COUNTS | _NAMES):
        return []
    # The other names decompress, so the text that they match is not the text on the disk.
    usual = {"egrep": EXTENDED, "fgrep": FIXED, "ugrep": EXTENDED, "ug": EXTENDED}.get(program)
    if not usual and program not in ("grep", "ggrep", "rgrep"):
        return None
    if given & _UNMATCHED or (may_be_ugrep and given & _UGREP_UNMATCHED):
        return None
    dialects = {_DIALECTS[name] for name in given & _DIALECTS.keys()}
    return needles(patterns, dialects or [usual or BASIC])


def _file_filters(arguments: Arguments) -> tuple[tuple[str, ...], list[str]]:
    """In GNU grep the last filter that fits wins, and the first says what becomes of the rest."""
    filters = [
        o for o in arguments.options if o.name in ("--include", "--exclude", "--exclude-from")
    ]
    include = endings(arguments.values("--include"))
    exclude: list[str] = []
    for option in filters:
        glob = option.values[0].text if option.values else None
        if option.name != "--exclude" or not glob or glob[0] in "!^":
            exclude = []
        elif not any(char in glob for char in "?[{\\/"):
            exclude.append(glob)
    return include if filters and filters[0].name == "--include" else (), exclude


def _may_be_directory(call: Call, file: Word) -> bool:
    path = call.locate(file.shape)
    return path is None or call.disk.is_directory(path, is_relied_on=False)


def _names(
    call: Call, given: set[str], files: list[Word], found: Search, may_be_ugrep: bool
) -> Stream | None:
    if not given <= _KEEPS_NAMES or any(file.shape == "-" for file in files):
        return None
    if not files and not found.recursive:  # as under xargs, when there is nothing to search
        lists_matches = given.isdisjoint(("-L", "--files-without-match"))
        return NOTHING if call.stdin.text == "" and lists_matches else None
    listing = Listing(
        call,
        [file.shape for file in files] or [""],
        found.include,
        depth=UNLIMITED if found.recursive else int(may_be_ugrep),
        links=False,
        follows=found.follows,
    )
    return listing.stream("\0" if given & {"-Z", "--null"} else "\n")
