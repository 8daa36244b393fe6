"""Judges one run of a cmdlet: its parameters' roles, then what `cmdlets.toml` says it outputs."""

from __future__ import annotations

from shellsift import shapes
from shellsift.effects import Search
from shellsift.languages import other_shells, windows
from shellsift.languages.powershell import objects, paths, type_names, variables
from shellsift.languages.powershell.binding import bind
from shellsift.languages.powershell.objects import (
    ANY_DATA,
    ANY_TEXT,
    ANYTHING,
    FILE,
    LIVE,
    NULL,
    Value,
)
from shellsift.lazy import imported
from shellsift.needles import EXTENDED, FIXED, needles
from shellsift.programs import roles
from shellsift.shapes import ANY, matches_any
from shellsift.values import Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.languages.powershell.binding import Cmdlet, Parameter
    from shellsift.languages.powershell.syntax import Node
    from shellsift.languages.powershell.walk import Walker

_OUTPUTS = {"nothing": NULL, "text": ANY_TEXT, "data": ANY_DATA, "live": ANYTHING}
_CODE_ROLES = ("block", "property", "column", "condition")
_LABEL_KEYS = ("name", "label")
_NET_FORMS = ("\\<", "\\'", "[:")
_HEADERS = ("accept", "accept-language", "content-type", "user-agent", "x-github-api-version")


