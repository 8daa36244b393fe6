"""The verbs of git that print what files hold, now or in the past.

Each path that such a command names is recorded as read, whether it is a pathspec or the end of
`revision:path`. What a plain `git diff` or `git log -p` finds among tracked files is not.
"""

from __future__ import annotations

import posixpath

from shellsift import shapes
from shellsift.context import is_within
from shellsift.disk import portable
from shellsift.effects import Search
from shellsift.lazy import imported
from shellsift.programs.handlers.git import discovery
from shellsift.programs.handlers.git.discovery import verb_options
from shellsift.shapes import ANY, DEEP, HIDDEN, NUMBER, REF, TOKEN
from shellsift.values import Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_PATCHES = {
    "-p", "-u", "--patch", "-U", "--unified", "--patch-with-raw", "--patch-with-stat", "--binary",
    "--check", "-c", "--cc", "--dd", "-m", "--diff-merges", "--remerge-diff", "--word-diff",
    "--word-diff-regex", "--color-words", "-W", "--function-context",
}  # fmt: skip
_SUMMARIES = {
    "-s", "--no-patch", "--quiet", "--raw", "--stat", "--numstat", "--shortstat", "--dirstat",
    "--summary", "--compact-summary", "--name-only", "--name-status",
}  # fmt: skip
# These choose commits, and add nothing to what is printed of each.
_SELECTIONS = {
    "-NUM", "-n", "--max-count", "--skip", "--since", "--after", "--until", "--before", "--author",
    "--committer", "--grep", "-i", "-E", "-F", "--merges", "--no-merges", "--max-parents",
    "--min-parents", "--first-parent", "--not", "--all", "--branches", "--tags", "--remotes",
    "--reverse", "--topo-order", "--date-order", "--ancestry-path", "--no-walk", "--follow", "-S",
    "-G", "--diff-filter", "--abbrev", "--abbrev-commit", "--format", "--pretty", "--count",
}  # fmt: skip
_FIELDS = {"%H": TOKEN, "%h": TOKEN, "%cs": TOKEN, "%as": TOKEN, "%ct": NUMBER, "%at": NUMBER}
_EXCLUDES = frozenset(("exclude", "!", "^"))
_WILDCARDS = frozenset("*?[\\")
_REVISION_GAPS = dict.fromkeys(map(ord, (NUMBER, TOKEN, REF)), "0")


def diff(call: Call, arguments: Arguments) -> Stream | None:
    options = verb_options(arguments)
    _check_values(call, arguments)
    on_disk = "--no-index" in options or _compares_files(call, arguments)
    if _prints_patch(options) and on_disk:
        for word in arguments.operands:
            if word.text == "-":
                call.take_input()
            else:
                call.reads(word, Search())
    elif _prints_patch(options):
        read_operands(call, arguments, filter(_picks_by_name, arguments.operands))
    elif "--name-only" in options and not on_disk:
        changed = imported("shellsift.programs.handlers.git.names", "changed")
        names: Stream | None = changed(call, arguments)
        return names
    return None


def log(call: Call, arguments: Arguments) -> Stream | None:
    options = verb_options(arguments)
    _check_values(call, arguments)
    operands = _with_input(call, arguments, "--stdin")
    if options & _PATCHES:
        read_operands(call, arguments, filter(_picks_by_name, operands))
    _read_traced(call, arguments)
    return _commit_field(arguments, options) if options <= _SELECTIONS else None


def show(call: Call, arguments: Arguments) -> None:
    _check_values(call, arguments)
    operands = _with_input(call, arguments, "--stdin")
    _read_traced(call, arguments)
    if not _prints_patch(verb_options(arguments)):  # a file is printed whatever the options
        operands = [word for word in operands if ":" in word.known or ANY in word.known]
    read_operands(call, arguments, operands)


def patches(call: Call, arguments: Arguments) -> None:
    _check_values(call, arguments)
    read_operands(call, arguments, arguments.operands)


