"""Build tools and test runners: what a rule for one verb must not reach.

A rule covers a part's own effects. So whatever else the command names, such as another program
or a further goal, is recorded as a part of its own.
"""

from __future__ import annotations

import os

from shellsift import environment, shapes
from shellsift.disk import portable
from shellsift.effects import Part
from shellsift.programs.handlers.lookahead import dashed_values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.tomlcache import Table
    from shellsift.values import Word

_SWITCHES = ("true", "false", "yes", "no", "on", "off")
_TEST_FILTERS = ("test", "it.test", "groups", "excludedGroups")


def runs_apart(call: Call, word: Word, reason: str) -> None:
    """Record that `word` runs code which no rule for the program covers."""
    call.inner(Part(str(word), word.span)).runs(reason)


def other_spellings(call: Call, arguments: Arguments) -> None:
    """Catch an unlisted word that the program may take for an option that runs or writes.

    These programs accept abbreviations, either number of dashes, or camel case.
    """
    if not arguments.problems:
        return
    guarded = [
        _bare(token)
        for level in arguments.levels
        for token, flag in level.tokens.values()
        if _is_guarded(token, flag)
    ]
    for _, word in arguments.problems:
        name = _bare(word.known)
        if word.may_be_option or (word.known[:1] == "-" and not shapes.is_exact(name)):
            runs_apart(call, word, "could be an option that names a program to run")
        elif word.known[:1] == "-" and len(name) > 1 and any(g.startswith(name) for g in guarded):
            runs_apart(call, word, "could stand for an option that runs a program or writes")


def optional_values(call: Call, arguments: Arguments) -> None:
    """As `other_spellings`, for a program that obeys an option standing where a value should."""
    other_spellings(call, arguments)
    for word in dashed_values(call, arguments):
        runs_apart(call, word, "could be an option that names a program to run")


def cmake(call: Call, arguments: Arguments) -> None:
    """-N only shows the cache, if it is a word of its own among the options of that mode."""
    optional_values(call, arguments)
    if arguments.has("-N"):
        for given in arguments.options:
            if given.name not in ("-N", "-L") or not given.word.known.startswith(given.name):
                call.runs("may run the project's build scripts in spite of -N", given.word)


def _bare(option: str) -> str:
    name = option.partition("=")[0].lstrip("-").removeprefix("config.").removeprefix("test.")
    return name.rstrip("[").replace("-", "").replace("_", "").lower()


def _is_guarded(token: str, flag: Table | None) -> bool:
    if flag is not None:
        return flag.get("effect") in ("runs", "secret")
    return token.rstrip("]").endswith(("=program", "=shell", "=write"))


def runner(call: Call, arguments: Arguments) -> None:
    """A program that runs its operands. An unlisted option may hide where they start."""
    if arguments.problems:
        runs_apart(call, arguments.problems[0][1], "may change which program is run")


def argument_files(call: Call, arguments: Arguments) -> None:
    """As `other_spellings`, for a program that reads more arguments from `@FILE`."""
    other_spellings(call, arguments)
    for word in call.words[1:]:
        if word.known.startswith("@"):
            runs_apart(call, word, "takes further options from a file")


def goals(call: Call, arguments: Arguments) -> None:
    """Maven, Gradle and Ant, to which an unlisted option may be a property."""
    for _, word in arguments.problems:
        name, _, value = word.known.partition("=")
        if word.text is not None and name.startswith(("-D", "-P")):
            if name[2:] not in _TEST_FILTERS and not _is_switch(name[2:], value or "true"):
                runs_apart(call, word, "sets a property, which can name a program to run")
        elif not name.startswith("--"):
            runs_apart(call, word, "could stand for an option that names a program to run")
    argument_files(call, arguments)
    _split_goals(call, arguments.operands)


def dotnet(call: Call, arguments: Arguments) -> None:
    """Unlisted words go to MSBuild, whose properties, loggers and targets can run anything."""
    runner(call, arguments)
    if arguments.subcommand and arguments.spec.default == "safe" and _is_first_dotnet_run(call):
        call.changes("installs a development certificate on its first run")
    if arguments.subcommand[:1] == ["run"]:
        return
    for word in arguments.operands:
        if word.known.startswith(("@", "-")) or ":" in word.known[2:] or "=" in word.known:
            runs_apart(call, word, "may be a setting that names a program to run")


def _is_first_dotnet_run(call: Call) -> bool:
    if call.place.remote:
        return True
    entries = call.disk.entries(f"{call.context.home}/.dotnet") or ()
    if any(name.endswith(".dotnetFirstUseSentinel") for name, _, _ in entries):
        return False
    folders = map(portable, call.context.environ.get("PATH", "").split(os.pathsep))
    files = (f"{folder}/{name}" for folder in folders for name in ("dotnet", "dotnet.exe"))
    return "/" in call.words[0].known or any(map(call.disk.exists, files))  # else nothing runs


def just(call: Call, arguments: Arguments) -> None:
    """Recipes paste their arguments and variables into shell text."""
    runner(call, arguments)
    for word in arguments.operands:
        if word.text is None or not all(char.isalnum() or char in "-_./:" for char in word.text):
            runs_apart(call, word, "may be run as part of a recipe")
    if arguments.operands:
        _split_goals(call, arguments.operands[:1])


def make(call: Call, arguments: Arguments) -> None:
    other_spellings(call, arguments)
    targets = []
    for word in arguments.operands:
        name, equals, value = word.known.partition("=")
        if word.text is not None and not equals:
            if not word.text.isdigit():  # the value of -j
                targets.append(word)
        elif word.text is None or not _is_switch(name, value):
            runs_apart(call, word, "may set a variable that the makefile runs as a command")
    _split_goals(call, targets)


def _is_switch(name: str, value: str) -> bool:
    if not name.replace(".", "").isidentifier() or not value.replace("_", "").isalnum():
        return False
    return value.isdigit() or value.lower() in _SWITCHES or environment.is_harmless(name, value)


def _split_goals(call: Call, words: list[Word]) -> None:
    """Name the part after its first goal, and judge each later one as a run of its own."""
    if words and words[0].text is not None:
        call.part.subcommand = (words[0].text,)
    for word in words[1:]:
        call.run([call.words[0].placed(word.span), word])
