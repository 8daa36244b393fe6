"""What is known of the file names that git prints. They are listed from the index when needed."""

from __future__ import annotations

from shellsift import shapes
from shellsift.context import is_within
from shellsift.limits import MAX_ENTRIES
from shellsift.programs.handlers.git import discovery, index
from shellsift.programs.handlers.git.content import pathspec
from shellsift.programs.handlers.git.discovery import verb_options
from shellsift.programs.handlers.git.refs import is_one_revision
from shellsift.shapes import DEEP, HIDDEN
from shellsift.values import Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.programs.handlers.git.discovery import Repository
    from shellsift.values import Word

_ANY_NAME = shapes.names(DEEP | HIDDEN)
_UNTRACKED = {"-o", "--others"}
_LISTING = _UNTRACKED | {
    "-z", "-c", "--cached", "-m", "--modified", "-d", "--deleted", "-i", "--ignored", "-x",
    "--exclude", "--exclude-standard", "--error-unmatch", "--deduplicate",
}  # fmt: skip
_COMPARING = {"--name-only", "-z", "--cached", "--staged", "--diff-filter", "--no-renames", "-M"}


def ls_files(call: Call, arguments: Arguments) -> Stream | None:
    options = verb_options(arguments)
    if not options <= _LISTING:
        return None
    return listed(call, arguments, arguments.operands, untracked=bool(options & _UNTRACKED))


def changed(call: Call, arguments: Arguments) -> Stream | None:
    """For `git diff --name-only`. A name that only a commit has is not in the index."""
    options = verb_options(arguments)
    count = len(arguments.operands) if arguments.dashes is None else arguments.dashes
    revisions = arguments.operands[:count]
    if not options <= _COMPARING or len(revisions) > 1 or not all(map(is_one_revision, revisions)):
        return None
    if revisions or options & {"--cached", "--staged"}:
        filters = [word.text or "D" for word in arguments.values("--diff-filter")]
        if not filters or not all(f == "d" or set("ACMRT").issuperset(f) for f in filters):
            return None
    repositories = discovery.find(call, arguments)
    if repositories and repositories[0].top != call.disk.resolve(call.place.directory):
        return None  # the names start at the top, wherever git runs
    return listed(call, arguments, arguments.operands[count:])


def listed(
    call: Call, arguments: Arguments, pathspecs: Sequence[Word], *, untracked: bool = False
) -> Stream | None:
    """Some of the names that `pathspecs` match, as seen from the call's directory."""
    lines, here = _shapes(pathspecs), call.locate()
    repositories = discovery.find(call, arguments)
    if lines is None or here is None or repositories is None or len(repositories) > 1:
        return None
    if arguments.has("--icase-pathspecs"):
        return None
    separator = "\0" if arguments.has("-z", "--null") else "\n"
    patterns = [shapes.literals(line) for line in lines]
    # A directory can be named like a pattern, and then all below it matches too.
    odd_folders = tuple(f"{w.known}/" for w in pathspecs if any(c in w.known for c in "*?[\\"))

    def survey() -> list[tuple[str, bool]] | None:
        directory = call.disk.resolve(here)
        names = _below(call, repositories[0], directory, untracked) if repositories else []
        if names is None or any(name.startswith(odd_folders) for name in names):
            return None
        names = [name for name in names if any(shapes.fits(each, name) for each in patterns)]
        if separator == "\n" and any(map(_is_escaped, names)):
            return None
        return _with_links(call, directory, names)

    return Stream(lines=lines, separator=separator, survey=survey)


def _shapes(pathspecs: Sequence[Word]) -> tuple[str, ...] | None:
    lines: list[str] = []
    for word in pathspecs:
        shape = pathspec(word.known)[0]
        if not shape:
            continue
        parts = [part for part in shape.split("/") if part not in ("", ".")]
        if word.text is None or word.known.startswith((":", "/")) or ".." in parts:
            return None
        shape = "/".join(parts)
        if not shape:
            lines.append(_ANY_NAME)
        else:
            lines += [shape, f"{shape}/{_ANY_NAME}"] if shapes.is_exact(shape) else [shape]
    return tuple(dict.fromkeys(lines)) or (_ANY_NAME,)


def tracked(call: Call, repository: Repository) -> list[str] | None:
    """The tracked paths, from the top of the working tree."""
    entries = index.load(call, repository)
    if entries is None or any(kind == index.DIRECTORY for _, kind in entries):
        return None
    return [name for name, _ in entries]


def _below(call: Call, repository: Repository, directory: str, untracked: bool) -> list[str] | None:
    names, top = tracked(call, repository), repository.top
    if names is None or top is None or len(names) > MAX_ENTRIES or not is_within(directory, top):
        return None
    prefix = f"{directory}/"[len(top) + 1 :]
    names = [name.removeprefix(prefix) for name in names if name.startswith(prefix)]
    if not untracked:
        return names
    entries = call.disk.tree(directory, skip=(".git",))
    return None if entries is None else [*names, *(name for name, _, _ in entries)]


def _is_escaped(name: str) -> bool:
    """Whether git prints the name in quotes, with escapes that could be split or undone."""
    return (
        '"' in name
        or "\\" in name
        or not name.isprintable()
        or not (name.isascii() or shapes.is_plain(name))
    )


def _with_links(call: Call, directory: str, names: list[str]) -> list[tuple[str, bool]] | None:
    """Each name, with whether it is now a symbolic link or below one, whatever the index says."""
    links: dict[str, set[str] | None] = {}  # None stands for all
    found = []
    for name in dict.fromkeys(names):
        parent, _, base = f"{directory}/{name}".rpartition("/")
        if parent not in links:
            entries = call.disk.entries(parent)
            if entries is None:
                return None
            is_direct = call.disk.resolve(parent) == parent
            links[parent] = {n for n, _, is_link in entries if is_link} if is_direct else None
        linked = links[parent]
        found.append((name, linked is None or base in linked))
    return found
