"""hg: what its repository, its file patterns and its templates can do."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Part, Search
from shellsift.languages.scanner import NAME
from shellsift.programs.handlers.git.credentials import holds_credential
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# Each brings in the configuration of another repository, or more of this one's.
_OTHER_SOURCES = (".hgsub", ".hg/sharedpath", ".hg/hgrc-not-shared")
_PLAIN_KEYS = ("paths.*", "ui.username")
# Patterns that are read from a file, and revision sets that open another repository.
_INDIRECT = ("listfile", "include:", "set:", "outgoing", "remote", "extdata", "\\")
_FREE_TEXT = ("-k", "--keyword", "-m", "--message", "-u", "--user", "-T", "--template")
_TEMPLATE_WORDS = """
    rev node p1rev p2rev p1node p2node parents children branch bookmarks activebookmark tags phase
    author user desc date files file_adds file_dels file_mods file path status diffstat latesttag
    latesttagdistance changessincelatesttag reporoot name short shortest shortdate isodate
    isodatesec rfc822date age firstline person email emailuser json count strip basename
    if ifeq join pad fill indent label separate word sub
"""
_STYLES = ("json", "xml", "compact", "default", "status", "changelog", "phases", "bisect")


def judge(call: Call, arguments: Arguments) -> None:
    for given in arguments.options:
        for value in given.values:
            # `--config` and `--cwd` are picked out first, even where they stand as values.
            if value.may_be_option or (value.known[:1] == "-" and not value.known[1:].isdigit()):
                call.unknown(f"the value of {given.name} could be taken for an option", value)
            elif given.name not in _FREE_TEXT:
                _check_direct(call, value)
    for word in arguments.operands:
        _check_direct(call, word)
    for template in arguments.values("-T", "--template"):
        if template.text is None or not _is_plain_template(template.text):
            call.unknown("the template is not known to print only the history", template)
    if _settings(call, arguments) is None:
        part = call.inner(Part("the Mercurial repository", call.part.span))
        part.runs("may have hooks, aliases or extensions that start programs")


def _check_direct(call: Call, word: Word) -> None:
    if shapes.ANY in word.known or any(mark in word.known for mark in _INDIRECT):
        call.unknown(f"{word} may be read from a file or from another repository", word)


def _is_plain_template(text: str) -> bool:
    """`{envvars}` and `{config(...)}` print secrets, and a name without braces can be a file."""
    if "{" not in text:
        return text in _STYLES
    code = text.replace("\\n", " ").replace("\\t", " ")
    if "\\" in code:
        return False
    if "'" not in code and '"' not in code:  # no braces are nested or quoted
        code = " ".join(piece.partition("}")[0] for piece in code.split("{")[1:])
    words = "".join(char if char in NAME else " " for char in code).split()
    return all(word.isdigit() or word in _TEMPLATE_WORDS.split() for word in words)


def _settings(call: Call, arguments: Arguments) -> list[tuple[str, str]] | None:
    """The repository's settings, if they are all known to start no program."""
    named = arguments.value("-R", "--repository")
    directory = call.locate(named.shape) if named else call.locate()
    # `-R` also takes a URL, a bundle, or the name of an entry in `[paths]`.
    if directory is None or (named and (":" in named.known or not _is_path(named.known))):
        return None
    if named and not call.disk.exists(f"{directory}/.hg"):
        return None
    settings: list[tuple[str, str]] = []
    for store in call.disk.find_above(directory, ".hg"):
        if any(call.disk.exists(store.removesuffix(".hg") + name) for name in _OTHER_SOURCES):
            return None
        content = call.disk.read(f"{store}/hgrc") if call.disk.exists(f"{store}/hgrc") else b""
        if content is None:
            return None
        settings += _parse(content)
    return settings if all(shapes.matches_any(key, _PLAIN_KEYS) for key, _ in settings) else None


def _is_path(text: str) -> bool:
    return text in (".", "..") or text.startswith(("/", "./", "../"))


def _parse(content: bytes) -> Iterator[tuple[str, str]]:
    """Each setting. A line of any other form, such as `%include`, has an empty key."""
    section = ""
    for line in (raw.decode(errors="replace").rstrip() for raw in content.splitlines()):
        name, equals, value = line.partition("=")
        if line[:1] == "[" and line[-1] == "]":
            section = line[1:-1] if line[1:-1].isalpha() else ""
        elif line[:1].isalnum() and equals:
            yield f"{section}.{name.strip()}", value.strip()
        elif line[:1] not in ("", "#", ";"):
            yield "", line


def paths(call: Call, arguments: Arguments) -> None:
    if any(holds_credential(*setting) for setting in _settings(call, arguments) or ()):
        call.discloses("prints an address that holds a credential")


def files(call: Call, arguments: Arguments) -> None:
    """For the verbs that print what the named files hold."""
    verb = arguments.subcommand[0]
    if verb in ("log", "history") and not arguments.has("-p", "--patch"):
        return
    names = arguments.operands[1:] if verb == "grep" else arguments.operands
    # As with git, a diff of a directory is taken to hold no secret.
    search = None if verb in ("diff", "log", "history") else Search()
    if verb == "grep" and not names:
        names = [Word(".", call.part.span)]
    for word in (*names, *arguments.values("-I", "--include")):
        if any(char in word.known for char in ":*?[{"):
            call.unknown(f"the pattern {word} is not a plain path", word)
        else:
            call.reads(word, search)
