"""The names under which rules find a program, and a quick test for its verbs."""

from __future__ import annotations

from shellsift.effects import Kind
from shellsift.policy.settings import program_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.effects import Part

_NPM = {"i": "install", "add": "install", "t": "test", "run-script": "run", "x": "exec"}
VERB_ALIASES = {
    "npm": _NPM | dict.fromkeys(("remove", "rm", "un"), "uninstall"),
    "pnpm": {"i": "install", "t": "test", "rm": "remove"},
    "bun": {"i": "install", "a": "add", "rm": "remove"},
    "cargo": {"b": "build", "c": "check", "d": "doc", "r": "run", "t": "test"},
}
UNPARSED = ("", "syntax", "braces")  # labels of parts that say why some text was not followed
SHORTENS_VERBS = ("npm", "gem", "hg", "ip")  # `npm pub` publishes


def base_key(program: str) -> str:
    return program_key(program).rpartition("/")[2]


def denial_keys(program: str) -> list[str]:
    """The names whose denials hold for `program`: under any path, and `pip` for `pip3.12`."""
    keys = [base_key(program)]
    stem, dot, minor = keys[0].partition("3.")
    if dot and minor.isdigit():
        keys.append(f"{stem}3")
    return list(dict.fromkeys((*keys, "pip", "pip3"))) if keys[-1] in ("pip", "pip3") else keys


def is_understood(part: Part) -> bool:
    return not part.effects or all(effect.kind is not Kind.UNKNOWN for effect in part.effects)


def may_hide_a_run(part: Part) -> bool:
    """Whether its words, or the text that was not parsed, may hold a command that was not seen."""
    return not is_understood(part) or (part.program in ("eval", "trap") and bool(part.effects))


def searchable(part: Part) -> str | None:
    """The part's words in lower case. None if they could hold a verb without spelling it."""
    texts = [word.text for word in part.words if word.text is not None]
    program = base_key(part.program or "")
    has_other_verbs = program in VERB_ALIASES or program in SHORTENS_VERBS
    is_spelt = len(texts) == len(part.words) and not has_other_verbs
    return " ".join(texts).lower() if is_spelt else None


def lacks(text: str | None, verb: str) -> bool:
    """Whether `verb` is certainly in no word of a `searchable` text."""
    return text is not None and verb.isalnum() and verb.lower() not in text
