"""The builtins that run other commands, jump, or set the shell's options and arguments."""

from __future__ import annotations

from shellsift import spans
from shellsift.bash.commands import inside, run_words
from shellsift.bash.state import ANY_ARRAY, array_of, is_number, union, value_of
from shellsift.effects import Part
from shellsift.limits import MAX_NESTING, LimitError
from shellsift.values import NOTHING, UNKNOWN, either

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.bash.script import Shell
    from shellsift.bash.state import Choices, Outcome, State
    from shellsift.call import Call

# These make the shell stop sooner or say more. None changes what a command means.
_LETTERS = frozenset("euxvE")
_NAMED_OPTIONS = ("errexit", "nounset", "pipefail", "xtrace", "verbose", "errtrace", "noclobber")


def _check_numbers(shell: Shell, state: State, call: Call) -> None:
    if call.words[2:] or call.words[-1].many:  # given too many, bash drops the rest of the line
        shell.aborts.append(state)
    for word in call.words[1:]:
        if not is_number(word.shape):
            call.unknown(f"zsh evaluates {word} as arithmetic", word)


def jump(shell: Shell, state: State, call: Call) -> Outcome:
    _check_numbers(shell, state, call)
    shell.jumps.append(state)
    return state, state, NOTHING


def unmodelled(shell: Shell, state: State, call: Call) -> Outcome:
    call.unknown("is modelled only when typed plainly at the start of a command")
    return state, state, UNKNOWN


def set_options(shell: Shell, state: State, call: Call) -> Outcome:
    words = list(call.words[1:])
    if not words:
        call.discloses("prints every variable")
    while words and words[0].known[:1] in ("-", "+") and words[0].text != "--":
        word = words.pop(0)
        letters = word.known[1:]
        name = words.pop(0).known if letters.endswith("o") and words else None
        if not _LETTERS.issuperset(letters.removesuffix("o")) or not letters:
            call.unknown(f"the shell option {word} is not modelled", word)
        elif name not in (None, *_NAMED_OPTIONS):
            call.unknown(f"the shell option {name} is not modelled", word)
        shell.traces |= word.known[0] == "-" and ("x" in letters or name == "xtrace")
    if words and words[0].text is None and not words[0].shape[:1].isalnum():
        call.unknown(f"{words[0]} could be a shell option", words[0])
    if words:
        arguments = words[1:] if words[0].text == "--" else words
        state = state.assigned("@", (array_of(map(value_of, arguments)),))
    return state, state, UNKNOWN if call.words[-1].known[-1:] == "o" else NOTHING


def shift(shell: Shell, state: State, call: Call) -> Outcome:
    _check_numbers(shell, state, call)
    count = call.words[1].known if call.words[1:] else "1"
    shifted: Choices = ()
    for choice in state.choices("@"):
        values = choice if isinstance(choice, tuple) else ANY_ARRAY
        call.dispatcher.spend(len(values) ** 2 // 64)
        is_known = count in ("1", "2", "3") and not any(value.many for value in values)
        if is_known and len(call.words) < 3 and int(count) <= len(values):
            shifted = union(shifted, (values[int(count) :],))
        else:
            shifted = union(shifted, tuple(values[n:] for n in range(len(values) + 1)))
    state = state.assigned("@", shifted)
    return state, state, NOTHING


def evaluate(shell: Shell, state: State, call: Call) -> Outcome:
    words = call.words[1:]
    text = " ".join(word.known for word in words)
    if any(word.text is None or word.many for word in words):
        call.take_input()
        call.runs("runs text that is not known")
        return state, state, UNKNOWN
    if not words:
        return state, state, NOTHING
    call.dispatcher.spend(len(text) // 16)
    inner = call.redirected(call.stdin, call.place)
    inner.part, inner.source = Part("eval", (0, len(text))), text
    shell.depth += 1
    skipped, shell.may_skip = shell.may_skip, True  # after any error, zsh goes on past the `eval`
    try:
        if shell.depth > MAX_NESTING:
            raise LimitError(f"`eval` is nested more than {MAX_NESTING} deep")
        passed, failed, output = shell.run_text(text, state, inner)
        return passed, failed, either([output, NOTHING])
    finally:
        shell.may_skip = skipped or shell.portable
        shell.depth -= 1
        spans.move_out(inner.part, text, call.source, (words[0].span[0], words[-1].span[1]))
        call.part.effects += inner.part.effects
        call.part.children += inner.part.children


def execute(shell: Shell, state: State, call: Call) -> Outcome:
    words = call.words[1:]
    if not words:
        # Its redirects have been judged, but they last, so nothing is known of later output.
        if "<" in call.source[slice(*call.part.span)] or not call.from_shell:
            call.unknown("redirects the shell's own input for all later commands")
        return state, state, UNKNOWN
    if words[0].known[:1] == "-":
        call.unknown(f"the option {words[0]} is not listed", words[0])
        return state, state, UNKNOWN
    outputs = [run_words(shell, state, inside(call, words), functions=False)[2]]
    if words[0].text in state.functions:  # only zsh runs it
        outputs.append(run_words(shell, state, inside(call, words))[2])
    return state, state, either([*outputs, NOTHING])


def command(shell: Shell, state: State, call: Call) -> Outcome:
    words = call.words[1:]
    while words and words[0].text in ("-p", "--"):
        words = words[1:]
    if not words or words[0].text in ("-v", "-V", "-pv", "-pV"):
        return state, state, UNKNOWN
    passed, failed, output = run_words(shell, state, inside(call, words), functions=False)
    # In zsh it runs a program even where there is a builtin.
    return passed.merged(state), failed.merged(state), output


def builtin(shell: Shell, state: State, call: Call) -> Outcome:
    if len(call.words) == 1:
        return state, state, NOTHING
    passed, failed, output = run_words(shell, state, inside(call, call.words[1:]), functions=False)
    return passed.merged(state) if shell.portable else passed, failed.merged(state), output
