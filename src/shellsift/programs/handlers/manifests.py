"""The `-f` of kubectl and helm: a comma-separated list of files, directories and URLs."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_MANIFESTS = tuple(shapes.from_glob(pattern) for pattern in ("*.yaml", "*.yml", "*.json"))


def operands(call: Call, arguments: Arguments) -> None:
    """Each operand is a manifest, or a directory of them."""
    if not arguments.operands:
        call.take_input()
    for word in arguments.operands:
        _read_path(call, word)


def read_manifests(call: Call, word: Word) -> None:
    # The list is read as CSV, and only a name that was listed is known to be one item.
    if '"' in word.known or shapes.may_split(word.shape):
        call.unknown(f"the list of files {word} is not understood", word)
        return
    for shape in word.shape.split(","):
        item = word.with_shape(shape)
        if "://" in shape:
            apply_role(call, "url", item)
        else:
            _read_path(call, item)


def _read_path(call: Call, word: Word) -> None:
    apply_role(call, "read", word)
    if word.shape != "-":
        call.reads(word, Search(follows=True, include=_MANIFESTS))
