"""ps, which prints each process's environment when given BSD's `e` or macOS's `-E`.

Linux's ps has a trap: when its arguments are wrong as UNIX options, it reads them all again as
BSD options. So `ps -ex` and `ps -ef -o args` print environments, and so does `ps -u e`. Hence `-e`
passes only beside options that cannot clash, and a name only if it does not spell BSD's `e`.
"""

from __future__ import annotations

from shellsift.shapes import NUMBER, TOKEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_FLAGS = "AacdefFhHjlLmMrSTvwxXyZ"
_FORMATS = "oO"
_LISTS = "pqtU"  # take a value in both readings
_NAMES = "CgGsu"  # take a value only as UNIX options
_BSD_FLAGS = "acfghHjlmnrsSTuvwxXZ"
_BSD_VALUED = "koOpqtU"
_LONG_FLAGS = ("--forest", "--no-headers", "--no-header", "--no-heading", "--headers")
_LONG_VALUED = (
    "--sort", "--pid", "--ppid", "--sid", "--user", "--User", "--group", "--tty", "--cols",
    "--columns", "--width", "--format",
)  # fmt: skip

# Sets of options that Linux accepts together as UNIX options.
_SAFE_WITH_E = (
    {"-e", "-A", "-a", "-w", "-f", "-F", "-l", "-j", "-H", "--forest"},
    {"-e", "-A", "-a", "-w", "-f", "-F", "-l", "-L"},
    {"-e", "-A", "-a", "-w", "-f", "-l", "-T"},
    {"-e", "-A", "-a", "-w", "-o", "--format", "-H", "--forest"},
    {"-e", "-A", "-a", "-w", "-o", "--format", "-L"},
    {"-e", "-A", "-a", "-w", "-o", "--format", "-T"},
)
_NEVER_CLASH = {*_LONG_FLAGS, "--sort", "--cols", "--columns", "--width", "-p"} - {"--forest"}


def processes(call: Call, arguments: Arguments) -> None:
    pending = arguments.operands[::-1]
    seen: set[str] = set()
    while pending:
        word = pending.pop()
        if _is_ids(word.shape):
            seen.add("a process id")
        elif word.many or word.may_be_option:
            call.unknown(f"the argument {word} is not known and could be an option", word)
        elif word.shape.startswith("--"):
            seen.add(_long_option(call, word, pending))
        else:
            seen.update(_letters(call, word, pending))
    if "-e" in seen and not any(seen - _NEVER_CLASH <= options for options in _SAFE_WITH_E):
        call.discloses("beside these options, -e may print the environment of processes")


def _is_ids(shape: str) -> bool:
    return shape.replace(NUMBER, "0").replace(",", "0").isdigit()


def _long_option(call: Call, word: Word, pending: list[Word]) -> str:
    name, equals, attached = word.shape.partition("=")
    if name in _LONG_VALUED:
        value = _value(call, word, attached if equals else None, pending)
        if name == "--format":
            _check_format(call, value)
    elif word.shape not in _LONG_FLAGS:
        call.unknown(f"the option {word} is not listed", word)
    return name


def _letters(call: Call, word: Word, pending: list[Word]) -> list[str]:
    """Judge a bundle of letters, with or without a dash, and return them as options."""
    dash = "-" if word.shape.startswith("-") else ""
    flags, valued = (_FLAGS, _FORMATS + _LISTS + _NAMES) if dash else (_BSD_FLAGS, _BSD_VALUED)
    letters = word.shape.removeprefix(dash)
    options = []
    for index, letter in enumerate(letters):
        options.append(dash + letter)
        if letter in valued:
            value = _value(call, word, letters[index + 1 :] or None, pending)
            if letter in _FORMATS:
                _check_format(call, value)
            elif letter in _NAMES:
                _check_name(call, value)
            break
        if letter in "eE" and letter not in flags:
            call.discloses(f"{dash}{letter} prints the environment of processes", word)
        elif letter not in flags:
            call.unknown(f"the option {word} is not listed", word)
            break
    return options


def _value(call: Call, word: Word, attached: str | None, pending: list[Word]) -> Word:
    if attached is not None:
        value = word.with_shape(attached)
    else:
        value = pending.pop() if pending else word.with_shape("")
    # A value that is missing or empty lets the option take another word.
    may_be_empty = attached is not None and value.may_be_option
    if may_be_empty or (value.many and not _is_ids(value.shape)):
        call.unknown(f"the value of {word} is not known to be one word", value)
    return value


def _check_format(call: Call, columns: Word) -> None:
    if columns.text is None or "env" in columns.text.lower():
        call.discloses(f"the columns {columns} may include the environment", columns)


def _check_name(call: Call, name: Word) -> None:
    """Judge the value of a UNIX option as the options that BSD would take it for."""
    if name.shape == TOKEN or _is_ids(name.shape):
        return
    text = name.text
    if text is None or text.startswith("-") or _spells_environment(text):
        call.discloses(f"{name} may be read as the option that prints environments", name)


def _spells_environment(name: str) -> bool:
    rest = name.lstrip(_BSD_FLAGS + "eE")
    is_options = not rest or rest[0] in _BSD_VALUED or rest[0].isdigit()
    return is_options and "e" in name.removesuffix(rest).lower()
