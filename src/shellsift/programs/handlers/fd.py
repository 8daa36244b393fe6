"""fd: the names that it lists, and the command that -x or -X runs on them."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs import roles
from shellsift.programs.arguments import parse
from shellsift.programs.handlers.names import ANY_NAME, Listing, depth_limit, filled
from shellsift.programs.spec import Spec
from shellsift.shapes import ANY
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Stream

_EACH, _BATCH = ("-x", "--exec"), ("-X", "--exec-batch")
_OTHER_NAMES = ("-a", "--absolute-path", "--base-directory", "--strip-cwd-prefix")
_OTHER_OUTPUT = ("-l", "--list-details", "--format", "-c", "--color")
_PARTS = ("{//}", "{/.}", "{.}")
_PLAIN_TYPES = ("f", "file", "d", "dir", "directory")


def search(call: Call, arguments: Arguments) -> Stream | None:
    words = arguments.operands
    end = next((n for n, word in enumerate(words) if word.text in _EACH + _BATCH), len(words))
    own = parse(Spec(arguments.spec.table | {"style": "equals"}), words[:end])
    for reason, word in own.problems:
        call.unknown(reason, word)
    roles.apply_options(call, own)
    if end < len(words):
        if own.dashes is not None or any(g.option.roles and not g.values for g in own.options):
            call.unknown(f"{words[end]} may not be an option here", words[end])
        _run(call, _names(call, own, "\0"), words[end + 1 :], words[end].text in _BATCH)
        return None
    if own.problems or own.has(*_OTHER_OUTPUT):
        return None
    return _names(call, own, "\0" if own.has("-0", "--print0") else "\n")


def _names(call: Call, own: Arguments, separator: str) -> Stream:
    operands = own.operands
    if own.has(*_OTHER_NAMES) or (operands and operands[0].many):
        return UNKNOWN
    roots = [*operands[1:], *own.values("--search-path")]
    extensions = [word.text for word in own.values("-e", "--extension")]
    patterns = [f"{ANY_NAME}.{text.lstrip('.')}" for text in extensions if text and text.isascii()]
    if len(patterns) < len(extensions):
        patterns = []
    if not patterns and operands and not own.has("-p", "--full-path"):
        patterns = _patterns(own, operands[0].text or "")
    kinds = [word.text for word in own.values("-t", "--type")]
    listing = Listing(
        call,
        # Versions differ on when they put `./` before a name.
        [root.shape for root in roots] or ["", "."],
        patterns,
        depth=depth_limit(own.value("-d", "--max-depth", "--maxdepth", "--exact-depth")),
        hidden=own.has("-H", "--hidden", "-u", "--unrestricted", "--ignore-file"),
        links=not kinds or not all(kind in _PLAIN_TYPES for kind in kinds),
        follows=own.has("-L", "--follow"),
    )
    stream = listing.stream(separator, ())
    stream.inherited = any(root.inherited for root in roots)
    return stream


def _patterns(own: Arguments, pattern: str) -> list[str]:
    """Shapes for the base names that the pattern selects; none if they could be anything."""
    if not pattern.isascii() or "/" in pattern or own.has("--regex", "-F", "--fixed-strings"):
        return []
    if own.has("-g", "--glob"):
        return [shapes.from_glob(pattern)] if pattern else []
    text = pattern.removesuffix("$")
    if not text or not all(char.isalnum() or char in "-_" for char in text.replace("\\.", "")):
        return []
    return [ANY_NAME + text.replace("\\.", ".") + ("" if pattern.endswith("$") else ANY_NAME)]


def _run(call: Call, names: Stream, command: Sequence[Word], batch: bool) -> None:
    if command and command[-1].text == ";":
        command = command[:-1]
    for word in command:
        # After `;` come more of fd's own arguments, and `{{` is an escape only in later versions.
        if word.text is None or word.text == ";" or "{{" in word.text or "}}" in word.text:
            call.unknown(f"what fd makes of {word} is not known", word)
            return
    if not any(mark in word.known for word in command for mark in ("{}", "{/}", *_PARTS)):
        command = [*command, Word("{}", call.part.span)]
    call.take_input()
    for name in names.items("\0") or (".",):
        words = command
        for mark, value in (*((part, ANY) for part in _PARTS), ("{/}", shapes.base_name(name))):
            words = [filled(word, mark, value, many=batch) for word in words]
        words = [filled(word, "{}", name, many=batch, inherited=names.inherited) for word in words]
        call.run(words, stdin=UNKNOWN)
