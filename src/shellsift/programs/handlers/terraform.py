"""Terraform and OpenTofu: what `fmt` prints, and projects in which reading the state runs code."""

from __future__ import annotations

import json

from shellsift import shapes
from shellsift.effects import Search
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

_FORMATTED = tuple(shapes.from_glob(pattern) for pattern in ("*.tf", "*.tofu", "*.tfvars", "*.hcl"))
_CONFIGURATION = (".tf", ".tf.json", ".tofu", ".tofu.json")
# Backend settings that name a credential program, or a file that can name one.
_HELPER_SETTINGS = (
    "exec", "config_path", "config_paths", "shared_config_files", "shared_credentials_file",
    "shared_credentials_files",
)  # fmt: skip


def format_files(call: Call, arguments: Arguments) -> None:
    """With -diff it prints lines of the files that it finds."""
    if arguments.has("-diff", "--diff"):
        for word in arguments.operands or [Word(".", call.part.span)]:
            if word.shape != "-":
                call.reads(word, Search(hidden=False, include=_FORMATTED))


def backend(call: Call, arguments: Arguments) -> None:
    directory = call.locate()
    if directory is None:
        call.runs("its backend, which can name a program, cannot be checked")
    elif _backend_has_helper(call, f"{directory}/.terraform/terraform.tfstate"):
        call.runs("the project's backend may start a program for its credentials")
    elif call.part.label == "tofu" and _may_encrypt(call, directory):
        call.runs("the project's state encryption may start a program for its key")


def _backend_has_helper(call: Call, path: str) -> bool:
    if not call.disk.exists(path):
        return False
    try:
        settings = _keys_in_use(json.loads(call.disk.read(path) or b"", object_pairs_hook=list))
    except (ValueError, TypeError, RecursionError):
        return True
    return any(name in settings for name in (*_HELPER_SETTINGS, "state_store"))


def _keys_in_use(node: object) -> set[str]:
    """The keys that have a value, at any depth. Go reads them in any letter case."""
    if isinstance(node, tuple):
        return {node[0].casefold(), *_keys_in_use(node[1])} if node[1] else set()
    return set().union(*map(_keys_in_use, node)) if isinstance(node, list) else set()


def _may_encrypt(call: Call, directory: str) -> bool:
    entries = call.disk.entries(directory)
    if entries is None:
        return True
    for name, _, _ in entries:
        if name.endswith(_CONFIGURATION):
            content = call.disk.read(f"{directory}/{name}")
            # An escape could spell the label `external`, which a method or key provider needs.
            if content is None or b"\\u" in content.lower():
                return True
            if b"encryption" in content and b"external" in content:
                return True
    return False
