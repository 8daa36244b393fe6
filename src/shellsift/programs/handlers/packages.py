"""Package managers: operands that are more than a package's name, and scripts run by name."""

from __future__ import annotations

import json

from shellsift import shapes
from shellsift.programs.handlers.builds import other_spellings, runner, runs_apart

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_NAME_MARKS = "@._-+*^~<>=[], "
_PACKAGE_FILES = (".rb", ".json", ".tgz", ".gz", ".tar", ".rpm", ".zip", ".whl")
_BOOLEANS = ("true", "false", "null")
_EACH_PACKAGE = ("--filter", "-F", "-r", "--recursive", "--workspaces")


def registry_names(call: Call, arguments: Arguments) -> None:
    """The operands are looked up in the configured registry, unless one is a path or address."""
    for word in arguments.operands:
        if word.text is None or word.inherited or not _is_name(word.text):
            call.unknown(f"{word} may be a file or an address, not a package's name", word)


def two_releases(call: Call, arguments: Arguments) -> None:
    """`npm diff` packs a local directory, and so runs its scripts, for a side with no version."""
    sides = arguments.values("--diff")
    if len(sides) != 2 or not all(map(_is_release, sides)):
        call.runs("may pack a local package, which runs its scripts")


def _is_release(word: Word) -> bool:
    if word.text is None or word.inherited or not _is_name(word.text):
        return False
    version = word.text[1:].partition("@")[2]
    return version[:1].isdigit() or version == "latest"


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


def late_options(call: Call, arguments: Arguments) -> None:
    """`npm exec` takes options for itself after the program's name too, up to `--`."""
    runner(call, arguments)
    if arguments.dashes is None:
        for word in arguments.operands:
            if word.may_be_option or word.known.startswith("-") or word.text in _BOOLEANS:
                runs_apart(call, word, "may be an option of npm itself")


def nix_develop(call: Call, arguments: Arguments) -> None:
    words = arguments.operands
    if words[1:] and words[0].text in ("-c", "--command"):
        call.run(words[1:])
    else:
        runs_apart(call, (words or call.words)[0], "starts another flake's shell, or any command")


def script(call: Call, arguments: Arguments) -> None:
    """`npm run NAME`. The built-in script `env` prints the environment, or runs its arguments."""
    for index, word in enumerate(arguments.operands):
        # An earlier operand may really be the value of an option.
        if word.text == "env" or (index == 0 and shapes.may_equal(word.known, "env")):
            call.discloses("may print the whole environment", word)


def built_in_or_script(call: Call, arguments: Arguments) -> None:
    """A release of Yarn or Bun that lacks a reading command runs the script of that name."""
    other_spellings(call, arguments)
    verb = arguments.subcommand[:1]
    if verb and arguments.spec.default == "safe" and verb[0] in _scripts(call):
        call.runs(f"may run the project's script {verb[0]}")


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


def simulation(call: Call, arguments: Arguments) -> None:
    """apt changes nothing under `-s`, unless the next word turns that off: `-s no`."""
    if not arguments.has("-s", "--simulate", "--dry-run"):
        call.changes("changes the installed packages")
    for word in arguments.operands:
        name = (word.text or "").lower()
        if not name[:1].isalpha() or name in ("no", "false", "without", "off", "disable"):
            call.unknown(f"{word} may not be a package's name", word)
