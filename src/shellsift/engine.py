"""The one way through, from a command to a result, that every interface uses."""

from __future__ import annotations

import os
import time

from shellsift.context import Context, directory_of, home_of
from shellsift.dispatch import analyse
from shellsift.lazy import imported
from shellsift.policy.decide import decide
from shellsift.policy.settings import Agent, Settings
from shellsift.policy.sources import Watch, find_settings, folder, signature
from shellsift.programs.catalog import Catalog

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, TypeVar

    from shellsift.policy.result import Result

    Loaded = TypeVar("Loaded")

_NO_AGENT = Agent()
_ALIASES = {"pwsh": "powershell", "nu": "nushell", "dash": "sh"}
_MAX_KEPT = 256


def shell_named(name: str | None) -> str:
    """One of `languages.SHELLS`, by any of its usual names. Raises ValueError for another."""
    shell = (name or "bash").lower().removesuffix(".exe")
    shell = _ALIASES.get(shell, shell)
    shells = imported("shellsift.languages", "SHELLS")
    if shell not in shells:
        raise ValueError(f"unknown shell {name!r}: use one of {', '.join(shells)}")
    return shell


class Engine:
    """Judges commands. It keeps specs and settings between them, until their files change."""

    def __init__(self, environ: Mapping[str, str] = os.environ, log: str | None = None) -> None:
        self.environ = environ
        self.log = log  # "info" or "debug", whatever the settings say; "off" for never
        self.catalog = Catalog(folder("cache", home_of(environ), environ))
        self.messages: tuple[str, ...] = ()  # about the settings, from the last command judged
        self._last: tuple[object, object, Context] | None = None
        self._kept: dict[object, tuple[Any, Watch]] = {}

    def context(self, cwd: str | os.PathLike[str] | None = None) -> Context:
        """A new request's view of the world."""
        environ = self.environ
        key = (cwd, environ.get("HOME"), environ.get("CLAUDE_PROJECT_DIR"))
        # Following the links to the project is a third of a short command's cost, so it is done
        # again only for another directory, after a change in it, or after a second.
        stamp = (signature(cwd or os.curdir), int(time.monotonic()))
        last = self._last
        if last is None or last[:2] != (key, stamp):
            first = Context(directory_of(cwd), home_of(environ), environ, self.catalog)
            last = self._last = key, stamp, first
        return last[2].renewed()

    def settings(self, context: Context) -> Settings:
        return self.kept(context, "settings", lambda watch: find_settings(context, watch))

    def kept(self, context: Context, name: object, load: Callable[[Watch], Loaded]) -> Loaded:
        """What `load` builds from files for this directory, built again once any has changed."""
        config = self.environ.get("XDG_CONFIG_HOME")
        key = (name, context.cwd, context.project, context.home, config)
        known = self._kept.get(key)
        if known is None or not known[1].is_current():
            if len(self._kept) >= _MAX_KEPT:
                self._kept.clear()
            watch = Watch()
            known = self._kept[key] = (load(watch), watch)
        loaded: Loaded = known[0]
        return loaded

    def judge(
        self,
        command: str,
        context: Context,
        shell: str = "bash",
        agent: Agent = _NO_AGENT,
        settings: Settings | None = None,
    ) -> Result:
        """Judge one command. `context` serves no other; `settings` default to those on disk."""
        settings = settings or self.settings(context)
        result = self.weigh(command, context, shell, agent, settings)
        self.record(result, context, settings)
        return result

    def record(self, result: Result, context: Context, settings: Settings) -> None:
        level = self.log or settings.log
        if level not in (None, "off"):
            imported("shellsift.policy.log", "append")(result, context, level)

    def weigh(
        self,
        command: str,
        context: Context,
        shell: str = "bash",
        agent: Agent = _NO_AGENT,
        settings: Settings | None = None,
    ) -> Result:
        """As `judge`, but log nothing: for an adapter that may yet withhold the answer."""
        settings = settings or self.settings(context)
        context.catalog = settings.catalog or self.catalog
        result = decide(command, analyse(command, shell, context), context, settings, agent)
        # What may only tighten is a second opinion, and the stricter answer stands.
        opinions = []
        if settings.untrusted_catalog is not None:
            opinions.append((settings.untrusted_catalog, settings, agent))
        if (
            agent.only_defaults
            and result.decision == "allow"
            and (settings.files or agent.commands)
        ):
            opinions.append((self.catalog, Settings(), _NO_AGENT))
        for catalog, its_settings, its_agent in opinions:
            context.catalog = catalog
            root = analyse(command, shell, context)
            result = result.or_stricter(decide(command, root, context, its_settings, its_agent))
        self.messages = (*result.problems, *result.notices)
        return result