def stash_show(call: Call, arguments: Arguments) -> None:
    _check_values(call, arguments)
    options = verb_options(arguments)
    untracked = options & {"-u", "--include-untracked", "--only-untracked"}
    # Here `-u` means untracked, and any other option turns the default summary into a patch.
    rest = options - untracked
    if untracked and rest and _prints_patch(rest):
        call.reads(Word(".", call.part.span), Search())


def cat_file(call: Call, arguments: Arguments) -> None:
    operands = _with_input(call, arguments, "--batch", "--batch-check")
    if arguments.has("--batch") and arguments.has("--batch-all-objects"):
        call.discloses("prints every file that was ever stored")
    elif arguments.has("--batch") or not arguments.has("-e", "-t", "-s", "--batch-check"):
        read_operands(call, arguments, operands)


def merge_tree(call: Call, arguments: Arguments) -> None:
    """Only the old form, with a base and two branches, stores no objects."""
    is_old = len(arguments.operands) == 3 and not any(word.many for word in arguments.operands)
    if not arguments.has("-h", "--help") and (arguments.has("--write-tree") or not is_old):
        call.changes("stores the merged tree")


def _picks_by_name(word: Word) -> bool:
    """A pathspec that stands for any file selects no more than having none does."""
    return word.known != "*" and not (len(word.known) == 1 and shapes.has_names(word.known))


def _read_traced(call: Call, arguments: Arguments) -> None:
    for lines in arguments.values("-L"):  # START,END:FILE or :FUNCTION:FILE
        read_operands(call, arguments, [lines.with_shape(lines.known.rpartition(":")[2])])


def _prints_patch(options: set[str]) -> bool:
    return bool(options & _PATCHES) or not options & _SUMMARIES


def _check_values(call: Call, arguments: Arguments) -> None:
    """git reads these options in several passes, so a value can be taken for an option.

    In `git log --grep -q --grep --output=f` the first pass removes `-q`, and `f` is written.
    """
    for given in arguments.options:
        for value in given.values:
            if given.spec.parent is None or value not in call.words:
                continue
            if value.may_be_option or _looks_like_option(arguments, value.known):
                call.unknown(f"the value of {given.name} could be taken for an option", value)


def _looks_like_option(arguments: Arguments, text: str) -> bool:
    name = text.partition("=")[0]
    if name.startswith("--") and len(name) > 2:
        has_more = arguments.subcommand == ["format-patch"]  # harmful ones that are not listed
        return has_more or not shapes.is_exact(name) or arguments.spec.option(name) is not None
    return name[:1] == "-" and bool(name[1:2].strip("0123456789"))


def _with_input(call: Call, arguments: Arguments, *options: str) -> list[Word]:
    """The operands, and those that one of `options` takes from standard input."""
    if arguments.subcommand == ["shortlog"]:
        call.take_input()
    if not arguments.has(*options):
        return arguments.operands
    lines = call.take_input().items("\n")
    if "--stdin" in options and any(
        line[:1] == "-" or shapes.may_be_option(line) for line in lines
    ):
        call.unknown("--stdin: the input is not known to hold only revisions")
    return [*arguments.operands, *(Word(line, call.part.span) for line in lines)]


def _commit_field(arguments: Arguments, options: set[str]) -> Stream | None:
    """The output, if it is a count, or one id or date for each commit."""
    verb, form = arguments.subcommand[0], arguments.value("--format", "--pretty")
    if verb == "rev-list" and form is None:
        gap = NUMBER if "--count" in options else TOKEN
    elif verb == "log" and form is not None:
        gap = _FIELDS.get(form.known.removeprefix("tformat:").removeprefix("format:"), "")
    else:
        return None
    if any(given.name == "--pretty" and not given.values for given in arguments.options):
        return None
    limit = arguments.value("-NUM", "-n", "--max-count")
    single = (verb == "rev-list" and "--count" in options) or (
        limit is not None and limit.text == "1"
    )
    return Stream(lines=(gap,), single=single) if gap else None


