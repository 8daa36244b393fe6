"""git. This module holds what is true of every verb: its repository, and settings given with `-c`.

git is the commonest program in agents' commands. `git status` needs only `discovery` besides, and
`git log` and `git diff` also `content`; the other modules are imported when a command needs them.
"""

from __future__ import annotations

from shellsift.lazy import imported
from shellsift.programs.handlers.git import discovery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def judge(call: Call, arguments: Arguments) -> None:
    for given in arguments.options:
        if given.name == "-c" and given.spec.parent is None and given.values:
            override = imported("shellsift.programs.handlers.git.harmless", "judge_override")
            override(call, given.values[0])
    discovery.check(call, arguments)


def use_repository(call: Call, arguments: Arguments) -> None:
    """For another program, which starts git in its own directory."""
    discovery.check(call, arguments)


def status(call: Call, arguments: Arguments) -> None:
    """With `-v` it prints the changes to the files that it is given."""
    if arguments.operands and arguments.has("-v", "--verbose"):
        read = imported("shellsift.programs.handlers.git.content", "read_operands")
        read(call, arguments, arguments.operands)


def take_input(call: Call, arguments: Arguments) -> None:
    call.take_input()


def take_listed_input(call: Call, arguments: Arguments) -> None:
    if arguments.has("--stdin", "--annotate-stdin"):
        call.take_input()


def only_shows_patch(call: Call, arguments: Arguments) -> None:
    """Of several actions given to `rebase` or `am`, an old git takes the last."""
    options = discovery.verb_options(arguments)
    if "--show-current-patch" in options and len(options) > 1:
        call.unknown("--show-current-patch is understood only by itself")


def lfs_listing(call: Call, arguments: Arguments) -> None:
    """Where Git LFS has not been used yet, even its listing verbs add a setting."""
    has_setting = imported("shellsift.programs.handlers.git.configuration", "has_setting")
    repositories = discovery.find(call, arguments) or ()
    if not all(has_setting(call, each, "lfs.repositoryformatversion") for each in repositories):
        call.changes("adds a setting to the repository's configuration")
