"""What holds for every verb of git: the repository that it uses, and settings given with `-c`."""

from __future__ import annotations

from shellsift.lazy import imported
from shellsift.programs.handlers import git_repository

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def judge(call: Call, arguments: Arguments) -> None:
    for given in arguments.options:
        if given.name == "-c" and given.spec.parent is None and given.values:
            override = imported("shellsift.programs.handlers.git_settings", "judge_override")
            override(call, given.values[0])
    git_repository.check(call, arguments)


def use_repository(call: Call, arguments: Arguments) -> None:
    """For a program that starts git in its own directory."""
    git_repository.check(call)


def take_input(call: Call, arguments: Arguments) -> None:
    call.take_input()


def take_listed_input(call: Call, arguments: Arguments) -> None:
    if arguments.has("--stdin", "--annotate-stdin"):
        call.take_input()


def only_shows_patch(call: Call, arguments: Arguments) -> None:
    """Of several actions given to `rebase` or `am`, an old git takes the last."""
    options = git_repository.verb_options(arguments)
    if "--show-current-patch" in options and len(options) > 1:
        call.unknown("--show-current-patch is understood only by itself")
