"""ripgrep: which files may have lines printed, and the names that it lists."""

from __future__ import annotations

from shellsift.effects import Search
from shellsift.needles import EXTENDED, FIXED, needles
from shellsift.programs.handlers.grep import (
    NUMBERED,
    numbered_lines,
    patterns_and_files,
    search_files,
)
from shellsift.programs.handlers.names import ANY_NAME, Listing, depth_limit, endings
from shellsift.values import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream, Word

_GLOBS = ("-g", "--glob", "--iglob")
_TYPES = ("-t", "--type")
_NAMES = {"-l", "--files-with-matches", "--files-without-match", "--files"}
_NO_LINES = _NAMES | {"-c", "--count", "--count-matches", "-q", "--quiet"}
# With these a line can be printed although the file holds no literal of the pattern.
_UNMATCHED = {
    "-v", "--invert-match", "-f", "--file", "--passthru", "--passthrough", "-z", "--search-zip",
    "-E", "--encoding",
}  # fmt: skip
# These only choose lines or files, and leave what is printed of them as it is.
_CHOOSING = {
    *_GLOBS, *_TYPES, "-T", "--type-not", "-e", "--regexp", "-F", "--fixed-strings", "-P",
    "-i", "--ignore-case", "-S", "--smart-case", "-s", "--case-sensitive", "-w", "--word-regexp",
    "-x", "--line-regexp", "-v", "--invert-match", "-m", "--max-count", "-U", "--multiline", "-u",
    "--hidden", "-.", "--no-ignore", "--no-ignore-vcs", "--no-messages", "-L", "--follow", "-d",
    "--max-depth", "--sort", "--sortr", "--pcre2",
}  # fmt: skip
# How the names of a type's files end. Other types, such as `sh`, take in `.env` and the like.
_TYPE_ENDINGS = {
    "c": ".c .h .C .H .in .cats",
    "cpp": ".C .h .H .cc .hh .cpp .hpp .cxx .hxx .in .inl",
    "cs csharp": ".cs",
    "css": ".css .scss",
    "go": ".go",
    "html": ".htm .html .ejs",
    "java": ".java .jsp .jspx .properties",
    "js": ".js .jsx .vue .cjs .mjs",
    "kotlin": ".kt .kts",
    "md markdown": ".markdown .md .mdown .mdwn .mkd .mkdn .mdx",
    "py python": ".py .pyi",
    "rust": ".rs",
    "swift": ".swift",
    "toml": ".toml Cargo.lock",
    "ts typescript": ".ts .tsx .cts .mts",
    "yaml": ".yaml .yml",
}


def search(call: Call, arguments: Arguments) -> Stream | None:
    given = {option.name for option in arguments.options}
    if "--type-list" in given:
        return None
    patterns, files = patterns_and_files(arguments, "-f", "--file", "--files")
    if not files and call.stdin.piped and given.isdisjoint(("-f", "--file", "--files")):
        lines = call.take_input().some_lines()
        return lines if given <= _CHOOSING else None
    found = _selection(arguments, given)
    if given & _NO_LINES and not given & {"--json", "--no-json"}:
        found.needles = ()
    elif not given & _UNMATCHED:
        fixed = given & {"-F", "--fixed-strings"} and "--no-fixed-strings" not in given
        either = [FIXED, EXTENDED] if "--no-fixed-strings" in given else [EXTENDED]
        found.needles = needles(patterns, [FIXED] if fixed else either)
    if given & _NAMES != {"--files"} or found.needles != ():
        search_files(call, files, found)
    if given & {"-q", "--quiet"} and not given & {"--json", "--stats"}:
        return NOTHING
    if files and given & NUMBERED and given - NUMBERED <= _CHOOSING:
        return numbered_lines(call, files)
    if not given & _NAMES or not given - _NAMES <= _CHOOSING | {"-0", "--null", "-n"}:
        return None
    listing = Listing(
        call,
        [file.shape for file in files] or [""],
        found.include,
        depth=depth_limit(arguments.value("-d", "--max-depth")),
        hidden=found.hidden,
        links=False,
        follows=found.follows,
    )
    return listing.stream("\0" if given & {"-0", "--null"} else "\n")


def _selection(arguments: Arguments, given: set[str]) -> Search:
    """Which files it opens. A glob or a type that selects a file does so even if it is hidden."""
    wanted: list[Word] = []
    exclude: list[str] = []
    for glob in arguments.values(*_GLOBS):
        if not glob.known.startswith("!"):
            wanted.append(glob)
            exclude = []  # the last glob that fits wins
        elif glob.text and not any(c in glob.text.removeprefix("!**/") for c in "?[{\\/"):
            exclude.append(glob.text[1:].removeprefix("**/"))
    types = arguments.values(*_TYPES)
    include = endings(wanted)
    if not wanted and "--type-add" not in given:
        include = _type_endings(types)
    unrestricted = sum(option.name in ("-u", "--unrestricted") for option in arguments.options)
    return Search(
        hidden=bool(wanted or types or given & {"--hidden", "-.", "--ignore-file"})
        or unrestricted > 1,
        follows=bool(given & {"-L", "--follow"}),
        include=include,
        exclude=exclude,
    )


def _type_endings(types: list[Word]) -> tuple[str, ...]:
    found: list[str] = []
    for kind in types:
        known = [text for names, text in _TYPE_ENDINGS.items() if kind.text in names.split()]
        if not known:
            return ()
        found += [ANY_NAME + ending for ending in known[0].split()]
    return tuple(found)