def _compares_files(call: Call, arguments: Arguments) -> bool:
    """Whether `git diff A B` could compare two paths on disk, as it does outside a repository."""
    pair = arguments.operands[:2]
    if len(pair) < 2 and not any(word.many for word in pair):
        return False
    paths = [None if word.text == "-" else call.locate(word.shape) for word in pair]
    if not all(path is None or call.disk.exists(path) for path in paths):
        return False
    repositories = discovery.find(call, arguments) or []
    top = repositories[0].top if len(repositories) == 1 else None
    if top is None or call.locate() is None or not discovery.is_whole(call.disk, repositories[0]):
        return True
    return any(_may_leave(call, word, top) for word in pair)


def _may_leave(call: Call, word: Word, top: str) -> bool:
    """git goes by the path's text, and takes one that climbs out and comes back for outside."""
    here, name = call.disk.resolve(call.place.directory), portable(word.shape)
    if ANY in name or shapes.PLACE in name or not is_within(here, top):
        return True
    if word.many and shapes.is_exact(name):  # its partner is judged apart
        return True
    if name.startswith("/"):
        return "/../" in f"{name}/" or not is_within(posixpath.normpath(name), top)
    from_top = posixpath.normpath(f".{here[len(top) :]}/{name}")
    return from_top.partition("/")[0] == ".." or (".." in name and not shapes.is_exact(name))


def read_operands(call: Call, arguments: Arguments, words: Iterable[Word]) -> None:
    """Record the files that these revisions and pathspecs name."""
    repositories = discovery.find(call, arguments) or []
    tops = [each.top or each.entry for each in repositories]
    for top in tops:
        if top != call.context.project:  # a repository of dotfiles or of passwords
            is_wide = is_within(call.disk.resolve(call.context.home), top)
            call.reads(Word(top, call.part.span), Search(recursive=is_wide))
    for word in words:
        text = word.known
        if "stash" in text and "^3" in text:  # the untracked files that a stash keeps
            call.reads(word.with_shape("."), Search())
        ends = text.replace("...", "..").split("..")
        for piece in dict.fromkeys((text, *ends)) if ":" in text or ANY in text else ():
            path = _blob_path(piece)
            if path:
                _read_from(call, word, path, [] if path.startswith(("./", "../")) else tops)
        path, from_top = pathspec(text.translate(_REVISION_GAPS))
        # `.` selects no more than having no pathspec does.
        if path not in ("", ".") and (":" not in path or text.startswith(":")):
            _read_from(call, word, path, tops if from_top else [])


def _read_from(call: Call, word: Word, path: str, tops: list[str]) -> None:
    here = call.place.directory
    for top in tops or [here]:
        call.reads(word.with_shape(path if top == here or path[0] == ANY else f"{top}/{path}"))


def _blob_path(text: str) -> str:
    """The path in `REVISION:PATH`, `:PATH` or `:STAGE:PATH`. Braces may hold other colons."""
    if text.startswith(":"):
        if text[1:2] in ("(", "/", "!", "^"):
            return ""
        return text[3:] if text[1:2].isdigit() and text[2:3] == ":" else text[1:]
    if ANY in text:
        return ANY
    depth = 0
    for position, char in enumerate(text if ":" in text else ""):
        depth = max(depth + (char == "{") - (char == "}"), 0)
        if char == ":" and not depth:
            return text[position + 1 :]
    return ""


def pathspec(text: str) -> tuple[str, bool]:
    """A shape for what a pathspec matches, and whether it starts at the top of the working tree.

    The shape is empty for one that only excludes.
    """
    magic: list[str] = []
    if text.startswith(":("):
        words, _, text = text[2:].partition(")")
        magic = words.split(",")
    elif text.startswith(":"):
        rest = text[1:].lstrip("/!^")
        magic, text = list(text[1 : len(text) - len(rest)]), rest.removeprefix(":")
    if not _EXCLUDES.isdisjoint(magic):
        return "", False
    if "icase" in magic or not shapes.is_exact("".join(magic)):
        return ANY, False
    if not _WILDCARDS.isdisjoint(text) and ANY not in text:
        text = posixpath.normpath(text) if "//" in text or "/." in text else text  # as git does
        text = shapes.from_glob(text.replace("**/", "*"), DEEP | HIDDEN)
    return text or ".", "top" in magic or "/" in magic
