"""find: follows the expression to see which names reach each action, and judges the actions."""

from __future__ import annotations

from shellsift import shapes
from shellsift.programs import roles
from shellsift.programs.handlers.find_expression import (
    ALL,
    COMMANDS,
    EITHER,
    NOT,
    NotUnderstood,
    Parser,
)
from shellsift.programs.handlers.names import (
    ANY_NAME,
    Listing,
    depth_limit,
    endings,
    filled,
    spliced_names,
)
from shellsift.shapes import ANY, DEEP, HIDDEN
from shellsift.values import UNKNOWN, Stream, mixed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.programs.handlers.find_expression import Node
    from shellsift.values import Place, Word

_SEPARATORS = {"-print": "\n", "-print0": "\0"}
_OTHER_OUTPUT = {"-printf", "-printx", "-ls", "-fls", "-fprint", "-fprint0", "-fprintf", "-color"}
_PATH_TESTS = ("-path", "-wholename")


class _Files:
    """What is known of the files that reach some point of the expression."""

    __slots__ = ("patterns", "links", "outside")

    def __init__(
        self, patterns: tuple[str, ...] = (), links: bool = True, outside: tuple[str, ...] = ()
    ) -> None:
        self.patterns = patterns  # if any: the base name has one of these shapes
        self.links = links  # some may be symbolic links
        self.outside = outside  # no path fits one of these globs, each of which ends in `*`


def search(call: Call, arguments: Arguments) -> Stream | None:
    parser = Parser(arguments.spec, arguments.operands)
    try:
        tree = parser.parse()
    except NotUnderstood as problem:
        call.unknown(str(problem), problem.word)
        tree = None
    for node in parser.primaries:
        option = node.option
        if option is None:  # one of COMMANDS, which the walk judges
            continue
        if option.flag:
            reason = f"{node.name}: {option.flag['reason']}"
            roles.apply_verdict(call, option.flag["effect"], reason)
        for role, value in zip(option.roles, node.words[1:], strict=False):
            roles.apply_role(call, role, value, node.name)
    return None if tree is None else _Walk(call, parser, tree).output()


