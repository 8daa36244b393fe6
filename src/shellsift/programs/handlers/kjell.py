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
    found = False
    for given in arguments.options:
        if given.option.flag and WRAPS in given.option.flag:
            _after_flag(call, words[words.index(given.word) + 1 :], given.option.flag[WRAPS])
            found = True
    for start in _starts(words, table) if table.get("recursive") else ():
        env = dict(call.env)
        for word in words[:start] if table.get("inner_command_position") == "after_vars" else ():
            name, equals, value = word.known.partition("=")
            env |= {name: word.with_shape(value)} if equals and name[:1] != "-" else {}
        call.run(words[start:], env=env)
        found = True
    flags = [given.option.flag or {} for given in arguments.options]
    if not found and not any(flag.get("effect") == "safe" for flag in flags):
        roles.apply_verdict(call, table["default"], arguments.spec.table.get("reason"))


def _after_flag(call: Call, words: Sequence[Word], flag: Table) -> None:
    end = next((n for n, word in enumerate(words) if word.text in flag["ends"]), len(words))
    if flag["joins"] and words:
        is_exact = all(word.text is not None and not word.many for word in words)
        text = " ".join(word.known for word in words) if is_exact else ANY
        call.run_code("sh", words[0].with_shape(text))
    else:  # the wrapper puts something that is not known in the place of `{}`
        call.run([w.with_shape(w.shape.replace("{}", ANY)) for w in words[:end]])


def _starts(words: Sequence[Word], table: Table) -> list[int]:
    if any(word.may_be_option or word.many for word in words[:1]):
        return [0]
    texts = [word.known for word in words]
    position = table.get("inner_command_position", 1)
    # For each word, how many operands may have come before it.
    counts: list[set[int]] = [{0}, *(set() for _ in range(len(texts) + 1))]
    starts = []
    separator = table.get("separator")
    for index, text in enumerate(texts):
        if text == separator:
            return [index + 1]
        if separator:
            continue
        if text.startswith("-"):
            following = texts[index + 1] if index + 1 < len(texts) else "-"
            if not following.isdigit():
                counts[index + 1] |= counts[index]
            if "=" not in text and text != "--":
                counts[index + 2] |= counts[index]
        elif position == "after_vars" and "=" in text:
            counts[index + 1] |= counts[index]
        else:
            wanted = 0 if position == "after_vars" else max(position - 1, 0)
            starts += (
                [index] if wanted in counts[index] or (counts[index] and words[index].many) else []
            )
            counts[index + 1] |= {count + 1 for count in counts[index] if count < wanted}
    return starts
