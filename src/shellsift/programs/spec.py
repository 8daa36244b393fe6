"""A program's spec, as the option parser uses it. `docs/specs.md` describes the format.

Each level is built from its TOML table when a command first reaches it. The tables are taken
to be valid: `validate.py` checks them.
"""

from __future__ import annotations

from shellsift.shapes import fits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from shellsift.tomlcache import Table

_INHERITED = ("style", "env", "loads", "help")


class Option:
    """One spelling of an option: `-k=`, `--output=write`, `--color[=]`, `--arg=text,text`."""

    __slots__ = ("name", "roles", "optional", "flag", "acts")

    def __init__(self, token: str, flag: Table | None = None) -> None:
        name, takes_value, roles = token.partition("=")
        self.optional = name.endswith("[") and bool(takes_value)  # a value only when attached
        self.name = name[:-1] if self.optional else name
        self.roles = (roles.rstrip("]") or "text").split(",") if takes_value else []
        self.acts = roles.strip("]") not in ("", "text")  # some value is more than text
        self.flag = flag  # its [[flags]] table, if it does more than take a value


class Spec:
    """A program, or one of its subcommands."""

    def __init__(self, table: Table, parent: Spec | None = None) -> None:
        if parent is not None:
            table = {key: parent.table[key] for key in _INHERITED if key in parent.table} | table
        self.table: Table = table
        self.parent = parent
        self.sets: Table = table.get("sets", {}) if parent is None else parent.sets
        self.style = frozenset(table.get("style", "").split())
        self.default: str = table.get("default", "unknown")
        self.operands: list[str] = table.get("operands", [])
        self.stops_after = _stops_after(self.style, self.operands)
        self.subcommands: Table = table.get("subcommands", {})
        self.loads: list[str] = table.get("loads", [])
        self.help: list[str] = table.get("info", "").split() + table.get("help", "").split()
        module, _, function = table.get("handler", "").partition(":")
        self.handler = (f"shellsift.programs.handlers.{module}", function) if module else None
        self._tokens: dict[str, tuple[str, Table | None]] | None = None
        self._options: dict[str, Option] = {}
        self._children: dict[str, Spec] = {}
        self._names: dict[str, str] | None = None

    def tables(self) -> Iterator[Table]:
        """The shared sets that this level uses, then its own table."""
        yield from self._used(self.table)

    def _used(self, table: Table) -> Iterator[Table]:
        for name in table.get("use", ()):
            yield from self._used(self.sets[name])
        yield table

    @property
    def tokens(self) -> dict[str, tuple[str, Table | None]]:
        """Each option of this level by its name, as its token and its [[flags]] table."""
        if self._tokens is None:
            tokens: dict[str, tuple[str, Table | None]] = {}
            for table in self.tables():
                for token in table.get("options", "").split():
                    tokens[option_name(token) if "=" in token else token] = (token, None)
                for flag in table.get("flags", ()):
                    for token in flag["flag"]:
                        tokens[option_name(token)] = (token, flag)
            self._tokens = tokens
        return self._tokens

    def option(self, name: str) -> Option | None:
        """The option spelt exactly `name`, here or, if they persist, at a level above."""
        option = self._options.get(name)
        if option is None:
            if name in self.tokens:
                option = self._options[name] = Option(*self.tokens[name])
            elif self.parent is not None and "persistent" in self.parent.style:
                return self.parent.option(name)
        return option

    def abbreviated(self, start: str) -> Option | None:
        """The one long option that begins with `start`."""
        if "abbreviate" not in self.style or len(start) < 3:
            return None
        names = [name for name in self.tokens if name.startswith(start)]
        return self.option(names[0]) if len(names) == 1 else None

    def subcommand(self, word: str) -> Spec | None:
        """The level for `word`: by its name or alias, else by the first pattern that fits."""
        if self._names is None:
            self._names = {name: key for key in self.subcommands for name in key.split("|")}
        key = self._names.get(word)
        if key is None:
            patterns = (name for name in self._names if "*" in name)
            key = next((self._names[p] for p in patterns if fits(p.split("*"), word)), None)
        return None if key is None else self.level(key)

    def level(self, key: str) -> Spec:
        """The level for a key of the `subcommands` table."""
        if key not in self._children:
            table = self.subcommands[key]
            self._children[key] = Spec(
                {"default": table} if isinstance(table, str) else table, self
            )
        return self._children[key]


def _stops_after(style: frozenset[str], roles: list[str]) -> float:
    """After how many operands the options end."""
    if "stop" in style:
        return 1
    return len(roles) if roles[-1:] == ["command"] else float("inf")


def option_name(token: str) -> str:
    return token.partition("=")[0].removesuffix("[")
