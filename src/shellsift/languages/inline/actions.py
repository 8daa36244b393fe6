"""What inline code does to the world outside it, as effects."""

from __future__ import annotations

from shellsift import shapes
from shellsift.call import Call
from shellsift.effects import Search
from shellsift.languages.inline import paths
from shellsift.languages.inline.values import ANYTHING, Literal, Path, exact_texts, printed, union
from shellsift.lazy import imported
from shellsift.shapes import ANY, DEEP, HIDDEN
from shellsift.values import UNKNOWN, Place, Word, from_windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.languages.inline.heap import Heap
    from shellsift.languages.inline.values import Values

_NULLS = (Literal("None"), Literal("null"), Literal("undefined"))
_STANDARD_INPUT = Literal("0")


def file_names(heap: Heap, values: Values) -> list[str]:
    """A shape for each value as the name of a file. A null names none: the call fails."""
    heap.show(values)
    names = [
        value if isinstance(value, str) else value.text if isinstance(value, Path) else ANY
        for value in values
        if value not in _NULLS
    ]
    return list(dict.fromkeys(map(from_windows, names) if heap.call.place.windows else names))


def directory_names(heap: Heap, values: Values) -> list[str]:
    """The same for an optional directory: a null, or no argument, names the current one."""
    return file_names(heap, tuple("." if value in _NULLS else value for value in values)) or ["."]


def read(heap: Heap, values: Values) -> Values:
    call = heap.call
    # No value at all means code that is never reached. An approval does not rest on that.
    for name in file_names(heap, tuple(v for v in values or ANYTHING if v != _STANDARD_INPUT)):
        heap.defer("read", lambda word: _read(call, word), ANY if ANY in name else name)
    return ANYTHING


def _read(call: Call, word: Word) -> None:
    call.reads(word)
    parts = word.shape.split("/")
    first = next((n for n, part in enumerate(parts) if not shapes.is_exact(part)), 0)
    if shapes.has_names(word.shape, DEEP):  # unlike the shell's, such a walk may follow links
        hidden = shapes.has_names(word.shape, HIDDEN) or any(p[:1] == "." for p in parts[first:])
        search = Search(hidden=hidden, follows=True, include=(shapes.base_name(word.shape),))
        call.reads(word.with_shape("/".join((*parts[:first], "."))), search)


def write(heap: Heap, values: Values) -> Values:
    for name in file_names(heap, values or ANYTHING):
        heap.defer("write", heap.call.writes_file, name)
    return ANYTHING


def variable(heap: Heap, names: Values) -> Values:
    """The value of an environment variable."""
    call = heap.call
    exact = exact_texts(names)
    if exact is None:
        return heap.note(Call.discloses, "may print any environment variable")
    found: list[Values] = []
    for name in exact:
        if name in call.env:
            found.append((call.env[name].shape,))
        elif name == "HOME":
            found.append((call.place.home,))
        else:
            heap.defer("variable", lambda word: call.uses_variable(word.shape, word), name)
            found.append((ANY,))
    return union(*found)


def command_line(heap: Heap, words: Sequence[Word]) -> Values:
    """The program's own arguments, as a list."""
    fixed = next((n for n, word in enumerate(words) if word.many), len(words))
    if fixed == len(words):
        return heap.sequence([(word.shape,) for word in words], "argv")
    later = tuple(word.shape for word in words[fixed:])
    box = heap.box("list", "argv")
    for index, word in enumerate(words[:fixed]):
        heap.put(box, (word.shape,), str(index))
    heap.add(box.rest, later)
    return (box,)


def fetch(heap: Heap, addresses: Values) -> Values:
    """A plain GET."""
    call = heap.call
    contact = imported("shellsift.addresses", "contact_url")
    heap.show(addresses)
    for address in printed(addresses or ANYTHING):
        if address.startswith(("http://", "https://")):
            heap.defer("fetch", lambda word: contact(call, _outgoing(call, word)), address)
        else:
            heap.refuse("fetches an address that is not a literal http or https one")
    return ANYTHING


def start(
    heap: Heap, words: Sequence[Values], directories: Values, *, shell: bool, redirected: bool
) -> Values:
    """Run a program, or with `shell` a script. If `redirected`, its output may go to a file."""
    call, place = heap.call, heap.call.place
    if place.windows:  # it looks in the current directory first, and its shell is cmd
        return heap.note(Call.runs, "starts a program in the Windows way")
    for word in words:
        heap.escape(word)  # Node's error hands back the very arguments
    groups = [directory_names(heap, directories), *(printed(w or ANYTHING) for w in words)]
    variants = heap.combinations(groups)
    if variants is None or not words:
        return heap.note(Call.runs, "runs a command that is not known")
    outputs = frozenset() if redirected else place.outputs

    def defer(directory: str, *texts: str) -> None:
        moved = place.directory if directory == "." else place.path(directory)
        there = Place(moved, place.home, place.remote, outputs=outputs)

        def run(at: Word) -> None:
            argv = [_outgoing(call, at.with_shape(text)) for text in texts]
            if shell:
                call.run_code("sh", argv[0], stdin=UNKNOWN, place=there)
            else:
                call.run(argv, stdin=UNKNOWN, place=there)

        heap.defer((shell, redirected, directory, texts), run)

    for variant in variants:
        defer(*variant)
    return ANYTHING


def _outgoing(call: Call, word: Word) -> Word:
    return Word(word.shape, word.span, inherited=is_inherited(call, word.shape))


def is_inherited(call: Call, text: str) -> bool:
    """Whether `text` may hold something from the environment: the home and directory count."""
    places = {call.place.home, paths.real(call, ".")} - {"/"}
    given = (*call.words, *call.env.values())
    return any(place in text for place in places) or any(word.inherited for word in given)
