"""The verbs of git that go through whole directories: `grep` and `archive`.

They are searches like any other, except that they pass over the files that git does not track.
"""

from __future__ import annotations

import os

from shellsift import shapes
from shellsift.effects import Search
from shellsift.needles import BASIC, EXTENDED, FIXED, needles
from shellsift.programs.handlers.git import discovery, index, names
from shellsift.programs.handlers.git.content import pathspec, read_operands
from shellsift.programs.handlers.git.discovery import verb_options
from shellsift.programs.handlers.spellings import refuse_dashed_values
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream

_NAMES = {"-l", "--files-with-matches", "--name-only", "-L", "--files-without-match"}
_NO_LINES = _NAMES | {"-q", "--quiet"}
_UNTRACKED = {"--no-index", "--untracked"}
_DIALECTS = {
    "-G": BASIC, "--basic-regexp": BASIC, "-F": FIXED, "--fixed-strings": FIXED,
    "-E": EXTENDED, "--extended-regexp": EXTENDED, "-P": EXTENDED, "--perl-regexp": EXTENDED,
}  # fmt: skip
# With these a line can be printed although the file on disk holds no literal of the pattern.
_UNMATCHED = {"-v", "--invert-match", "--not", "-f", "--cached"}
_KEEPS_NAMES = _NAMES | {*_DIALECTS, "-e", "-i", "--ignore-case", "-w", "-I", "-n", "-z", "--null"}


def judge(call: Call, arguments: Arguments) -> Stream | None:
    options = verb_options(arguments)
    patterns, rest = arguments.values("-e"), arguments.operands
    count = len(rest) if arguments.dashes is None else arguments.dashes
    if not options & {"-e", "-f"}:
        patterns = rest[:1]
        if rest and not rest[0].many:  # a glob in the pattern's place may go on to supply paths
            rest, count = rest[1:], max(count - 1, 0)
        elif len(rest) == 1:  # or may not
            rest = [*rest, Word(".", rest[0].span)]
    revisions = [word for word in rest[:count] if not _is_on_disk(call, word)]
    paths = [word for word in rest if word not in revisions]
    if options & _NO_LINES:
        is_plain = options & _NAMES and options <= _KEEPS_NAMES and not revisions
        return names.listed(call, arguments, paths) if is_plain else None
    read_operands(call, arguments, rest)
    search = Search(follows="--recurse-submodules" in options)  # their indexes are not read
    if not options & _UNMATCHED and not revisions:
        # Without an option, the configuration chooses the dialect.
        dialects = {_DIALECTS[name] for name in options if name in _DIALECTS}
        search.needles = needles(patterns, dialects or (BASIC, EXTENDED, FIXED))
    _search(call, arguments, paths, search)
    return None


def archive(call: Call, arguments: Arguments) -> None:
    refuse_dashed_values(call, arguments)  # a first pass takes `--remote` from anywhere
    if arguments.operands:
        read_operands(call, arguments, arguments.operands)
        _search(call, arguments, arguments.operands[1:], Search())


def _is_on_disk(call: Call, word: Word) -> bool:
    """Before `--`, git takes such a word for a path, or refuses it as ambiguous."""
    path = call.locate(word.shape)
    return shapes.has_names(word.shape) or (path is not None and call.disk.exists(path))


def _search(call: Call, arguments: Arguments, paths: Sequence[Word], search: Search) -> None:
    repositories = discovery.find(call, arguments) or []
    roots = []
    for word in paths:
        shape, from_top = pathspec(word.known)
        # The files that git's own pattern fits have been recorded. The shell's may give folders.
        if shape and (shapes.is_exact(shape) or shapes.has_names(word.known)):
            starts = [each.top or each.entry for each in repositories] if from_top else ["."]
            roots += [word.with_shape(discovery.joined(start, shape)) for start in starts]
    if not any(pathspec(word.known)[0] for word in paths):
        roots = [Word(".", call.part.span)]
    if len(repositories) == 1 and not arguments.has(*_UNTRACKED, "--recurse-submodules"):
        _keep_to_tracked(call, repositories[0], roots, search)
    for root in roots:
        call.reads(root, search)


def _keep_to_tracked(
    call: Call, repository: discovery.Repository, roots: list[Word], search: Search
) -> None:
    """Exclude the names near the top of `roots` that no tracked file has."""
    entries = index.load(call, repository)
    if entries is None or any(kind == index.DIRECTORY for _, kind in entries):
        return
    tracked = {os.path.basename(name).lower() for name, _ in entries}
    top = repository.top or repository.entry
    for folder in {os.path.dirname(name) for name, _ in entries} - {""}:
        if call.disk.resolve(f"{top}/{folder}") != f"{top}/{folder}":
            call.unknown(f"reads tracked paths through the link in {folder}")
            return
    found: set[str] = set()
    for root in roots:
        for match, is_folder, _ in call.matches(root.shape) or ():
            path = call.locate(match) if is_folder else None
            below = call.disk.tree(path, 2, skip=(".git", "node_modules")) if path else None
            found.update(os.path.basename(name) for name, inner, _ in below or () if not inner)
    search.exclude = [name for name in found if name.lower() not in tracked and "*" not in name]
