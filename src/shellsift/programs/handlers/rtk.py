"""rtk, which runs git and shortens what it prints.

It may drop a `--`, or put one before the first word that looks like a path. So git is judged with
and without it, and no option may stand where it could become a path.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def git(call: Call, arguments: Arguments) -> None:
    is_after_path = False
    for word in arguments.operands:
        is_option = word.may_be_option or (word.known[:1] == "-" and word.text != "--")
        if is_option and is_after_path:
            call.unknown(f"{word} may reach git as a path or as an option", word)
        is_number = (word.text or "").isdigit()  # the value of -n
        is_after_path = is_after_path or not (is_option or is_number)
    words = call.words[1:]
    call.run(words)
    if any(word.text == "--" for word in words):
        call.run([word for word in words if word.text != "--"])
