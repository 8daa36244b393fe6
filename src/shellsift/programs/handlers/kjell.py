"""What users' kjell files mean, where our format has no key for it.

Their wrappers say where the inner command starts but list no options. Since any option may take
a value, each place where the command could start is judged.
"""

from __future__ import annotations

from shellsift.programs import roles
from shellsift.programs.overrides import WRAPS
from shellsift.shapes import ANY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.tomlcache import Table
    from shellsift.values import Word


def keeps_default(call: Call, arguments: Arguments) -> None:
    """Once a subcommand has matched, a flag can only raise the verdict."""
    if any(given.option.flag for given in arguments.options):
        roles.apply_verdict(call, arguments.spec.default, arguments.spec.table.get("reason"))


def wraps(call: Call, arguments: Arguments) -> None:
    table = arguments.spec.table.get(WRAPS)
    if table is None:  # a subcommand of a wrapper
        return
    words = list(call.words[1:])
    for name in arguments.subcommand:
        words = words[[word.known for word in words].index(name) + 1 :]
    flags = [given.option.flag or {} for given in arguments.options]
    for given, flag in zip(arguments.options, flags, strict=True):
        if WRAPS in flag:
            _after_flag(call, words[words.index(given.word) + 1 :], flag[WRAPS])
    starts = _starts(words, table) if table.get("recursive") else []
    sets_variables = table.get("inner_command_position") == "after_vars"
    for start in starts:
        assigned = _assignments(words[:start]) if sets_variables else {}
        call.run(words[start:], env={**call.env, **assigned})
    if not starts and not any(WRAPS in flag or flag.get("effect") == "safe" for flag in flags):
        roles.apply_verdict(call, table["default"], arguments.spec.table.get("reason"))


def _assignments(words: Sequence[Word]) -> dict[str, Word]:
    assigned = {}
    for word in words:
        name, equals, value = word.known.partition("=")
        if equals and name[:1] != "-":
            assigned[name] = word.with_shape(value)
    return assigned


def _after_flag(call: Call, words: Sequence[Word], flag: Table) -> None:
    end = next((n for n, word in enumerate(words) if word.text in flag["ends"]), len(words))
    if flag["joins"] and words:
        is_exact = all(word.text is not None and not word.many for word in words)
        text = " ".join(word.known for word in words) if is_exact else ANY
        call.run_code("sh", words[0].with_shape(text))
    else:  # the wrapper puts something that is not known in the place of `{}`
        call.run([w.with_shape(w.shape.replace("{}", ANY)) for w in words[:end]])


def _starts(words: Sequence[Word], table: Table) -> list[int]:
    """Each index at which the inner command may start."""
    if words and (words[0].may_be_option or words[0].many):
        return [0]
    texts = [word.known for word in words]
    if separator := table.get("separator"):
        return [texts.index(separator) + 1] if separator in texts else []
    position = table.get("inner_command_position", 1)
    wanted = 0 if position == "after_vars" else max(position - 1, 0)  # operands before it
    # For each word, how many operands may have come before it. Empty if it can only be a value.
    counts: list[set[int]] = [{0}, *(set() for _ in range(len(texts) + 1))]
    starts = []
    for index, text in enumerate(texts):
        before = counts[index]
        if text.startswith("-"):
            following = texts[index + 1] if index + 1 < len(texts) else "-"
            if not following.isdigit():  # the option may stand alone
                counts[index + 1] |= before
            if "=" not in text and text != "--":  # it may take the next word
                counts[index + 2] |= before
        elif position == "after_vars" and "=" in text:
            counts[index + 1] |= before
        else:
            if wanted in before or (before and words[index].many):
                starts.append(index)
            counts[index + 1] |= {count + 1 for count in before if count < wanted}
    return starts
