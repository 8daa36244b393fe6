"""ripgrep: which files may have lines printed, and the names that it lists."""

from __future__ import annotations

from shellsift.effects import Search
from shellsift.needles import EXTENDED, FIXED, needles
from shellsift.programs.handlers.grep import (
    NUMBERED,
    may_be_directory,
    numbered_lines,
    patterns_and_files,
    search_files,
)
from shellsift.programs.handlers.names import (
    ANY_NAME,
    Listing,
    depth_limit,
    endings,
    is_name_glob,
)
from shellsift.values import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream, Word

_GLOBS = {"-g", "--glob", "--iglob"}
_TYPES = {"-t", "--type"}
_LISTS = {"--files", "--type-list"}  # these search nothing
_NAMES = {"-l", "--files-with-matches", "--files-without-match"}
_COUNTS = {"-c", "--count", "--count-matches"}
_QUIET = {"-q", "--quiet"}
_MODES = _LISTS | _NAMES | _COUNTS | {"--json"}
_SHOWS_HIDDEN = {"--hidden", "-.", "--ignore-file"}
_UNRESTRICTED = {"-u", "--unrestricted"}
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
_KEEPS_NAMES = _CHOOSING | _NAMES | {"--files", "-0", "--null", "-n"}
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
    if given & _LISTS:
        return _list(call, arguments, given)
    patterns, files = patterns_and_files(arguments, given)
    if not files and call.stdin.piped and given.isdisjoint(("-f", "--file")):
        source = call.take_input()
        return source.some_lines() if given <= _CHOOSING else None
    found = _selection(arguments, given, patterns)
    search_files(call, files, found)
    if given & _QUIET and given.isdisjoint(("--json", "--stats")):
        return NOTHING
    if given & _NAMES:
        return _names(call, arguments, given, files, found)
    if len(files) == 1 and given & NUMBERED and given - NUMBERED <= _CHOOSING:
        has_several = files[0].many or may_be_directory(call, files[0])
        return None if has_several else numbered_lines(files)
    return None


def _list(call: Call, arguments: Arguments, given: set[str]) -> Stream | None:
    if len(given & _MODES) > 1:  # in `rg --files --json x`, x is a pattern again
        call.unknown("versions differ on whether it lists or searches when told to do both")
    if "--files" not in given:
        return None
    return _names(call, arguments, given, arguments.operands, _selection(arguments, given, []))


def _names(
    call: Call, arguments: Arguments, given: set[str], files: list[Word], found: Search
) -> Stream | None:
    if not given <= _KEEPS_NAMES:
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


def _selection(arguments: Arguments, given: set[str], patterns: list[Word]) -> Search:
    """Which files it opens. A glob or a type that selects a file does so even if it is hidden."""
    found = Search(
        hidden=bool(given & _SHOWS_HIDDEN or given & _TYPES),
        follows="-L" in given or "--follow" in given,
        needles=lambda: _needles(patterns, given),
    )
    if given & _UNRESTRICTED:
        found.hidden |= sum(option.name in _UNRESTRICTED for option in arguments.options) > 1
    wanted: list[Word] = []
    if given & _GLOBS:
        wanted, found.exclude = _globs(arguments)
    if wanted:
        found.hidden, found.include = True, endings(wanted)
    elif given & _TYPES and "--type-add" not in given:
        found.include = _type_endings(arguments.values(*_TYPES))
    return found


def _globs(arguments: Arguments) -> tuple[list[Word], list[str]]:
    """The globs that select files, and the base names that are certainly skipped."""
    wanted: list[Word] = []
    skipped: list[str] = []
    # The last glob that fits wins, and those of --iglob count as coming after all others.
    for glob in (*arguments.values("-g", "--glob"), *arguments.values("--iglob")):
        if not glob.known.startswith("!"):
            wanted.append(glob)
            skipped = []
        elif glob.text and is_name_glob(name := glob.text[1:].removeprefix("**/")):
            skipped.append(name)
    return wanted, skipped


def _needles(patterns: list[Word], given: set[str]) -> list[str] | None:
    if given & (_NAMES | _COUNTS | _QUIET) and "--json" not in given:
        return []
    if given & _UNMATCHED:
        return None
    if given.isdisjoint(("-F", "--fixed-strings")):
        return needles(patterns, [EXTENDED])
    return needles(patterns, [FIXED, EXTENDED] if "--no-fixed-strings" in given else [FIXED])


def _type_endings(types: list[Word]) -> tuple[str, ...]:
    found: list[str] = []
    for kind in types:
        known = [text for names, text in _TYPE_ENDINGS.items() if kind.text in names.split()]
        if not known:
            return ()
        found += [ANY_NAME + ending for ending in known[0].split()]
    return tuple(found)
