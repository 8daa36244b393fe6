"""jj: the configuration that a repository can bring, and the files that a fileset names."""

from __future__ import annotations

import os

from shellsift.effects import Part, Search
from shellsift.programs.handlers.git import credentials, discovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_FILESET_SYNTAX = frozenset(":()|&~\"'*?[{\\ \t\n")


def judge(call: Call, arguments: Arguments) -> None:
    named = arguments.value("-R", "--repository")
    directory = call.locate(named.shape) if named else call.locate()
    stores = None if directory is None else call.disk.find_above(directory, ".jj")
    if stores is None or any(_brings_settings(call, store) for store in stores):
        part = call.inner(Part("the jj repository", call.part.span))
        part.runs("may have settings that name a program")


def _brings_settings(call: Call, store: str) -> bool:
    """Whether there are settings in the repository itself, and not among the user's own."""
    disk, shared = call.disk, f"{store}/repo"
    pointer = disk.read(shared)  # in a second workspace this is a file that names the first
    if pointer is not None:
        shared = discovery.joined(store, os.fsdecode(pointer))
    own = f"{disk.resolve(call.context.home)}/.config/jj/"
    files = (f"{shared}/config.toml", f"{store}/workspace-config.toml")
    return any(disk.exists(path) and not disk.resolve(path).startswith(own) for path in files)


def files(call: Call, arguments: Arguments) -> None:
    """For the verbs that print what the named files hold."""
    verb = arguments.subcommand[-1]
    if verb == "log" and not arguments.has("-p", "--patch", "--git", "--color-words", "--context"):
        return
    for word in arguments.operands:
        if _FILESET_SYNTAX.isdisjoint(word.known):
            call.reads(word, Search() if verb == "show" else None)
        else:
            call.unknown(f"the fileset {word} is not a plain path", word)


def remotes(call: Call, arguments: Arguments) -> None:
    """The remotes are git's, and can be checked where git would find the same repository."""
    directory = None if arguments.has("-R", "--repository") else call.locate()
    stores = call.disk.find_above(directory, ".jj") if directory else []
    target = call.disk.read(f"{stores[0]}/repo/store/git_target") if stores else None
    if directory is None or (stores and target != b"../../../.git"):
        call.discloses("prints addresses that cannot be checked for credentials")
    else:
        credentials.check(call, arguments, "remote.*", "url.*")
