"""Merges the user's files, the project's and the presets into one `Settings`."""

from __future__ import annotations

import os

from shellsift import tomlcache
from shellsift.disk import native, portable
from shellsift.lazy import imported
from shellsift.policy.files import Files, ProjectFiles
from shellsift.policy.result import Rule
from shellsift.policy.settings import COREUTILS, Entry, Settings, program_key
from shellsift.policy.sources import folder
from shellsift.programs.catalog import Catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.context import Context
    from shellsift.policy.sources import Watch
    from shellsift.tomlcache import Table

    Local = dict[str, list[tuple[str, bytes, bool]]]
    """The local files of each preset: path, content if the preset is in use, and trust."""

PRESETS = os.path.join(os.path.dirname(__file__), "presets")
_PATHS = "shellsift.policy.paths"
NO_COREUTILS = "no-coreutils"


def load(
    context: Context, projects: list[str], watch: Watch, edited: dict[str, bytes] | None = None
) -> Settings:
    """`edited` has the user's configs as they would be after a change, by their paths."""
    loader = Loader(context, watch)
    loader.user.configs |= edited or {}
    for directory in projects:
        files = ProjectFiles(native(directory), loader.settings, watch)
        if not files.content:
            continue
        is_trusted = imported("shellsift.policy.trust", "is_trusted")(
            context, directory, "settings", files.content, watch
        )
        loader.projects.append((files, is_trusted))
        if not is_trusted:
            loader.settings.untrusted.append(native(directory))
    return loader.merged()


