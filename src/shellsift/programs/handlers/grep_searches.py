"""What matters only when grep goes through directories: its literals, filters and names."""

from __future__ import annotations

from shellsift.needles import BASIC, EXTENDED, FIXED, needles
from shellsift.programs.handlers.grep import (
    CHOOSING,
    COUNTS,
    FILTERS,
    NAMES,
    QUIET,
    RECURSIVE,
)
from shellsift.programs.handlers.names import (
    ANY_NAME,
    UNLIMITED,
    Listing,
    endings,
    inside,
    is_name_glob,
)
from shellsift.values import NOTHING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.effects import Search
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream, Word

_DIALECTS = {
    "-G": BASIC, "--basic-regexp": BASIC, "-F": FIXED, "--fixed-strings": FIXED,
    "-E": EXTENDED, "--extended-regexp": EXTENDED, "-P": EXTENDED, "--perl-regexp": EXTENDED,
}  # fmt: skip
# With these a line can be printed although it holds no literal of the pattern.
_UNMATCHED = {"-v", "--invert-match", "-f", "--file", "-y", "--any-line", "--passthru"}
_UGREP_UNMATCHED = {"-z", "-Z", "--decompress", "--fuzzy", "--bool"}
_KEEPS_NAMES = CHOOSING | NAMES | RECURSIVE | FILTERS | {"-n", "-H", "--null", "-Z"}


def files_in(directory: str) -> str:
    """The shape of the names directly inside `directory`."""
    return inside(directory) + ANY_NAME


def needles_of(
    program: str, patterns: list[Word], given: set[str], may_be_ugrep: bool
) -> list[str] | None:
    """The `needles` of its `Search`."""
    if given & (QUIET | COUNTS | NAMES):
        return []
    # The other names decompress, so the text that they match is not the text on the disk.
    usual = {"egrep": EXTENDED, "fgrep": FIXED, "ugrep": EXTENDED, "ug": EXTENDED}.get(program)
    if not usual and program not in ("grep", "ggrep", "rgrep"):
        return None
    if given & _UNMATCHED or (may_be_ugrep and given & _UGREP_UNMATCHED):
        return None
    dialects = {_DIALECTS[name] for name in given & _DIALECTS.keys()}
    return needles(patterns, dialects or [usual or BASIC])


def file_filters(arguments: Arguments) -> tuple[tuple[str, ...], list[str]]:
    """The `include` and `exclude` of its `Search`.

    In GNU grep the last filter that fits wins, and the first says what becomes of the rest.
    """
    filters = [
        o for o in arguments.options if o.name in ("--include", "--exclude", "--exclude-from")
    ]
    include = endings(arguments.values("--include"))
    exclude: list[str] = []
    for option in filters:
        glob = option.values[0].text if option.values else None
        if option.name != "--exclude" or not glob or glob[0] in "!^":
            exclude = []
        elif is_name_glob(glob):
            exclude.append(glob)
    return include if filters and filters[0].name == "--include" else (), exclude


def names(
    call: Call, given: set[str], files: list[Word], found: Search, may_be_ugrep: bool
) -> Stream | None:
    """The output of `-l` and `-L`."""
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
