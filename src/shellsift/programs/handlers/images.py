"""The registry that an image's name leads to, for the programs that look an image up."""

from __future__ import annotations

from shellsift.addresses import contact_host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word


def named(call: Call, arguments: Arguments) -> None:
    """Each operand is `[registry/]name[:tag]`."""
    for word in arguments.operands:
        _contact_registry(call, word)


def with_transport(call: Call, arguments: Arguments) -> None:
    """Each operand is `transport:name`, as skopeo takes it."""
    for word in arguments.operands:
        if word.known.startswith("docker://"):
            _contact_registry(call, word.with_shape(word.shape.removeprefix("docker://")))
        elif not word.known.startswith(("docker-daemon:", "containers-storage:")):
            call.unknown(f"the transport of {word} is not listed", word)


def search(call: Call, arguments: Arguments) -> None:
    """The operands go to a public index, so they must not come from a file or a variable."""
    for word in arguments.operands:
        if word.text is None or word.inherited:
            call.unknown(f"the search term {word} is not literal", word)


def _contact_registry(call: Call, word: Word) -> None:
    if word.text is None or word.inherited:
        call.unknown(f"the image {word} is not literal", word)
        return
    first, slash, _ = word.text.partition("/")
    # Any other first part is a name on the default registry, which is the configured service.
    if slash and ("." in first or ":" in first or first == "localhost" or first != first.lower()):
        contact_host(call, word.with_shape(first))
