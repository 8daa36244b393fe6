"""Names that a cloud tool splices into the host of its service, such as a region or an account."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from shellsift.call import Call
    from shellsift.values import Word


def check_labels(call: Call, words: Iterable[Word]) -> None:
    """With `host.test/` for a region, the request and its token would go to that host."""
    for word in words:
        if word.text is None or not all(char.isalnum() or char in "-_" for char in word.text):
            call.unknown(f"{word} becomes part of a host's name, and is not a plain word", word)