class Run:
    """One run of a cmdlet.

    `bound` pairs each parameter with its argument; the one that takes the pipeline is paired with
    the whole command, `node`. `values` holds each parameter that was given, by its full name.
    """

    __slots__ = (
        "walker", "cmdlet", "node", "call", "bound", "values", "input", "files", "columns",
        "results",
    )  # fmt: skip

    def __init__(self, walker: Walker, cmdlet: Cmdlet, node: Node, given: Value | None) -> None:
        self.walker = walker
        self.cmdlet = cmdlet
        self.node = node
        self.values: dict[str, Value] = {}
        self.files: list[str] | None = []  # what its paths name; None if not only files
        self.columns: dict[str, Value] = {}  # what it selects; ANY starts an unknown name
        self.results: list[Value] = []  # the output of its script blocks
        self.bound, problems = bind(cmdlet, node.children[1:])
        words = self._evaluate(node)
        places = walker.scope.places
        place = places[0] if len(places) == 1 else places[0].moved(ANY)
        self.call = other_shells.builtin(walker.scope.call, cmdlet.name, words, node.span, place)
        for reason, argument in problems:
            self.call.unknown(reason, Word("", argument.span))
        target = cmdlet.table.get("input")
        if given is not None and target is not None:
            self.bound.append((cmdlet.own[target.lower()], node))
            self._add(target, given.some)
        elif given is not None and cmdlet.table.get("default", "safe") == "safe":
            self.call.unknown("its input may set any of its parameters")
        self.input = self.values.get("InputObject", NULL)
        if given is not None and target == "InputObject" and self.input.key == given.some.key:
            self.input = given

    def _add(self, name: str, value: Value) -> None:
        known = self.values.get(name)
        self.values[name] = value if known is None else objects.either([known, value]).some

    def _evaluate(self, node: Node) -> list[Word]:
        """Evaluate the arguments in order, apart from code, and return the command's words."""
        parameters = {id(argument): parameter for parameter, argument in self.bound}
        words = [Word(node.children[0].text, node.children[0].span)]
        for argument in node.children[1:]:
            if argument.kind == "parameter":
                words.append(Word(argument.text, argument.span))
                if id(argument) in parameters:
                    self._add(parameters[id(argument)].name, ANY_DATA)
            for piece in argument.children if argument.kind == "parameter" else [argument]:
                parameter = parameters.get(id(piece)) or parameters.get(id(argument))
                value = ANY_DATA
                if parameter is None or parameter.role not in _CODE_ROLES:
                    value = self.walker.value(piece)
                elif piece.kind in ("bare", "string"):
                    value = objects.text(piece.text)
                if parameter is not None:
                    self._add(parameter.name, value)
                words += [Word(s, piece.span) for s in value.sequence or [value.exact or ANY]]
        return words

    @property
    def has_pipeline(self) -> bool:
        return any(node is self.node for _, node in self.bound)

    def has(self, *names: str) -> bool:
        return any(name in self.values for name in names)

    def surely_has(self, name: str) -> bool:
        """Whether a switch is given, and not as `-Name:$false`."""
        return any(p.name == name and not node.children for p, node in self.bound)

    def apply_roles(self) -> Run:
        """Record what its parameters make it do, and walk its script blocks."""
        table = self.cmdlet.table
        roles.apply_verdict(self.call, table.get("default", "safe"), table.get("reason"))
        for parameter, node in self.bound:
            if parameter.role not in (None, "text"):
                self._apply(parameter, node)
        return self

    def output(self) -> Value:
        table = self.cmdlet.table
        if "handler" in table:
            handler = imported("shellsift.languages.powershell.handlers", table["handler"])
            output: Value = handler(self)
        else:
            output = self._output(table.get("output", "live"))
        return output.opaque if self.input.many and not self._gets_items() else output

    def _gets_items(self) -> bool:
        """Whether the input comes item by item: -InputObject passes an array whole."""
        return not any(p.name == "InputObject" and n is not self.node for p, n in self.bound)

    @property
    def _each(self) -> Value:
        """What the cmdlet handles at a time."""
        return self.input.item if self._gets_items() else self.input

    def _output(self, kind: str) -> Value:
        if kind == "input":
            return self.input.some
        if kind == "files":
            return ANYTHING if self.files is None else Value(FILE, self.files).some
        if kind == "derived":
            return objects.either([*self.columns.values()] or [*self.values.values()]).opaque
        return _OUTPUTS[kind]

    def _apply(self, parameter: Parameter, node: Node) -> None:
        role, value = parameter.role, self.values[parameter.name]
        words = [Word(shape, node.span) for shape in value.shapes if shape]
        if role in _CODE_ROLES:
            for item in node.children if node.kind == "array" else [node]:
                self._code(role, item)
        elif role in ("name", "item", "read", "write"):
            self._paths(role, parameter.name, words, is_piped=node is self.node)
        elif role == "searched" and not value.is_inert and not value.fields:
            for word in words if value.kind == FILE else [Word(ANY, node.span)]:
                self._path("read", word, literal=True)
        elif role == "nested" and not _is_shallow(value):
            self.call.discloses("may print all that a live object leads to", Word("", node.span))
        elif role == "variable":
            name = (value.exact or "").lower()
            name = name.replace(":", " ")  # so that one with a scope or a drive is refused
            variables.write(self.walker.scope, name, ANYTHING, node.span, surely=False)
        elif role == "listed":
            allowed = self.cmdlet.table["values"].lower().split()
            for word in words:
                if word.text is None or not matches_any(word.text.lower(), allowed):
                    self.call.unknown(f"the value {word} is not listed", word)
        elif role == "headers" and not _are_plain_headers(node):
            self.call.unknown("its headers are not known to be harmless", Word("", node.span))
        elif role == "plain":
            for word in words:
                if word.text is None or any(char in word.text for char in "/\\:"):
                    self.call.unknown(f"{word} may be a path", word)
        elif role in ("host", "url", "changes", "runs", "secret", "unknown"):
            for word in words:
                roles.apply_role(self.call, role, word, f"-{parameter.name}")

    def _paths(self, role: str, name: str, words: list[Word], *, is_piped: bool) -> None:
        """The `words` that the parameter `name` is given, as paths."""
        value = self.values[name]
        words = [word.with_shape(paths.reread(self.walker.scope, word.shape)) for word in words]
        if value.kind == FILE and not is_piped and self.walker.may_be_legacy:
            # As an argument, Windows PowerShell may give a listed file as its bare name.
            scope = self.walker.scope
            words += [
                w.with_shape(bare) for w in words for bare in paths.bare_names(scope, w.shape)
            ]
        if role == "read" and is_piped and value.kind != FILE and not value.fields:
            # A string from `Get-ChildItem -Name` carries a PSPath, which is read in its place.
            words = [word.with_shape(ANY) for word in words]
        for word in words:
            self._path(
                role, word, literal=name == "LiteralPath" or (is_piped and value.kind == FILE)
            )

    def _path(self, role: str, word: Word, *, literal: bool) -> None:
        scope = self.walker.scope
        shows = role != "name" and not (role == "item" and self._lists_names())
        found = paths.resolve(self.call, word, scope.places, shows=shows, literal=literal)
        if found and self.has("Include", "Exclude", "Recurse", "Depth"):  # the name is a pattern
            found += [other for path in found for other in paths.other_cases(self.call, path)]
        if found and not literal and not self.call.place.windows:
            scope.listed.update(filter(shapes.has_names, found))
            found = [paths.reread(scope, path) for path in found]
        self.files = None if found is None or self.files is None else self.files + found
        if found is None and role == "write":
            self.call.changes(f"changes {word}", word)
        for path in found or ():
            if role == "read":
                self.call.reads(word.with_shape(path), self._search())
            elif role == "write":
                windows.writes_file(self.call, word.with_shape(path))

    def _lists_names(self) -> bool:
        return self.cmdlet.name == "Get-ChildItem" and self.surely_has("Name")

    def _search(self) -> Search | None:
        """For Select-String, the text that a file must hold for any of it to be printed."""
        pattern = self.values.get("Pattern")
        if pattern is None or self.has("NotMatch", "Encoding", "Culture"):
            return None
        # A comparison by culture skips control characters, and .NET has these forms of its own.
        text = "".join(pattern.shapes)
        if not (text.isascii() and text.isprintable()) or any(form in text for form in _NET_FORMS):
            return None
        dialects = [] if self.surely_has("SimpleMatch") else [EXTENDED]
        if self.has("SimpleMatch"):
            dialects.append(FIXED)
        return Search(recursive=False, needles=needles(map(Word, pattern.shapes), dialects))

    def _code(self, role: str, node: Node) -> None:
        """A script block, a property's name, or a calculated property."""
        if node.kind == "hash" and role in ("property", "column"):
            self._calculated(node)
        elif node.kind == "script":
            result = self._run_block(node, is_alone=role != "block" or self._has_one_block())
            self.results.append(result)
            self.columns[f"{ANY}{len(self.columns)}"] = result
        else:
            names = self.walker.value(node)
            # Given $null for a name, a cmdlet may hand on the whole object.
            for name in [ANY] if names.optional or "" in names.shapes else names.shapes:
                self._column(name.lower(), role, node)

    def _has_one_block(self) -> bool:
        blocks = [(p.name, node.kind) for p, node in self.bound if p.role == "block"]
        return blocks == [("Process", "script")]

    def _run_block(self, node: Node, *, is_alone: bool) -> Value:
        scope = self.walker.scope
        current = self._each
        # Without a pipeline, or as the first of several blocks, it gets no item and keeps $_.
        if not (is_alone and self.has_pipeline):
            current = objects.either([current, scope.current, NULL])
        return scope.repeat(lambda: self.walker.block(node), current)

    def _column(self, name: str, role: str, node: Node) -> None:
        """A member of the input that is given by its name, or by a pattern."""
        members, owner = self.walker.members, self._each
        if name not in type_names.ENTRY_PROPERTIES:  # a cmdlet looks at a table as an object
            type_names.check_table(self.walker.scope, owner, node.span)
        is_exact = shapes.is_exact(name) and not any(char in name for char in "*?[")
        # A column shows no more than `*` does, and no later stage can reach into an unlisted one.
        only_shows = role == "column" and shapes.is_exact(name)
        if is_exact and (not only_shows or members.knows(owner, name)):
            get = members.get_or_call if role == "block" else members.get
            value = self.columns[name] = get(owner, name, node.span)
        else:
            value = ANY_DATA if name == "*" and owner.is_inert else ANYTHING
            self.columns[f"{ANY}{len(self.columns)}"] = value
            if role == "block" or not (owner.is_inert or only_shows):
                self.call.unknown("the member's name is not known exactly", Word("", node.span))
        self.results.append(value.emitted)

    def _calculated(self, node: Node) -> None:
        """A property such as `@{Name = 'x'; Expression = {...}}`, whose keys may be shortened."""
        before, label, value = dict(self.columns), None, ANY_DATA
        for key, entry in zip(node.children[::2], node.children[1::2], strict=True):
            typed = key.text.lower() if key.kind in ("bare", "string") else ""
            if not typed:
                self.call.unknown("this key is not known exactly", Word("", key.span))
                self.walker.value(key)
            if typed and "expression".startswith(typed):
                self._code("property", entry)
                value = self.results[-1] if self.results else NULL
            else:
                found = self.walker.value(entry).exact
                label = found if any(name.startswith(typed) for name in _LABEL_KEYS) else label
        name = label.lower() if label and label.lower() not in before else f"{ANY}{len(before)}"
        self.columns = before | {name: value}
        if not value.is_inert:
            self.walker.scope.keep_live(label or ANY)


def _are_plain_headers(node: Node) -> bool:
    texts = [child.text for child in node.children if child.kind in ("bare", "string")]
    if node.kind != "hash" or len(texts) < len(node.children):
        return False
    return all(map(str.isprintable, texts)) and all(key.lower() in _HEADERS for key in texts[::2])


def _is_shallow(value: Value) -> bool:
    """Whether printing it to any depth stays among data and files."""
    if value.kind == LIVE:
        return bool(value.fields) and all(map(_is_shallow, value.fields.values()))
    return True