class _Walk:
    """One pass over the expression, which judges each command and collects what is printed."""

    __slots__ = ("call", "parser", "tree", "given", "printed")

    def __init__(self, call: Call, parser: Parser, tree: Node) -> None:
        self.call = call
        self.parser = parser
        self.tree = tree
        self.given = {node.name: node for node in parser.primaries}
        self.printed: list[Stream] = []

    def output(self) -> Stream:
        matched = self._passing(self.tree, _Files())
        if not _OTHER_OUTPUT.isdisjoint(self.given):
            return UNKNOWN
        if not self.printed:
            return self._names(matched, "\n")
        return self.printed[0] if len(self.printed) == 1 else UNKNOWN

    def _passing(self, node: Node, files: _Files) -> _Files:
        """Those of `files` for which `node` may be true. Actions are judged on the way."""
        if node.name == ALL:
            for child in node.children:
                files = self._passing(child, files)
        elif node.name == EITHER:
            choices = [self._passing(child, files) for child in node.children]
            patterns = [pattern for choice in choices for pattern in choice.patterns or (ANY_NAME,)]
            links = any(choice.links for choice in choices)
            return _Files(tuple(dict.fromkeys(patterns)), links, files.outside)
        elif node.name == NOT:
            inner = node.children[0]
            self._passing(inner, files)
            glob = _simple_glob(inner) if inner.name in _PATH_TESTS else None
            if glob and glob.endswith("*"):
                return _Files(files.patterns, files.links, (*files.outside[-16:], glob))
        elif node.name in ("-name", "-iname") and not files.patterns:
            pattern = shapes.from_glob(node.words[1].known)
            return _Files((pattern,), files.links, files.outside)
        elif node.name in _PATH_TESTS and not files.patterns and "{" not in node.words[1].known:
            return _Files(endings(node.words[1:]), files.links, files.outside)
        elif node.name == "-type" and node.words[1].text in ("f", "d"):
            return _Files(files.patterns, False, files.outside)
        elif node.name in _SEPARATORS:
            self.printed.append(self._names(files, _SEPARATORS[node.name]))
        elif node.name in COMMANDS:
            self.printed.append(self._run(node, files))
        return files

    def _names(self, files: _Files, separator: str) -> Stream:
        """What `-print` or `-print0` gives for `files`."""
        given, loose = self.given, self.parser.loose
        if "-files0-from" in given or "-f" in given:
            return UNKNOWN
        files = _Files() if loose else files
        roots = [word.shape for word in self.parser.roots]
        if loose or not roots or any(word.many for word in self._values()):
            roots.append(".")
        listing = Listing(
            self.call,
            roots,
            files.patterns,
            depth=depth_limit(given["-maxdepth"].words[1] if "-maxdepth" in given else None),
            links=files.links,
            follows="-L" in given or "-follow" in given,
            skips=lambda directory: self._skips(directory, files),
        )
        stream = listing.stream(separator, [root for root in roots if _may_fit(root, files)])
        stream.inherited = any(word.inherited for word in self.parser.roots)
        if separator == "\0" and not listing.links:
            stream.survey = None  # nothing can split, and each name starts with its root
        return stream

    def _values(self) -> list[Word]:
        """The tests' values. One that is several words goes on to supply roots."""
        return [w for n in self.parser.primaries if n.name not in COMMANDS for w in n.words[1:]]

    def _skips(self, directory: str, files: _Files) -> bool:
        """Whether nothing below `directory` can be among `files`."""
        if any(shapes.fits(glob.split("*"), directory + "/") for glob in files.outside):
            return True
        # These change the order of the visits, or skip the expression near the root.
        unsure = self.parser.loose or self.given.keys() & {"-depth", "-d", "-delete", "-mindepth"}
        if unsure or "-prune" not in self.given:
            return False
        self.call.dispatcher.spend(len(self.parser.primaries) // 8)
        return _evaluate(self.tree, directory) == _PRUNED

    def _run(self, node: Node, files: _Files) -> Stream:
        call = self.call
        *command, end = node.words[1:]
        outputs = []
        names = spliced_names(self._names(files, "\n"), command, "{}")
        # The command is judged even if no file seems to reach it.
        for name in names or self._names(files, "\0").items("\0") or (".",):
            for place, spelt in _starts(call.place, name, moves=node.name.endswith("dir")):
                words = [filled(word, "{}", spelt, many=end.text == "+") for word in command]
                outputs.append(call.run(words, stdin=UNKNOWN, place=place))
        call.take_input()
        return mixed(outputs)


def _starts(place: Place, name: str, *, moves: bool) -> list[tuple[Place, str]]:
    """Each place in which the command for the file `name` may start, with what `{}` is there."""
    if not moves:
        return [(place, name)]
    base = shapes.base_name(name)
    # GNU find puts `./` before the name, which makes `ls` a file to run. BSD find does not.
    spellings = (base, f"./{base}")
    return [(place.moved(folder), spelt) for folder in _directories(name) for spelt in spellings]


def _directories(name: str) -> list[str]:
    """Shapes for the directory that holds the file `name`."""
    if ANY in name:
        return [ANY]
    parent, slash, base = name.rstrip("/").rpartition("/")
    parent = parent + slash or ("/" if name.startswith("/") else "./")
    below = [parent + shapes.names(DEEP | HIDDEN)] if shapes.has_names(base, DEEP) else []
    return [parent, *below]


def _may_fit(root: str, files: _Files) -> bool:
    """Whether the root itself may be among `files`."""
    if not files.patterns:
        return True
    name = shapes.base_name(root).lower()
    if not shapes.is_exact(name):
        return True
    return any(shapes.fits(shapes.literals(pattern.lower()), name) for pattern in files.patterns)


def _simple_glob(node: Node) -> str | None:
    """The test's pattern, if only `*` is special in it."""
    glob = node.words[1].text
    return None if glob is None or any(char in glob for char in "?[\\") else glob


_TRUE, _FALSE, _PRUNED, _UNSURE = "true", "false", "pruned", "unsure"


def _evaluate(node: Node, directory: str) -> str:
    """Evaluate the expression on a directory, until it is pruned or a test is not modelled."""
    if node.name in (ALL, EITHER):
        going_on = _TRUE if node.name == ALL else _FALSE
        results = (_evaluate(child, directory) for child in node.children)
        return next((result for result in results if result != going_on), going_on)
    if node.name == "-prune":
        return _PRUNED
    if node.name == "-maxdepth" or (node.name == "-type" and node.words[1].text == "d"):
        return _TRUE
    glob = _simple_glob(node) if node.name in ("-name", *_PATH_TESTS) else None
    if glob is None:
        return _UNSURE
    subject = directory.rpartition("/")[2] if node.name == "-name" else directory
    return _TRUE if shapes.fits(glob.split("*"), subject) else _FALSE
