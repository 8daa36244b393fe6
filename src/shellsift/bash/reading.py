"""`read` and `mapfile`: variables take what is known of the lines of standard input."""

from __future__ import annotations

from shellsift import shapes
from shellsift.bash import variables
from shellsift.bash.frame import Frame
from shellsift.bash.state import ANY_ARRAY, ANYTHING, EMPTY, Value, union
from shellsift.shapes import ANY, NUMBER, WHOLE
from shellsift.values import NOTHING, Word, split_blanks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Choices, Outcome, State
    from shellsift.call import Call


def read(shell: Shell, state: State, call: Call) -> Outcome:
    words = list(call.words[1:])
    is_raw = is_array = False
    separator: str | None = "\n"
    while words and words[0].known[:1] == "-":
        word = words.pop(0)
        letters = word.known[1:]
        is_raw, is_array = is_raw or "r" in letters, is_array or letters.endswith("a")
        if letters.lstrip("r") == "d" and words:
            if words[0].many:
                call.unknown(f"the delimiter {words[0]} may be several words", words[0])
            separator = "\0" if words.pop(0).text == "" else None
        elif letters.lstrip("r") not in ("", "a") or not letters:
            call.unknown(f"shells disagree on the option {word}", word)
    names = words or [Word("REPLY", call.part.span)]
    stream = call.stdin
    ifs = call.env["IFS"].shape if "IFS" in call.env else None
    lines = stream.items(separator) if separator else (ANY,)
    call.dispatcher.spend(len(lines) * len(names) // 4 + len(stream.text or "") // 500)
    rows = [_columns(line, len(names), ifs, is_raw) for line in lines]
    is_numbered = stream.lines == (f"{NUMBER}:{ANY}",) and stream.separator == separator
    if is_numbered and ifs == ":" and names[1:]:  # as from `grep -n`
        rows = [[NUMBER, *[ANY] * len(names)]]
    # An option that a shell lacks, or input that cannot be read, fails before any assignment.
    may_refuse = is_array or not words or (ANY in lines and not stream.piped)
    may_refuse = may_refuse or (shell.portable and separator != "\n")
    stream.skip_lines(separator)
    frame = Frame(shell, state, call)
    ended = state
    for index, name in enumerate(names):
        if not variables.is_name(name.text) or name.many:
            call.unknown(f"{name} is not a plain name", name)
            continue
        values = (Value(row[index], inherited=stream.inherited) for row in rows)
        choices: Choices = tuple(dict.fromkeys(values)) or (EMPTY,)
        if is_array or not words:  # zsh refuses -a, and only zsh trims REPLY
            found: Choices = (ANY_ARRAY, ()) if is_array else (ANYTHING,)
            choices = union(found, state.variables.get(name.known, ()))
        variables.assign(frame, name.known, choices, name.span)
        ended = ended.with_scalar(name.known, union(choices, (EMPTY,)))
    failed = ended.merged(frame.state.merged(state) if may_refuse else frame.state)
    return frame.state, failed, NOTHING


def _columns(line: str, count: int, ifs: str | None, is_raw: bool) -> list[str]:
    """What each of `count` variables gets from a line. An `ifs` of None is the default."""
    unknown = [ANY] * count
    if not is_raw and "\\" in line:
        return unknown
    if ifs == "" and (is_raw or not shapes.may_split(line) or shapes.has_names(line, WHOLE)):
        return [line, *[""] * (count - 1)]
    if not shapes.is_exact(ifs or "") or ANY in line:
        return unknown
    if shapes.may_split(line):
        is_whole = count == 1 and ifs is None and shapes.has_names(line, WHOLE)
        return [line.strip(" \t")] if is_whole else unknown
    if ifs is None:
        columns = split_blanks(line)
        if len(columns) > count:
            rest = line.strip(" \t\n")
            for column in columns[: count - 1]:
                rest = rest.removeprefix(column).lstrip(" \t\n")
            columns[count - 1 :] = [rest]
    elif len(ifs) == 1 and shapes.is_exact(line) and ifs not in " \t\n" and not line.endswith(ifs):
        columns = line.split(ifs, count - 1)
    else:
        return unknown
    return [*columns, *[""] * count][:count]


def mapfile(shell: Shell, state: State, call: Call) -> Outcome:
    """Only `mapfile -t NAME`. Zsh has no such builtin, so the old value stays possible."""
    words = call.words[1:]
    if len(words) != 2 or words[0].text != "-t" or not variables.is_name(words[1].text):
        call.unknown("only `-t NAME` is modelled")
        return state, state, NOTHING
    stream, name = call.stdin, words[1].known
    arrays = [(Value(line, True, stream.inherited),) for line in stream.items("\n")]
    call.take_input()
    call.dispatcher.spend(len(arrays) // 4)
    frame = Frame(shell, state, call)
    variables.assign(frame, name, union((*arrays, ()), state.choices(name)), words[1].span)
    return frame.state, frame.state, NOTHING
