"""Tools for structured text whose operands can be more than one kind of thing."""

from __future__ import annotations

from shellsift import shapes
from shellsift.languages.scanner import NAME
from shellsift.programs.roles import apply_role

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Word

_DOCUMENTS = (".yaml", ".yml", ".json", ".toml", ".xml", ".csv", ".properties")


def yq(call: Call, arguments: Arguments) -> None:
    """Mike Farah's yq takes its first operand for a file if there is one, else for code."""
    files = arguments.operands
    if files and files[0].text in ("e", "eval", "ea", "eval-all"):
        files = files[1:]
    if files and not _is_document(files[0]):
        first, *files = files
        call.run_code("yq", first)
        path = call.locate(first.code or "")
        if path is None or call.disk.exists(path):
            call.reads(first)
        if first.known.endswith(".yq"):
            call.runs("runs an expression from a file", first)
    call.take_input()
    for name in files:
        apply_role(call, "read", name)
    _edit_in_place(call, arguments, files)


def _is_document(word: Word) -> bool:
    """Whether `word` names a document, and as code could only fail or pick a field."""
    text = word.text or ""
    return text.endswith(_DOCUMENTS) and "env" not in text and (NAME | set("./-")).issuperset(text)


def jaq(call: Call, arguments: Arguments) -> None:
    _edit_in_place(call, arguments, arguments.operands[1:])


def _edit_in_place(call: Call, arguments: Arguments, files: list[Word]) -> None:
    if arguments.has("-i", "--inplace", "--in-place"):
        for name in files:
            call.writes_file(name, "-i")
        if not files:
            call.changes("-i: edits files in place")


def gron(call: Call, arguments: Arguments) -> None:
    if not arguments.operands:
        call.take_input()
    for word in arguments.operands:
        is_url = word.known.lower().startswith(("http://", "https://"))
        apply_role(call, "url" if is_url else "read", word)


def envsubst(call: Call, arguments: Arguments) -> None:
    """It prints the variables that its operand names or, without one, that its input names."""
    if arguments.has("-v", "--variables"):
        return
    stream = call.take_input()
    text = arguments.operands[0].text if arguments.operands else stream.text
    if text is None:
        call.discloses("may print any inherited variable")
        return
    for piece in text.split("$")[1:]:
        piece = piece.removeprefix("{")
        if name := piece.removesuffix(piece.lstrip("".join(NAME))):
            call.uses_variable(name)
        elif piece[:1] in ("!", "#"):  # other programs of this name take more of the shell's forms
            call.discloses("may print any inherited variable")


def miller(call: Call, arguments: Arguments) -> None:
    """After a verb come its files, or `then` and another verb."""
    words = arguments.operands
    if words and words[0].text == "then":
        call.run([call.words[0], *words[1:]])
        return
    if not words:
        call.take_input()
    for word in words:
        # Miller looks for more verbs and options even among the files.
        is_file = not (word.may_be_option or word.known.startswith("-"))
        if not is_file or any(shapes.may_equal(word.known, link) for link in ("then", "+")):
            call.unknown(f"{word} may start another verb or option", word)
        call.reads(word)
