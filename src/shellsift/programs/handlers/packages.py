"""Package managers: operands that are more than a package's name, and scripts run by name."""

from __future__ import annotations

import json

from shellsift import shapes
from shellsift.programs.handlers.builds import runs_apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_NAME_MARKS = "@._-+*^~<>=[], "
_PACKAGE_FILES = (".rb", ".json", ".tgz", ".gz", ".tar", ".rpm", ".zip", ".whl")
_EACH_PACKAGE = ("--filter", "-F", "-r", "--recursive", "--workspaces")


def registry_names(call: Call, arguments: Arguments) -> None:
    """The operands are looked up in the configured registry, unless one is a path or address."""
    for word in arguments.operands:
        if word.text is None or word.inherited or not _is_name(word.text):
            call.unknown(f"{word} may be a file or an address, not a package's name", word)


def _is_name(text: str) -> bool:
    if text.startswith("@") and "@" not in text.partition("/")[0][1:]:
        text = text.replace("/", "", 1)  # npm's @scope/name
    return (
        not text.startswith((".", "~"))
        and not text.lower().endswith(_PACKAGE_FILES)
        and all(char.isalnum() or char in _NAME_MARKS for char in text)
    )


def rpm(call: Call, arguments: Arguments) -> None:
    """Rpm expands macros, which can run commands, in file names and in some query formats."""
    if not arguments.has("-q", "--query"):
        return
    if arguments.options[0].name not in ("-q", "--query"):
        call.unknown("an option before -q may select another mode")
    for word in arguments.operands:
        if word.text is None or "%" in word.text or "://" in word.text or ".rpm" in word.text:
            call.unknown(f"{word} may be a macro or a package file", word)
    for word in arguments.values("--qf", "--queryformat"):
        if word.text is None or "expand" in word.text:
            call.unknown("the format may expand macros", word)


def script(call: Call, arguments: Arguments) -> None:
    """`npm run NAME`. The built-in script `env` prints the environment, or runs its arguments."""
    if arguments.operands and shapes.may_equal(arguments.operands[0].known, "env"):
        call.discloses("may print the whole environment", arguments.operands[0])


def script_or_program(call: Call, arguments: Arguments) -> None:
    """`bun run NAME`, where a name that is no script of the project is a program."""
    _run_unless_script(call, arguments, arguments.operands)


def bare_script(call: Call, arguments: Arguments) -> None:
    """`pnpm NAME`, where the name was taken for a subcommand."""
    name = next(word for word in call.words[1:] if word.text == arguments.subcommand[-1])
    _run_unless_script(call, arguments, [name, *arguments.operands])


def _run_unless_script(call: Call, arguments: Arguments, words: list[Word]) -> None:
    if not words:
        return
    name = words[0].text
    if name is None or name == "env":
        runs_apart(call, words[0], "may be any program")
    elif name not in _scripts(call) and not arguments.has(*_EACH_PACKAGE):
        call.run(words)


def _scripts(call: Call) -> list[str]:
    """The scripts of the nearest package.json."""
    directory = call.locate()
    found = call.disk.find_above(directory, "package.json") if directory else []
    try:
        scripts = json.loads(call.disk.read(found[0]) or b"")["scripts"]
        return [name for name, text in scripts.items() if text and isinstance(text, str)]
    except (LookupError, ValueError, TypeError, AttributeError, RecursionError):
        return []
