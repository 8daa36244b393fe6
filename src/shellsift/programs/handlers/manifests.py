"""The `-f` of kubectl and helm: a comma-separated list of files, directories and URLs."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.values import Word

_MANIFESTS = tuple(shapes.from_glob(pattern) for pattern in ("*.yaml", "*.yml", "*.json"))


def read_manifests(call: Call, word: Word) -> None:
    # The list is read as CSV, and only a name that was listed is known to be one item.
    if '"' in word.known or shapes.may_split(word.shape):
        call.unknown(f"the list of files {word} is not understood", word)
        return
    for shape in word.shape.split(","):
        item = word.with_shape(shape)
        apply_role(call, "url" if "://" in shape else "read", item)
        if "://" not in shape and shape != "-":
            call.reads(item, Search(follows=True, include=_MANIFESTS))
