"""The Azure CLI, which replaces `@FILE` in any argument by the file's content."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs.handlers.endpoints import check_labels
from shellsift.programs.handlers.lookahead import hidden_options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def parameters(call: Call, arguments: Arguments) -> None:
    hidden_options(call, arguments)
    check_labels(call, arguments.values("--account-name", "--vault-name"))
    if arguments.subcommand[:1] == ["acr"]:
        check_labels(call, arguments.values("-n", "--name"))
    for word in call.words[1:]:
        is_open = word.text is None and shapes.may_split(word.shape)
        if is_open or word.shape.startswith("@") or "=@" in word.shape:
            call.unknown(f"may load the argument {word} from a file", word)
