"""Follows a kustomization through the files that it names.

A build can clone repositories, start plug-ins and turn `.env` into a Secret. So each
kustomization must be plain block YAML, with listed keys only and with local resources.
"""

from __future__ import annotations

from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

MAX_DIRECTORIES = 64
_FILE_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_RESOURCE_KEYS = ("resources", "bases", "components", "patchesStrategicMerge")
# These name no file and no program.
_INERT_KEYS = (
    "apiVersion", "kind", "metadata", "namespace", "namePrefix", "nameSuffix", "commonLabels",
    "commonAnnotations", "labels", "images", "replicas", "generatorOptions", "sortOptions",
)  # fmt: skip
_PATCH_KEYS = ("patches", "patchesJson6902")
_TARGET_FIELDS = ("target", "group", "version", "kind", "name", "namespace", "labelSelector")
_NAME_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-/")


def build(call: Call, arguments: Arguments) -> None:
    for word in arguments.operands or [Word(".", call.part.span)]:
        check(call, word)


def check(call: Call, word: Word) -> None:
    """Record what a build of the directory `word` reads."""
    root = call.locate(word.text) if word.text and _is_local(word.text) else None
    if root is None:
        call.unknown(f"the kustomization {word} cannot be checked", word)
        return
    pending, seen = [root], set()
    while pending:
        directory = call.disk.resolve(pending.pop())
        if directory in seen:
            continue
        seen.add(directory)
        for path in (f"{directory}/{name}" for name in _FILE_NAMES):
            if not call.disk.exists(path):
                continue
            content = call.disk.read(path)
            names = None if content is None else _named_paths(content.decode(errors="replace"))
            if names is None or len(seen) > MAX_DIRECTORIES:
                call.unknown(f"{path} may fetch, generate or run something", word)
                return
            for target in (f"{directory}/{name}" for name in names):
                if call.disk.is_directory(target):
                    pending.append(target)
                else:
                    call.reads(word.with_shape(target))


def _is_local(name: str) -> bool:
    """Whether kustomize takes `name` for a path: `github.com/x/y` is a repository."""
    return bool(name) and _NAME_CHARACTERS.issuperset(name) and "github.com" not in name.lower()


def _named_paths(text: str) -> list[str] | None:
    """The resources and patches of a kustomization. None if it holds anything else."""
    names: list[str] = []
    key = block = None  # an inline patch is all that is indented past the column `block`
    for line in text.splitlines():
        if block is not None and not line[: block + 1].strip(" "):
            continue
        block = None
        item = line.partition(" #")[0].strip()
        if not item or item.startswith("#") or (key is None and item == "---"):
            continue
        if not line.isascii():
            return None
        if line[0] not in " -":
            key, _, value = item.partition(":")
            if key not in _INERT_KEYS and (value or key not in _RESOURCE_KEYS + _PATCH_KEYS):
                return None
        elif key in _RESOURCE_KEYS:
            names.append(item[2:] if item.startswith("- ") else "")
        elif key in _PATCH_KEYS:
            field, _, value = item.removeprefix("- ").partition(":")
            if field == "path":
                names.append(value.strip())
            elif field == "patch" and value.strip() in ("|", "|-"):
                block = line.index("patch")
            elif field not in _TARGET_FIELDS or any(char in value for char in "\"'[{"):
                return None  # a quote or a bracket could run on over the next lines
        elif key is None:
            return None
    return names if all(map(_is_local, names)) else None
