"""What is known of the ids, refs and paths that git prints.

A clone can bring a branch or tag named `--output=f`, so names count as refs only after a look
at the repository.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.lazy import imported
from shellsift.programs.handlers.git import discovery
from shellsift.programs.handlers.git.discovery import verb_options
from shellsift.shapes import REF, TOKEN
from shellsift.values import NOTHING, Stream, one_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.programs.handlers.git.discovery import Repository
    from shellsift.values import Word

_FILTERS = {
    "-l", "--list", "-r", "--remotes", "-a", "--all", "--sort", "--format", "--count", "--contains",
    "--no-contains", "--merged", "--no-merged", "--points-at", "--exclude",
}  # fmt: skip
_NAME_FORMATS = ("%(refname)", "%(refname:short)")
_MAX_PACKED_REFS = 16_000_000


def rev_parse(call: Call, arguments: Arguments) -> Stream | None:
    words = [word.known for word in arguments.operands]
    if "--parseopt" in words or any(word.may_be_option for word in arguments.operands):
        call.take_input()
        return None
    valued = ("--short=", "--abbrev-ref=")  # it echoes any other option that has a value
    options = {w.partition("=")[0] if w.startswith(valued) else w for w in words if w[:1] == "-"}
    revisions = [word for word in arguments.operands if not word.known.startswith("-")]
    if not revisions:
        return _directory(call, arguments, words)
    revision = revisions[0].known
    # A range gives several lines, and a blob's id would hide which file is printed later.
    if len(revisions) > 1 or not is_one_revision(revisions[0]):
        return None
    rest = options - {"--verify", "-q", "--quiet", "--short"}
    if rest - {"--abbrev-ref", "--symbolic-full-name"} or shapes.has_names(revision):
        return None
    if rest and not _has_plain_names(call, arguments, only_head=revision == "HEAD"):
        return None
    gap = REF if rest else TOKEN
    if options & {"--verify", "--short"} or revision == "HEAD":
        return one_line(gap)
    return Stream(lines=(gap, revision), single=True)  # it echoes what is not a revision


def is_one_revision(word: Word) -> bool:
    """Whether `word` is surely no range, no exclusion and no file in a tree."""
    marks = ("..", ":", "^@", "^!", "^-", shapes.ANY)
    return not (word.many or word.known[:1] == "^" or any(mark in word.known for mark in marks))


def _directory(call: Call, arguments: Arguments, words: list[str]) -> Stream | None:
    repositories = discovery.find(call, arguments)
    if repositories is None or len(repositories) > 1 or len(words) != 1 or call.locate() is None:
        return None
    if words[0] not in ("--show-toplevel", "--git-dir", "--absolute-git-dir", "--git-common-dir"):
        return None
    if not repositories:
        return NOTHING
    if words[0] == "--show-toplevel":
        return None if repositories[0].top is None else one_line(repositories[0].top)
    # git may spell these relative to the current directory, so they are known only if absolute.
    private = repositories[0].private(call.disk)
    at_top = call.disk.resolve(call.place.directory) + "/.git" == repositories[0].entry == private
    if words[0] == "--absolute-git-dir":
        return one_line(private)
    return one_line(".git") if at_top and not arguments.options else None


def symbolic_ref(call: Call, arguments: Arguments) -> Stream | None:
    only_head = [word.text for word in arguments.operands] == ["HEAD"]
    return one_line(REF) if _has_plain_names(call, arguments, only_head=only_head) else None


def describe(call: Call, arguments: Arguments) -> Stream | None:
    # With other options or a blob, the name has a suffix that is not a ref's.
    if arguments.values("--dirty", "--broken") or arguments.operands[1:]:
        return None
    if any(word.many or ":" in word.known for word in arguments.operands):
        return None
    repositories = discovery.find(call, arguments)
    # It prints the name inside a tag's object, which can be `--output=f` whatever the ref's is.
    if repositories is None or any(b"/tags/" in (_names(call, r) or b"") for r in repositories):
        return None
    return one_line(REF) if _has_plain_names(call, arguments) else None


def listing(call: Call, arguments: Arguments) -> Stream | None:
    """For `branch`, `tag` and `for-each-ref`."""
    options, form = verb_options(arguments), arguments.value("--format")
    if form is not None and (form.text is None or "remotename" in form.text):  # it can be a URL
        imported("shellsift.programs.handlers.git.credentials", "check")(
            call, arguments, "branch.*", "remote.pushdefault"
        )
    if options == {"--show-current"}:
        return one_line(REF) if _has_plain_names(call, arguments, only_head=True) else None
    is_names = arguments.subcommand == ["tag"] if form is None else form.text in _NAME_FORMATS
    if not is_names or not options <= _FILTERS or not _has_plain_names(call, arguments):
        return None
    # `git branch` also lists a detached HEAD, in words.
    detached = ("(HEAD detached)",) if arguments.subcommand == ["branch"] else ()
    return Stream(lines=(REF, *detached))


def _has_plain_names(call: Call, arguments: Arguments, *, only_head: bool = False) -> bool:
    repositories = discovery.find(call, arguments)
    return repositories is not None and all(
        _is_plain(_names(call, repository, only_head)) for repository in repositories
    )


def _names(call: Call, repository: Repository, only_head: bool = False) -> bytes | None:
    """Text that holds the name of each ref, with a slash before each of its parts."""
    disk = call.disk
    names = disk.read(f"{repository.private(disk)}/HEAD") or b""
    if only_head:
        return names
    common = repository.common(disk)
    loose = disk.tree(f"{common}/refs")
    packed: bytes | None = b""
    if disk.exists(f"{common}/packed-refs"):
        packed = disk.read(f"{common}/packed-refs", _MAX_PACKED_REFS)
    if loose is None or packed is None:
        return None
    return names + packed + "\n".join(f"/{name}" for name, _, _ in loose).encode(errors="replace")


def _is_plain(names: bytes | None) -> bool:
    # Where refs are kept in tables, which are not read here, HEAD names `refs/heads/.invalid`.
    return names is not None and not any(mark in names for mark in (b"/-", b"/.", b"'", b'"'))