class Loader:
    def __init__(self, context: Context, watch: Watch) -> None:
        self.context = context
        self.settings = Settings()
        self.cache = folder("cache", context.home, context.environ)
        home = native(context.home)
        self.user = Files(
            folder("config", context.home, context.environ), home, self.settings, watch
        )
        self.user.specs = self.user.read_folder(f"{home}/.kjell/db") | self.user.specs
        self.projects: list[tuple[ProjectFiles, bool]] = []
        self._presets: dict[str, tuple[str, bool]] = {}  # the file that names each, and its trust

    def merged(self) -> Settings:
        settings = self.settings
        trusted: dict[str, Table] = {}
        untrusted: dict[str, Table] = {}
        for files, is_trusted in ((self.user, True), *reversed(self.projects)):
            for path, content in files.configs.items():
                if (table := self.parsed(path, content, "config")) is not None:
                    self._add_config(table, path, files, is_trusted)
            for path, content in files.specs.items():
                if (table := self.parsed(path, content, "spec")) is not None:
                    (trusted if is_trusted else untrusted)[table["command"]] = table
        local = self.local_presets() if self._presets else {}
        for name, (path, is_trusted) in self._presets.items():
            self._add_preset(name, path, is_trusted, local)
        settings.catalog = Catalog(self.cache, trusted) if trusted else None
        settings.untrusted_catalog = Catalog(self.cache, trusted | untrusted) if untrusted else None
        return settings

    def parsed(self, path: str, content: bytes, kind: str) -> Table | None:
        """The file's table, or None once its mistake is recorded."""

        def check(table: Table) -> None:
            found = list(imported("shellsift.policy.validate", f"{kind}_problems")(table))
            if found:
                raise ValueError("; ".join(found[:5]))

        self.settings.files.append(path)
        try:
            return tomlcache.parse(content, path, (self.cache,), check)
        except UnicodeDecodeError:
            self.settings.problems.append(f"{path}: is not UTF-8 text; save it as UTF-8")
        except Exception as error:  # whatever is wrong with one file, the others' denials hold
            problem = imported("shellsift.policy.validate", "syntax_problem")(error, content)
            self.settings.problems.append(f"{path}: {problem}")
        return None

    def _add_config(self, table: Table, path: str, files: Files, is_trusted: bool) -> None:
        settings = self.settings
        self._add_entries(table, path, is_trusted)
        for name in table.get("presets", ()):
            name = name.strip().lower()
            if name == NO_COREUTILS:
                settings.no_coreutils = Rule(f"preset {NO_COREUTILS}", path)
            elif is_trusted or name not in self._presets:
                self._presets[name] = (path, is_trusted)
        if table.get("approve_safe") is False:
            settings.only_named = Rule("approve_safe = false", path)
        if table.get("unmatched") == "ask":
            settings.asks = Rule('unmatched = "ask"', path)
        if files is self.user and "log" in table:
            settings.log = {True: "info", False: None}.get(table["log"], table["log"])
        base = self.context.project if files is self.user else portable(files.root)
        for key in ("secret_paths", "not_secret_paths", "write_paths", "hosts"):
            for item in table.get(key, ()) if is_trusted or key == "secret_paths" else ():
                rule = Rule(f'{key} "{item}"', path)
                patterns = self._patterns(key, item, base)
                getattr(settings, key).extend((pattern, rule) for pattern in patterns)

    def _patterns(self, key: str, item: str, base: str) -> list[str]:
        """What one item of a list of hosts or paths stands for."""
        if key == "hosts":
            return [item.strip().lower()]
        if key == "secret_paths":
            return sorted(imported(_PATHS, "guarded")(item, base, self.context, anywhere=True))
        return [
            imported(_PATHS, "anchored")(item, base, self.context, anywhere=key != "write_paths")
        ]

    def _add_entries(self, table: Table, path: str, may_allow: bool) -> list[Entry]:
        entries = [
            Entry(name, rules, path, blocks=section == "deny", may_allow=may_allow)
            for section in ("allow", "deny")
            for name, given in table.get(section, {}).items()
            for rules in (given if isinstance(given, list) else [given])
        ]
        for entry in entries:
            key = program_key(entry.name).rpartition("/")[2]
            self.settings.entries.setdefault(key, []).append(entry)
            if entry.blocks or "deny_sub" in entry.table or "deny_pattern" in entry.table:
                self.settings.denied.setdefault(key, []).append(entry)
        return entries

    def _add_preset(self, name: str, named_in: str, may_allow: bool, every: Local) -> None:
        """The first file of that name wins whole. An untrusted project's adds its denials."""
        path = f"{PRESETS}{os.sep}{name}.toml"
        is_built_in = name.replace("-", "").isalnum() and os.access(path, os.F_OK)
        built_in = self.context.catalog.load(path) if is_built_in else None
        local = every.get(name, [])
        chosen = [found for found in local if found[2]][:1] + [f for f in local if not f[2]]
        tables = [(self.parsed(p, content, "preset"), p, trusted) for p, content, trusted in chosen]
        if built_in is not None and not any(trusted for _, _, trusted in local):
            tables.append((built_in, path, True))
        if tables and may_allow and not any(trusted for _, _, trusted in tables):
            why = f"the preset `{name}` is only in a project that is not trusted"
            self.settings.problems.append(f"{named_in}: {why}; run `shellsift trust`")
        elif not tables:
            known = [*built_in_presets(), *every, NO_COREUTILS]
            complaint = imported("shellsift.spelling", "choice")(name, known, "in `presets`,")
            self.settings.problems.append(f"{named_in}: {next(complaint)}")
        self.settings.presets.append(name)
        originals = built_in["allow"] if built_in and name.endswith("-readonly") else {}
        originals = {program_key(program): rules for program, rules in originals.items()}
        for table, source, is_trusted in tables:
            if table and table.get("presets"):  # as in cmd-guard
                self.settings.notices.append(f"{source}: `presets` has no effect inside a preset")
            for entry in self._add_entries(table or {}, source, may_allow and is_trusted):
                entry.preset, entry.read_only = name, originals.get(program_key(entry.name))
                if name == "bash-readonly" and self.settings.no_coreutils:
                    entry.may_allow &= program_key(entry.name) not in COREUTILS

    def local_presets(self) -> Local:
        found: Local = {}
        for files, is_trusted in ((self.user, True), *self.projects):
            for directory in files.preset_folders:
                for file in files.listed(directory):
                    name, path = file[:-5].lower(), f"{directory}/{file}"
                    content = b""
                    if isinstance(files, ProjectFiles):
                        content = files.presets.get(path, b"")
                    elif name in self._presets:
                        content = files.read(path).get(path, b"")
                    found.setdefault(name, []).append((path, content, is_trusted))
        return found


def built_in_presets() -> list[str]:
    return sorted(file[:-5] for file in os.listdir(PRESETS) if file.endswith(".toml"))
