"""Checkers that take files and directories, and may quote the source files that they find."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.programs.handlers.builds import argument_files
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_BELOW = shapes.names(shapes.DEEP | shapes.HIDDEN)


def _check(call: Call, operands: list[Word], *suffixes: str) -> None:
    """A named file is read whatever it is called; below a directory, only these kinds are."""
    search = Search(include=[shapes.names(shapes.HIDDEN) + suffix for suffix in suffixes])
    if not operands:
        call.take_input()
    for word in operands or [Word(".", call.part.span)]:
        if word.text == "-":
            call.take_input()
            continue
        if word.known.startswith(("@", "-")):
            call.unknown(f"{word} may bring in options", word)
        call.reads(word)
        if word.text is None or word.text.endswith(suffixes):
            call.reads(word, search)
            continue
        # As patterns, since these tools enter no linked directory but do open a linked file.
        for suffix in suffixes:
            call.reads(word.with_shape(f"{word.text.rstrip('/')}/{_BELOW}{suffix}"))


def go(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".go")


def python(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".py", ".pyi", ".ipynb")


def python_runner(call: Call, arguments: Arguments) -> None:
    """A checker that a rule has to allow, as it may load plug-ins."""
    argument_files(call, arguments)
    python(call, arguments)


def web(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".json", ".css")


def toml(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".toml")


def any_text(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, "")


def shell(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".sh", ".bash", ".zsh", ".bats")


def lua(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".lua", ".luau")


def yaml(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".yml", ".yaml")


def nix(call: Call, arguments: Arguments) -> None:
    _check(call, arguments.operands, ".nix")
