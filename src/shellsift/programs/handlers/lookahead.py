"""Programs that search all their words for some options before they parse the rest.

In `helm list --filter --kubeconfig=x` the last word is a value, and is obeyed as an option too.
"""

from __future__ import annotations

from shellsift.shapes import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_DIGITS = f"0123456789{NUMBER}"


def hidden_options(call: Call, arguments: Arguments, inert: tuple[str, ...] = ()) -> None:
    """No value or operand before `--` may look like an option, other than an `inert` one.

    An option stands in a value's place when the value expands to nothing: `-n $(...) -o wide`.
    """
    for word in (*_separate_values(call, arguments), *arguments.operands[: arguments.dashes]):
        is_inert = _is_inert(arguments, word.known) or word.known.partition("=")[0] in inert
        if word.may_be_option or (_is_dashed(word) and not is_inert):
            call.unknown(f"{word} could be taken for an option", word)


def last_value(call: Call, arguments: Arguments, *names: str) -> Word | None:
    """An option's value as Python's argparse finds it, which never takes an option for a value."""
    parsed = {id(g.word): g.values[0] for g in arguments.options if g.name in names and g.values}
    found = None
    for before, word in zip(call.words, call.words[1:], strict=False):
        name, equals, attached = word.shape.partition("=")
        if word.text == "--":
            break
        if id(word) in parsed:
            found = parsed[id(word)]
        elif equals and name in names:
            found = word.with_shape(attached)
        elif before.text in names:
            found = word
    return found


def dashed_values(call: Call, arguments: Arguments) -> list[Word]:
    """The values that a program whose values are optional would take for options."""
    values = _separate_values(call, arguments)
    return [word for word in values if word.may_be_option or _is_dashed(word)]


def _separate_values(call: Call, arguments: Arguments) -> list[Word]:
    whole = set(map(id, call.words))  # an attached value is a new word, and hides nothing
    return [word for given in arguments.options for word in given.values if id(word) in whole]


def _is_dashed(word: Word) -> bool:
    text = word.known
    return text[:1] == "-" and text != "-" and text[1] not in _DIGITS


def _is_inert(arguments: Arguments, name: str) -> bool:
    """Whether `name` is a plain option of the verb, as follows a value that may expand to none."""
    entry = arguments.spec.tokens.get(name) if arguments.subcommand else None
    return entry in ((name, None), (f"{name}=", None))


def argument_files(call: Call, arguments: Arguments) -> None:
    """As `hidden_options`, for a program that also replaces `@FILE` by the words in that file."""
    hidden_options(call, arguments)
    for word in call.words[1:]:
        if word.known.startswith("@") or word.text == "--":  # Java obeys `-J` even after `--`
            call.unknown(f"{word} may bring in options that are not seen", word)
