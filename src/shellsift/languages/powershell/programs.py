"""Passes a command's arguments to a native program, as PowerShell does."""

from __future__ import annotations

from itertools import product

from shellsift import shapes
from shellsift.languages import native, windows
from shellsift.languages.powershell import objects, paths
from shellsift.languages.powershell.objects import ANY_TEXT, FILE, TEXT, Value
from shellsift.limits import MAX_VARIANTS, LimitError
from shellsift.shapes import ANY
from shellsift.values import UNKNOWN, Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.powershell.scope import Scope
    from shellsift.languages.powershell.syntax import Node
    from shellsift.languages.powershell.walk import Walker
    from shellsift.values import Place

    Argument = tuple[Word, bool]
    """A word, and whether PowerShell may expand `~` and wildcards in it."""


def run(walker: Walker, name: Word, node: Node, given: Value | None) -> Value:
    """Judge the command `node` in each place, and with each form that its arguments may take."""
    scope = walker.scope
    choices = [_forms(walker, argument) for argument in node.children[1:]]
    count = len(scope.places)
    for forms in choices:
        count *= len(forms)
        if count > MAX_VARIANTS:
            raise LimitError(f"a command has more than {MAX_VARIANTS} possible forms")
    stdin = scope.call.take_input() if given is None else _as_input(given)
    outputs = [
        _run_form(scope, [(name, False), *(a for form in forms for a in form)], stdin, place)
        for place in scope.places
        for forms in product(*choices)
    ]
    return objects.either(outputs)


def _as_input(given: Value) -> Stream:
    text = given.exact if given.kind == TEXT else None
    # What becomes of other characters depends on $OutputEncoding.
    return Stream(text=f"{text}\n") if text is not None and text.isascii() else UNKNOWN


def _forms(walker: Walker, node: Node) -> list[list[Argument]]:
    """Each list of words that one argument may become."""
    source = walker.scope.call.source[node.span[0] : node.span[1]]
    if node.kind in ("parameter", "number") and not node.children:
        return [[(Word(node.text, node.span), False)]]
    if node.kind in ("parameter", "array"):
        # These keep their text, `-a:b` and `a,b`, when it is plain.
        values = [walker.value(child) for child in node.children]
        texts = [value.exact or ANY for value in values]
        text = f"{node.text}:{texts[0]}" if node.kind == "parameter" else ",".join(texts)
        unquoted = source.replace("'", "").replace('"', "")
        if text == (unquoted if node.kind == "parameter" else source):
            whole = [(Word(text, node.span), True)]
            apart = [(Word(piece, node.span), True) for piece in (f"{node.text}:", *texts)]
            return [whole, apart] if node.kind == "parameter" else [whole]
        return [[(Word(ANY, node.span, many=True), False)]]
    value = walker.value(node)
    expands = node.kind != "string" and (node.kind, node.text) != ("joined", "")
    if "--%" in value.shapes:  # the rest goes through untouched, but for its %VARIABLES%
        return [[(Word(ANY, node.span, many=True), False)]]
    if value.sequence is not None:
        return [[(Word(shape, node.span), expands) for shape in value.sequence]]
    # Windows PowerShell may pass a file as its bare name.
    is_known = value.kind != FILE or not walker.scope.call.place.windows
    is_mixed_array = value.many and len(value.shapes) > 1
    found = value.shapes if is_known and not is_mixed_array else (ANY,)
    forms = [
        [(_word(shape, node, value), expands)]
        for shape in (paths.reread(walker.scope, listed) for listed in found)
    ]
    return [*forms, []] if value.optional else forms


def _word(shape: str, node: Node, value: Value) -> Word:
    many = value.many or (shape == ANY and value.kind != TEXT)  # an object may be a collection
    is_computed = ANY in shape or shapes.PLACE in shape
    return Word(shape, node.span, many, inherited=is_computed)


def _run_form(scope: Scope, arguments: list[Argument], stdin: Stream, place: Place) -> Value:
    words = [_with_home(word, place) if expands else word for word, expands in arguments]
    globs = {index for index, (_, expands) in enumerate(arguments) if expands}
    output = native.run(scope.call, words, stdin, place, globs)
    if place.windows:
        resplit = _without_escaping(words)
        if [word.shape for word in resplit] != [word.shape for word in words]:
            native.run(scope.call, resplit, stdin, place)
            return ANY_TEXT
    listed = output.survey() if output.survey else None
    lines = (*output.items("\n"), *(n for n, _ in listed or () if paths.leads_elsewhere(n)))
    # PowerShell also ends a line at CR, and reads objects from the XML that follows this marker.
    if any("\r" in line or "#< CLIXML" in line for line in lines):
        return ANY_TEXT
    return Value(TEXT, lines, many=not output.single, optional=True)


def _with_home(word: Word, place: Place) -> Word:
    if word.shape[:2] in ("~", "~/") or (place.windows and word.shape[:2] == "~\\"):
        return word.with_shape(windows.spelt(place.home, place) + word.shape[1:])
    return word


def _without_escaping(words: list[Word]) -> list[Word]:
    """The words that a program gets from Windows PowerShell, which leaves their quotes bare."""
    is_plain = all(
        word.shape and '"' not in word.shape and ANY not in word.shape and word.shape[-1] != "\\"
        for word in words[1:]
    )
    if is_plain:
        return words
    span = (words[1].span[0], words[-1].span[1])
    line = " ".join(windows.quote(word.shape, escape=False) for word in words[1:])
    found = windows.split_command_line(line)
    if found is None:
        return [words[0], Word(ANY, span, many=True)]
    many = any(word.many for word in words)
    resplit = [
        Word(ANY, span, many=True)
        if ANY in text
        else Word(text, span, many and not shapes.is_exact(text))
        for text, _, _ in found
    ]
    return [words[0], *resplit]
