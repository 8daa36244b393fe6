"""What is known of the file names that find, fd, ls and the search programs print.

A `Listing` gives their shapes at once. It looks at the disk only when another command goes on to
use the names, and may then list more of them than the program prints, but never fewer.
"""

from __future__ import annotations

from shellsift import shapes
from shellsift.limits import MAX_VALUE, LimitError
from shellsift.shapes import DEEP, HIDDEN
from shellsift.values import Stream, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from shellsift.call import Call

UNLIMITED = 1000
ANY_NAME = shapes.names(HIDDEN)
_SHELLS = ("sh", "bash", "zsh", "dash")
_MAX_SPLICED = 64  # names for each of which a piece of code is judged


def inside(directory: str) -> str:
    """What the names in `directory` start with. The empty name is the current directory."""
    return directory if directory[-1:] in ("", "/") else directory + "/"


def endings(globs: Sequence[Word]) -> tuple[str, ...]:
    """Shapes for the base names of all files that `globs` select; none if they could be anything.

    Only the text after the last wildcard counts, since some programs match a glob against the
    whole path, where `*` can span directories.
    """
    found = []
    for glob in globs:
        text = glob.text
        if not text or text[0] in "!^#" or text != text.strip():  # to rg, `#` starts a comment
            return ()
        head, brace, choices = text.removesuffix("}").partition("{")
        if "," in head or (brace and (text[-1] != "}" or "{" in choices or "}" in choices)):
            return ()
        for choice in choices.split(","):
            name = (head + choice).rpartition("/")[2]
            ending = name[max(map(name.rfind, "*?]\\")) + 1 :]
            if not ending:
                return ()
            found.append(name if ending == name else ANY_NAME + ending)
    return tuple(found)


def is_name_glob(glob: str) -> bool:
    """Whether every search program matches `glob` against base names, with only `*` special."""
    return "**" not in glob and not any(char in glob for char in "?[{\\/")


class Listing:
    """The names of some roots, and of what is below them down to `depth` levels."""

    __slots__ = ("call", "roots", "patterns", "depth", "hidden", "links", "follows", "skips")

    def __init__(
        self,
        call: Call,
        roots: Sequence[str],
        patterns: Sequence[str] = (),
        *,
        depth: int = UNLIMITED,
        hidden: bool = True,
        links: bool = True,
        follows: bool = False,
        skips: Callable[[str], bool] | None = None,
    ) -> None:
        self.call = call
        self.roots = roots  # shapes; "" is the current directory, which is then not spelt out
        self.patterns = patterns  # if any: each base name below a root fits one, in some case
        self.depth = depth
        self.hidden = hidden
        self.links = links or follows  # symbolic links are among the names
        self.follows = follows
        self.skips = skips  # whether nothing is printed from inside this directory

    def lines(self, roots: Sequence[str] | None = None) -> tuple[str, ...]:
        """A shape for each name. `roots` are those that may be printed themselves, if not all."""
        lines = [root for root in (self.roots if roots is None else roots) if root]
        gap = shapes.names((DEEP if self.depth > 1 else 0) | (HIDDEN if self.hidden else 0))
        for root in self.roots if self.depth else ():
            for pattern in self.patterns or (gap,):
                if pattern[:1] in shapes.GAPS:
                    lines.append(inside(root) + gap + pattern[1:])
                    continue
                lines.append(inside(root) + pattern)
                if self.depth > 1:
                    lines.append(f"{inside(root)}{gap}/{pattern}")
        return tuple(dict.fromkeys(lines))

    def stream(self, separator: str = "\n", roots: Sequence[str] | None = None) -> Stream:
        return Stream(lines=self.lines(roots), separator=separator, survey=self.survey)

    def survey(self) -> list[tuple[str, bool]] | None:
        names: list[tuple[str, bool]] = []
        pending: list[tuple[str, int]] = []
        for root in self.roots:
            found = self.call.matches(root) if root else [("", True, False)]
            if found is None:
                return None
            names += [(name, is_link) for name, _, is_link in found if name]
            pending += [(name, self.depth) for name, is_folder, _ in found if is_folder]
        patterns = [shapes.literals(pattern.lower()) for pattern in self.patterns]
        while pending and self.depth:
            directory, depth = pending.pop()
            path = self.call.locate(directory or ".")
            entries = None if path is None else self.call.disk.entries(path)
            if entries is None:
                return None
            start = inside(directory)
            for name, is_folder, is_link in entries:
                if name[0] == "." and not self.hidden:
                    continue
                if is_folder and depth > 1 and not (self.skips and self.skips(start + name)):
                    if is_link and self.follows:
                        return None
                    if not is_link:
                        pending.append((start + name, depth - 1))
                if (self.links or not is_link) and _fits_one(patterns, name):
                    names.append((start + name, is_link))
        return names


def _fits_one(patterns: list[list[str]], name: str) -> bool:
    return not patterns or any(shapes.fits(pieces, name.lower()) for pieces in patterns)


def depth_limit(word: Word | None) -> int:
    """The value of an option such as `-maxdepth`."""
    text = (word and word.text) or ""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 4 else UNLIMITED


def spliced_names(names: Stream, command: Sequence[Word], placeholder: str) -> list[str] | None:
    """Each name exactly, if `command` splices them into a shell's code and they are few and plain.

    A file can be named `$(reboot)`, so such code can only be judged with the real names in it.
    """
    is_spliced = any(placeholder in word.known and word.known != placeholder for word in command)
    if names.survey is None or not is_spliced or command[0].text not in _SHELLS:
        return None
    listed = names.survey()
    if listed is None or not all(map(_is_listed, names.lines or ())):
        return None
    found = {name for name, _ in listed} | set(filter(shapes.is_exact, names.lines or ()))
    if len(found) > _MAX_SPLICED or not all(map(shapes.is_plain, found)):
        return None
    return sorted(found) or ["."]


def _is_listed(shape: str) -> bool:
    """Whether all the gaps in `shape` are of file names, which a survey can fill."""
    return all(map(shapes.has_names, shapes.GAPS.intersection(shape)))


def filled(
    word: Word, placeholder: str, name: str, *, many: bool = False, inherited: bool = False
) -> Word:
    """`word` with `name` for each `placeholder`, as `find -exec` and `xargs -I` pass it on."""
    if placeholder not in word.known:
        return word
    if word.known.count(placeholder) * len(name) > MAX_VALUE:
        raise LimitError(f"a word is longer than {MAX_VALUE:,} characters")
    shape = word.known.replace(placeholder, name)
    return Word(shape, word.span, word.many or many, word.inherited or inherited)
