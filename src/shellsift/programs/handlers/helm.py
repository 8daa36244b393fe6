"""helm: where a chart and its values come from."""

from __future__ import annotations

from shellsift import shapes
from shellsift.addresses import contact_host
from shellsift.effects import Search
from shellsift.programs.handlers.manifests import read_manifests
from shellsift.programs.roles import apply_role
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments


def show(call: Call, arguments: Arguments) -> None:
    for word in arguments.operands:
        _read_chart(call, word)


def lint(call: Call, arguments: Arguments) -> None:
    _read_values(call, arguments)
    for word in arguments.operands or [Word(".", call.part.span)]:
        _read_chart(call, word)


def render(call: Call, arguments: Arguments) -> None:
    """`template [NAME] CHART`. Its templates cannot run programs or see the environment."""
    _read_values(call, arguments)
    for word in arguments.operands[-1:]:
        _read_chart(call, word)


def _read_values(call: Call, arguments: Arguments) -> None:
    for word in arguments.values("-f", "--values"):
        read_manifests(call, word)


def _read_chart(call: Call, word: Word) -> None:
    if word.text is None and shapes.may_split(word.shape):
        call.unknown(f"the chart {word} could be an address", word)
    elif word.shape.startswith("oci://"):
        contact_host(call, word)
    elif "://" in word.shape:
        apply_role(call, "url", word)
    else:  # a template can print any file of its chart; `repo/name` is simply not on the disk
        call.reads(word, Search(follows=True))
