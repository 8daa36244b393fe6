"""Finds a cmdlet in `cmdlets.toml`, and binds a command's arguments to its parameters.

An entry has the keys `options`, `use`, `like` and `style` of a program's spec (docs/specs.md),
with `-Name|Alias=role` for a parameter. `operands` names the positional parameters, and `input`
the one that takes the pipeline; without it, a cmdlet may be given none. `aliases` hold everywhere,
but `windows` ones only there: elsewhere they are native programs. Under `refused` those start
with `+`. `output` is "nothing", "text", "data", "live" (the default), "input", "files" or
"derived" (from its arguments), unless a function of handlers.py is its `handler`.

| Role                       | The value is                                                       |
|----------------------------|--------------------------------------------------------------------|
| name, item, read, write    | a path that is looked up, shown as an item, printed, or written    |
| searched, nested           | objects whose files are read, or that are printed to any depth     |
| block, condition, property | code or a member's name; a property may be calculated              |
| column                     | a property that is only shown, so that it need not be a listed one |
| plain, listed, variable    | text that is no path; one of `values`; a variable that will be set |
| headers                    | a literal table of the HTTP headers that only choose a format      |
| text, host, url, verdicts  | as in a program's spec                                             |
"""

from __future__ import annotations

import os

from shellsift.programs.spec import Option

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.languages.powershell.syntax import Node
    from shellsift.tomlcache import Table

_PATH = os.path.join(os.path.dirname(__file__), "cmdlets.toml")
_SHORT_START = 5  # characters
_ANY_ARGUMENTS: Table = {"style": "open", "options": "-Arguments=", "operands": ["Arguments..."]}


class Parameter:
    __slots__ = ("name", "role")

    def __init__(self, name: str, role: str | None) -> None:
        self.name = name
        self.role = role  # None for a switch


_UNLISTED = Parameter("", None)


class Cmdlet:
    __slots__ = ("name", "table", "own", "common")

    def __init__(self, name: str, table: Table, sets: Table) -> None:
        self.name = name
        self.table = table
        shared = [sets[used] for used in table.get("use", ())]
        self.own = _parameters(" ".join([*shared, table.get("options", "")]))
        self.common = _parameters(sets["common"])

    def candidates(self, typed: str) -> list[Parameter]:
        """The parameters that `-typed` may stand for. A cmdlet's own come before common ones."""
        exact = self.own.get(typed) or self.common.get(typed)
        if exact is not None:
            return [exact]
        if own := _starting(typed, self.own):
            return own
        common = _starting(typed, self.common)
        # A short start could also be that of a parameter that is not listed.
        return [*common, _UNLISTED] if common and len(typed) <= _SHORT_START else common


def _starting(typed: str, parameters: dict[str, Parameter]) -> list[Parameter]:
    found = {each.name: each for name, each in parameters.items() if name.startswith(typed)}
    return list(found.values())


def _parameters(tokens: str) -> dict[str, Parameter]:
    found = {}
    for token in tokens.split():
        option = Option(token)
        names = option.name[1:].split("|")
        parameter = Parameter(names[0], option.roles[0] if option.roles else None)
        found.update(dict.fromkeys(map(str.lower, names), parameter))
    return found


class Cmdlets:
    """The table of cmdlets, by every lower-case name that they go by."""

    __slots__ = ("table", "names", "windows_names", "verdicts")

    def __init__(self, call: Call) -> None:
        self.table = call.context.catalog.load(_PATH)
        self.verdicts: dict[str, str] = {}  # of the cmdlets that are refused whatever they get
        self.names: dict[str, str] = {}
        self.windows_names: dict[str, str] = {}  # elsewhere these are native programs
        for name, entry in self.table["cmdlets"].items():
            for alias in (name.lower(), *entry.get("aliases", "").split()):
                self.names[alias] = name
            for alias in entry.get("windows", "").split():
                self.windows_names[alias] = name
        for verdict, tokens in self.table["refused"].items():
            for name, *aliases in (token.split("|") for token in tokens.split()):
                self.verdicts[name] = verdict
                for alias in (name.lower(), *aliases):
                    names = self.windows_names if alias[0] == "+" else self.names
                    names[alias.lstrip("+")] = name

    def get(self, name: str) -> Cmdlet:
        entries = self.table["cmdlets"]
        is_refused = name in self.verdicts
        entry = _ANY_ARGUMENTS | {"default": self.verdicts[name]} if is_refused else entries[name]
        return Cmdlet(name, entries.get(entry.get("like"), {}) | entry, self.table["sets"])


def bind(
    cmdlet: Cmdlet, arguments: Sequence[Node]
) -> tuple[list[tuple[Parameter, Node]], list[tuple[str, Node]]]:
    """Each parameter with its value (a switch with itself), and each fault with its argument."""
    bound: list[tuple[Parameter, Node]] = []
    problems: list[tuple[str, Node]] = []
    operands: list[Node] = []
    rest = iter(arguments)
    for node in rest:
        if node.kind != "parameter":
            operands.append(node)
            continue
        if node.text == "--":
            operands += rest
            break
        found = cmdlet.candidates(node.text[1:].lower())
        if not found and cmdlet.table.get("style") == "open":
            operands.append(node)
        elif len(found) != 1:
            problems.append((f"the parameter {node.text} is not listed", node))
        elif found[0].role is None:
            bound.append((found[0], node))
        else:
            value = node.children[0] if node.children else next(rest, node)
            if value.kind == "parameter":
                problems.append((f"the parameter {node.text} has no value", value))
            else:
                bound.append((found[0], value))
    named = {parameter.name for parameter, _ in bound}
    if "LiteralPath" in named:
        named |= {"Path", "FilePath"}
    free = [name for name in cmdlet.table.get("operands", ()) if name not in named]
    for node in operands:
        if not free:
            problems.append(("an argument is not expected", node))
            continue
        name = free[0] if free[0].endswith("...") else free.pop(0)
        bound.append((cmdlet.own[name.removesuffix("...").lower()], node))
    return bound, problems
