"""ag, ack, ast-grep, pcre2grep and the line counters: which files may have lines printed."""

from __future__ import annotations

from shellsift.effects import Search
from shellsift.needles import EXTENDED, FIXED, needles
from shellsift.programs.handlers.grep import patterns_and_files, search_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_CONTEXT = ("-A", "-B", "-C", "--after-context", "--before-context", "--context")
_NO_LINES = ("-c", "--count", "-l", "--files-with-matches", "-L", "--files-without-matches")
_UNMATCHED = ("-v", "--invert-match", "-z", "--search-zip")
_CODE_LANGUAGES = """
    c cpp csharp css go html java javascript js jsx kotlin php py python rs ruby rust swift ts tsx
    typescript
"""


def ag(call: Call, arguments: Arguments) -> None:
    hidden = arguments.has("--hidden", "-u", "--unrestricted")
    search = Search(hidden=hidden, follows=arguments.has("-f", "--follow"))
    if not arguments.has("-g"):  # which only lists names
        _search_for_pattern(call, arguments, search, only_input=call.stdin.piped)
    _check_context(call, arguments)


def ack(call: Call, arguments: Arguments) -> None:
    search = Search(follows=arguments.has("--follow"))
    if not arguments.has("-f", "-g"):  # which only list names
        # It ignores input that is no real pipe, and a here-document may be a file.
        _search_for_pattern(call, arguments, search, only_input=False)
    _check_context(call, arguments)
    for word in arguments.operands:
        if word.known[:1] == "+":  # Perl's option parser can take this as `--`
            call.unknown(f"{word} could be an option", word)


def _check_context(call: Call, arguments: Arguments) -> None:
    for word in arguments.values(*_CONTEXT):
        if not (word.code or "").isdigit():  # the number is optional
            call.unknown(f"{word} is not a number of lines, so it may be the pattern", word)


def _search_for_pattern(
    call: Call, arguments: Arguments, search: Search, *, only_input: bool
) -> None:
    """The operands are a pattern and files. Given no file, it may search `only_input`."""
    operands = arguments.operands
    if not operands:
        return
    files = operands if operands[0].many else operands[1:]
    if not files and only_input:
        call.take_input()
        return
    if arguments.has(*_NO_LINES) and not arguments.has(*_UNMATCHED):
        search.needles = ()
    elif not arguments.has(*_UNMATCHED):
        is_fixed = arguments.has("-Q", "--literal", "-F", "--fixed-strings")
        search.needles = needles(operands[:1], [FIXED if is_fixed else EXTENDED])
    search_files(call, files, search)


def ast_grep(call: Call, arguments: Arguments) -> None:
    if arguments.has("--stdin"):
        call.take_input()
    # It picks files by the language's endings even if they are hidden, and `.env` is bash to it.
    language = arguments.value("-l", "--lang")
    is_code = language is not None and language.text in _CODE_LANGUAGES.split()
    picks_hidden = arguments.subcommand == ["scan"] or (language is not None and not is_code)
    hidden = picks_hidden or arguments.has("--no-ignore", "--globs")
    search = Search(hidden=hidden, follows=arguments.has("--follow"))
    search_files(call, arguments.operands, search)


def sg(call: Call, arguments: Arguments) -> None:
    """ast-grep's short name is also that of `sg [-l] GROUP COMMAND`, which refuses `-p`."""
    words = call.words[2:] if arguments.subcommand == ["run"] else call.words[1:]
    if not words or words[0].known.partition("=")[0] not in ("-p", "--pattern", "--lang"):
        call.runs("may be the Unix sg, which runs a command in another group")
    ast_grep(call, arguments)


def pcre_grep(call: Call, arguments: Arguments) -> None:
    patterns, files = patterns_and_files(arguments, {given.name for given in arguments.options})
    for word in patterns:
        if word.text is None or "(?C" in word.text:
            call.runs(f"the pattern {word} may hold a callout, which runs a program", word)
    if files:
        search_files(
            call, files, Search(recursive=arguments.has("-r", "--recursive"), follows=True)
        )
    else:
        call.take_input()


def plain_operands(call: Call, arguments: Arguments) -> None:
    """cloc hands the name of an archive to a shell, and scc takes options from `@file`."""
    for word in arguments.operands:
        if not all(char.isalnum() or char in "-_./" for char in word.known):
            call.unknown(f"{word} is not a plain path", word)
