"""The user's and the project's settings, merged, and an agent's own rules in our terms."""

from __future__ import annotations

from shellsift.policy.result import Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.policy.agent_rules import Index
    from shellsift.policy.result import Decision
    from shellsift.programs.catalog import Catalog
    from shellsift.tomlcache import Table

    Listed = tuple[str, Rule]
    """A pattern, and the rule that lists it."""

# How far an allow goes. Each covers the one before.
READING = 0  # only names the program, for `approve_safe = false`
VERB = 1  # covers the run, unless it writes outside the project or its options are not known
EVERYTHING = 2

# What the preset `no-coreutils` takes out.
COREUTILS = (
    "ls", "cat", "head", "tail", "wc", "grep", "find", "diff", "sort", "uniq", "tr", "basename",
    "dirname", "realpath", "file", "stat", "du", "df", "less", "more", "seq",
)  # fmt: skip


def program_key(name: str) -> str:
    """How a rule's program, or a command's, is looked up."""
    key = name.lower().replace("\\", "/").removesuffix(".exe")
    return "test" if key == "[" else key


class Entry:
    """One `[allow.NAME]` table, or if it `blocks`, one `[deny.NAME]`."""

    __slots__ = ("name", "table", "file", "blocks", "may_allow", "preset", "read_only")

    def __init__(self, name: str, table: Table, file: str, blocks: bool, may_allow: bool) -> None:
        self.name = name
        self.table = table
        self.file = file
        self.blocks = blocks
        self.may_allow = may_allow  # its file is the user's, or trusted
        self.preset: str | None = None
        self.read_only: Table | None = None  # the built-in `*-readonly` table that it is or copies

    def rule(self, key: str = "", value: str = "") -> Rule:
        name = self.name if self.name.replace("-", "_").isidentifier() else f'"{self.name}"'
        text = f"[{'deny' if self.blocks else 'allow'}.{name}]"
        text += f' {key} "{value}"' if key else ""
        return Rule(f"preset {self.preset}: {text}" if self.preset else text, self.file)


class Settings:
    """With no file, these are the defaults."""

    def __init__(self) -> None:
        self.entries: dict[str, list[Entry]] = {}  # by program, in lower case
        self.denied: dict[str, list[Entry]] = {}  # those of them that hold a denial
        self.only_named: Rule | None = None  # `approve_safe = false`
        self.asks: Rule | None = None  # `unmatched = "ask"`
        self.no_coreutils: Rule | None = None
        self.presets: list[str] = []
        self.hosts: list[Listed] = []
        self.secret_paths: list[Listed] = []
        self.not_secret_paths: list[Listed] = []
        self.write_paths: list[Listed] = []
        self.log: str | None = None
        self.catalog: Catalog | None = None  # with the user's and trusted specs, if there are any
        self.untrusted_catalog: Catalog | None = None  # with all specs; it can only tighten
        self.files: list[str] = []
        self.untrusted: list[str] = []  # project directories whose settings may only tighten
        self.problems: list[str] = []
        self.notices: list[str] = []

    @property
    def has_rules(self) -> bool:
        return bool(self.files or self.problems)


class Agent:
    """An agent's own rules, turned into ours, and how far its host lets an approval go."""

    def __init__(self, *, only_defaults: bool = False) -> None:
        self.only_defaults = only_defaults  # nothing that needs a rule may be approved
        self.commands: list[tuple[Decision, str, Rule]] = []  # patterns in which `*` is any text
        self.reads: list[tuple[Decision, str, Rule]] = []  # absolute path patterns
        self.writes: list[tuple[Decision, str, Rule]] = []
        self.stays_within: list[Listed] = []  # if any, reads elsewhere are not approved
        self.problems: list[str] = []  # a file that could hold a denial is unreadable
        self.index: Index | None = None  # the rules above, arranged when they are first used

    @property
    def has_rules(self) -> bool:
        return bool(
            self.commands or self.reads or self.writes or self.stays_within or self.problems
        )
