"""Decides whether git can work in a repository that is not the project's own.

It can if every setting is known to be harmless, no hook would run, and the same holds for each
submodule. An ordinary clone passes.
"""

from __future__ import annotations

from shellsift.context import is_within
from shellsift.disk import leads_into_a_process
from shellsift.effects import Kind, Search
from shellsift.programs.handlers.git import configuration, harmless, index
from shellsift.programs.handlers.git.discovery import Repository, follow, joined, refuse
from shellsift.shapes import matches_any
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.call import Call
    from shellsift.disk import Disk
    from shellsift.programs.arguments import Arguments
    from shellsift.programs.handlers.git.configuration import Setting

# What clones and common tools record. None of it may be given with `-c`, where it would reroute.
_RECORDS = """
    remote.*.fetch remote.*.push remote.*.tagopt remote.*.mirror remote.*.prune remote.*.gh-resolved
    remote.*.glab-resolved* remote.*.followremotehead remote.*.skipdefaultupdate branch.*.merge
    branch.*.rebase branch.*.description branch.*.vscode-* branch.*.github-pr-* branch.*.gk-*
    branch.*.gh-merge-base submodule.active submodule.*.active submodule.*.branch
    submodule.*.ignore lfs.*.access lfs.*.locksverify gitflow.*
    commit.gpgsign tag.gpgsign gpg.format
"""
_ADDRESSES = """
    remote.*.url remote.*.pushurl remote.pushdefault branch.*.remote branch.*.pushremote
    submodule.*.url
"""
_SCHEMES = ("https", "http", "ssh", "git", "file")

# `git status` refreshes the index, and a verb that lists refs may also make one.
_READING_HOOKS = ("post-index-change", "reference-transaction")
# These never compare the working tree with the index, which is what enters submodules.
_HISTORY_VERBS = ("log", "show", "rev-parse", "rev-list", "branch", "tag", "remote", "config")
_MAX_REPOSITORIES = 200
# Large folders from which git quotes no line, and those that are examined by themselves.
_NOT_QUOTED = ("objects", "refs", "logs", "lfs", "rr-cache", "hooks", "modules")


def examine(call: Call, repository: Repository, own: Repository, arguments: Arguments) -> None:
    """`arguments` are git's, or those of another program, which may start any of its verbs."""
    verb = arguments.subcommand[0] if call.part.label == "git" and arguments.subcommand else ""
    writes = arguments.spec.default != "safe" or any(
        effect.kind is Kind.WRITES for effect in call.part.effects
    )
    _check_working_tree(call, repository, verb, arguments)
    if arguments.has("--submodule", "--recurse-submodules"):
        refuse(call, "may have submodules in its history that cannot be checked")
    trusted = own.common(call.disk)
    pending = [repository]
    for count, each in enumerate(pending):
        problem = next(_problems(call, each, trusted, writes), None)
        if problem is None and verb not in _HISTORY_VERBS:
            inside = _submodules(call, each) if count < _MAX_REPOSITORIES else None
            problem = "has submodules that cannot be listed" if inside is None else None
            pending += inside or ()
        if problem is not None:
            refuse(call, f"at {each.top or each.entry} is not the project's, and {problem}")
            return


def _check_working_tree(
    call: Call, repository: Repository, verb: str, arguments: Arguments
) -> None:
    """With `--work-tree` or `--git-dir`, an index can name the files of any directory."""
    moved = repository.top is not None and repository.entry != f"{repository.top}/.git"
    lists_names = verb in ("ls-files", "ls-tree", "for-each-ref") or (
        verb == "status" and not arguments.has("-v", "--verbose")
    )
    if moved and verb not in _HISTORY_VERBS and not lists_names:
        call.reads(Word(repository.top or "/", call.part.span), Search())


def _problems(call: Call, repository: Repository, trusted: str, writes: bool) -> Iterator[str]:
    disk = call.disk
    private, common = repository.private(disk), repository.common(disk)
    if common == trusted and is_within(private, trusted) and _is_registered(call, repository):
        return  # another working tree of the project's repository, with its configuration
    for directory in dict.fromkeys((private, common)):
        if _may_lead_elsewhere(disk, directory):
            yield "its files may be links to others"
    settings = configuration.load(call, configuration.repository_files(call, repository))
    if settings is None:
        yield "its configuration cannot be read"
        return
    hooks: list[str | None] = [f"{common}/hooks"]
    for key, value in settings:
        if key == "core.hookspath":
            hooks += [
                configuration.expand(call, at, value) for at in (repository.top, private) if at
            ]
        elif key == "core.worktree":
            if disk.resolve(joined(private, value)) != _natural_top(repository):
                yield "its working tree is elsewhere"
        elif not _is_ordinary((key, value)):
            # A subsection can hold a URL with a password.
            section, name = key.partition(".")[0], key.rpartition(".")[2]
            yield f"its setting {section}.{name} is not known to start no program"
    for folder in hooks:
        entries = None if folder is None else disk.entries(folder)
        if entries is None:
            yield "its hooks cannot be listed"
        for name, _, _ in entries or ():
            hook = name.lower().removesuffix(".exe")
            if hook in _READING_HOOKS or (writes and not hook.endswith(".sample")):
                yield f"it has the hook {name}"


def _may_lead_elsewhere(disk: Disk, directory: str) -> bool:
    """git writes its index through a link, and quotes a bad line of any file in an error."""
    info = f"{directory}/objects/info"
    if leads_into_a_process(directory) or disk.resolve(info) != info:
        return True
    entries, inside = disk.tree(directory, 3, skip=_NOT_QUOTED), disk.tree(info, 2)
    if entries is None or inside is None:
        return True
    return disk.exists(f"{info}/alternates") or any(is_link for _, _, is_link in entries + inside)


def _is_registered(call: Call, repository: Repository) -> bool:
    """Whether the git directory knows this working tree, in which its settings may name files."""
    private = repository.private(call.disk)
    if repository.top is None or private == f"{repository.top}/.git":
        return True
    back = call.disk.read(f"{private}/gitdir") or b""
    return follow(call.disk, private, back) == f"{repository.top}/.git"


def _natural_top(repository: Repository) -> str | None:
    return repository.top if repository.entry == f"{repository.top}/.git" else None


def _is_ordinary(setting: Setting) -> bool:
    key, value = setting
    if harmless.is_harmless(key, value):
        return True
    section, *between, name = key.split(".")
    key = f"{section}.-.{name}" if between else key  # so that no `*` reaches past a subsection
    if matches_any(key, _RECORDS.split()):
        return True
    scheme, is_url, _ = value.partition("://")
    # `helper::address` and other schemes start a program named git-remote-HELPER.
    is_plain = "::" not in value and (not is_url or scheme in _SCHEMES)
    return is_plain and matches_any(key, _ADDRESSES.split())


def _submodules(call: Call, repository: Repository) -> list[Repository] | None:
    if repository.top is None:
        return []
    entries = index.load(call, repository)
    if entries is None:
        return None
    names = (name for name, kind in entries if kind == index.SUBMODULE)
    tops = (call.disk.resolve(joined(repository.top, name)) for name in names)
    return [Repository(f"{top}/.git", top) for top in tops if call.disk.exists(f"{top}/.git")]
