"""mise: tools that are plug-ins, and the command after `--`."""

from __future__ import annotations

from shellsift.programs.handlers.builds import runner, runs_apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word


def _check_tools(call: Call, words: list[Word]) -> None:
    for word in words:
        if word.text is None or ":" in word.text or "/" in word.text:
            runs_apart(call, word, "may name a plug-in or a program to fetch")


def tools(call: Call, arguments: Arguments) -> None:
    _check_tools(call, arguments.operands)


def task_files(call: Call, arguments: Arguments) -> None:
    """Listing tasks renders the templates in those that are kept as scripts."""
    directory = call.locate()
    folders = ("mise-tasks", ".mise-tasks", "mise/tasks")
    if directory and any(call.disk.find_above(directory, folder) for folder in folders):
        call.runs("renders templates in the project's task files")


def execute(call: Call, arguments: Arguments) -> None:
    """`mise exec [TOOL...] -- COMMAND`."""
    runner(call, arguments)
    start = len(arguments.operands) if arguments.dashes is None else arguments.dashes
    _check_tools(call, arguments.operands[:start])
    call.run(arguments.operands[start:])
