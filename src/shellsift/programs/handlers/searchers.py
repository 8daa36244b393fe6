"""ag, ack, ast-grep and the line counters: which files may have lines printed."""

from __future__ import annotations

from shellsift.effects import Search
from shellsift.needles import EXTENDED, FIXED, needles
from shellsift.programs.handlers.grep import search_files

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
    _search_for_pattern(call, arguments, search, lists=arguments.has("-g"))


def ack(call: Call, arguments: Arguments) -> None:
    search = Search(follows=arguments.has("--follow"))
    _search_for_pattern(call, arguments, search, lists=arguments.has("-f", "-g"))
    for word in arguments.operands:
        if word.known[:1] == "+":  # Perl's option parser can take this as `--`
            call.unknown(f"{word} could be an option", word)


def _search_for_pattern(call: Call, arguments: Arguments, search: Search, lists: bool) -> None:
    """The operands are a pattern and files, unless it only `lists` names."""
    for word in arguments.values(*_CONTEXT):
        if not (word.code or "").isdigit():  # the number is optional
            call.unknown(f"{word} is not a number of lines, so it may be the pattern", word)
    operands = arguments.operands
    if lists or not operands:
        return
    files = operands if operands[0].many else operands[1:]
    if not files and call.stdin.piped:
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


def plain_operands(call: Call, arguments: Arguments) -> None:
    """cloc hands the name of an archive to a shell, and scc takes options from `@file`."""
    for word in arguments.operands:
        if not all(char.isalnum() or char in "-_./" for char in word.known):
            call.unknown(f"{word} is not a plain path", word)
